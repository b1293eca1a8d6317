package shape

import (
	"reflect"
	"slices"
	"sync"

	admissionv1 "k8s.io/api/admission/v1"
	admissionv1beta1 "k8s.io/api/admission/v1beta1"
	apidiscoveryv2 "k8s.io/api/apidiscovery/v2"
	apidiscoveryv2beta1 "k8s.io/api/apidiscovery/v2beta1"
	imagepolicyv1alpha1 "k8s.io/api/imagepolicy/v1alpha1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
)

// builtIns is a scheme of our own, because programs add their custom resources
// to client-go's, and a digest must not depend on who computes it.
var builtIns = sync.OnceValue(func() *runtime.Scheme {
	scheme := runtime.NewScheme()
	groups := runtime.NewSchemeBuilder(
		clientgoscheme.AddToScheme, apiextensionsv1.AddToScheme,
		admissionv1.AddToScheme, admissionv1beta1.AddToScheme,
		apidiscoveryv2.AddToScheme, apidiscoveryv2beta1.AddToScheme, imagepolicyv1alpha1.AddToScheme,
	)
	utilruntime.Must(groups.AddToScheme(scheme))
	return scheme
})

// Root is the shape of a whole object.
type Root struct {
	*Shape
	// GVK is set for a built-in Go type that has one kind only.
	GVK schema.GroupVersionKind
}

var roots sync.Map // reflect.Type to *Root

// OfType returns the shape of objects of the given struct type.
func OfType(t reflect.Type) *Root {
	if root, ok := roots.Load(t); ok {
		return root.(*Root)
	}
	root, builtIn := &Root{}, false
	if obj, ok := reflect.New(t).Interface().(runtime.Object); ok {
		kinds, _, _ := builtIns().ObjectKinds(obj) // an error means that it is not built in
		if builtIn = len(kinds) > 0; len(kinds) == 1 {
			root.GVK = kinds[0]
		}
	}
	root.Shape = rooted(newBuilder(builtIn).shape(t))
	roots.Store(t, root)
	return root
}

// OfKind returns the shape of a built-in kind. For any other, only the metadata is known.
func OfKind(gvk schema.GroupVersionKind) *Root {
	if t, ok := builtIns().AllKnownTypes()[gvk]; ok {
		return OfType(t)
	}
	return custom()
}

var custom = sync.OnceValue(func() *Root {
	type object struct {
		Metadata metav1.ObjectMeta `json:"metadata"`
		Status   any               `json:"status"`
	}
	return &Root{Shape: rooted(newBuilder(false).shape(reflect.TypeFor[object]()))}
})

// rooted applies the rules that apply only at the top of an object.
func rooted(s *Shape) *Shape {
	if s.Kind != Struct {
		return s
	}
	fields := []Field{
		{Name: "apiVersion", Shape: &Shape{Kind: APIVersion}},
		{Name: "kind", Shape: &Shape{Kind: KindName}},
	}
	for _, f := range s.Fields {
		switch {
		case f.Name == "apiVersion" || f.Name == "kind":
			continue
		case f.Name == "metadata" && f.Shape.Type == metadata().Type:
			f.Shape, f.Omit = metadata(), Blank
		case f.Name == "metadata" || f.Name == "status":
			f.Omit = Always
		}
		fields = append(fields, f)
	}
	root := &Shape{Kind: Struct, Type: s.Type, BuiltIn: s.BuiltIn}
	root.setFields(fields)
	return root
}

// Metadata lists the fields of an object's metadata that its author sets.
var Metadata = []string{"annotations", "finalizers", "labels", "ownerReferences"}

var metadata = sync.OnceValue(func() *Shape {
	s := newBuilder(true).shape(reflect.TypeFor[metav1.ObjectMeta]())
	s.Closed = true
	for i, f := range s.Fields {
		if !slices.Contains(Metadata, f.Name) {
			s.Fields[i].Omit = Always
		}
	}
	annotations := *s.Field("annotations").Shape
	annotations.Stamped = true
	s.Field("annotations").Shape = &annotations
	return s
})
