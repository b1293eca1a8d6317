package plan

import (
	"slices"

	"github.com/hashdrift/hashdrift/internal/diff"
	"github.com/hashdrift/hashdrift/internal/ownership"
)

// These rules are about the values that the server fills in, and when they go with a value of ours.

// isDefault tells whether the server filled in f, so that it goes with the struct around it.
func (r removal) isDefault(f *diff.Field) bool {
	if f.IsItem() || f.Parent.IsMap() || f.Ignored() {
		return false
	}
	nobodyHoldsIt := f.HasManagedFields() && !f.HasManager()
	return nobodyHoldsIt || !f.HasLiveValue() || slices.Contains(r.defaults, f)
}

// staleDefault finds a default that the server derived from a value which this write changes,
// as imagePullPolicy is from the image's tag. Once it is removed, the server derives it again.
func (removal) staleDefault(f *diff.Field) bool {
	derive := f.Parent.Facts().DerivedDefaults[f.Step.Name]
	if derive == nil || f.Parent.Desired == nil {
		return false
	}
	// Whoever created the container, as a restore does, came to hold its defaults. Any other manager
	// chose the value, though under Exact that counts for nothing.
	chosen := !f.UnderExact() && f.HeldBy(func(e *ownership.Entry) bool {
		return f.IsOtherManager(e) && (e.Applied || !f.Parent.AddedBy(e.Is))
	})
	isDefaultOf := func(parent any) bool {
		fields, ok := parent.(map[string]any)
		return ok && f.Same(f.Live, derive(fields))
	}
	wasDerived := isDefaultOf(f.Parent.Live) || isDefaultOf(f.Parent.Stored)
	return !chosen && !f.ContainsIgnored() && wasDerived && !isDefaultOf(withIgnoredValues(f.Parent))
}

// PossibleDefaults returns the values that keep a struct of ours in place after desired has dropped it, and that may be
// no more than defaults. Whoever adds or restores a struct other than by an apply comes to hold the defaults in it.
func (p Plan) PossibleDefaults() (found []*diff.Field) {
	r := p.removal()
	p.walkSurvivingContainers(func(f *diff.Field) {
		if f.Desired != nil || f.IsItem() || f.IsMap() || !r.wroteBefore(f) {
			return
		}
		for _, child := range f.Children {
			if child.IsItem() || p.removes(child) || child.ContainsIgnored() || r.wroteBefore(child) {
				continue
			}
			heldByAnUpdate := child.AddedBy(func(e *ownership.Entry) bool { return !e.Applied })
			if child.HasLiveValue() && !r.mustKeep(child) && (heldByAnUpdate || !child.HasManagedFields()) {
				found = append(found, child)
			}
		}
	})
	return found
}
