// Package shape describes the JSON form of a Go API type. A shape is built
// once per type and guides both the struct and the unstructured form of a kind,
// which is why the two cannot disagree.
package shape

import (
	"reflect"
	"sync"
)

// Kind is a class of values that are encoded alike.
type Kind uint8

// The kinds. Most are named after the Go type that they stand for.
const (
	// Opaque values are whatever encoding/json makes of them.
	Opaque Kind = iota
	Struct
	Map
	List
	Pointer
	String
	Bool
	Int
	Float
	Bytes
	Quantity
	IntOrString
	// Clock is a time or a duration: a string with more than one spelling.
	Clock
	// Union is a node of a CRD's schema: a schema (Elem), a list or a bool.
	Union
	// APIVersion and KindName stand for the fields that typed objects leave empty.
	APIVersion
	KindName
)

// Shape describes one Go type. A nil *Shape is JSON of which nothing is known.
type Shape struct {
	Kind Kind
	Type reflect.Type
	// Name is that of the Go type of a Struct, which is the same in every API version.
	Name string
	// BuiltIn tells the parts of a kind of Kubernetes itself from those of a custom resource.
	BuiltIn bool
	// Elem is the element of a Map, List, Pointer or Union.
	Elem *Shape
	// Fields are the fields of a Struct, sorted by name.
	Fields []Field
	// Keys name the fields that identify an item of a List. The one key "" is the item itself.
	Keys []string
	// Implied names the fields that are present in every Go value of a Struct, however empty.
	Implied []string
	// Selector marks a label selector, which means "everything" when it is empty.
	Selector bool
	// Closed marks a Struct whose unknown fields are left out.
	Closed bool
	// Stamped marks the Map that has an object's own annotations.
	Stamped bool
	// Scratch is a pool for the encoder to sort the entries of a Map in.
	Scratch *sync.Pool

	byName map[string]*Field
}

// Field is one field of a Struct.
type Field struct {
	Name  string
	Label string // the name as JSON, with its colon
	Index []int  // for reflect.Value.FieldByIndex
	Shape *Shape
	Omit  Omit

	probed        bool
	offset, probe uintptr
}

// Omit says when a field is left out of the canonical form. A null always is.
type Omit uint8

const (
	// Never keeps every value.
	Never Omit = iota
	// Blank is the rule of built-in kinds: the server cannot tell a zero from no value.
	Blank
	// Empty is encoding/json's omitempty.
	Empty
	// Zero is encoding/json's omitzero.
	Zero
	// Always is for status and for what the server sets.
	Always
)

// Field returns the field with the given JSON name, or nil.
func (s *Shape) Field(name string) *Field {
	if s == nil {
		return nil
	}
	return s.byName[name]
}

// Value returns the shape behind any pointer, or nil if nothing is known of it.
func (s *Shape) Value() *Shape {
	for s != nil && s.Kind == Pointer {
		s = s.Elem
	}
	if s == nil || s.Kind == Opaque {
		return nil
	}
	return s
}

// Part returns the shape of a struct's field or of a map's value, and when it is left out.
func (s *Shape) Part(name string) (*Shape, Omit) {
	switch s = s.Value(); {
	case s.Is(Union):
		return s.Elem.Part(name)
	case s.Is(Map):
		return s.Elem, Never
	}
	if f := s.Field(name); f != nil {
		return f.Shape, f.Omit
	}
	return nil, Never
}

// Item returns the shape of a list's items.
func (s *Shape) Item() *Shape {
	if s = s.Value(); s.Is(List) || s.Is(Union) {
		return s.Elem
	}
	return nil
}

// Is tells whether the shape is known and of the given kind.
func (s *Shape) Is(kind Kind) bool { return s != nil && s.Kind == kind }

// ListKeys names the fields that identify the items of a list, if its Go type says.
func (s *Shape) ListKeys() []string {
	if s = s.Value(); s == nil {
		return nil
	}
	return s.Keys
}
