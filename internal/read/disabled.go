package read

import (
	"reflect"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// cacheIsDisabled tells whether a kind is in the DisableFor of a controller-runtime client.
//
// The client has no method that says so, and no request can find out: it sends every unstructured read to the
// server, and any other probe starts the very informer that the operator may have no right to. So this reads
// the client's own set of such kinds, through whatever wraps it. Tests hold that to each supported release.
func cacheIsDisabled(c client.Client, gvk schema.GroupVersionKind) bool {
	const mostWrappers = 8
	kinds := findField(reflect.ValueOf(c), "uncachedGVKs", mostWrappers)
	if kinds.Kind() != reflect.Map || kinds.Type().Key() != reflect.TypeOf(gvk) {
		return false
	}
	return kinds.MapIndex(reflect.ValueOf(gvk)).IsValid()
}

// findField returns the named field of a client, or of one that it wraps.
func findField(v reflect.Value, name string, depth int) reflect.Value {
	for v.Kind() == reflect.Interface || v.Kind() == reflect.Pointer {
		v = v.Elem()
	}
	if v.Kind() != reflect.Struct || depth == 0 {
		return reflect.Value{}
	}
	for i := range v.NumField() {
		field := v.Type().Field(i)
		if field.Name == name {
			return v.Field(i)
		}
		if field.Type.Implements(reflect.TypeFor[client.Reader]()) {
			if found := findField(v.Field(i), name, depth-1); found.IsValid() {
				return found
			}
		}
	}
	return reflect.Value{}
}
