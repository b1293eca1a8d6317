// Package ownership reads managedFields: which manager wrote which field.
package ownership

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/json"

	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/shape"
)

// Set is what one manager owns at and beneath a value. A nil *Set owns nothing.
// Sets are shared, and never change.
type Set struct {
	member bool
	fields map[string]*Set
	keys   []string        // the key fields of items, sorted
	items  map[string]*Set // by AppendKey of each key field
}

// Member tells whether the manager owns the value itself, as the one who added it does.
func (s *Set) Member() bool { return s != nil && s.member }

// Leaf tells whether the value is owned with no part named: a scalar, an atomic value or an empty object.
func (s *Set) Leaf() bool { return s != nil && s.fields == nil && s.items == nil }

// Field returns what is owned of a struct's field or a map's value.
func (s *Set) Field(name string) *Set {
	if s == nil {
		return nil
	}
	return s.fields[name]
}

// Keys names the fields that identify the items of a list. The one key "" is the item itself.
func (s *Set) Keys() []string {
	if s == nil {
		return nil
	}
	return s.keys
}

// Item returns what is owned of a list item.
func (s *Set) Item(item any) *Set {
	if s == nil {
		return nil
	}
	return s.ItemByKey(s.appendKeys(make([]byte, 0, 128), item))
}

func (s *Set) appendKeys(id []byte, item any) []byte {
	for _, name := range s.keys {
		id = AppendKey(id, fieldpath.KeyText(item, name))
	}
	return id
}

// ItemByKey is Item for callers that have put the item's key together with AppendKey.
func (s *Set) ItemByKey(id []byte) *Set { return s.items[string(id)] }

// AppendKey adds the text of one key field to an item's identity.
func AppendKey(id []byte, text string) []byte { return append(append(id, text...), 0) }

// Size counts the values that are owned.
func (s *Set) Size() int {
	if s == nil {
		return 0
	}
	n := 1
	for _, parts := range []map[string]*Set{s.fields, s.items} {
		for _, part := range parts {
			n += part.Size()
		}
	}
	return n
}

// Missing counts the paths where value lacks a field that is owned.
func (s *Set) Missing(value any) (n int) {
	switch v := value.(type) {
	case map[string]any:
		if s != nil {
			for name, part := range s.fields {
				n += part.Missing(v[name])
			}
		}
	case []any:
		for _, item := range v {
			n += s.Item(item).Missing(item)
		}
	case nil:
		if s != nil {
			return 1
		}
	}
	return n
}

// OwnsADifference tells whether a text or an integer is owned for which the two trees have different values.
func (s *Set) OwnsADifference(a, b any) bool {
	switch a := a.(type) {
	case string, int64:
		return b != nil && a != b
	case map[string]any:
		others, _ := b.(map[string]any)
		for name, part := range s.fields {
			if part.OwnsADifference(a[name], others[name]) {
				return true
			}
		}
	case []any:
		others, _ := b.([]any)
		owned := map[string]any{}
		for _, item := range others {
			if s.Item(item) != nil {
				owned[string(s.appendKeys(nil, item))] = item
			}
		}
		return slices.ContainsFunc(a, func(item any) bool {
			part := s.Item(item)
			return part != nil && part.OwnsADifference(item, owned[string(s.appendKeys(nil, item))])
		})
	}
	return false
}

// OwnsContent tells whether anything is owned besides status and metadata, that of templates included.
func (s *Set) OwnsContent() bool {
	for name, part := range s.fields {
		if name != "status" && name != "metadata" && part.ownsMoreThanMetadata() {
			return true
		}
	}
	return false
}

func (s *Set) ownsMoreThanMetadata() bool {
	for name, part := range s.fields {
		if name != "metadata" && part.ownsMoreThanMetadata() {
			return true
		}
	}
	return s.member || s.items != nil
}

// Exceeds tells whether a field is owned that a Go type lacks.
func (s *Set) Exceeds(goType *shape.Shape) bool {
	if goType = goType.Value(); goType == nil {
		return false
	}
	for name, part := range s.fields {
		if inner, _ := goType.Part(name); inner == nil || part.Exceeds(inner) {
			return true
		}
	}
	for _, part := range s.items {
		if part.Exceeds(goType.Item()) {
			return true
		}
	}
	return false
}

// maxDepth is past anything that the server records, and stops a cyclic map.
const maxDepth = 1000

// leaf is the Set of every value that is owned with no part named.
var leaf = &Set{member: true}

// parse reads the FieldsV1 format, in which each key is a prefix and a name, a key or a value.
func parse(node map[string]any, depth int) (*Set, error) {
	if depth > maxDepth {
		return nil, fmt.Errorf("nested more than %d levels deep", maxDepth)
	} else if len(node) == 0 {
		return leaf, nil
	}
	s := &Set{}
	var items []any
	var itemSets []*Set
	for key, value := range node {
		parts, _ := value.(map[string]any)
		part, err := parse(parts, depth+1)
		if err != nil {
			return nil, err
		}
		switch prefix, rest, _ := strings.Cut(key, ":"); prefix {
		case ".":
			s.member = true
		case "f":
			if s.fields == nil {
				s.fields = make(map[string]*Set, len(node))
			}
			s.fields[rest] = part
		case "k", "v":
			var item any
			if err := json.Unmarshal([]byte(rest), &item); err != nil {
				return nil, fmt.Errorf("list key %.40q is not JSON", key)
			}
			items, itemSets = append(items, item), append(itemSets, part)
			if fields, ok := item.(map[string]any); ok && prefix == "k" {
				s.keys = slices.AppendSeq(s.keys, maps.Keys(fields))
			} else {
				s.keys = append(s.keys, "")
			}
		default:
			return nil, fmt.Errorf("key %.40q is not in the FieldsV1 format", key)
		}
	}
	if len(items) > 0 {
		slices.Sort(s.keys)
		s.keys, s.items = slices.Clone(slices.Compact(s.keys)), make(map[string]*Set, len(items))
	}
	for i, item := range items {
		s.items[string(s.appendKeys(nil, item))] = itemSets[i]
	}
	return s, nil
}
