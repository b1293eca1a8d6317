package decide

import (
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/plan"
)

// paced holds back a repair that a rival keeps undoing.
func (in *Input) paced(d Decision) Decision {
	changes := d.Plan.Changes()
	fight, wait := in.Memory.Fight.Admit(diff.Paths(changes), in.Now)
	if rival := rivalOf(d.Plan, changes); rival != "" {
		fight.Rival = rival
	}
	d.Fight = fight
	switch {
	case wait == 0:
	case d.Cause == Edited && onlyZerosLost(d.Plan):
		d.Verb = Restamp
	default:
		d.Verb = BackOff
	}
	return d
}

func rivalOf(p plan.Plan, changes []diff.Change) string {
	if manager := diff.LatestManager(changes); manager != "" {
		return manager
	}
	if stamper := p.Live.StampEntry(); stamper != nil && p.Live.LostOurStamp() {
		return stamper.Manager
	}
	return ""
}

// onlyZerosLost tells whether all that is wrong is that zeros are missing from a custom resource, as when a
// controller with omitempty fields has updated it. Its Go type cannot store them, and means the same by their absence.
func onlyZerosLost(p plan.Plan) bool {
	if p.Target.IsBuiltIn() || !p.Live.Confirmed() {
		return false
	}
	edits := p.Live.Edits(p.Root)
	for _, f := range edits {
		isLostZero := f.Live == nil && f.Desired != nil && diff.Blank(f.Desired)
		if !isLostZero || f.IsItem() {
			return false
		}
	}
	return len(edits) > 0
}
