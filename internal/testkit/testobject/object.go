// Package testobject builds live objects for tests that need no server.
//
// A test gives an object's history as a few steps, each with a line of YAML:
//
//	live := Play(t,
//		Ensure(`kind: ConfigMap, data: {color: red}`),
//		Edit("kubectl-edit", `data: {color: blue}`))
//
// The API server's own field manager makes the managedFields, so those are real. The rest of the server is
// not: nothing is validated, and only the few defaults in setDefaults are filled in. The names are made for a dot import.
package testobject

import (
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/yaml"

	"github.com/hashdrift/hashdrift/internal/core/stamp"
	"github.com/hashdrift/hashdrift/internal/core/target"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// Owner is the operator in every history.
const Owner = "shop.example.com"

// Must ends the test if there is an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Tree reads a YAML map in flow style, given without its outer braces.
func Tree(t testing.TB, text string) (tree map[string]any) {
	t.Helper()
	asJSON, err := yaml.YAMLToJSON([]byte("{" + text + "}"))
	Must(t, err)
	Must(t, utiljson.Unmarshal(asJSON, &tree))
	return tree
}

// apiVersions has the kinds that are not in v1. A Widget is a custom resource whose lists are all atomic.
var apiVersions = map[string]string{
	"DaemonSet": "apps/v1", "Deployment": "apps/v1", "ReplicaSet": "apps/v1", "StatefulSet": "apps/v1",
	"CronJob": "batch/v1", "Job": "batch/v1",
	"Ingress": "networking.k8s.io/v1", "NetworkPolicy": "networking.k8s.io/v1", "HTTPRoute": "gateway.networking.k8s.io/v1",
	"CustomResourceDefinition": "apiextensions.k8s.io/v1", "Widget": "example.com/v1",
}

// parse reads an object, and gives it an API version and a name.
func parse(t testing.TB, text string) *unstructured.Unstructured {
	t.Helper()
	obj := object.Wrap(Tree(t, text))
	obj.SetAPIVersion("v1")
	if version, ok := apiVersions[obj.GetKind()]; ok {
		obj.SetAPIVersion(version)
	}
	obj.SetNamespace("shop")
	obj.SetName("web")
	return obj
}

// Option is an option of Ensure.
type Option func(testing.TB, *target.Target)

// Watch is drift.Watch.
func Watch(paths ...string) Option {
	return func(t testing.TB, to *target.Target) { to.Rules.Watch = parsePaths(t, to, paths) }
}

// Ignore is drift.Ignore.
func Ignore(paths ...string) Option {
	return func(t testing.TB, to *target.Target) { to.Rules.Ignore = parsePaths(t, to, paths) }
}

// Exact is drift.Exact.
func Exact(paths ...string) Option {
	return func(t testing.TB, to *target.Target) { to.Rules.Exact = parsePaths(t, to, paths) }
}

// Adopt is drift.Adopt.
func Adopt(managers ...string) Option {
	return func(_ testing.TB, to *target.Target) { to.Adopt = managers }
}

// UntiedFrom is drift.Retain, under the parent with this uid.
func UntiedFrom(parent types.UID) Option {
	return func(_ testing.TB, to *target.Target) { to.UntiedFrom = parent }
}

func parsePaths(t testing.TB, of *target.Target, texts []string) fieldpath.Set {
	paths, err := fieldpath.ParseAll(texts)
	Must(t, err)
	paths, err = of.CheckPaths(paths)
	Must(t, err)
	return paths
}

// Target returns a desired object with its options.
func Target(t testing.TB, text string, options ...Option) *target.Target {
	t.Helper()
	obj := parse(t, text)
	desired := &target.Target{
		Object: obj, Given: obj, View: obj, GVK: obj.GroupVersionKind(), Owner: Owner,
		Key: types.NamespacedName{Namespace: obj.GetNamespace(), Name: obj.GetName()},
	}
	for _, option := range options {
		option(t, desired)
	}
	return desired
}

// Open reads a live object and the stamp of [Owner].
func Open(t testing.TB, live *unstructured.Unstructured) *stamp.Decoded {
	t.Helper()
	opened, err := stamp.Decode(live, live.GroupVersionKind(), Owner)
	Must(t, err)
	return opened
}

// Typed returns an object of a built-in kind as its Go type.
func Typed(t testing.TB, obj *unstructured.Unstructured) object.Object {
	t.Helper()
	typed, err := scheme.Scheme.New(obj.GroupVersionKind())
	Must(t, err)
	Must(t, runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, typed))
	return typed.(object.Object)
}
