package object

import (
	"maps"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/internal/model/canon"
	"github.com/hashdrift/hashdrift/internal/model/shape"
)

// Content returns what an author can set in a stored object, less owner's stamp.
// The result may share values with obj. Its metadata and annotations are its
// own, and are always there.
func Content(obj Object, gvk schema.GroupVersionKind, owner string) (map[string]any, error) {
	u, ok := obj.(*unstructured.Unstructured)
	if !ok {
		return Body(obj, gvk, owner)
	}
	content := maps.Clone(u.Object)
	delete(content, "status")
	all, _ := content["metadata"].(map[string]any)
	metadata := make(map[string]any, len(shape.Metadata))
	for _, name := range shape.Metadata {
		if value := all[name]; value != nil {
			metadata[name] = value
		}
	}
	content["metadata"] = metadata
	annotations := maps.Clone(Annotations(content))
	maps.DeleteFunc(annotations, func(key string, _ any) bool { return canon.IsStampOf(key, owner) })
	metadata["annotations"] = annotations
	return content, nil
}

// Body is like Content, for an object that a program built. It shares nothing with obj.
// With no owner, it has only what the canonical form covers: see [canon.Form.Extras].
func Body(obj Object, gvk schema.GroupVersionKind, owner string) (map[string]any, error) {
	tree, err := canon.Tree(obj, gvk, owner)
	if err == nil {
		Annotations(tree)
	}
	return tree, err
}

// Annotations returns the annotations of a JSON tree, after adding an empty map if it has none.
func Annotations(tree map[string]any) map[string]any {
	return Map(Map(tree, "metadata"), "annotations")
}

// Map returns the map under key, after adding an empty one if there is none.
func Map(parent map[string]any, key string) map[string]any {
	part, _ := parent[key].(map[string]any)
	if part == nil {
		part = map[string]any{}
		parent[key] = part
	}
	return part
}

// Wrap makes a JSON tree an Object.
func Wrap(tree map[string]any) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: tree}
}

// Typed returns an unstructured object in the Go type of like, less its managedFields, which take longest to convert.
func Typed(obj, like Object, gvk schema.GroupVersionKind) (Object, error) {
	content := maps.Clone(obj.(*unstructured.Unstructured).Object)
	metadata := maps.Clone(Map(content, "metadata"))
	delete(metadata, "managedFields")
	content["metadata"] = metadata

	typed := Empty(like, gvk)
	// The converter is faster than JSON, but panics on an unexported field, which an operator's own type may have.
	if shape.OfType(reflect.TypeOf(like).Elem()).BuiltIn {
		return typed, runtime.DefaultUnstructuredConverter.FromUnstructured(content, typed)
	}
	return typed, Copy(typed, Wrap(content), gvk)
}

// WithStatus returns a stored object as unstructured. The result may be obj itself, and must not be changed.
// It may lack the managedFields, which cost more to convert than all the rest.
func WithStatus(obj Object, gvk schema.GroupVersionKind) (*unstructured.Unstructured, error) {
	if whole, ok := obj.(*unstructured.Unstructured); ok {
		return whole, nil
	}
	obj = shallow(obj)
	obj.SetManagedFields(nil)
	tree, err := runtime.DefaultUnstructuredConverter.ToUnstructured(obj)
	if err != nil {
		return nil, err
	}
	whole := Wrap(tree)
	whole.SetGroupVersionKind(gvk)
	return whole, nil
}

// Text returns the string at a path of a JSON tree, or "" if there is none.
func Text(tree map[string]any, path ...string) string {
	text, _, _ := unstructured.NestedString(tree, path...)
	return text
}

// Number returns the integer at a path of a JSON tree, or 0 if there is none.
func Number(tree map[string]any, path ...string) int64 {
	number, _, _ := unstructured.NestedInt64(tree, path...)
	return number
}

// Items returns the objects in the list at a path of a JSON tree. They are not copies.
func Items(tree map[string]any, path ...string) (items []map[string]any) {
	value, _, _ := unstructured.NestedFieldNoCopy(tree, path...)
	list, _ := value.([]any)
	for _, item := range list {
		if fields, ok := item.(map[string]any); ok {
			items = append(items, fields)
		}
	}
	return items
}

// Equal is reflect.DeepEqual for the values of a JSON tree, at a fraction of its cost.
func Equal(a, b any) bool {
	switch a := a.(type) {
	case map[string]any:
		b, isMap := b.(map[string]any)
		return isMap && maps.EqualFunc(a, b, Equal)
	case []any:
		b, isList := b.([]any)
		return isList && slices.EqualFunc(a, b, Equal)
	case string, int64, bool:
		return a == b
	}
	return reflect.DeepEqual(a, b)
}

// IsContainer tells a JSON object or a list from a scalar.
func IsContainer(value any) bool {
	switch value.(type) {
	case map[string]any, []any:
		return true
	}
	return false
}
