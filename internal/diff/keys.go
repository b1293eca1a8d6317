package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashdrift/hashdrift/internal/fieldpath"
	"github.com/hashdrift/hashdrift/internal/ownership"
	"github.com/hashdrift/hashdrift/internal/record"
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
	for _, c := range f.claims {
		if keys := c.set.Keys(); keys != nil && !f.InAtomic {
			return keys
		}
	}
	return f.shape.ListKeys()
}

// keysOf returns an item's key fields. One that is left to a default that we do not know is left out.
func (f *Field) keysOf(item any, names []string) (keys []fieldpath.Key) {
	defaults := f.keyDefaults()
	for _, name := range names {
		if text := cmp.Or(fieldpath.KeyText(item, name), defaults[name]); text != "" {
			keys = append(keys, fieldpath.Key{Name: name, Value: text})
		}
	}
	if keys == nil {
		return []fieldpath.Key{{Name: names[0]}}
	}
	return keys
}

// givenKeys returns the names of an item's [Field.keysOf].
func (f *Field) givenKeys(item any, names []string) (given []string) {
	for _, key := range f.keysOf(item, names) {
		given = append(given, key.Name)
	}
	return given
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
	if names == nil {
		return ""
	}
	var id []byte
	for _, key := range f.keysOf(item, names) {
		id = ownership.AppendKey(ownership.AppendKey(id, key.Name), key.Value)
	}
	return string(id)
}
