package stamp

import (
	"reflect"
	"slices"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
	"github.com/hashdrift/hashdrift/internal/model/shape"
)

// A Go type that lags behind the server drops the fields that it lacks. This file says when that can hide an edit.

const typeMayLackAField = "the Go type may lack a field that was written: read the object as unstructured"

// goType returns the shape of the struct that the object was read into, or nil if it is unstructured.
func (l *Live) goType() *shape.Shape {
	if object.IsUnstructured(l.Object) {
		return nil
	}
	return shape.OfType(reflect.TypeOf(l.Object).Elem()).Shape
}

// ShowsAllThatWasWritten tells whether a copy in a built-in Go type has all of our last apply,
// as that left it, and room for every field that any manager owns.
func (l *Live) ShowsAllThatWasWritten() bool {
	goType := l.goType()
	switch {
	case goType == nil || !goType.BuiltIn:
		return false
	case l.Stamp.Record == "" || !coversOnlyOurEntry(l.Stamp):
		return false
	}
	entries, err := ownership.Entries(l.Object)
	exceedsGoType := func(e *ownership.Entry) bool { return e.Subresource == "" && e.Set.Exceeds(goType) }
	if err != nil || slices.ContainsFunc(entries, exceedsGoType) {
		return false
	}
	return l.DigestRulesOutEdits()
}

// typeHidesWhatCountsByValue tells whether another manager may have written something
// that counts whoever owns it, such as a field under Exact, and that the Go type cannot show.
func (l *Live) typeHidesWhatCountsByValue() bool {
	wholeSeenInPart := len(l.Stamp.Whole) > 0 && l.Stamp.View != hash.Sum{}
	if len(l.Stamp.Exact) == 0 && !wholeSeenInPart {
		return false
	}
	goType := l.goType()
	if goType == nil {
		return false
	}
	entries, _ := ownership.Entries(l.Object) // decoding the object reports the error
	return slices.ContainsFunc(entries, func(e *ownership.Entry) bool {
		if e.AppliedBy(l.Owner) || e.Subresource != "" {
			return false
		}
		return e.Set.Exceeds(goType) || (wholeSeenInPart && e.Set.OwnsContent())
	})
}

// typeMayHideAnEdit tells whether an object whose values seem to agree with the record has to be read as
// unstructured to be sure. managedFields does not look inside an atomic value, so if another
// manager has rewritten one in a custom resource, it may have added a field that the Go type lacks.
func (a Assessment) typeMayHideAnEdit() bool {
	o := a.Live
	if o.typeHidesWhatCountsByValue() {
		return true
	}
	goType := o.goType()
	if goType == nil || goType.BuiltIn || !o.Confirmed() {
		return false
	}
	return a.Root.Any(func(f *diff.Field) bool {
		isDesiredAtomicValue := f.Atomic && f.Desired != nil
		rewritten := isDesiredAtomicValue && f.HasManager() && !f.StillOurs()
		return rewritten && !f.Unwatched() && f.Any(isStructInside)
	})
}

func isStructInside(f *diff.Field) bool {
	_, isObject := f.Live.(map[string]any)
	return isObject
}

// typeLacks tells whether a field only seems to be missing, because the Go type has no room for it.
func (o *Decoded) typeLacks(f *diff.Field) bool {
	goType := o.goType()
	return goType != nil && f.Live == nil && f.Path().Fits(goType, false) != nil
}

// typeLacksAnOwnedField is typeLacks for an object without a record. Deleting a field ends its
// ownership, so more owned fields are missing than the stamp lists as absent only if the Go type hides some.
func (o *Decoded) typeLacksAnOwnedField() bool {
	if o.goType() == nil || o.Stamp.Truncated || o.Stamp.View != (hash.Sum{}) {
		return false
	}
	missing := 0
	for name, value := range o.Content {
		if name != "metadata" {
			missing += o.Applied.Set.Field(name).Missing(value)
		}
	}
	return missing > len(o.Stamp.Absent)
}

// coversOnlyOurEntry tells whether the live digest of a stamp is that of our entry's fields in any Go type, with no
// path added or left out.
func coversOnlyOurEntry(s annotate.Stamp) bool {
	return !hasPaths(s.LiveCheck) && len(s.Absent) == 0 && s.View == hash.Sum{}
}
