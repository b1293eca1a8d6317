package stamp

import (
	"slices"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
)

// stampWithPaths returns a stamp whose live check lists the paths at which a digest of what we own would
// not tell an edit from none. It has no live digest and no record yet.
// The tree lays the body over the object as it is, or will be, stored.
func (d Draft) stampWithPaths(root *diff.Field, rules fieldpath.Rules) (annotate.Stamp, error) {
	digests, err := d.Target.Digests()
	s := annotate.Stamp{Hash: digests.Hash, LiveCheck: annotate.LiveCheck{
		Intent: digests.Intent, Extra: digests.Extra, Disposable: d.Target.Disposable,
		Watch: rules.Watch.Strings(), Ignore: rules.Ignore.Strings(), Exact: rules.Exact.Strings(),
	}}
	root.Walk(func(f *diff.Field) bool {
		if f.Desired == nil || f.Unwatched() || f.IsTypeField() {
			return false
		}
		switch {
		case f.Is("metadata", "annotations"), f.UnderExact():
		case wasNotStored(f):
			if mustStayAbsent(f) {
				s.Absent = append(s.Absent, f.Path().String())
			}
			return false
		case isOpen(f):
			s.Open = append(s.Open, f.Path().String())
		case countsWhoeverOwnsIt(f):
			s.Whole = append(s.Whole, f.Path().String())
		}
		return !f.IsUnit()
	})
	// An open object that is left off the list only makes the digest fail sooner, and the record then decides.
	var absentCut, wholeCut bool
	s.Absent, absentCut = firstPaths(s.Absent, 6<<10)
	s.Whole, wholeCut = firstPaths(s.Whole, 1<<10)
	s.Open, _ = firstPaths(s.Open, 1<<10)
	s.Truncated = absentCut || wholeCut
	return s, err
}

func wasNotStored(f *diff.Field) bool { return !f.HasLiveValue() && (f.IsUnit() || f.IsItem()) }

// mustStayAbsent is false for an empty keyed list, to which others may add, and for a null, which the record covers.
func mustStayAbsent(f *diff.Field) bool {
	_, isList := f.Desired.([]any)
	return (!isList || f.Atomic) && f.Desired != any(diff.Null{})
}

// isOpen tells whether f is an object that we sent empty and that has content, as "emptyDir: {}" may.
func isOpen(f *diff.Field) bool { return isEmptyObject(f.Desired) && !f.IsLeaf() }

// countsWhoeverOwnsIt tells whether f may leave our entry with no edit, or already has.
// An atomic list with an ignored field inside does, whenever someone sets that field.
func countsWhoeverOwnsIt(f *diff.Field) bool {
	if !f.IsUnit() {
		return false
	}
	partlyLeftToOthers := f.ContainsIgnored() || !f.Rules.Watch.Covers()
	if partlyLeftToOthers && !f.IsLeaf() {
		return true
	}
	return f.HasManagedFields() && !f.AppliedByUs() && !diff.Blank(f.Desired)
}

// firstPaths returns as many of the paths as fit into that many bytes.
func firstPaths(paths []string, room int) (kept []string, cut bool) {
	for i, path := range paths {
		if room -= len(path); room < 0 {
			return paths[:i], true
		}
	}
	return paths, false
}

func isEmptyObject(value any) bool {
	fields, isObject := value.(map[string]any)
	return isObject && len(fields) == 0
}

// The following pick the two trees of a record out of a diff.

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
