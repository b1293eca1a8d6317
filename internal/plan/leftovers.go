package plan

import (
	"github.com/hashdrift/hashdrift/internal/diff"
	"github.com/hashdrift/hashdrift/internal/stamp"
)

// MayHaveLeftovers tells whether to ask for [Plan.Leftovers]. Only a CRD changes its lists, and only a record says what was ours.
func (p Plan) MayHaveLeftovers() bool { return !p.Target.IsBuiltIn() && p.Live.Record != nil }

// Leftovers returns a plan for what an apply has left behind, if anything. managedFields may call a value atomic that
// its CRD has since given keys, or give a list other keys than it has now. The apply then merges where it was
// meant to replace, and only its answer shows that. The record of the write before it says what was ours.
func (p Plan) Leftovers(stored *stamp.Opened) (next Plan, found bool, err error) {
	withOldRecord := *stored
	withOldRecord.Record = p.Live.Record
	if next, err = p.Over(&withOldRecord); err != nil {
		return Plan{}, false, err
	}
	forms := map[string]string{}
	p.Root.Walk(func(f *diff.Field) bool {
		if form := f.ListForm(); form != "" {
			forms[f.Path().String()] = form
		}
		return !f.IsUnit()
	})
	next.Root.Walk(func(f *diff.Field) bool {
		if was, ok := forms[f.Path().String()]; ok && was != f.ListForm() {
			found = found || f.Any(next.isLeftover)
		}
		return !f.IsUnit()
	})
	return next, found, nil
}

// isLeftover tells a value of our last write from a default that has taken its place.
func (p Plan) isLeftover(f *diff.Field) bool {
	return p.removed[f] == NoLongerDesired && (!f.IsLeaf() || f.Same(f.Sent, f.Live))
}
