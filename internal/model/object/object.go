// Package object reads typed and unstructured objects alike: their content, the marks of a pause, and their names for people.
package object

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"

	"github.com/hashdrift/hashdrift/internal/model/shape"
)

// Object is controller-runtime's client.Object, for packages that need no client.
type Object interface {
	metav1.Object
	runtime.Object
}

// Usable returns an error unless obj points to a struct.
func Usable(obj runtime.Object) error {
	switch v := reflect.ValueOf(obj); {
	case obj == nil, v.Kind() == reflect.Pointer && v.IsNil():
		return errors.New("the object is nil")
	case v.Kind() != reflect.Pointer || v.Elem().Kind() != reflect.Struct:
		return fmt.Errorf("%T is not a pointer to a struct", obj)
	}
	return nil
}

// Normalize is where an object of the caller's comes in. It returns a Go struct or an *unstructured.Unstructured, and
// nothing else: of a type that embeds Unstructured, it returns the content. So the rest of the library knows only those two forms.
func Normalize(obj Object) (Object, error) {
	if err := Usable(obj); err != nil {
		return nil, err
	}
	if wrapper, ok := obj.(runtime.Unstructured); ok && !IsUnstructured(obj) {
		return Wrap(wrapper.UnstructuredContent()), nil
	}
	return obj, nil
}

// Kind returns obj's kind, as far as it can be known without the program's own scheme.
func Kind(obj runtime.Object) (schema.GroupVersionKind, error) {
	if err := Usable(obj); err != nil {
		return schema.GroupVersionKind{}, err
	}
	_, isUnstructured := obj.(runtime.Unstructured)
	if !isUnstructured {
		if gvk := shape.OfType(reflect.TypeOf(obj).Elem()).GVK; !gvk.Empty() {
			return gvk, nil
		}
	}
	gvk := obj.GetObjectKind().GroupVersionKind()
	switch {
	case gvk.Kind != "" && gvk.Version != "":
		return gvk, nil
	case isUnstructured:
		return gvk, errors.New("the object has no apiVersion or no kind")
	}
	if kinds, _, err := clientgoscheme.Scheme.ObjectKinds(obj); err == nil && len(kinds) == 1 {
		return kinds[0], nil
	}
	return gvk, fmt.Errorf("type %T is not registered: set its apiVersion and kind", obj)
}

// IsUnstructured tells which of the two forms an object has that has been through [Normalize].
func IsUnstructured(obj runtime.Object) bool {
	_, ok := obj.(*unstructured.Unstructured)
	return ok
}

// Annotation returns one annotation.
func Annotation(obj metav1.Object, key string) (value string, ok bool) {
	return metadataText(obj, "annotations", metav1.Object.GetAnnotations, key)
}

// metadataText returns one label or annotation. It does not copy the others, as Unstructured's getters would.
func metadataText(obj metav1.Object, field string, get func(metav1.Object) map[string]string, key string) (string, bool) {
	if u, isUnstructured := obj.(*unstructured.Unstructured); isUnstructured {
		found, _, _ := unstructured.NestedFieldNoCopy(u.Object, "metadata", field, key)
		value, ok := found.(string)
		return value, ok
	}
	value, ok := get(obj)[key]
	return value, ok
}

// Empty returns a new object of like's Go type, for a read to fill.
func Empty(like Object, gvk schema.GroupVersionKind) Object {
	fresh := reflect.New(reflect.TypeOf(like).Elem())
	obj := fresh.Interface().(Object)
	if _, hasNoKindOfItsOwn := obj.(runtime.Unstructured); !hasNoKindOfItsOwn {
		return obj
	}
	for _, field := range fresh.Elem().Fields() {
		if field.CanSet() && field.Type() == reflect.TypeFor[*unstructured.Unstructured]() { // a type that embeds the pointer
			field.Set(reflect.ValueOf(&unstructured.Unstructured{}))
		}
	}
	obj.GetObjectKind().SetGroupVersionKind(gvk)
	return obj
}

// shallow returns a copy of obj whose top-level fields can be set without touching obj.
func shallow(obj Object) Object {
	if u, ok := obj.(*unstructured.Unstructured); ok {
		return Wrap(maps.Clone(u.Object))
	}
	out := reflect.New(reflect.TypeOf(obj).Elem())
	out.Elem().Set(reflect.ValueOf(obj).Elem())
	return out.Interface().(Object)
}

// Editable returns a copy of obj that shares its content, and whose metadata can be set.
// Its labels and annotations must be replaced and not changed, as with [WithKey].
func Editable(obj Object) (Object, error) {
	out := shallow(obj)
	u, isUnstructured := out.(*unstructured.Unstructured)
	if !isUnstructured {
		out.SetOwnerReferences(slices.Clone(obj.GetOwnerReferences()))
		return out, nil
	}
	// Unstructured's getters take a map[string]string, or one value of the wrong type, for nothing at all.
	var metadata map[string]any
	text, err := json.Marshal(u.Object["metadata"])
	if err == nil {
		err = errors.Join(json.Unmarshal(text, &metav1.ObjectMeta{}), json.Unmarshal(text, &metadata))
	}
	if err != nil {
		return nil, fmt.Errorf("metadata: %w", err)
	}
	if metadata != nil {
		u.Object["metadata"] = metadata
	}
	return u, nil
}

// Copy overwrites into with a deep copy of from. The two may have different Go types, and need not be normalized.
func Copy(into, from Object, gvk schema.GroupVersionKind) error {
	from, err := Normalize(from)
	if err != nil {
		return err
	}
	// Unstructured's DeepCopy panics on an int or a []string, which people do put in.
	if reflect.TypeOf(from) == reflect.TypeOf(into) && !IsUnstructured(from) {
		reflect.ValueOf(into).Elem().Set(reflect.ValueOf(from.DeepCopyObject()).Elem())
		return nil
	}
	from = shallow(from)
	from.GetObjectKind().SetGroupVersionKind(gvk)
	text, err := json.Marshal(from)
	if err != nil {
		return err
	}
	if wrapper, ok := into.(runtime.Unstructured); ok {
		var content map[string]any
		err := json.Unmarshal(text, &content)
		wrapper.SetUnstructuredContent(content)
		return err
	}
	reflect.ValueOf(into).Elem().SetZero()
	if err := json.Unmarshal(text, into); err != nil {
		return fmt.Errorf("the object does not fit into a %T: %w", into, err)
	}
	return nil
}

// WithKey returns a copy of an object's labels or annotations, which may be nil, with one key set.
func WithKey(others map[string]string, key, value string) map[string]string {
	all := make(map[string]string, len(others)+1)
	maps.Copy(all, others)
	all[key] = value
	return all
}

// IsOlder tells whether one resourceVersion of an object is known to precede another.
func IsOlder(version, than string) bool {
	order, err := resourceversion.CompareResourceVersion(version, than)
	return err == nil && order < 0
}
