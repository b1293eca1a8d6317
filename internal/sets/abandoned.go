package sets

import (
	"context"
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/cluster/copies"
	"github.com/hashdrift/hashdrift/internal/core/family"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/sets/prune"
)

// A replacement keeps a copy of the old object, which the inventory lists. Ensure removes it. This file is for the
// copies that no call will: the parent has ceased to want the child midway, or someone has taken the mark off it.

// readCopy reads one, and tells whether it matters to the verdicts on other children.
func (f *former) readCopy(ctx context.Context, key memory.Key) (leavesPods bool, err error) {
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

// findAbandoned deletes the copies that are of no more use. If pods are left, the copy is all that tells of them. So
// it stays, and its workload is returned and reported.
func (f *former) findAbandoned(ctx context.Context) (orphaned []prune.Child) {
	retain := func(key memory.Key, version string, old client.Object, toRemove string) {
		orphaned = append(orphaned, prune.Child{GVK: key.WithVersion(version), Key: key.NamespacedName, Live: old})
		reason := "it was being replaced when it ceased to be wanted, so its pods may run on: once they are gone, " + toRemove
		verdict := prune.Verdict{Fate: prune.Retain, Reason: reason}
		f.reports = append(f.reports, Report{Source: f.sourceOf(key.WithVersion(version)), Key: key, Verdict: verdict, Delay: RetainedFor})
	}
	f.copies = slices.DeleteFunc(f.copies, func(c *copies.Copy) (isDeleted bool) {
		isWanted := f.HasEnsured(c.Key()) || f.children.rows.Load(c.Key()).outsideASet
		if member := f.member(c.Key()); member != nil && !member.Settled {
			return false
		}
		live, err := f.sources.Server(c.Old.GroupVersionKind(), c.Key().NamespacedName).Get(ctx)
		switch slot := copies.At(f.sources, copies.KeyFor(f.sources.Owner, c.Key())); {
		case err != nil:
			f.failIf(err, "a child that was being replaced could not be read")
		case live != nil && live.GetDeletionTimestamp() == nil:
			_, isMarked := object.Annotation(live, copies.MarkKey(f.sources.Owner))
			isLeftToEnsure := isWanted && isMarked
			return !isLeftToEnsure && f.deleteCopy(ctx, slot, c)
		case isWanted:
		case c.LeavesPods(f.sources.Owner):
			retain(c.Key(), c.Old.GroupVersionKind().Version, c.Old, "delete "+slot.String())
		default:
			return f.deleteCopy(ctx, slot, c)
		}
		return false
	})
	_, entries, _ := copies.NoteOf(f.Parent.Latest(), f.Parent, f.sources.Owner) // A creation reports any damage.
	for _, e := range entries {
		i := slices.IndexFunc(f.dropped, func(c *candidate) bool { return c.key == e.Key() && c.finding == Gone })
		if i >= 0 && e.Orphans.HasPods {
			f.dropped = slices.Delete(f.dropped, i, i+1) // It stays listed.
			retain(e.Key(), f.members[e.Key()], nil, "remove the parent's annotation "+copies.NoteKey(f.sources.Owner))
		}
	}
	return orphaned
}

func (f *former) deleteCopy(ctx context.Context, slot copies.Slot, c *copies.Copy) (isDeleted bool) {
	if f.ReportOnly || f.doubt != "" || f.Parent.Pause() != "" {
		return false
	}
	err := f.sources.ConfirmOnce(ctx, f.Parent)
	if err == nil && f.Parent.Standing() == family.Current && f.Parent.AllowsWritesNow() {
		err = slot.Delete(ctx, c)
		isDeleted = err == nil
	}
	f.failIf(err, "a copy could not be deleted")
	if isDeleted {
		f.forgotten = append(f.forgotten, copies.KeyFor(f.sources.Owner, c.Key()))
	}
	return isDeleted
}
