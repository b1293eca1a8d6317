// Package fieldpath names the parts of an object, in the dotted form that people
// write and as JSON pointers.
package fieldpath

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hashdrift/hashdrift/internal/model/shape"
)

// Path leads from the top of an object to a value, or to several.
type Path []Step

// Step is one level of a Path.
type Step struct {
	Kind  Kind
	Name  string // of a Field
	Index int    // of an Index
	Keys  []Key  // of an Item
}

// Kind says how a Step chooses.
type Kind uint8

const (
	// Field is a field of a struct, or a key of a map.
	Field Kind = iota
	// Index is a position in a list. On a map it is the key that spells the
	// number, since a JSON pointer cannot tell the two apart.
	Index
	// Item is the list item whose fields have the given values.
	Item
	// Every is all items of a list, or all values of a map.
	Every
)

// Key is a field of a list item and the [Text] of its value. With no name, it is the item itself.
type Key struct{ Name, Value string }

// Of returns the path through the named fields.
func Of(names ...string) Path {
	path := make(Path, len(names))
	for i, name := range names {
		path[i].Name = name
	}
	return path
}

// Text spells a JSON value as a path does.
func Text(value any) string {
	switch v := value.(type) {
	case nil:
		return ""
	case string:
		return v
	case int64:
		return strconv.FormatInt(v, 10)
	}
	text, _ := json.Marshal(value) // it was decoded from JSON
	return string(text)
}

// KeyText returns the text of a list item's key field, or of the item itself if name is empty.
func KeyText(item any, name string) string {
	if name == "" {
		return Text(item)
	}
	fields, _ := item.(map[string]any)
	return Text(fields[name])
}

// MatchesField tells whether the step chooses the field or map key of that name.
func (s Step) MatchesField(name string) bool {
	return s.Kind == Every || s.Kind == Field && s.Name == name || s.Kind == Index && strconv.Itoa(s.Index) == name
}

// MatchesItem tells whether the step chooses the item at that position of a list.
func (s Step) MatchesItem(index int, item any) bool {
	if s.Kind == Item {
		return !slices.ContainsFunc(s.Keys, func(k Key) bool { return KeyText(item, k.Name) != k.Value })
	}
	return s.Kind == Every || s.Kind == Index && s.Index == index
}

// Find returns the first value that the path chooses in a JSON tree, or nil.
func (p Path) Find(node any) any {
	for _, step := range p {
		switch n := node.(type) {
		case map[string]any:
			if node = n[step.Name]; step.Kind == Index {
				node = n[strconv.Itoa(step.Index)]
			}
		case []any:
			node = nil
			for i, item := range n {
				if step.MatchesItem(i, item) {
					node = item
					break
				}
			}
		default:
			return nil
		}
	}
	return node
}

// String returns the dotted form, which [Parse] reads back. It has no control character.
func (p Path) String() string {
	var b strings.Builder
	for i, step := range p {
		switch {
		case step.Kind == Every:
			b.WriteString("[*]")
		case step.Kind == Index:
			b.WriteString("[" + strconv.Itoa(step.Index) + "]")
		case step.Kind == Item:
			for j, key := range step.Keys {
				b.WriteByte("[,"[min(j, 1)])
				b.WriteString(quoted(key.Name) + "=" + quoted(key.Value))
			}
			b.WriteByte(']')
		case !plain(step.Name, "_-"):
			b.WriteString("[" + strconv.Quote(step.Name) + "]")
		case i > 0:
			b.WriteString("." + step.Name)
		default:
			b.WriteString(step.Name)
		}
	}
	return b.String()
}

func quoted(text string) string {
	if text == "" || plain(text, "_-./:") {
		return text
	}
	return strconv.Quote(text)
}

func plain(text, punctuation string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && !strings.ContainsRune(punctuation, r)
	})
}

// Fits returns an error that shows where the path leaves what a Go type can store.
// If open is set, the shape lists only some of its fields.
func (p Path) Fits(s *shape.Shape, open bool) error {
	for i, step := range p {
		if s = s.Value(); s == nil || s.Is(shape.Union) {
			return nil
		}
		next, problem := step.into(s)
		if problem != "" && (!open || i > 0) {
			where := "the object"
			if i > 0 {
				where = p[:i].String()
			}
			return fmt.Errorf("path %s: %s %s", p, where, problem)
		}
		s = next
	}
	return nil
}

func (s Step) into(parent *shape.Shape) (part *shape.Shape, problem string) {
	switch {
	case parent.Is(shape.List) && s.Kind == Field:
		return nil, "is a list: choose items with [0], [*] or [key=value]"
	case parent.Is(shape.List):
		for _, key := range s.Keys {
			if item := parent.Elem.Value(); item != nil && key.Name != "" {
				if _, problem := (Step{Name: key.Name}).into(item); problem != "" {
					return nil, fmt.Sprintf("has items with no field %q", key.Name)
				}
			}
		}
		return parent.Elem, ""
	case !parent.Is(shape.Map) && !parent.Is(shape.Struct):
		return nil, "is a single value, with nothing inside"
	case s.Kind == Item, s.Kind == Index && parent.Is(shape.Struct):
		return nil, "is not a list"
	case parent.Is(shape.Map), s.Kind == Every:
		return parent.Elem, ""
	}
	if field := parent.Field(s.Name); field != nil {
		return field.Shape, ""
	}
	return nil, fmt.Sprintf("has no field %q", s.Name)
}
