package write

import (
	"context"
	"errors"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
)

// This file says whether a refused change may be made by replacing the object.

// Replaceable says for which immutable changes the caller would replace the object. The zero value is for none.
type Replaceable struct {
	Paths       fieldpath.Set
	Propagation metav1.DeletionPropagation
	// Harm says what a replacement by that plan would destroy or break. It is empty if nothing.
	Harm func(context.Context, plan.Plan) (string, error)
}

// Orphans tells whether the old object's dependents are left running.
func (r Replaceable) Orphans() bool { return r.Propagation == metav1.DeletePropagationOrphan }

// tryReplacement asks whether the server would create our own part of the replacement, were the live object not there.
func (w *Writer) tryReplacement(ctx context.Context, p plan.Plan) answer {
	return w.probe(toDecide).create(ctx, w.trialReplacement(p))
}

func (w *Writer) trialReplacement(p plan.Plan) *unstructured.Unstructured {
	return w.besideLive(p, p.Replacement().Body())
}

// besideLive returns a copy of the content, less what no object could have beside the live one.
func (w *Writer) besideLive(p plan.Plan, content map[string]any) *unstructured.Unstructured {
	trial := w.Server.Named(runtime.DeepCopyJSON(content))
	if dropAllocated := p.Facts().DropAllocated; dropAllocated != nil {
		dropAllocated(trial.Object, p.Live.Content)
	}
	return trial
}

// allowReplacement sets MayReplace in the refusal if the immutable change lies under the paths and nowhere else, and the object is safe to replace.
func (r *refused) allowReplacement(ctx context.Context, changed []*diff.Field, named []string) error {
	if !slices.ContainsFunc(changed, func(f *diff.Field) bool { return len(f.Follow(r.Replaceable.Paths)) > 0 }) {
		return nil
	}
	if harm, err := r.Replaceable.Harm(ctx, r.Plan); err != nil {
		return fmt.Errorf("it is not recreated: %w", err)
	} else if harm != "" {
		r.refusal.Err = fmt.Errorf("it is not recreated, as %s: %w", harm, r.refusal.Err)
		return nil
	}
	// A refusal can name all of spec. If it stands with the paths left as they are, its cause lies elsewhere.
	var underPaths []*diff.Field
	r.Plan.Root.Walk(func(f *diff.Field) bool {
		paths := f.Follow(r.Replaceable.Paths)
		if paths.Covers() {
			underPaths = append(underPaths, f)
		}
		return len(paths) > 0 && !paths.Covers()
	})
	trial := r.try(ctx, toDecide, slices.Concat(r.kept, plan.Keeping(underPaths)))
	namesOnlyOtherFields := len(server.NamedFields(trial.refusal)) > 0 && !namesAny(trial.refusal, named)
	if !trial.accepted() && !namesOnlyOtherFields {
		return trial.err
	}
	return r.allowIfSuccessorIsValid(ctx, r.Plan, r.refusal)
}

// allowIfSuccessorIsValid is asked once our own part of the replacement is known to be valid.
func (w *Writer) allowIfSuccessorIsValid(ctx context.Context, p plan.Plan, refusal *plan.Refusal) (err error) {
	if len(p.OwnedByOthers()) > 0 {
		_, err = withoutClashes(p, func(content map[string]any) error {
			return w.probe(toDecide).create(ctx, w.besideLive(p, content)).failure()
		})
	}
	if server.IsRefusal(err) {
		refusal.Err = fmt.Errorf("it is not recreated, as the server refuses a new object with what others have added (%s): %w", err.Error(), refusal.Err)
		return nil
	}
	refusal.MayReplace = err == nil
	return err
}

// refuseKeptValue is the refusal that the server would not give: it would take the update, and keep the old value.
func (w *Writer) refuseKeptValue(ctx context.Context, u Update, kept *diff.Field) error {
	r := &plan.Refusal{Err: errors.New("the server would accept the update and keep the old value"), Immutable: []string{kept.Path().String()}}
	if len(kept.Follow(u.Replaceable.Paths)) == 0 {
		return r
	}
	if err := w.tryReplacement(ctx, u.Plan).failure(); err != nil {
		return unlessRefused(err, &plan.Refusal{Err: err})
	}
	if err := w.allowIfSuccessorIsValid(ctx, u.Plan, r); err != nil {
		return err
	}
	return r
}
