package format_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/rest"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// savedServer stands in for the network. It serves a fixture's objects, and a write changes none of them.
type savedServer struct {
	fixture fixture
	// missing are the objects that it knows not to exist.
	missing []*unstructured.Unstructured
}

// config returns what a client needs to talk to it.
func (s savedServer) config() *rest.Config {
	return &rest.Config{Host: "http://127.0.0.1", Transport: s}
}

// RoundTrip answers any request for a saved object with that object, and any for its kind with a list of that one.
// Other requests fail, since the fixture does not say what the server would have answered.
func (s savedServer) RoundTrip(r *http.Request) (*http.Response, error) {
	for _, obj := range s.missing {
		if r.URL.Path == pathOf(obj) {
			return testcluster.FailWith(http.StatusNotFound, metav1.StatusReasonNotFound, "not found")(r, nil)
		}
	}
	for _, obj := range s.fixture.objects() {
		switch r.URL.Path {
		case pathOf(obj):
			return respond(r, obj)
		case collectionPath(obj, obj.GetNamespace()), collectionPath(obj, ""):
			return respond(r, listOf(obj))
		case collectionPath(obj, s.parentNamespace()): // A Set looks here too, although its child is elsewhere.
			empty := listOf(obj)
			empty.Items = nil
			return respond(r, empty)
		}
	}
	return nil, fmt.Errorf("the fixture has no answer to %s %s", r.Method, r.URL.Path)
}

func (s savedServer) parentNamespace() string {
	if parent := s.fixture.Situation.Options.ControlledBy; parent != nil {
		return parent.GetNamespace()
	}
	return ""
}

func pathOf(obj *unstructured.Unstructured) string {
	return path.Join(collectionPath(obj, obj.GetNamespace()), obj.GetName())
}

// collectionPath returns the path of obj's kind in a namespace, or in the whole cluster if that is empty.
func collectionPath(obj *unstructured.Unstructured, namespace string) string {
	resource, _ := meta.UnsafeGuessKindToResource(obj.GroupVersionKind())
	prefix := path.Join("/apis", resource.Group, resource.Version)
	if resource.Group == "" {
		prefix = path.Join("/api", resource.Version)
	}
	if namespace == "" {
		return path.Join(prefix, resource.Resource)
	}
	return path.Join(prefix, "namespaces", namespace, resource.Resource)
}

func listOf(obj *unstructured.Unstructured) *unstructured.UnstructuredList {
	list := &unstructured.UnstructuredList{Items: []unstructured.Unstructured{*obj}}
	list.SetAPIVersion(obj.GetAPIVersion())
	list.SetKind(obj.GetKind() + "List")
	return list
}

func respond(r *http.Request, body json.Marshaler) (*http.Response, error) {
	text, err := body.MarshalJSON()
	if err != nil {
		return nil, err
	}
	return testcluster.Respond(r, http.StatusOK, string(text)), nil
}

// mapperFor stands in for discovery. It knows the kinds of a fixture's objects and of their parent.
func mapperFor(f fixture) meta.RESTMapper {
	objects := append(f.objects(), f.missingConfigs()...)
	if parent := f.Situation.Options.ControlledBy; parent != nil {
		objects = append(objects, parent)
	}
	mapper := meta.NewDefaultRESTMapper(nil)
	for _, obj := range objects {
		scope := meta.RESTScopeNamespace
		if obj.GetNamespace() == "" {
			scope = meta.RESTScopeRoot
		}
		mapper.Add(obj.GroupVersionKind(), scope)
	}
	return mapper
}
