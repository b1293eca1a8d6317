package canon

import (
	"encoding/base64"
	stdjson "encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/json"

	"github.com/hashdrift/hashdrift/internal/model/ownership"
	"github.com/hashdrift/hashdrift/internal/model/shape"
)

// mapMember is a member of a map, waiting to be sorted.
type mapMember struct {
	key   string
	value any // of an unstructured map
	index int // of a typed map's value in its scratch space
}

// sortedFrom sorts the entries that were pushed since the stack had the given size.
func (e *encoder) sortedFrom(base int) []mapMember {
	entries := e.entries[base:]
	slices.SortFunc(entries, func(a, b mapMember) int { return strings.Compare(a.key, b.key) })
	return entries
}

func (e *encoder) popTo(base int) {
	clear(e.entries[base:])
	e.entries = e.entries[:base]
}

// unstructured is typed for a value of an unstructured object. One that does not fit
// its shape is written as it is: to refuse it is the server's job.
func (e *encoder) unstructured(value any, s *shape.Shape, own *ownership.Set) class {
	if s.Is(shape.Pointer) {
		return pointedAt(e.unstructured(value, s.Elem, own))
	}
	if own.Leaf() {
		own = nil
	}
	switch v := value.(type) {
	case nil:
		return e.null()
	case map[string]any:
		return e.unstructuredMap(v, s, own)
	case []any:
		return e.unstructuredList(v, s.Item(), own)
	case string:
		return e.unstructuredString(v, s)
	case bool:
		return e.bool(v)
	case int64, float64:
		return e.unstructuredNumber(v, s)
	}
	if value = e.decoded(value); e.err != nil { // such as an int or a []string
		return null
	}
	return e.unstructured(value, s, own)
}

// pointedAt is the class of a value behind a pointer, where even a zero was set on purpose.
func pointedAt(w class) class {
	if w == null {
		return null
	}
	return nonZero
}

func (e *encoder) unstructuredMap(m map[string]any, s *shape.Shape, own *ownership.Set) class {
	if m == nil {
		return e.null()
	}
	if s.Is(shape.Union) {
		s = s.Elem
	}
	base := len(e.entries)
	for key, value := range m {
		if value == nil && s.Is(shape.Map) && s.Elem.Is(shape.Bytes) {
			value = "" // how Go spells a key with no bytes, and what the server stores for it
		}
		owned := own == nil || own.Field(key) != nil || e.depth == 0 && (key == "apiVersion" || key == "kind")
		switch {
		case !owned:
		case value == nil && e.omitsNull(key, s):
		case e.omitsKey(key, s):
		default:
			e.entries = append(e.entries, mapMember{key: key, value: value})
		}
	}
	if len(e.entries) == base && hasOnlyNotes(m) {
		return e.null()
	}
	if s != nil && !e.Partial {
		for _, name := range s.Implied {
			if m[name] == nil {
				e.entries = append(e.entries, mapMember{key: name, value: map[string]any{}})
			}
		}
	}
	start := e.open('{')
	for _, each := range e.sortedFrom(base) {
		if e.err != nil {
			break
		}
		inner, omit := s.Part(each.key)
		if omit == shape.Always || inner == nil && s != nil && s.Closed {
			continue
		}
		mark := len(e.buf)
		e.buf = append(appendString(e.buf, each.key), ':')
		w := e.unstructured(each.value, inner, own.Field(each.key))
		// An object's own metadata always has room for others, so an empty part of it says nothing.
		emptyMetadata := w == zero && s != nil && s.Closed
		keptNull := each.value == nil
		e.member(mark, each.key, emptyMetadata || (!keptNull && e.omits(w, omit)))
	}
	e.popTo(base)
	if s.Is(shape.Struct) {
		return e.closeStruct(start, s)
	}
	return zeroIf(e.close(start, '}'))
}

func (e *encoder) unstructuredList(list []any, item *shape.Shape, own *ownership.Set) class {
	if list == nil {
		return e.null()
	}
	start := e.open('[')
	for i := 0; i < len(list) && e.err == nil; i++ {
		if part := own.Item(list[i]); part != nil || own == nil {
			e.unstructured(list[i], item, part)
			e.item(i)
		}
	}
	return zeroIf(e.close(start, ']'))
}

func (e *encoder) unstructuredString(text string, s *shape.Shape) class {
	switch {
	case s.Is(shape.Quantity):
		return e.quantityText(text)
	case s.Is(shape.Bytes):
		raw, err := base64.StdEncoding.DecodeString(text)
		if err != nil {
			return e.fail(errors.New("the value is not base64"))
		}
		return e.bytes(raw)
	case s.Is(shape.Clock):
		clock := reflect.New(s.Type)
		if err := json.Unmarshal(appendString(nil, text), clock.Interface()); err != nil {
			return e.fail(fmt.Errorf("%.40q is not a %s", text, strings.ToLower(s.Type.Name())))
		}
		return e.typed(clock.Elem(), s, nil)
	}
	return e.string(text)
}

func (e *encoder) unstructuredNumber(number any, s *shape.Shape) (w class) {
	mark := len(e.buf)
	switch n := number.(type) {
	case int64:
		w = e.int(n)
	case float64:
		w = e.float(n)
	}
	if !s.Is(shape.Quantity) || e.err != nil {
		return w
	}
	text := string(e.buf[mark:])
	e.buf = e.buf[:mark]
	return e.quantityText(text)
}

// decoded returns the JSON tree that encoding/json makes of any Go value.
func (e *encoder) decoded(value any) (tree any) {
	text, err := stdjson.Marshal(value)
	if err == nil {
		err = json.Unmarshal(text, &tree)
	}
	if err != nil {
		e.fail(err)
	}
	return tree
}
