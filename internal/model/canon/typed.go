package canon

import (
	"encoding/json"
	"reflect"
	"regexp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
	"github.com/hashdrift/hashdrift/internal/model/shape"
)

// typed writes a Go value, or only what own names of it if own is not nil.
func (e *encoder) typed(v reflect.Value, s *shape.Shape, own *ownership.Set) class {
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
		if v.IsNil() && !s.BuiltIn {
			return e.null()
		}
		return e.bytes(v.Bytes())
	case shape.Clock:
		if v.IsZero() {
			return e.null()
		}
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

func (e *encoder) typedStruct(v reflect.Value, s *shape.Shape, own *ownership.Set) class {
	start, address := e.open('{'), shape.AddressOf(v)
	for i := range s.Fields {
		switch f := &s.Fields[i]; {
		case f.Unset(address), f.Omit == shape.Always:
		case e.err != nil:
			return null
		case f.Index == nil:
			e.typeField(f)
		case own != nil && own.Field(f.Name) == nil:
		case f.Shape.Kind == shape.String && f.Omit != shape.Zero:
			e.buf = append(appendString(append(e.buf, f.Label...), f.Text(address)), ',')
		default:
			e.field(v, f, own.Field(f.Name))
		}
	}
	return e.closeStruct(start, s)
}

func (e *encoder) field(v reflect.Value, f *shape.Field, own *ownership.Set) {
	for _, i := range f.Index {
		v = v.Field(i)
	}
	if f.Omit == shape.Zero && v.IsZero() || f.Omit == shape.Empty && empty(v) {
		return
	}
	mark := len(e.buf)
	e.buf = append(e.buf, f.Label...)
	w := e.typed(v, f.Shape, own)
	e.member(mark, f.Name, w == null || w != nonZero && f.Omit == shape.Blank)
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

// empty is encoding/json's test for omitempty.
func empty(v reflect.Value) bool {
	switch v.Kind() {
	case reflect.Struct:
		return false
	case reflect.String, reflect.Slice, reflect.Map, reflect.Array:
		return v.Len() == 0
	}
	return v.IsZero()
}

func (e *encoder) typedList(v reflect.Value, item *shape.Shape, own *ownership.Set) class {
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

// union writes the arm of a CRD schema node that its MarshalJSON would choose.
func (e *encoder) union(v reflect.Value, schema *shape.Shape) class {
	var one *apiextensionsv1.JSONSchemaProps
	switch u := v.Addr().Interface().(type) {
	case *apiextensionsv1.JSONSchemaPropsOrArray:
		if len(u.JSONSchemas) > 0 {
			return e.typedList(reflect.ValueOf(u.JSONSchemas), schema, nil)
		}
		one = u.Schema
	case *apiextensionsv1.JSONSchemaPropsOrBool:
		if one = u.Schema; one == nil {
			return e.bool(u.Allows)
		}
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

// settledJSON matches JSON that is in canonical form as it stands: most defaults, enums and quantities.
var settledJSON = regexp.MustCompile(`^("[ !#-\[\]-~]*"|true|false|0|-?[1-9]\d{0,14}|\{\}|\[\])$`)

// opaque writes a value whose JSON form only encoding/json knows.
func (e *encoder) opaque(v reflect.Value) class {
	if v.CanAddr() {
		v = v.Addr() // for marshalers with a pointer receiver
	}
	value := v.Interface()
	if marshaler, ok := value.(json.Marshaler); ok {
		if text, err := marshaler.MarshalJSON(); err == nil && settledJSON.Match(text) {
			e.buf = append(e.buf, text...)
			return zeroIf(slices.Contains([]string{`""`, "false", "0", "{}", "[]"}, string(text)))
		}
	}
	return e.unstructured(e.decoded(value), nil, nil)
}
