package sets

import (
	"context"
	"slices"

	"github.com/hashdrift/hashdrift/internal/cluster/copies"
	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/cluster/write"
	"github.com/hashdrift/hashdrift/internal/core/family"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/sets/prune"
)

// A replacement keeps a copy of the old object, which the inventory lists. Ensure removes it. This file is for the
// copies that no call will: the parent has ceased to want the child midway, or someone has taken the mark off it.

// readCopy reads one, and tells whether it matters to the verdicts on other children.
func (f *former) readCopy(ctx context.Context, key memory.Key) (leavesPods bool, err error) {
	kept, _ := f.retained.Get(key)
	if c, isKept := kept.(*copies.Copy); isKept && c.Parent == f.Parent.Name() && !f.wants(c.Key()) {
		f.retainedCopies = append(f.retainedCopies, c)
		return true, nil
	}
	f.retained.Delete(key)
	stored, err := copies.At(f.sources, key).Read(ctx)
	f.failIf(err, "the copy of a replaced child could not be read")
	switch {
	case err != nil:
		return false, err
	case stored == nil || stored.Parent != f.Parent.Name():
		f.forgotten = append(f.forgotten, key)
		return false, nil
	}
	f.copies = append(f.copies, stored)
	if leavesPods = stored.LeavesPods(f.sources.Owner); leavesPods { // A pass that goes on from a bookmark reads it again.
		f.children.rows.Store(key, f.sources.Uncached(key.WithVersion("v1")), row{found: found{Finding: Surplus}})
	}
	return leavesPods, nil
}

func (f *former) wants(key memory.Key) bool {
	return f.HasEnsured(key) || f.children.rows.Load(key).outsideASet
}

// findAbandoned deletes the copies that are of no more use, and reports those that stay for good. It returns the
// workloads whose pods are left, of which a copy is all that tells.
func (f *former) findAbandoned(ctx context.Context) (orphaned []prune.Child) {
	for _, c := range slices.Clone(f.copies) {
		f.examineCopy(ctx, c)
	}
	retain := func(child prune.Child, key memory.Key, hasPods bool, toRemove string) {
		reason := "it was being replaced when it ceased to be wanted, so only a copy is left: if nothing needs that, "
		if hasPods {
			orphaned = append(orphaned, child)
			reason = "it was being replaced when it ceased to be wanted, so its pods may run on: once they are gone, "
		}
		verdict := prune.Verdict{Fate: prune.Retain, Reason: reason + toRemove}
		f.reports = append(f.reports, Report{Source: f.sourceOf(child.GVK), Key: key, Verdict: verdict, Delay: RetainedFor})
	}
	for _, c := range f.retainedCopies {
		child := prune.Child{GVK: c.Old.GroupVersionKind(), Key: c.Key().NamespacedName, Live: c.Old}
		retain(child, c.Key(), c.LeavesPods(f.sources.Owner), "delete "+f.slotOf(c).String())
	}
	_, entries, _ := copies.NoteOf(f.Parent.Latest(), f.Parent, f.sources.Owner) // A creation reports any damage.
	for _, e := range entries {
		// The entry may be forged, so the answer must not tell whether someone else has an object of that name.
		i := slices.IndexFunc(f.dropped, func(c *candidate) bool { return c.key == e.Key() && c.isToBeForgotten() })
		if i >= 0 && e.Orphans.HasPods {
			f.dropped = slices.Delete(f.dropped, i, i+1) // It stays listed.
			child := prune.Child{GVK: e.Key().WithVersion(f.members[e.Key()]), Key: e.Key().NamespacedName}
			retain(child, e.Key(), true, "remove the parent's annotation "+copies.NoteKey(f.sources.Owner))
		}
	}
	return orphaned
}

// examineCopy deletes a copy, retains it, restores its object, or leaves it to Ensure.
func (f *former) examineCopy(ctx context.Context, c *copies.Copy) {
	if member := f.member(c.Key()); member != nil && !member.Settled {
		return
	}
	api := f.sources.Server(c.Old.GroupVersionKind(), c.Key().NamespacedName)
	live, err := api.Get(ctx)
	if err != nil {
		f.failIf(err, "a child that was being replaced could not be read")
		return
	}
	exists, isMarked := live != nil && live.GetDeletionTimestamp() == nil, false
	if exists {
		_, isMarked = object.Annotation(live, copies.MarkKey(f.sources.Owner))
	}
	if isLeftToEnsure := f.wants(c.Key()) && (isMarked || !exists); isLeftToEnsure {
		return
	}
	if exists || (c.GoesWithItsParent(f.Parent) && !c.LeavesPods(f.sources.Owner)) {
		f.deleteCopy(ctx, c)
		return
	}
	// Only a Secret's copy takes no more rights to forge than the object takes to write.
	if wasToOutliveUs := family.TieOf(c.Old, f.sources.Owner) == ""; wasToOutliveUs && live == nil && kinds.IsSecret(api.GVK) {
		f.restoreFrom(ctx, c, api)
		return
	}
	f.retainedCopies = append(f.retainedCopies, c)
	f.retained.Set(copies.KeyFor(f.sources.Owner, c.Key()), c, RetainedFor)
}

func (f *former) slotOf(c *copies.Copy) copies.Slot {
	return copies.At(f.sources, copies.KeyFor(f.sources.Owner, c.Key()))
}

// restoreFrom creates the old object again, as it was.
func (f *former) restoreFrom(ctx context.Context, c *copies.Copy, api *server.Client) {
	if !f.mayWrite(ctx) {
		return
	}
	_, err := (&write.Writer{Server: api, Now: f.now}).Restore(ctx, c.Old)
	f.failIf(api.AboutAnother(err), "a child that was being replaced could not be created again")
	f.deleteCopy(ctx, c)
}

func (f *former) deleteCopy(ctx context.Context, c *copies.Copy) {
	if !f.mayWrite(ctx) {
		return
	}
	if err := f.slotOf(c).Delete(ctx, c); err != nil {
		f.failIf(err, "a copy could not be deleted")
		return
	}
	f.copies = slices.DeleteFunc(f.copies, func(other *copies.Copy) bool { return other == c })
	f.forgotten = append(f.forgotten, copies.KeyFor(f.sources.Owner, c.Key()))
}

// mayWrite is false once anything is in doubt.
func (f *former) mayWrite(ctx context.Context) bool {
	if f.ReportOnly || f.doubt != "" || f.Parent.Pause() != "" {
		return false
	}
	f.failIf(f.sources.ConfirmOnce(ctx, f.Parent), "the parent could not be read")
	return f.Parent.Standing() == family.Current && f.Parent.AllowsWritesNow()
}
