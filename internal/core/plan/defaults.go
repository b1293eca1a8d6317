package plan

import (
	"slices"

	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
)

// These rules are about the values that the server fills in, and when they go with a value of ours.

// isDefault tells whether the server filled in f, so that it goes with the struct around it.
func (r removal) isDefault(f *diff.Field) bool {
	if !f.CanBeDefault() || f.Ignored() {
		return false
	}
	nobodyOwnsIt := f.HasManagedFields() && !f.HasManager()
	return nobodyOwnsIt || !f.HasLiveValue() || slices.Contains(r.defaults, f)
}

// staleDefault finds a default that the server derived from a value which this write changes,
// as imagePullPolicy is from the image's tag. Once it is removed, the server derives it again.
func (removal) staleDefault(f *diff.Field) bool {
	derive := f.Parent.Facts().DerivedDefaults[f.Step.Name]
	if derive == nil || f.Parent.Desired == nil {
		return false
	}
	// Whoever created the container, as a restore does, came to own its defaults. Any other manager
	// chose the value, though under Exact that counts for nothing.
	chosen := !f.UnderExact() && f.OwnedBy(func(e *ownership.Entry) bool {
		return f.IsOtherManager(e) && (e.Applied || !f.Parent.AddedBy(e.Is))
	})
	isDefaultOf := func(parent any) bool {
		fields, ok := parent.(map[string]any)
		return ok && f.Same(f.Live, derive(fields))
	}
	wasDerived := isDefaultOf(f.Parent.Live) || isDefaultOf(f.Parent.Stored)
	if chosen || f.ContainsIgnored() || !wasDerived {
		return false
	}
	staysTheDefault := isDefaultOf(withIgnoredValues(f.Parent))
	return !staysTheDefault
}

// lacksDerivedDefault finds a live struct that is without a default which the server gives it, as in a copy that a cache has trimmed.
func lacksDerivedDefault(f *diff.Field) bool {
	fields, isStruct := f.Live.(map[string]any)
	if !isStruct {
		return false
	}
	for name := range f.Facts().DerivedDefaults {
		if fields[name] == nil {
			return true
		}
	}
	return false
}

// PossibleDefaults returns the values that keep a struct of ours in place after desired has dropped it, and that may be
// no more than defaults. Whoever adds or restores a struct other than by an apply comes to own the defaults in it.
func (p Plan) PossibleDefaults() (found []*diff.Field) {
	r := p.removal()
	p.walkSurvivingContainers(func(f *diff.Field) {
		if !r.isDroppedStruct(f) {
			return
		}
		for _, part := range f.Parts {
			if r.mayBeOwnedDefault(part) {
				found = append(found, part)
			}
		}
	})
	return found
}

// isDroppedStruct tells whether the container f is one that we wrote and desired has dropped, and is no map or list item.
func (r removal) isDroppedStruct(f *diff.Field) bool {
	isStruct := !f.IsItem() && !f.IsMap()
	return isStruct && f.Desired == nil && r.wroteBefore(f)
}

// mayBeOwnedDefault tells whether a field of a dropped struct may be a default, although managedFields does not show it as one.
func (r removal) mayBeOwnedDefault(f *diff.Field) bool {
	switch {
	case !f.CanBeDefault(), r.wroteBefore(f):
		return false
	case r.removes(f), !f.HasLiveValue():
		return false // It does not keep the struct in place.
	case f.ContainsIgnored(), r.mustKeep(f):
		return false // It stays even if it is a default.
	}
	ownedByAnUpdate := f.OwnedBy(func(e *ownership.Entry) bool { return !e.Applied })
	return ownedByAnUpdate || !f.HasManagedFields()
}
