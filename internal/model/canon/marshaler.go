package canon

import (
	"encoding/json"
	"reflect"
	"regexp"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/hashdrift/hashdrift/internal/model/shape"
)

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
