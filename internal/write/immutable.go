package write

import (
	"context"
	"errors"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/compare"
	"github.com/hashdrift/hashdrift/internal/decide"
	"github.com/hashdrift/hashdrift/internal/fieldpath"
)

// Immutable is a change that the server rejects as an update, even mended, but would accept as a create.
type Immutable struct {
	// Paths are the changed fields that the rejection is about.
	Paths []string
	Err   error

	fields []string // as the server names them
	vetted bool     // a dry run has shown the replacement to be valid
}

func (e *Immutable) Error() string { return e.Err.Error() }

func stuck(path fieldpath.Path) *Immutable {
	fields := []string{path.String()}
	return &Immutable{Paths: fields, fields: fields, Err: errors.New("the server would accept the update and keep the old value")}
}

// unmendable is a rejection, with the fields that mending did not get past.
type unmendable struct {
	error
	fields []string
}

func (e unmendable) Unwrap() error { return e.error }

// lasting keeps the first rejection, which is about the user's change and not about our trials.
func lasting(first, last error) error {
	fields := slices.DeleteFunc(causes(first), func(field string) bool { return !slices.Contains(causes(last), field) })
	if len(fields) == 0 {
		return first
	}
	return unmendable{first, fields}
}

// classify tells an immutable change from an invalid one. Error texts have no common shape, so a dry run does.
func (w *Writer) classify(ctx context.Context, live *unstructured.Unstructured, plan *decide.Plan, rejection error) error {
	if err := w.vet(ctx, live, plan); apierrors.IsInvalid(err) || apierrors.IsForbidden(err) || apierrors.IsBadRequest(err) {
		return rejection
	} else if err != nil {
		return errors.Join(rejection, err)
	}
	immutable := &Immutable{Err: rejection, fields: causes(rejection), vetted: true}
	if narrowed, ok := errors.AsType[unmendable](rejection); ok {
		immutable.fields = narrowed.fields
	}
	named := immutable.nodes(plan.Root)
	for _, n := range plan.Differences() {
		if slices.ContainsFunc(named, func(cause *compare.Node) bool { return within(n, cause) || within(cause, n) }) {
			immutable.Paths = append(immutable.Paths, n.Path().String())
		}
	}
	if immutable.Paths == nil {
		immutable.Paths = immutable.fields
	}
	return immutable
}

func (e *Immutable) nodes(root *compare.Node) (nodes []*compare.Node) {
	for _, field := range e.fields {
		nodes = append(nodes, locate(root, field))
	}
	return nodes
}

func within(n, ancestor *compare.Node) bool {
	for n != nil && n != ancestor {
		n = n.Parent
	}
	return n != nil
}

// vet returns nil if the server would create the replacement, were live not there.
func (w *Writer) vet(ctx context.Context, live *unstructured.Unstructured, plan *decide.Plan) error {
	replacement, err := plan.Replacement()
	if err != nil {
		return err
	}
	trial := w.named(runtime.DeepCopyJSON(replacement.Body))
	if vacate := plan.Facts().Vacate; vacate != nil {
		vacate(trial.Object, live.Object)
	}
	err = w.Client.Create(ctx, trial, client.DryRunAll, client.FieldOwner(w.Owner), client.FieldValidation(metav1.FieldValidationStrict))
	return client.IgnoreAlreadyExists(w.called("dry-run", err)) // the name is checked last
}

// MayRecreate returns nil if the immutable change lies under the paths, and live is safe to delete.
// Otherwise it returns the change, with the reason if that is not plain.
func (w *Writer) MayRecreate(ctx context.Context, live *unstructured.Unstructured, plan *decide.Plan, change *Immutable, paths fieldpath.Set, propagation metav1.DeletionPropagation) error {
	allowed := func(n *compare.Node) bool { return n.Follow(paths).Covers() }
	var permitted []*compare.Node
	for _, n := range plan.Differences() {
		if len(n.Follow(paths)) > 0 && slices.Contains(change.Paths, n.Path().String()) {
			permitted = append(permitted, n)
		}
	}
	if len(permitted) == 0 {
		return change
	}
	if precious := plan.Facts().Precious; precious != nil {
		if loss := precious(live.Object, propagation == metav1.DeletePropagationOrphan); loss != "" {
			change.Err = fmt.Errorf("it is not recreated, as that would delete %s: %w", loss, change.Err)
			return change
		}
	}
	// A rejection can name all of spec. If it stands with the paths left as they are, the cause lies elsewhere.
	err := (&mender{Writer: w, live: live, plan: plan}).try(ctx, allowed)
	switch {
	case apierrors.IsInvalid(err) && slices.ContainsFunc(causes(err), func(field string) bool { return slices.Contains(change.fields, field) }):
		return change
	case err != nil && !apierrors.IsInvalid(err):
		return err
	case change.vetted:
		return nil
	}
	return w.vet(ctx, live, plan)
}
