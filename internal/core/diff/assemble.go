package diff

import "github.com/hashdrift/hashdrift/internal/model/fieldpath"

// This file goes from the fields of a tree back to JSON values.

// LiveWith returns the live value of f with other values at some fields beneath it. A nil removes the field.
func (f *Field) LiveWith(replacements map[*Field]any) any {
	if value, ok := replacements[f]; ok {
		return value
	}
	if !f.partsDescribeLive() {
		return f.Live
	}
	value, _ := f.Assemble(InLiveOrder(f.Parts), func(part *Field) any { return part.LiveWith(replacements) })
	return value
}

// partsDescribeLive tells whether f has parts, and they are the parts of its live value.
// They are not if desired has a list where live has a map or a scalar, for example.
func (f *Field) partsDescribeLive() bool {
	if f.IsLeaf() {
		return false
	}
	switch f.Live.(type) {
	case map[string]any:
		return !f.Parts[0].IsItem()
	case []any:
		return f.Parts[0].IsItem()
	}
	return false
}

// Assemble builds a map or a list, whichever f is, from the values of some of its parts.
// A part whose value is nil is left out.
func (f *Field) Assemble(parts []*Field, valueOf func(*Field) any) (value any, empty bool) {
	if f.Parts[0].IsItem() {
		items := make([]any, 0, len(parts))
		for _, part := range parts {
			if v := valueOf(part); v != nil {
				items = append(items, asJSON(v))
			}
		}
		return items, len(items) == 0
	}
	fields := map[string]any{}
	for _, part := range parts {
		if v := valueOf(part); v != nil {
			fields[part.Step.Name] = asJSON(v)
		}
	}
	return fields, len(fields) == 0
}

func asJSON(value any) any {
	if value == any(Null{}) {
		return nil
	}
	return value
}

// Finder looks up the fields of a tree in another object, such as the answer to a write. It indexes each
// list that it goes through once, so that looking up all the items of a long one takes linear time.
type Finder struct {
	object map[string]any
	lists  map[*Field]map[string]any
}

// In returns a Finder for that object.
func In(object map[string]any) Finder { return Finder{object, map[*Field]map[string]any{}} }

// Find returns the object's value at the path of f, or nil if it has none.
func (in Finder) Find(f *Field) any {
	if f.Parent == nil {
		return in.object
	}
	parent := in.Find(f.Parent)
	switch items := itemsOf(parent); {
	case f.Step.Kind == fieldpath.Field:
		return member(fieldsOf(parent), f.Step.Name)
	case f.Step.Kind == fieldpath.Item:
		known, _ := f.knownAs()
		return in.index(f.Parent, items)[f.Parent.identity(known, f.Parent.ListKeys())]
	case f.Step.Index < len(items):
		return item(items, f.Step.Index)
	}
	return nil
}

// HasLiveValueOf tells whether the object has the same at the path of f as live does.
func (in Finder) HasLiveValueOf(f *Field) bool { return f.Same(f.Live, in.Find(f)) }

func (in Finder) index(list *Field, items []any) map[string]any {
	if in.lists[list] != nil {
		return in.lists[list]
	}
	byKey, keys := make(map[string]any, len(items)), list.ListKeys()
	for _, value := range items {
		if id := list.identity(value, keys); byKey[id] == nil {
			byKey[id] = value
		}
	}
	in.lists[list] = byKey
	return byKey
}
