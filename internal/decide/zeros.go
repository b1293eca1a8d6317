package decide

import (
	"cmp"
	"slices"

	"github.com/hashdrift/hashdrift/internal/compare"
	"github.com/hashdrift/hashdrift/internal/shape"
)

// OnlyZerosLost tells whether all that is wrong is that zeros are missing from a custom
// resource, as when a controller with omitempty fields has updated it. Putting the
// zeros back must give the recorded digest, so that no other edit is let through with them.
func (p *Plan) OnlyZerosLost() bool {
	if p.Need != Edited || !p.Applied || shape.OfKind(p.target.GVK).BuiltIn {
		return false
	}
	lost := func(n *compare.Node) bool { return n.Have == nil && !n.IsItem() && compare.Blank(n.Want) && !n.Ours() }
	restored, _ := p.Root.Restored(lost).(map[string]any)
	check := liveCheck{p.target.GVK, p.target.Owner, p.Stamp, ownSet(p.Root)}
	for _, n := range p.allDifferences() {
		if !lost(n) {
			continue
		}
		for n.Inside {
			n = n.Parent
		}
		check.stamp.Whole = append(slices.Clip(check.stamp.Whole), n.Path().String())
	}
	sum, err := check.digest(restored, p.Root.Entries())
	return err == nil && len(check.stamp.Whole) > len(p.Stamp.Whole) && sum == cmp.Or(p.Stamp.Live, p.Stamp.Hash)
}
