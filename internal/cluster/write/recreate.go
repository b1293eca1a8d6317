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
	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// Recreate is the option of that name: the paths under which an immutable change lets the object be replaced.
type Recreate struct {
	Paths       fieldpath.Set
	Propagation metav1.DeletionPropagation
}

// Orphans tells whether the old object's dependents are left running.
func (r Recreate) Orphans() bool { return r.Propagation == metav1.DeletePropagationOrphan }

// tryReplacement asks whether the server would create the replacement, were the live object not there.
func (w *Writer) tryReplacement(ctx context.Context, p plan.Plan) answer {
	return w.probe(toDecide).create(ctx, w.trialReplacement(p))
}

// trialReplacement returns the replacement, less what it could not have beside the live object.
func (w *Writer) trialReplacement(p plan.Plan) *unstructured.Unstructured {
	trial := w.Server.Named(runtime.DeepCopyJSON(p.Replacement().Body()))
	if dropAllocated := p.Facts().DropAllocated; dropAllocated != nil {
		dropAllocated(trial.Object, p.Live.Content)
	}
	return trial
}

// allowRecreate sets Recreate in the refusal if the immutable change lies under the paths and nowhere else, and the object is safe to delete.
func (r *refused) allowRecreate(ctx context.Context, changed []*diff.Field, named []string) error {
	if !slices.ContainsFunc(changed, func(f *diff.Field) bool { return len(f.Follow(r.Recreate.Paths)) > 0 }) {
		return nil
	}
	if dataLost := r.Plan.Facts().DataLost; dataLost != nil {
		if loss := dataLost(r.Plan.Live.Content, r.Recreate.Orphans()); loss != "" {
			r.refusal.Err = fmt.Errorf("it is not recreated, as that would delete %s: %w", loss, r.refusal.Err)
			return nil
		}
	}
	// A refusal can name all of spec. If it stands with the paths left as they are, its cause lies elsewhere.
	var underPaths []*diff.Field
	r.Plan.Root.Walk(func(f *diff.Field) bool {
		paths := f.Follow(r.Recreate.Paths)
		if paths.Covers() {
			underPaths = append(underPaths, f)
		}
		return len(paths) > 0 && !paths.Covers()
	})
	trial := r.try(ctx, toDecide, slices.Concat(r.kept, plan.Keeping(underPaths)))
	namesOnlyOtherFields := len(server.NamedFields(trial.refusal)) > 0 && !namesAny(trial.refusal, named)
	r.refusal.Recreate = trial.accepted() || namesOnlyOtherFields
	return trial.err
}

// refuseKeptValue is the refusal that the server would not give: it would take the update, and keep the old value.
func (w *Writer) refuseKeptValue(ctx context.Context, u Update, kept *diff.Field) error {
	r := &plan.Refusal{Err: errors.New("the server would accept the update and keep the old value"), Immutable: []string{kept.Path().String()}}
	if len(kept.Follow(u.Recreate.Paths)) == 0 {
		return r
	}
	if err := w.tryReplacement(ctx, u.Plan).failure(); err != nil {
		return unlessRefused(err, &plan.Refusal{Err: err})
	}
	r.Recreate = true
	return r
}

// Replace creates the object that takes the place of the one that the plan was made for, which is gone.
func (w *Writer) Replace(ctx context.Context, old plan.Plan, orphans bool) (Written, error) {
	p := old.Replacement()
	content := old.ForOrphans()
	if !orphans || content == nil {
		return w.Create(ctx, p, true)
	}
	// What others had put into the pod template must not become ours, or our next write would remove it.
	s, err := p.Draft().Predict()
	if err != nil {
		return Written{}, err
	}
	obj, err := w.stamped(content, s)
	if err != nil {
		return Written{}, err
	}
	stored, err := w.plainCreate(ctx, obj, server.How{Manager: otherManager})
	if err != nil {
		return Written{}, err
	}
	out, err := w.followUp(ctx, p, Written{Stored: stored}, func(live *unstructured.Unstructured) (*unstructured.Unstructured, error) {
		return w.apply(ctx, p, s, live)
	})
	if err != nil && !server.ApplyIsTheObstacle(err) {
		return out, err
	}
	return w.confirm(ctx, p, s, out)
}

// Restore creates a deleted object again, after its replacement was refused. It does so under another
// manager's name, or what others had written would become ours.
func (w *Writer) Restore(ctx context.Context, old *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	content, err := object.Content(old.DeepCopy(), w.Server.GVK, "")
	if err != nil {
		return nil, err
	}
	if dropGenerated := kinds.OfKind(w.Server.GVK).DropGenerated; dropGenerated != nil {
		dropGenerated(content)
	}
	return w.plainCreate(ctx, w.Server.Named(content), server.How{Manager: otherManager})
}
