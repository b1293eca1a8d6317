package canon

import (
	"reflect"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/hashdrift/hashdrift/internal/fieldpath"
	"github.com/hashdrift/hashdrift/internal/ownership"
	"github.com/hashdrift/hashdrift/internal/shape"
)

// typed writes a Go value, or only what own names of it if own is not nil.
func (e *encoder) typed(v reflect.Value, s *shape.Shape, own *ownership.Set) worth {
	if own.Leaf() {
		own = nil
	}
	switch s.Kind {
	case shape.String:
		return e.string(v.String())
	case shape.Struct:
		return e.typedStruct(v, s, own)
	case shape.Pointer:
		if v.IsNil() {
			return e.null()
		}
		return pointedAt(e.typed(v.Elem(), s.Elem, own))
	case shape.List:
		return e.typedList(v, s.Elem, own)
	case shape.Map:
		return e.typedMap(v, s, own)
	case shape.Bool:
		return e.bool(v.Bool())
	case shape.Int:
		return e.int(v.Int())
	case shape.Float:
		return e.float(v.Float())
	case shape.Bytes:
		return e.bytes(v.Bytes())
	case shape.Quantity:
		return e.quantity(*v.Addr().Interface().(*resource.Quantity))
	case shape.IntOrString:
		value := v.Addr().Interface().(*intstr.IntOrString)
		if value.Type == intstr.String {
			return e.string(value.StrVal)
		}
		return e.int(int64(value.IntVal))
	case shape.Union:
		return e.union(v, s.Elem)
	}
	return e.opaque(v)
}

func (e *encoder) typedStruct(v reflect.Value, s *shape.Shape, own *ownership.Set) worth {
	start := e.open('{')
	for i := 0; i < len(s.Fields) && e.err == nil; i++ {
		f := &s.Fields[i]
		if f.Index == nil {
			e.typeField(f)
			continue
		}
		if f.Omit == shape.Always {
			continue
		}
		value := v.Field(f.Index[0])
		for _, inner := range f.Index[1:] {
			value = value.Field(inner)
		}
		if unset(value, f) || own != nil && own.Field(f.Name) == nil {
			continue
		}
		mark := len(e.buf)
		e.buf = append(e.buf, f.Label...)
		w := e.typed(value, f.Shape, own.Field(f.Name))
		e.member(mark, f.Name, w == null || w != solid && f.Omit == shape.Blank)
	}
	return e.closeStruct(start, s)
}

// typeField writes apiVersion or kind.
func (e *encoder) typeField(f *shape.Field) {
	e.buf = append(append(e.buf, f.Label...), '"')
	switch {
	case f.Shape.Kind == shape.KindName:
		e.buf = appendEscaped(e.buf, e.gvk.Kind)
	case e.gvk.Group != "":
		e.buf = append(appendEscaped(e.buf, e.gvk.Group), '/')
		fallthrough
	default:
		e.buf = appendEscaped(e.buf, e.gvk.Version)
	}
	e.buf = append(e.buf, '"', ',')
}

// unset tells whether a field is left out, as far as that shows without encoding it.
func unset(v reflect.Value, f *shape.Field) bool {
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		return v.IsNil()
	case reflect.Struct:
		return f.Omit == shape.Zero && v.IsZero()
	case reflect.String, reflect.Slice, reflect.Map, reflect.Array:
		if f.Omit == shape.Blank || f.Omit == shape.Empty {
			return v.Len() == 0
		}
		return (f.Omit == shape.Zero || f.Shape.Kind == shape.Bytes) && v.IsZero()
	}
	return f.Omit != shape.Never && v.IsZero()
}

func (e *encoder) typedList(v reflect.Value, item *shape.Shape, own *ownership.Set) worth {
	if v.IsNil() {
		return e.null()
	}
	start := e.open('[')
	for i := 0; i < v.Len() && e.err == nil; i++ {
		var part *ownership.Set
		if own != nil {
			if part = ownedItem(v.Index(i), item, own); part == nil {
				continue
			}
		}
		e.typed(v.Index(i), item, part)
		e.item(i)
	}
	return zeroIf(e.close(start, ']'))
}

// ownedItem finds a list item in own by its key fields.
func ownedItem(item reflect.Value, s *shape.Shape, own *ownership.Set) *ownership.Set {
	id := make([]byte, 0, 128)
	for _, name := range own.Keys() {
		key, text := item, ""
		if f := s.Field(name); f != nil {
			key = item.FieldByIndex(f.Index)
		}
		if key = reflect.Indirect(key); key.Kind() == reflect.String {
			text = key.String()
		} else if key.CanInt() {
			text = fieldpath.Text(key.Int())
		}
		id = ownership.AppendKey(id, text)
	}
	return own.ItemByKey(id)
}

// scratch holds a map's entries while they are sorted, because reflect would allocate for each.
type scratch struct{ key, values reflect.Value }

func (e *encoder) typedMap(v reflect.Value, s *shape.Shape, own *ownership.Set) worth {
	if v.IsNil() {
		return e.null()
	}
	room, _ := s.Scratch.Get().(*scratch)
	if room == nil || room.values.Len() < v.Len() {
		room = &scratch{reflect.New(s.Type.Key()).Elem(), reflect.MakeSlice(reflect.SliceOf(s.Type.Elem()), v.Len(), v.Len())}
	}
	base := len(e.entries)
	for i, it := 0, v.MapRange(); it.Next(); i++ {
		room.key.SetIterKey(it)
		key := room.key.String()
		if s.Stamped && IsStamp(key) || own != nil && own.Field(key) == nil {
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

// union writes the arm of a CRD schema node that its MarshalJSON would choose.
func (e *encoder) union(v reflect.Value, schema *shape.Shape) worth {
	var one *apiextensionsv1.JSONSchemaProps
	switch u := v.Addr().Interface().(type) {
	case *apiextensionsv1.JSONSchemaPropsOrArray:
		if len(u.JSONSchemas) > 0 {
			return e.typedList(reflect.ValueOf(u.JSONSchemas), schema, nil)
		}
		one = u.Schema
	case *apiextensionsv1.JSONSchemaPropsOrBool:
		one = u.Schema
	case *apiextensionsv1.JSONSchemaPropsOrStringArray:
		if len(u.Property) == 0 {
			one = u.Schema
		}
	}
	if one == nil {
		return e.opaque(v)
	}
	return e.typedStruct(reflect.ValueOf(one).Elem(), schema, nil)
}

// opaque writes a value whose JSON form only encoding/json knows.
func (e *encoder) opaque(v reflect.Value) worth {
	if v.CanAddr() {
		v = v.Addr() // for marshalers with a pointer receiver
	}
	return e.loose(e.decoded(v.Interface()), nil)
}
