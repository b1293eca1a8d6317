package shape

import (
	"cmp"
	"encoding"
	"encoding/json"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// builder derives shapes from Go types. For a built-in kind the Go type is the
// server's own, so it says what values mean. For a custom resource it says only
// what JSON is sent.
type builder struct {
	builtIn bool
	seen    map[reflect.Type]*Shape
}

var (
	marshalers = []reflect.Type{reflect.TypeFor[json.Marshaler](), reflect.TypeFor[encoding.TextMarshaler]()}
	zeroer     = reflect.TypeFor[interface{ IsZero() bool }]()
	plainName  = regexp.MustCompile(`^[\w$./-]+$`)

	special = map[reflect.Type]Kind{
		reflect.TypeFor[resource.Quantity]():                            Quantity,
		reflect.TypeFor[intstr.IntOrString]():                           IntOrString,
		reflect.TypeFor[metav1.Time]():                                  Clock,
		reflect.TypeFor[metav1.MicroTime]():                             Clock,
		reflect.TypeFor[metav1.Duration]():                              Clock,
		reflect.TypeFor[apiextensionsv1.JSONSchemaPropsOrArray]():       Union,
		reflect.TypeFor[apiextensionsv1.JSONSchemaPropsOrBool]():        Union,
		reflect.TypeFor[apiextensionsv1.JSONSchemaPropsOrStringArray](): Union,
	}

	// secondKeys completes the Go tags, which have room for one key only.
	secondKeys = map[string]string{"port": "protocol", "containerPort": "protocol", "topologyKey": "whenUnsatisfiable"}
)

func newBuilder(builtIn bool) *builder {
	return &builder{builtIn: builtIn, seen: map[reflect.Type]*Shape{}}
}

func (b *builder) shape(t reflect.Type) *Shape {
	if s := b.seen[t]; s != nil {
		return s
	}
	s := &Shape{Type: t, Kind: b.kind(t), BuiltIn: b.builtIn}
	b.seen[t] = s
	switch s.Kind {
	case Struct:
		b.fill(s)
	case Map:
		s.Elem, s.Scratch = b.shape(t.Elem()), new(sync.Pool)
	case List, Pointer:
		s.Elem = b.shape(t.Elem())
	case Union:
		s.Elem = b.shape(reflect.TypeFor[apiextensionsv1.JSONSchemaProps]())
	}
	return s
}

func (b *builder) kind(t reflect.Type) Kind {
	if kind, ok := special[t]; ok && (b.builtIn || kind == IntOrString) {
		return kind
	}
	if marshals(t) {
		return Opaque
	}
	switch t.Kind() {
	case reflect.Struct:
		return Struct
	case reflect.Pointer:
		return Pointer
	case reflect.Map:
		if t.Key().Kind() == reflect.String {
			return Map
		}
	case reflect.Slice:
		if t.Elem().Kind() == reflect.Uint8 && !marshals(t.Elem()) {
			return Bytes
		}
		return List
	case reflect.String:
		if t != reflect.TypeFor[json.Number]() {
			return String
		}
	case reflect.Bool:
		return Bool
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		return Int
	case reflect.Float64:
		return Float
	}
	return Opaque
}

func marshals(t reflect.Type) bool {
	return slices.ContainsFunc(marshalers, reflect.PointerTo(t).Implements)
}

// fill lists a struct's fields. One that needs the rarer rules of encoding/json is left to it.
func (b *builder) fill(s *Shape) {
	fields, ok := b.fields(s.Type, nil)
	if s.setFields(fields); !ok || len(s.byName) != len(fields) {
		*s = Shape{Kind: Opaque, Type: s.Type}
		return
	}
	s.Selector = b.builtIn && s.Type == reflect.TypeFor[metav1.LabelSelector]()
}

func (b *builder) fields(t reflect.Type, index []int) (fields []Field, ok bool) {
	for sf := range t.Fields() {
		tag := sf.Tag.Get("json")
		if tag == "-" || !sf.IsExported() && !sf.Anonymous {
			continue
		}
		name, rest, _ := strings.Cut(tag, ",")
		options := strings.Split(rest, ",")
		at := append(slices.Clone(index), sf.Index...)
		if sf.Anonymous && name == "" {
			if sf.Type.Kind() != reflect.Struct {
				return nil, false
			}
			inner, ok := b.fields(sf.Type, at)
			if !ok {
				return nil, false
			}
			fields = append(fields, inner...)
			continue
		}
		f := Field{Name: cmp.Or(name, sf.Name), Index: at, Shape: b.listed(sf)}
		f.Omit, ok = b.omit(t, sf, options)
		if !ok || !sf.IsExported() || !plainName.MatchString(f.Name) {
			return nil, false
		}
		fields = append(fields, f)
	}
	return fields, true
}

func (b *builder) omit(parent reflect.Type, sf reflect.StructField, options []string) (omit Omit, ok bool) {
	empty, zero := slices.Contains(options, "omitempty"), slices.Contains(options, "omitzero")
	switch kind := sf.Type.Kind(); {
	case b.builtIn && parent == reflect.TypeFor[metav1.TypeMeta]():
		return Always, true // protobuf does not carry the type of an embedded object
	case b.builtIn:
		return Blank, true
	case slices.Contains(options, "string"):
		return Never, false
	case zero && reflect.PointerTo(sf.Type).Implements(zeroer):
		return Never, sf.Type == reflect.TypeFor[metav1.Time]() // a zero time is null
	case zero && (!empty || kind == reflect.Struct || kind == reflect.Array):
		return Zero, true
	case empty:
		return Empty, true
	}
	return Never, true
}

// listed returns the shape of a field, with the keys of its items if its tags name any.
func (b *builder) listed(sf reflect.StructField) *Shape {
	s := b.shape(sf.Type)
	if !b.builtIn || s.Kind != List || !strings.Contains(sf.Tag.Get("patchStrategy"), "merge") {
		return s
	}
	key := sf.Tag.Get("patchMergeKey")
	keyed := &Shape{Kind: List, Type: s.Type, BuiltIn: true, Elem: b.shape(s.Type.Elem()), Keys: []string{key}}
	if second, ok := secondKeys[key]; ok {
		keyed.Keys = append(keyed.Keys, second)
	}
	return keyed
}

func (s *Shape) setFields(fields []Field) {
	slices.SortFunc(fields, func(a, b Field) int { return strings.Compare(a.Name, b.Name) })
	s.Name, s.Fields, s.byName = s.Type.Name(), fields, make(map[string]*Field, len(fields))
	for i := range fields {
		f := &fields[i]
		f.Label = `"` + f.Name + `":`
		f.locate(s.Type)
		s.byName[f.Name] = f
		if f.Omit == Blank && (f.Shape.Selector || f.Shape.Implied != nil) {
			s.Implied = append(s.Implied, f.Name)
		}
	}
}
