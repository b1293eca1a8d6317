package canon

import (
	"reflect"

	"github.com/hashdrift/hashdrift/internal/ownership"
	"github.com/hashdrift/hashdrift/internal/shape"
)

// scratch holds a map's entries while they are sorted, because reflect would allocate for each.
type scratch struct{ key, values reflect.Value }

func (e *encoder) typedMap(v reflect.Value, s *shape.Shape, own *ownership.Set) worth {
	if v.IsNil() {
		return e.null()
	}
	if s.Type == stringMap {
		return e.stringMap(v.Interface().(map[string]string), s, own)
	}
	room, _ := s.Scratch.Get().(*scratch)
	if room == nil || room.values.Len() < v.Len() {
		room = &scratch{reflect.New(s.Type.Key()).Elem(), reflect.MakeSlice(reflect.SliceOf(s.Type.Elem()), v.Len(), v.Len())}
	}
	base := len(e.entries)
	for i, it := 0, v.MapRange(); it.Next(); i++ {
		room.key.SetIterKey(it)
		key := room.key.String()
		if own != nil && own.Field(key) == nil {
			continue
		}
		room.values.Index(i).SetIterValue(it)
		e.entries = append(e.entries, entry{key: key, index: i})
	}
	start := e.open('{')
	for _, each := range e.sortedFrom(base) {
		if e.err != nil {
			break
		}
		mark := len(e.buf)
		e.buf = append(appendString(e.buf, each.key), ':')
		e.member(mark, each.key, e.typed(room.values.Index(each.index), s.Elem, own.Field(each.key)) == null)
	}
	e.popTo(base)
	s.Scratch.Put(room)
	return zeroIf(e.close(start, '}'))
}

var stringMap = reflect.TypeFor[map[string]string]()

// stringMap is typedMap without reflect, for labels, annotations, selectors and data: most maps there are.
func (e *encoder) stringMap(m map[string]string, s *shape.Shape, own *ownership.Set) worth {
	base := len(e.entries)
	for key, text := range m {
		if (!s.Stamped || !IsStamp(key)) && (own == nil || own.Field(key) != nil) {
			e.entries = append(e.entries, entry{key: key, text: text})
		}
	}
	start := e.open('{')
	for _, each := range e.sortedFrom(base) {
		e.buf = append(appendString(append(appendString(e.buf, each.key), ':'), each.text), ',')
	}
	e.popTo(base)
	return zeroIf(e.close(start, '}'))
}
