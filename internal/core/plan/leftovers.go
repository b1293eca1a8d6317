package plan

import (
	"slices"

	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
)

// MayHaveLeftovers tells whether to ask for [Plan.Leftovers]. Only a CRD changes its lists, and only a record says what was ours.
func (p Plan) MayHaveLeftovers() bool { return !p.Target.IsBuiltIn() && p.Live.Record != nil }

// Leftovers returns a plan for what an apply has left behind, if anything. managedFields may call a value atomic that
// its CRD has since given keys, or give a list other keys than it has now. The apply then merges where it was
// meant to replace, and only its answer shows that. The record of the write before it says what was ours.
func (p Plan) Leftovers(stored *stamp.Decoded) (next Plan, found bool, err error) {
	withOldRecord := *stored
	withOldRecord.Record = p.Live.Record
	if next, err = p.Over(&withOldRecord); err != nil {
		return Plan{}, false, err
	}
	before := map[string]*diff.Field{}
	p.Root.Walk(func(f *diff.Field) bool {
		if p.kept[f] || f.ListForm() != "" {
			before[f.Path().String()] = f
		}
		return !f.IsUnit()
	})
	var kept []*diff.Field
	next.Root.Walk(func(f *diff.Field) bool {
		switch was := before[f.Path().String()]; {
		case was == nil:
		case p.kept[was]:
			kept = append(kept, f)
		case was.ListForm() != f.ListForm() && f.Any(next.isLeftover), was.Atomic && next.wasNotEmptied(f):
			found = true
		}
		return !f.IsUnit()
	})
	return next.With(Keeping(kept)), found, nil
}

// wasNotEmptied tells whether desired has an empty list, and the apply has merged that with a list that now has keys.
// That stores a null, or keeps the items of our last write. A webhook's items do not count.
func (p Plan) wasNotEmptied(f *diff.Field) bool {
	items, isList := f.Desired.([]any)
	if !isList || len(items) > 0 || p.leavesAlone(f) {
		return false
	}
	return !f.HasLiveValue() || slices.ContainsFunc(f.Parts, func(item *diff.Field) bool {
		return item.Live != nil && item.Sent != nil && item.AsStored()
	})
}

// isLeftover tells a value of our last write from a default that has replaced it.
func (p Plan) isLeftover(f *diff.Field) bool {
	return p.removed[f] == NoLongerDesired && (!f.IsLeaf() || f.Same(f.Sent, f.Live))
}
