package diff

import "github.com/hashdrift/hashdrift/internal/model/fieldpath"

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
