package testobject

import (
	"cmp"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/hashdrift/hashdrift/internal/model/object"
)

var clusterScoped = []string{"CustomResourceDefinition", "Namespace", "PersistentVolume"}

// Stored returns an object that has no history, with the status and the metadata that the text gives it.
// It is shop/web, at its kind's usual API version, unless the text says otherwise.
func Stored(t testing.TB, text string) *unstructured.Unstructured {
	t.Helper()
	obj := object.Wrap(Tree(t, text))
	obj.SetAPIVersion(cmp.Or(obj.GetAPIVersion(), apiVersions[obj.GetKind()], "v1"))
	obj.SetName(cmp.Or(obj.GetName(), "web"))
	if !slices.Contains(clusterScoped, obj.GetKind()) {
		obj.SetNamespace(cmp.Or(obj.GetNamespace(), "shop"))
	}
	return obj
}

// Form gives an object the Go type in which a client returns it.
type Form func(*unstructured.Unstructured) object.Object

// InBothForms runs a test with unstructured objects, and again with typed ones.
// A typed object has no apiVersion and no kind, as from a client. A kind that client-go lacks stays unstructured.
func InBothForms(t *testing.T, name string, test func(*testing.T, Form)) {
	t.Helper()
	t.Run(name+"/unstructured", func(t *testing.T) {
		test(t, func(obj *unstructured.Unstructured) object.Object { return obj })
	})
	t.Run(name+"/typed", func(t *testing.T) {
		test(t, func(obj *unstructured.Unstructured) object.Object {
			if !scheme.Scheme.Recognizes(obj.GroupVersionKind()) {
				return obj
			}
			typed := Typed(t, obj)
			typed.GetObjectKind().SetGroupVersionKind(schema.GroupVersionKind{})
			return typed
		})
	})
}
