package kinds

import (
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// IsDefinition tells whether a kind is CustomResourceDefinition.
func IsDefinition(gvk schema.GroupVersionKind) bool {
	return gvk.Group == apiextensionsv1.GroupName && gvk.Kind == "CustomResourceDefinition"
}

// DefinedBy returns the kind that a CustomResourceDefinition defines.
func DefinedBy(definition runtime.Object) (kind schema.GroupKind) {
	switch definition := definition.(type) {
	case *apiextensionsv1.CustomResourceDefinition:
		kind.Group, kind.Kind = definition.Spec.Group, definition.Spec.Names.Kind
	case runtime.Unstructured:
		kind.Group, _, _ = unstructured.NestedString(definition.UnstructuredContent(), "spec", "group")
		kind.Kind, _, _ = unstructured.NestedString(definition.UnstructuredContent(), "spec", "names", "kind")
	}
	return kind
}
