package conformance

import (
	"encoding/json"
	"maps"
	"reflect"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

func text(value any) string {
	encoded, err := json.Marshal(value)
	must(err)
	return string(encoded)
}

// InForm returns a fresh copy of obj, as a Go API type when typed is set and the kind has one.
func InForm(obj *unstructured.Unstructured, typed bool) client.Object {
	gvk := obj.GroupVersionKind()
	if !typed || !scheme.Recognizes(gvk) {
		return obj.DeepCopy()
	}
	out, err := scheme.New(gvk)
	must(err)
	must(json.Unmarshal([]byte(text(obj.Object)), out))
	out.GetObjectKind().SetGroupVersionKind(schema.GroupVersionKind{}) // as an operator builds it
	return out.(client.Object)
}

// AsUnstructured returns a fresh copy of obj, with its kind.
func AsUnstructured(obj client.Object) *unstructured.Unstructured {
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(obj.DeepCopyObject())
	must(err)
	out := &unstructured.Unstructured{Object: content}
	if out.GetKind() == "" {
		kinds, _, err := scheme.ObjectKinds(obj)
		must(err)
		out.SetGroupVersionKind(kinds[0])
	}
	return out
}

// CopyInto overwrites an object with a copy of another, which may have another form.
func CopyInto(from, into client.Object) {
	if reflect.TypeOf(from) != reflect.TypeOf(into) {
		_, loose := into.(*unstructured.Unstructured)
		from = InForm(AsUnstructured(from), !loose)
	}
	reflect.ValueOf(into).Elem().Set(reflect.ValueOf(from.DeepCopyObject()).Elem())
}

// EmptyLike returns an empty object that a Get can fill.
func EmptyLike(obj client.Object) client.Object {
	out := reflect.New(reflect.TypeOf(obj).Elem()).Interface().(client.Object)
	out.GetObjectKind().SetGroupVersionKind(obj.GetObjectKind().GroupVersionKind())
	return out
}

// Content returns the top-level fields other than type, metadata and status.
func Content(obj client.Object) map[string]any {
	out := map[string]any{}
	if loose, ok := obj.(*unstructured.Unstructured); ok {
		maps.Copy(out, loose.Object)
	} else {
		for field, value := range reflect.ValueOf(obj).Elem().Fields() {
			out[field.Name] = value.Interface()
		}
	}
	for _, name := range []string{"apiVersion", "kind", "metadata", "status", "TypeMeta", "ObjectMeta", "Status"} {
		delete(out, name)
	}
	return out
}
