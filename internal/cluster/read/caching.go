package read

import (
	"context"
	"reflect"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// A controller-runtime client has no method that says what it caches, and no request can find out: any probe starts
// the very informer that the operator may have no right to. So these functions read the client's own fields,
// through whatever wraps it. Tests check that for each supported release.

// cacheIsDisabled tells whether a kind is in the client's DisableFor.
func cacheIsDisabled(c client.Client, gvk schema.GroupVersionKind) bool {
	kinds := fieldOf(c, "uncachedGVKs")
	if kinds.Kind() != reflect.Map || kinds.Type().Key() != reflect.TypeOf(gvk) {
		return false
	}
	return kinds.MapIndex(reflect.ValueOf(gvk)).IsValid()
}

// hasCache tells whether the client reads typed objects from a cache.
func hasCache(c client.Client) bool {
	cache := fieldOf(c, "cache")
	return cache.Kind() == reflect.Interface && !cache.IsNil()
}

// cachesUnstructured tells whether it reads unstructured objects from there too.
func cachesUnstructured(c client.Client) bool {
	field := fieldOf(c, "cacheUnstructured")
	return field.Kind() == reflect.Bool && field.Bool()
}

// pastTheCache gets objects from the server through such a client.
type pastTheCache struct{ client.Client }

// Get asks for the subresource with no name, which is the object itself. No client caches a subresource.
func (c pastTheCache) Get(ctx context.Context, _ client.ObjectKey, obj client.Object, _ ...client.GetOption) error {
	return c.SubResource("").Get(ctx, obj, obj)
}

func fieldOf(c client.Client, name string) reflect.Value {
	const mostWrappers = 8
	return findField(reflect.ValueOf(c), name, mostWrappers)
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
