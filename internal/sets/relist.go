package sets

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/cluster/copies"
	"github.com/hashdrift/hashdrift/internal/cluster/notes"
	"github.com/hashdrift/hashdrift/internal/core/inventory"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/sets/prune"
)

// forgetDropped finds which of the dropped children are gone by now, or are not the parent's.
func (f *former) forgetDropped() {
	for _, c := range f.dropped {
		if c.isToBeForgotten() {
			f.forgotten = append(f.forgotten, c.key)
			f.retained.Delete(c.key)
		}
	}
}

// updateInventory ends a pass. It lists the children that needed no write, as when the option is new, and forgets those that are gone.
//
// While the parent is being deleted, nothing is forgotten. The children that an orphaning has released are what shows it to a later pass.
func (f *former) updateInventory(ctx context.Context, surplus []*candidate) {
	inv := f.Inventory
	if inv == nil || f.ReportOnly || f.Parent.Pause() != "" || f.Parent.IsBeingDeleted() {
		return
	}
	added := f.missingFromInventory(surplus)
	if len(added) == 0 && len(f.forgotten) == 0 && inv.damage == nil {
		return
	}
	err := inv.revise(ctx, added, f.forgotten)
	switch slowed, isSlowed := errors.AsType[slowedError](err); {
	case isSlowed:
		f.reportOnParent(prune.Verdict{Fate: prune.BackOff, Reason: err.Error()}, slowed.wait)
	case errors.Is(err, notes.ErrParentForbids): // The change to the parent brings another pass.
	case err != nil:
		f.errs = append(f.errs, fmt.Errorf("the parent's inventory: %w", err))
	case inv.damage != nil:
		f.errs = append(f.errs, fmt.Errorf("%w; it was written anew, and a child that only the damaged one listed may not be pruned", inv.damage))
	}
}

func (f *former) missingFromInventory(surplus []*candidate) (missing inventory.List) {
	listed := f.Inventory.latest()
	add := func(key memory.Key, version string) {
		if missing == nil { // A settled pass makes no map.
			missing = inventory.List{}
		}
		missing[key] = version
	}
	for i := range f.wanted {
		m := &f.wanted[i]
		switch _, isListed := listed[m.Key]; {
		case isListed && m.IsUnserved:
			f.forgotten = append(f.forgotten, m.Key)
		case !isListed && f.isOurs(m):
			add(m.Key, m.Source.GVK.Version)
		}
	}
	for _, c := range f.copies {
		if key := copies.KeyFor(f.sources.Owner, c.Key()); listed[key] == "" {
			add(key, "v1")
		}
	}
	for _, c := range surplus {
		belongsInList := !c.isGoneOrNotOurs() && !f.children.rows.Load(c.key).outsideASet
		if _, isListed := listed[c.key]; belongsInList && !isListed {
			add(c.key, c.source.GVK.Version)
		}
	}
	return missing
}

func (f *former) isOurs(m *Member) bool {
	if m.Source == nil || m.Live == nil {
		return false
	}
	_, isStamped := object.Annotation(m.Live, annotate.HashKey(f.sources.Owner))
	return (isStamped || f.Parent.Has(m.Live)) && f.Parent.MayWrite(m.Live, m.Source.GVK) == nil
}

// reportOnParent tells of something about the inventory as a whole.
func (f *former) reportOnParent(verdict prune.Verdict, delay time.Duration) {
	f.reports = append(f.reports, Report{
		Source: f.sources.Uncached(f.Parent.GVK), Key: memory.KeyOf(f.Parent.Object, f.Parent.GVK),
		Verdict: verdict, Delay: delay, IsNews: verdict.Fate == prune.BackOff,
	})
}
