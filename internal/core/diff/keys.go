package diff

import (
	"slices"
	"strings"

	"github.com/hashdrift/hashdrift/internal/core/record"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
)

// ListForm spells how the items of a list are told apart: by which keys, or not at all. It is empty for anything else.
func (f *Field) ListForm() string {
	switch {
	case f.IsLeaf() || f.InAtomic:
		return ""
	case f.Atomic:
		return "atomic"
	}
	return strings.Join(f.ListKeys(), ",")
}

// ListKeys names the fields that identify this list's items: as the server records them, or else as the Go type says.
func (f *Field) ListKeys() []string {
	for _, c := range f.shares {
		if keys := c.set.Keys(); keys != nil && !f.InAtomic {
			return keys
		}
	}
	return f.shape.ListKeys()
}

// keyOf returns the text of one key field of an item. It is not known if the item leaves it to a default that we do not know.
func (f *Field) keyOf(item any, name string) (text string, known bool) {
	text = fieldpath.KeyText(item, name)
	isExplicitlyEmpty := !f.HasGoType() && fieldsOf(item)[name] == "" // a Go type would take that for unset
	if text != "" || isExplicitlyEmpty {
		return text, true
	}
	text, known = f.keyDefaults()[name]
	return text, known
}

// knownKeys returns those of the named keys that are known of an item.
func (f *Field) knownKeys(item any, names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		_, known := f.keyOf(item, name)
		return !known
	})
}

// keysOf returns the keys by which a path names an item. An item with none is named by its first key, with no value.
func (f *Field) keysOf(item any, names []string) (keys []fieldpath.Key) {
	for _, name := range names {
		if text, _ := f.keyOf(item, name); text != "" {
			keys = append(keys, fieldpath.Key{Name: name, Value: text})
		}
	}
	if keys == nil {
		return []fieldpath.Key{{Name: names[0]}}
	}
	return keys
}

// stepTo names an item by its keys. If the list has none, or the record has not kept them, it goes by position.
func (f *Field) stepTo(item any, index int, keys []string) fieldpath.Step {
	notRecorded := func(name string) bool {
		value := item
		if name != "" {
			value = fieldsOf(item)[name]
		}
		_, isPlaceholder := value.(record.Placeholder)
		return isPlaceholder
	}
	if keys == nil || slices.ContainsFunc(keys, notRecorded) {
		return fieldpath.Step{Kind: fieldpath.Index, Index: index}
	}
	return fieldpath.Step{Kind: fieldpath.Item, Keys: f.keysOf(item, keys)}
}

// identity is the same for two items of this list if they agree in the named keys.
func (f *Field) identity(item any, names []string) string {
	id := make([]byte, 0, 128) // on the stack
	for _, name := range names {
		if text, known := f.keyOf(item, name); known {
			id = ownership.AppendKey(ownership.AppendKey(id, name), text)
		}
	}
	return string(id)
}
