// Package diff lays a desired object over a live one, field by field. Beside each
// field it puts the managers that own it, and what the record says we wrote there.
//
// The tree is read-only: [Compare] builds it, and nothing changes it afterwards.
// Judging an object and planning a write both read it. A settled object never gets here.
package diff

import (
	"slices"

	"github.com/hashdrift/hashdrift/internal/model/canon"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/shape"
)

// Field is one part of an object: a field of a struct, a key of a map or an item of a list.
type Field struct {
	Parent *Field
	Step   fieldpath.Step
	// Parts are in desired order, followed by those that desired lacks.
	Parts []*Field

	// Desired and Live are nil where that object has nothing.
	Desired, Live any
	// Sent is what our last write sent, and Stored is what the server made of it.
	// Both come from the record, and mean something only if HasRecord is set.
	Sent, Stored any
	HasRecord    bool

	// Rules are the options' paths as seen from here.
	Rules fieldpath.Rules
	// Atomic marks a map or a list that is owned and written as a whole, and InAtomic marks all beneath one.
	Atomic, InAtomic bool
	// RepeatsKey marks a live item that desired lacks, but that has the key of a desired one.
	RepeatsKey bool
	// IsRepeat marks a desired item that has the key of an earlier one.
	IsRepeat bool
	// NullOnceRemoved marks a live value where desired has a null. That is written only if the value goes.
	NullOnceRemoved bool

	input  *Input
	shape  *shape.Shape
	omit   shape.Omit
	shares []share
	slot   slot
}

// Null is a JSON null that is there, as opposed to the nil of a value that is not.
type Null struct{}

// MarshalJSON returns null.
func (Null) MarshalJSON() ([]byte, error) { return []byte("null"), nil }

// Walk visits the fields beneath f from the top, and goes into those for which visit returns true.
func (f *Field) Walk(visit func(*Field) bool) {
	for _, part := range f.Parts {
		if visit(part) {
			part.Walk(visit)
		}
	}
}

// Where returns the fields beneath f that pass the test, in the order of the tree.
func (f *Field) Where(test func(*Field) bool) (found []*Field) {
	f.Walk(func(part *Field) bool {
		if test(part) {
			found = append(found, part)
		}
		return true
	})
	return found
}

// Above returns the fields that any of the given ones lies beneath.
func Above(fields []*Field) map[*Field]bool {
	above := map[*Field]bool{}
	for _, f := range fields {
		for f = f.Parent; f != nil; f = f.Parent {
			above[f] = true
		}
	}
	return above
}

// Any tells whether f or a field beneath it passes the test.
func (f *Field) Any(test func(*Field) bool) bool {
	return test(f) || slices.ContainsFunc(f.Parts, func(part *Field) bool { return part.Any(test) })
}

// Within tells whether f is the given field or lies beneath it.
func (f *Field) Within(ancestor *Field) bool {
	for f != nil && f != ancestor {
		f = f.Parent
	}
	return f != nil
}

// Outermost returns the atomic value that f lies in, or f itself if it lies in none.
func (f *Field) Outermost() *Field {
	for f.InAtomic {
		f = f.Parent
	}
	return f
}

// Part returns the field with that name, or nil. It may be called on nil.
func (f *Field) Part(name string) *Field {
	if f == nil {
		return nil
	}
	for _, part := range f.Parts {
		if !part.IsItem() && part.Step.Name == name {
			return part
		}
	}
	return nil
}

// Descend returns the field at the end of the names, or nil if there are none or it is not there.
func (f *Field) Descend(names []string) *Field {
	if len(names) == 0 {
		return nil
	}
	for _, name := range names {
		f = f.Part(name)
	}
	return f
}

// Depth is 0 at the root.
func (f *Field) Depth() (depth int) {
	for ; f.Parent != nil; f = f.Parent {
		depth++
	}
	return depth
}

// Path leads from the root to f.
func (f *Field) Path() fieldpath.Path {
	path := make(fieldpath.Path, f.Depth())
	for i := len(path) - 1; i >= 0; i-- {
		path[i], f = f.Step, f.Parent
	}
	return path
}

// Is tells whether f is at the path through the named fields.
func (f *Field) Is(names ...string) bool {
	for _, name := range slices.Backward(names) {
		if f.Parent == nil || f.Step.Name != name {
			return false
		}
		f = f.Parent
	}
	return f.Parent == nil
}

// Follow returns paths from the root as seen from f.
func (f *Field) Follow(paths fieldpath.Set) fieldpath.Set {
	if f.Parent == nil {
		return paths
	}
	return f.Parent.Follow(paths).Enter(f.chosenBy)
}

// chosenBy tells whether a step from f's parent leads to f. In a keyed list, an index counts desired items only.
func (f *Field) chosenBy(step fieldpath.Step) bool {
	if !f.IsItem() {
		return step.MatchesField(f.Step.Name)
	}
	index := f.slot.desired
	if f.Step.Kind == fieldpath.Index {
		index = f.Step.Index
	}
	return step.MatchesItem(index, f.Desired) || step.MatchesItem(index, f.Live)
}

// Ignored tells whether f lies under an ignored path.
func (f *Field) Ignored() bool { return f.Rules.Ignore.Covers() }

// ContainsIgnored tells whether an ignored path leads to f or through it.
func (f *Field) ContainsIgnored() bool { return len(f.Rules.Ignore) > 0 }

// Unwatched tells whether an edit at or beneath f is none of our business.
func (f *Field) Unwatched() bool { return f.Ignored() || len(f.Rules.Watch) == 0 }

// UnderExact tells whether f lies under a path that was given to Exact.
func (f *Field) UnderExact() bool { return f.Rules.Exact.Covers() }

// IsItem tells whether f is an item of a list.
func (f *Field) IsItem() bool { return f.Step.Kind != fieldpath.Field }

// IsKey tells whether f is a field by which its list item is known.
func (f *Field) IsKey() bool {
	if f.Parent == nil || f.IsItem() {
		return false
	}
	return slices.ContainsFunc(f.Parent.Step.Keys, func(k fieldpath.Key) bool { return k.Name == f.Step.Name })
}

// LacksItsKey tells whether f is an item of a keyed list that has no value in its key field.
func (f *Field) LacksItsKey() bool {
	return f.Step.Kind == fieldpath.Item && f.Step.Keys[0].Name != "" && f.Step.Keys[0].Value == ""
}

// IsMap tells whether the Go type makes f a map, whose keys have nothing to do with each other.
func (f *Field) IsMap() bool { return f.shape.Value().Is(shape.Map) }

// CanBeDefault tells whether f is of a sort that the server fills in. It adds no item to a list of ours, and rarely a key to a map.
func (f *Field) CanBeDefault() bool {
	if f.Parent.IsMap() {
		return f.Parent.Parent.Facts().DefaultsMapKeys
	}
	return !f.IsItem()
}

// HasGoType tells whether f is part of a built-in kind, or of an object's metadata, that this build knows.
func (f *Field) HasGoType() bool { return f.shape.Value() != nil }

// IsLeaf tells whether f is a scalar or an empty container.
func (f *Field) IsLeaf() bool { return len(f.Parts) == 0 }

// IsUnit tells whether f is owned as a whole: a leaf, or an atomic value.
func (f *Field) IsUnit() bool { return f.Atomic || f.IsLeaf() }

// IsTypeField tells whether f is the object's apiVersion or kind.
func (f *Field) IsTypeField() bool { return f.Is("apiVersion") || f.Is("kind") }

// IsReplicaCount tells whether f is the field that an autoscaler writes.
func (f *Field) IsReplicaCount() bool { return f.Is("spec", "replicas") }

// IsSecretValue tells whether f is a value of a Secret, which no digest covers.
func (f *Field) IsSecretValue() bool {
	return kinds.IsSecret(f.input.GVK) && f.Parent != nil && kinds.IsSecretValue(f.Path())
}

// InMetadata tells whether f lies in the metadata of the object or of a template.
func (f *Field) InMetadata() bool {
	for ; f != nil; f = f.Parent {
		if f.Step.Name == "metadata" {
			return true
		}
	}
	return false
}

// Facts returns what is special about the Go type of f.
func (f *Field) Facts() *kinds.Facts { return kinds.Of(f.shape) }

// HasLiveValue tells whether live has a value here. A null is none, and neither is a zero in a built-in kind.
func (f *Field) HasLiveValue() bool {
	return f.Live != nil && f.Live != any(Null{}) && !f.isSameAsUnset(f.Live)
}

// IsExplicitZero tells whether desired spells out a zero that a built-in kind does not store, such as hostPID: false.
func (f *Field) IsExplicitZero() bool { return f.Desired != nil && f.isSameAsUnset(f.Desired) }

// isSameAsUnset tells whether the Go type stores the value just as it stores no value, as it does hostPID: false.
// A null never counts, because [Field.interpretNull] decides what that asks for.
func (f *Field) isSameAsUnset(value any) bool {
	if value == any(Null{}) {
		return false
	}
	if f.omit == shape.Always { // such as the kind of a claim template, which protobuf does not carry
		return true
	}
	return Blank(value) && canon.Value(value, f.shape, f.omit) == ""
}

// Blank tells whether a JSON value has nothing but zeros and nulls.
func Blank(value any) bool {
	switch v := value.(type) {
	case map[string]any:
		for _, field := range v {
			if !Blank(field) {
				return false
			}
		}
		return true
	case []any:
		return len(v) == 0
	}
	switch value {
	case nil, Null{}, false, "", int64(0), 0.0:
		return true
	}
	return false
}
