package write

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
)

// Update is a write to an object that exists.
type Update struct {
	// Plan must have been made from a whole, unstructured copy, unless it [plan.Plan.RestsOnOurFieldsAlone].
	Plan plan.Plan
	// IsRepair has the stamp keep evidence of what is put back.
	IsRepair bool
	// Deletion is the evidence for the stamp, if someone has deleted the object and created this one.
	Deletion    *annotate.Repair
	Replaceable Replaceable
	// RefusedBefore is how the server refused this very write last time, if it did.
	RefusedBefore *plan.Refusal
}

// Update brings the object to its plan. If the server will not have that, the error is a [*plan.Refusal].
func (w *Writer) Update(ctx context.Context, u Update) (out Written, err error) {
	if !object.IsUnstructured(u.Plan.Live.Object) {
		return w.updateFromCache(ctx, u.Plan)
	}
	u.Plan, err = w.prepare(ctx, u.Plan)
	if err != nil {
		return Written{}, err
	}
	s, err := u.Plan.Draft().Predict()
	if err != nil {
		return Written{}, err
	}
	s.Repair = u.evidence(s.Repair, u.Plan.Changes, w.Now)
	if kept := u.Plan.KeptByServer(); len(kept) > 0 {
		return Written{}, w.refuseKeptValue(ctx, u, kept[0])
	}
	u.Plan, s, err = w.keepCreationsValues(ctx, u.Plan, s)
	if err != nil {
		return Written{}, err
	}
	p, out, err := w.sendOrResolve(ctx, u, s)
	if err != nil {
		return out, err
	}
	s.Repair = u.evidence(s.Repair, func() []diff.Change { return out.Changes }, w.Now)
	return w.confirm(ctx, p, s, out)
}

// evidence returns what the stamp is to say of repairs, after a write that makes those changes.
func (u Update) evidence(earlier *annotate.Repair, changes func() []diff.Change, now time.Time) *annotate.Repair {
	repair := cmp.Or(u.Deletion, earlier)
	if (u.IsRepair || u.Deletion != nil) && len(changes()) > 0 {
		repair = u.Plan.Live.Evidence(changes(), now)
	}
	if u.Deletion != nil {
		return stamp.WithDeletion(repair, now)
	}
	return repair
}

// sendOrResolve sends the plan, or an adjusted one if that is refused. It returns the plan that was written.
func (w *Writer) sendOrResolve(ctx context.Context, u Update, s stamp.Prediction) (plan.Plan, Written, error) {
	out, err := w.send(ctx, u.Plan, s)
	if server.IsRefusal(err) && out.Stored == nil {
		return w.afterRefusal(ctx, u, s, err)
	}
	return u.Plan, out, err
}

// send writes the content and the stamp, and then removes what that has turned out to leave behind.
func (w *Writer) send(ctx context.Context, p plan.Plan, s stamp.Prediction) (Written, error) {
	out, err := w.applyOrPatch(ctx, p, s)
	if err != nil || out.Discarded || out.OthersMayHaveWritten {
		return out, err
	}
	return w.removeLeftovers(ctx, p, s, out)
}

// applyOrPatch writes by an apply alone if that can do it, and otherwise by a patch.
func (w *Writer) applyOrPatch(ctx context.Context, p plan.Plan, s stamp.Prediction) (Written, error) {
	if !p.IsOneApply() {
		return w.sendByPatch(ctx, p, s, p.CanBeApplied())
	}
	stored, err := w.apply(ctx, p, s, p.Live.Object)
	if server.ApplyIsTheObstacle(err) {
		return w.sendByPatch(ctx, p, s, false)
	} else if err != nil {
		return Written{}, err
	}
	return w.written(p, stored)
}

// apply applies the plan, unless live has changed or been replaced since it was read.
func (w *Writer) apply(
	ctx context.Context, p plan.Plan, s stamp.Prediction, live object.Object,
) (*unstructured.Unstructured, error) {
	config, err := w.stamped(p.Body(), s.Stamp)
	if err != nil {
		return nil, err
	}
	return w.Server.Apply(ctx, requiring(config, live), server.How{DryRun: w.Rehearse, Force: true})
}

// applyWasNotTaken tells whether the server refused the content of an apply, or cannot take one for this object at all.
func applyWasNotTaken(err error) bool { return server.IsRefusal(err) || server.ApplyIsTheObstacle(err) }

func requiring(config *unstructured.Unstructured, live object.Object) *unstructured.Unstructured {
	config.SetUID(live.GetUID())
	config.SetResourceVersion(live.GetResourceVersion())
	return config
}

// sendByPatch makes the whole change in one patch. An apply follows if it has a chance, so that we own what we wrote.
func (w *Writer) sendByPatch(ctx context.Context, p plan.Plan, s stamp.Prediction, thenApply bool) (Written, error) {
	edits, err := w.ownershipEdits(ctx, p)
	if err != nil {
		return Written{}, err
	}
	stored, err := w.patchToPlan(ctx, p, s, edits, server.How{DryRun: w.Rehearse})
	if err != nil {
		return Written{}, err
	}
	out, err := w.written(p, stored)
	obstacleIsGone := edits.APIVersion != "" || p.Root.Any((*diff.Field).LacksItsKey)
	applyMaySucceed := thenApply || obstacleIsGone
	if err != nil || out.Discarded || !applyMaySucceed {
		return out, err
	}
	out, err = w.applyAfter(ctx, p, s, out)
	if applyWasNotTaken(err) {
		return out, nil // the content and the stamp are in place, and the record does without the ownership
	}
	return out, err
}

// ownershipEdits also looks for an entry at an API version that the CRD has dropped.
// The server refuses every apply to such an object, and a patch would wipe all its managedFields.
func (w *Writer) ownershipEdits(ctx context.Context, p plan.Plan) (ownership.Edits, error) {
	edits, current := p.OwnershipEdits(), w.Server.GVK.GroupVersion().String()
	atAnotherVersion := slices.ContainsFunc(p.Live.Entries, func(e *ownership.Entry) bool { return e.APIVersion != current })
	if !atAnotherVersion || p.Target.IsBuiltIn() {
		return edits, nil
	}
	trial := w.probe(toDecide).apply(ctx, p, nil)
	if server.ApplyIsTheObstacle(trial.failure()) {
		edits.APIVersion = current
		return edits, nil
	}
	return edits, trial.err
}

// written says what the write that gave stored has changed.
func (w *Writer) written(p plan.Plan, stored *unstructured.Unstructured) (Written, error) {
	after, err := object.Content(stored, w.Server.GVK, w.Server.Owner)
	out := Written{Stored: stored, Changes: p.ChangesMade(after), Rolls: p.Rolls(after)}
	// A write that changes anything gives a new resourceVersion, unless the client has made a dry run of it.
	sameVersion := stored.GetResourceVersion() == p.Live.Object.GetResourceVersion()
	out.Discarded = w.Rehearse || (sameVersion && !w.sameContent(p, p.Live.Object, stored))
	return out, err
}

// Most changes are one apply to an object that nobody has edited. Such a change is planned from the
// cache's copy, which saves a read. The apply requires that copy's resourceVersion, so it fails if the copy is stale.

// ErrNeedsWholeCopy means that nothing was written, and that the write has to be planned from the server's copy.
var ErrNeedsWholeCopy = errors.New("the write needs the server's copy of the object")

// updateFromCache makes a write that was planned from a Go struct. What follows a refusal patches
// whole lists, and so would erase any field that the Go type lacks.
func (w *Writer) updateFromCache(ctx context.Context, p plan.Plan) (Written, error) {
	s, err := p.Draft().Predict()
	if err != nil {
		return Written{}, err
	}
	stored, err := w.apply(ctx, p, s, p.Live.Object)
	if applyWasNotTaken(err) {
		return Written{}, ErrNeedsWholeCopy
	} else if err != nil {
		return Written{}, err
	}
	out, err := w.written(p, stored)
	rollsUnplanned := out.Rolls && !p.MayRoll()
	if err == nil && rollsUnplanned {
		out.Rolls, err = rollsInGoType(p, stored)
	}
	if err != nil {
		return out, err
	}
	return w.confirm(ctx, p, s, out)
}

// rollsInGoType compares like with like. A default that the Go type lacks would otherwise pass for a change to the pod template.
func rollsInGoType(p plan.Plan, stored object.Object) (bool, error) {
	typed, err := p.Target.AsCached(stored)
	if err != nil {
		return false, err
	}
	after, err := object.Content(typed, p.Target.GVK, p.Target.Owner)
	return p.Rolls(after), err
}

// removeLeftovers finishes a removal that the apply has turned out not to make. See [plan.Plan.Leftovers].
func (w *Writer) removeLeftovers(ctx context.Context, p plan.Plan, s stamp.Prediction, first Written) (Written, error) {
	if !p.MayHaveLeftovers() {
		return first, nil
	}
	raced := false
	last, err := w.followUp(ctx, p, first, func(live *unstructured.Unstructured) (*unstructured.Unstructured, error) {
		stored, err := w.decode(live)
		if err != nil {
			return nil, err
		}
		next, found, err := p.Leftovers(stored)
		if !found {
			return live, err
		}
		patched, err := w.sendByPatch(ctx, next, s, next.CanBeApplied())
		raced = patched.OthersMayHaveWritten
		return patched.Stored, err
	})
	if last.Stored == first.Stored {
		return last, err
	}
	out, outcomeErr := w.written(p, last.Stored)
	out.OthersMayHaveWritten = raced || last.OthersMayHaveWritten
	return out, errors.Join(err, outcomeErr)
}
