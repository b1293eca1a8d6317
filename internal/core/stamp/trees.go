package stamp

import (
	"slices"

	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
)

// This file picks the two trees of a record out of a diff.

// sentValue returns what the record says we sent at f: the desired value, less its ignored fields.
func sentValue(f *diff.Field) any {
	switch {
	case f.Ignored():
		return ignoredValue(f)
	case f.Desired == nil:
		return nil
	case f.IsLeaf():
		return f.Desired
	}
	return assemble(f, f.Parts, sentValue)
}

// storedValue returns what the record says the server made of it. Beside our own
// fields, that is all that the server has put into an atomic value or under an exact path.
func storedValue(f *diff.Field) any {
	switch {
	case f.Unwatched():
		return sentValue(f) // it may contain someone's edit
	case f.Desired == nil && !f.InAtomic && len(f.Rules.Exact) == 0:
		return nil
	case f.Desired == nil && !f.HasLiveValue():
		return nil
	case f.Live == nil && !f.IsExplicitZero():
		return nil
	case f.IsLeaf():
		return storedLeaf(f)
	}
	return assemble(f, diff.InLiveOrder(f.Parts), storedValue)
}

func storedLeaf(f *diff.Field) any {
	switch {
	case f.Desired == nil && !f.InAtomic && !f.UnderExact():
		return nil // it only lies on the way to an exact path
	case f.Desired != nil && f.Same(f.Desired, f.Live):
		return f.Desired // in the same spelling, so that the two trees are equal if they mean the same
	}
	return f.Live
}

// ignoredValue keeps the position of an item that is ignored by its position, so that those after it keep theirs.
func ignoredValue(f *diff.Field) any {
	byPosition := slices.ContainsFunc(f.Parent.Rules.Ignore, func(path fieldpath.Path) bool {
		return len(path) == 1 && path[0].Kind == fieldpath.Index
	})
	if f.IsItem() && byPosition && f.Desired != nil {
		return diff.Null{}
	}
	return nil
}

// assemble leaves out a container that has nothing left in it, unless it is a list item or we sent it so.
func assemble(f *diff.Field, parts []*diff.Field, valueOf func(*diff.Field) any) any {
	value, empty := f.Assemble(parts, valueOf)
	switch {
	case !empty, f.Desired != nil && !f.ContainsIgnored(), f.Is("metadata"), f.Is("metadata", "annotations"):
		return value
	case f.IsItem() && (f.Desired != nil || f.InAtomic):
		return value
	}
	return nil
}
