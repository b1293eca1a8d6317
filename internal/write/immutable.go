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
	Err error

	changed []*compare.Node // the differences that the rejection is about
	fields  []string        // as the server names them; nil if it says nothing
}

func (e *Immutable) Error() string { return e.Err.Error() }

// Paths returns the changed fields that the rejection is about.
func (e *Immutable) Paths() (paths []string) {
	for _, n := range e.changed {
		paths = append(paths, n.Path().String())
	}
	return paths
}

func stuck(n *compare.Node) *Immutable {
	return &Immutable{Err: errors.New("the server would accept the update and keep the old value"), changed: []*compare.Node{n}}
}

// classify tells an immutable change from an invalid one. Error texts have no common shape, so a dry run does.
func (w *Writer) classify(ctx context.Context, live *unstructured.Unstructured, plan *decide.Plan, rejection error) error {
	if err := w.vet(ctx, live, plan); refused(err) {
		return rejection
	} else if err != nil {
		return errors.Join(rejection, err)
	}
	immutable := &Immutable{Err: rejection, fields: causes(rejection)}
	if narrowed, ok := errors.AsType[unmendable](rejection); ok {
		immutable.fields = narrowed.fields
	}
	named := locateAll(plan.Root, immutable.fields)
	immutable.changed = slices.DeleteFunc(plan.Differences(), func(n *compare.Node) bool {
		return !slices.ContainsFunc(named, func(cause *compare.Node) bool { return within(n, cause) || within(cause, n) })
	})
	if len(immutable.changed) == 0 { // the server names a field that it derives from ours
		immutable.changed = plan.Differences()
	}
	return immutable
}

func within(n, ancestor *compare.Node) bool {
	for n != nil && n != ancestor {
		n = n.Parent
	}
	return n != nil
}

// vet returns nil if the server would create the replacement, were live not there.
func (w *Writer) vet(ctx context.Context, live *unstructured.Unstructured, plan *decide.Plan) error {
	trial, err := w.trial(live, plan)
	if err != nil {
		return err
	}
	return client.IgnoreAlreadyExists(w.tryCreate(ctx, trial)) // the name is checked last
}

// trial returns the replacement, less what it could not have beside live.
func (w *Writer) trial(live *unstructured.Unstructured, plan *decide.Plan) (*unstructured.Unstructured, error) {
	replacement, err := plan.Replacement()
	if err != nil {
		return nil, err
	}
	trial := w.named(runtime.DeepCopyJSON(replacement.Body))
	if vacate := plan.Facts().Vacate; vacate != nil {
		vacate(trial.Object, live.Object)
	}
	return trial, nil
}

func (w *Writer) tryCreate(ctx context.Context, trial *unstructured.Unstructured) error {
	return w.called("dry-run", w.Client.Create(ctx, trial, client.DryRunAll, client.FieldOwner(w.Owner), client.FieldValidation(metav1.FieldValidationStrict)))
}

// refused tells the server's no from a failure to get an answer.
func refused(err error) bool {
	return apierrors.IsInvalid(err) || apierrors.IsForbidden(err) || apierrors.IsBadRequest(err)
}

// MayRecreate returns nil if the immutable change lies under the paths, and live is safe to delete.
// Otherwise it returns the change, with the reason if that is not plain.
func (w *Writer) MayRecreate(ctx context.Context, live *unstructured.Unstructured, plan *decide.Plan, change *Immutable, paths fieldpath.Set, propagation metav1.DeletionPropagation) error {
	allowed := func(n *compare.Node) bool { return n.Follow(paths).Covers() }
	if !slices.ContainsFunc(change.changed, func(n *compare.Node) bool { return len(n.Follow(paths)) > 0 }) {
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
	case change.fields != nil:
		return nil // classify has vetted the replacement
	}
	return w.vet(ctx, live, plan)
}
