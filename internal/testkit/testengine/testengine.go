package testengine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/hashdrift/hashdrift/internal/cluster/read"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/family"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/engine"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

// TheParent is in every cluster.
const TheParent = "Deployment blog"

// Owner references, for the metadata of a child.
const (
	OfTheParent = controlledBy + `name: blog, uid: blog-uid}]`
	OfAnother   = controlledBy + `name: wiki, uid: wiki-uid}]`

	controlledBy = `ownerReferences: [{controller: true, apiVersion: apps/v1, kind: Deployment, `
)

// Patches for [Cluster.Edit].
const (
	NewSpec   = `metadata: {generation: 2}`
	NewStatus = `status: {replicas: 7}`
	Pause     = `metadata: {labels: {` + testobject.Owner + `/paused: incident}}`
)

// Answers of the server.
var (
	Conflict    = apierrors.NewConflict(schema.GroupResource{}, "", errors.New("the object has been modified"))
	Unavailable = apierrors.NewServiceUnavailable("the server is away")
	Denied      = forbidden("a policy says no")
	NoRights    = forbidden(`User "operator" cannot do so`)
)

func forbidden(why string) error {
	return apierrors.NewForbidden(schema.GroupResource{Resource: "things"}, "", errors.New(why))
}

func (c *Cluster) named(name string) *unstructured.Unstructured {
	kind, name, _ := strings.Cut(name, " ")
	obj := testobject.Stored(c.t, "kind: "+kind)
	if kind == "ControllerRevision" {
		obj.SetAPIVersion("apps/v1")
	}
	if namespace, rest, isElsewhere := strings.Cut(name, "/"); isElsewhere {
		obj.SetNamespace(namespace)
		name = rest
	}
	obj.SetName(name)
	return obj
}

// Add stores objects as they are written. Like Edit, Remove and Get, it is no request.
func (c *Cluster) Add(objects ...string) {
	for _, text := range objects {
		obj := testobject.Stored(c.t, text)
		c.keep(obj, obj)
	}
}

// Edit is someone else's merge patch, which may also set the status and what only a server sets.
func (c *Cluster) Edit(name, patch string) {
	c.t.Helper()
	body, err := json.Marshal(testobject.Tree(c.t, patch))
	testobject.Must(c.t, err)
	how := change{patchType: types.MergePatchType, body: body, manager: "kubectl-edit"}
	obj, err := c.changed(c.Get(name), c.named(name), how)
	testobject.Must(c.t, err)
	c.keep(obj, obj)
}

// Remove deletes an object.
func (c *Cluster) Remove(name string) { c.keep(c.named(name), nil) }

// Get returns the server's copy of an object, or nil.
func (c *Cluster) Get(name string) *unstructured.Unstructured { return c.stored(c.named(name)) }

// Field prints a field of the server's copy. It is empty if there is no such object or field.
func (c *Cluster) Field(name string, path ...string) string {
	if obj := c.Get(name); obj != nil {
		if value, exists, _ := unstructured.NestedFieldNoCopy(obj.Object, path...); exists {
			return fmt.Sprint(value)
		}
	}
	return ""
}

// Key returns that of an object.
func (c *Cluster) Key(name string) memory.Key {
	obj := c.named(name)
	return memory.KeyOf(obj, obj.GroupVersionKind())
}

// Source returns the operator's for a kind.
func (c *Cluster) Source(kind string) *read.Source {
	source, err := c.Sources.Of(c.named(kind + " web"))
	testobject.Must(c.t, err)
	return source
}

// Parent starts a pass with [TheParent] as it is now.
func (c *Cluster) Parent() *family.Parent {
	obj := c.Get(TheParent)
	parent, err := family.NewParent(obj, obj.GroupVersionKind(), testobject.Owner)
	testobject.Must(c.t, err)
	return parent
}

// Fail answers with an error to the requests that begin so, and to no others.
func (c *Cluster) Fail(prefix string, err error) {
	c.Before = func(request string) error {
		if strings.HasPrefix(request, prefix) {
			return err
		}
		return nil
	}
}

// Immutable refuses any change to a field.
func (c *Cluster) Immutable(path ...string) {
	c.Admit = func(old, obj *unstructured.Unstructured) error {
		if old == nil {
			return nil
		}
		was, _, _ := unstructured.NestedFieldNoCopy(old.Object, path...)
		if is, _, _ := unstructured.NestedFieldNoCopy(obj.Object, path...); fmt.Sprint(is) == fmt.Sprint(was) {
			return nil
		}
		cause := field.Invalid(field.NewPath(path[0], path[1:]...), "", "field is immutable")
		return apierrors.NewInvalid(obj.GroupVersionKind().GroupKind(), obj.GetName(), field.ErrorList{cause})
	}
}

// Writes lists those of the requests that write, whether or not they have succeeded.
func (c *Cluster) Writes() string {
	return strings.Join(slices.DeleteFunc(slices.Clone(c.Requests), func(request string) bool {
		verb, _, _ := strings.Cut(request, " ")
		return verb == "get" || verb == "list" || verb == "dry-run"
	}), ", ")
}

// Request returns a call for a desired object. It also empties Requests, which will then be those of that call.
func (c *Cluster) Request(desired string, layers ...engine.Layer) *engine.Request {
	c.Requests = nil
	obj, t := testobject.Stored(c.t, desired), testobject.Target(c.t, desired)
	t.Object, t.Given, t.Key = obj, obj, memory.KeyOf(obj, t.GVK).NamespacedName
	return &engine.Request{
		Target: *t, Source: c.Source(obj.GetKind()), Memory: c.Memory, Layers: layers,
		IsBookkeeping: func(diff.Change) bool { return false },
	}
}

// Ensure makes that call.
func (c *Cluster) Ensure(desired string, layers ...engine.Layer) engine.Outcome {
	return engine.Ensure(c.t.Context(), c.Request(desired, layers...))
}

// MadeUp is a layer that consists of those of its functions that are set.
type MadeUp struct {
	OnWant    func(*engine.Want) error
	OnPerform func(s engine.Step, next func() (engine.Result, error)) (engine.Result, error)
	OnFinish  func(*engine.Object, engine.Result, error) (engine.Result, error)
}

// Wanting returns a layer that only asks for something.
func Wanting(ask func(*engine.Want)) MadeUp {
	return MadeUp{OnWant: func(w *engine.Want) error { ask(w); return nil }}
}

// WaitingFor returns a layer that holds back a creation or a change, unless the reason is empty.
func WaitingFor(reason string) MadeUp { return Wanting(func(w *engine.Want) { w.WaitFor(reason) }) }

// Want implements [engine.Layer].
func (l MadeUp) Want(_ context.Context, _ *engine.Object, w *engine.Want) error {
	if l.OnWant == nil {
		return nil
	}
	return l.OnWant(w)
}

// Perform implements [engine.Layer].
func (l MadeUp) Perform(ctx context.Context, _ *engine.Object, s engine.Step, next engine.Next) (engine.Result, error) {
	if l.OnPerform == nil {
		return next.Do(ctx, s)
	}
	return l.OnPerform(s, func() (engine.Result, error) { return next.Do(ctx, s) })
}

// Finish implements [engine.Layer].
func (l MadeUp) Finish(_ context.Context, o *engine.Object, r engine.Result, err error) (engine.Result, error) {
	if l.OnFinish == nil {
		return r, err
	}
	return l.OnFinish(o, r, err)
}

// Note returns the owner's annotation with that name, such as "runs-once".
func (c *Cluster) Note(name, key string) string {
	text, _ := object.Annotation(c.Get(name), testobject.Owner+"/"+key)
	return text
}

// Equal fails the test unless the values are the same.
func Equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %#v, want %#v", what, got, want)
	}
}

// ErrorHas fails the test unless the error has those words. No words stand for no error.
func ErrorHas(t testing.TB, err error, words string) {
	t.Helper()
	if (err == nil) != (words == "") || !strings.Contains(fmt.Sprint(err), words) {
		t.Errorf("got the error %v, want %q", err, words)
	}
}

// Ends fails the test unless a call has ended with that action and no error.
func Ends(t testing.TB, out engine.Outcome, action engine.Action) {
	t.Helper()
	if out.Action != action || out.Err != nil {
		t.Fatalf("got %q (%s) and the error %v, want %q", out.Action, out.Reason, out.Err, action)
	}
}
