package canon

import (
	"reflect"

	corev1 "k8s.io/api/core/v1"

	"github.com/hashdrift/hashdrift/internal/model/ownership"
	"github.com/hashdrift/hashdrift/internal/model/shape"
)

// scratch has a map's entries while they are sorted, because reflect would allocate for each.
type scratch struct{ key, values reflect.Value }

func (e *encoder) typedMap(v reflect.Value, s *shape.Shape, own *ownership.Set) class {
	if v.IsNil() {
		return e.null()
	}
	switch m := v.Interface().(type) {
	case map[string]string:
		return directMap(e, m, s, own, (*encoder).string)
	case corev1.ResourceList:
		if s.BuiltIn {
			return directMap(e, m, s, own, (*encoder).quantity)
		}
	}
	room, _ := s.Scratch.Get().(*scratch)
	if room == nil || room.values.Len() < v.Len() {
		room = &scratch{reflect.New(s.Type.Key()).Elem(), reflect.MakeSlice(reflect.SliceOf(s.Type.Elem()), v.Len(), v.Len())}
	}
	base := len(e.entries)
	for i, it := 0, v.MapRange(); it.Next(); i++ {
		room.key.SetIterKey(it)
		key := room.key.String()
		if IsParentsNote(key) || (own != nil && own.Field(key) == nil) {
			continue
		}
		room.values.Index(i).SetIterValue(it)
		e.entries = append(e.entries, mapMember{key: key, index: i})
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

// directMap is typedMap without reflect, for the two types that most maps have.
func directMap[K ~string, V any](e *encoder, m map[K]V, s *shape.Shape, own *ownership.Set, write func(*encoder, V) class) class {
	base := len(e.entries)
	for key := range m {
		if key := string(key); !e.omitsKey(key, s) && (own == nil || own.Field(key) != nil) {
			e.entries = append(e.entries, mapMember{key: key})
		}
	}
	if len(e.entries) == base && hasOnlyNotes(m) {
		return e.null()
	}
	start := e.open('{')
	for _, each := range e.sortedFrom(base) {
		e.buf = append(appendString(e.buf, each.key), ':')
		write(e, m[K(each.key)])
		if e.member(0, each.key, false); e.err != nil {
			break
		}
	}
	e.popTo(base)
	return zeroIf(e.close(start, '}'))
}
