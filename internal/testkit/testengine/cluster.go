// Package testengine runs the engine and its layers on controller-runtime's fake client.
//
// The fake client gives no uids and answers no dry run, and a replacement rests on both. So interceptors make the
// writes, with the API server's own field manager. There are no defaults, no controllers and no validation but
// [Cluster.Admit]. Objects are written as for package testobject, and are named as in "Secret web", or
// "Secret other/web" outside the namespace shop. The names are made for a dot import.
package testengine

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"testing"

	jsonpatch "github.com/evanphx/json-patch/v5"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/meta/testrestmapper"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/client-go/applyconfigurations"
	"k8s.io/client-go/kubernetes/scheme"
	clienttesting "k8s.io/client-go/testing"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"

	"github.com/hashdrift/hashdrift/internal/cluster/read"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

// Cluster is a fake server that has the built-in kinds, with an operator's cache and memory.
type Cluster struct {
	Sources *read.Sources
	Memory  *memory.Memory

	// Requests are those that the server has had, such as "get Secret web", "list Job" and "dry-run Secret web".
	// Any write is a "create", an "update" or a "delete", by its effect.
	Requests []string
	// Before is called for each request, and its error is the answer.
	Before func(request string) error
	// Admit may change or refuse what is about to be stored, also in a dry run. Old is nil for a creation.
	Admit func(old, obj *unstructured.Unstructured) error
	// CacheLags keeps later writes out of the cache.
	CacheLags bool

	t             testing.TB
	server, cache store
	version       int
}

type store struct {
	client.WithWatch
	objects clienttesting.ObjectTracker
}

var (
	mapper    = testrestmapper.TestOnlyStaticRESTMapper(scheme.Scheme)
	converter = applyconfigurations.NewTypeConverter(scheme.Scheme)
)

func newStore() store {
	objects := clienttesting.NewObjectTracker(scheme.Scheme, scheme.Codecs.UniversalDecoder())
	builder := fake.NewClientBuilder().WithRESTMapper(mapper).WithObjectTracker(objects).WithReturnManagedFields()
	return store{builder.Build(), objects}
}

// NewCluster returns a cluster that has [TheParent] and these objects.
func NewCluster(t testing.TB, objects ...string) *Cluster {
	c := &Cluster{t: t, server: newStore(), cache: newStore(), version: 100}
	c.Restart()
	c.Add(`kind: Deployment, metadata: {name: blog, uid: blog-uid, generation: 1}`)
	c.Add(objects...)
	return c
}

// Restart has the operator lose its memory.
func (c *Cluster) Restart() {
	funcs := interceptor.Funcs{Get: c.get, List: c.list, Create: c.create, Patch: c.patch, Delete: c.delete}
	c.Sources = &read.Sources{Client: interceptor.NewClient(c.server, funcs), Owner: testobject.Owner}
	c.Memory = &memory.Memory{}
}

func nameOf(gvk schema.GroupVersionKind, key client.ObjectKey) string {
	return strings.TrimRight(gvk.Kind+" "+strings.TrimPrefix(key.String(), "shop/"), " /")
}

func (c *Cluster) request(verb string, gvk schema.GroupVersionKind, key client.ObjectKey) error {
	if _, err := mapper.RESTMapping(gvk.GroupKind(), gvk.Version); err != nil {
		return err
	}
	request := verb + " " + nameOf(gvk, key)
	c.Requests = append(c.Requests, request)
	if c.Before != nil {
		return c.Before(request)
	}
	return nil
}

// get and list tell a read of the cache by the option that only a cache heeds.
func (c *Cluster) get(
	ctx context.Context, _ client.WithWatch, key client.ObjectKey, obj client.Object, opts ...client.GetOption,
) error {
	gvk, _ := c.server.GroupVersionKindFor(obj)
	if new(client.GetOptions).ApplyOptions(opts).UnsafeDisableDeepCopy != nil && scheme.Scheme.Recognizes(gvk) {
		return c.cache.Get(ctx, key, obj)
	}
	if err := c.request("get", gvk, key); err != nil {
		return err
	}
	return c.server.Get(ctx, key, obj)
}

func (c *Cluster) list(ctx context.Context, _ client.WithWatch, to client.ObjectList, opts ...client.ListOption) error {
	if new(client.ListOptions).ApplyOptions(opts).UnsafeDisableDeepCopy != nil {
		return c.cache.List(ctx, to, opts...)
	}
	gvk, _ := c.server.GroupVersionKindFor(to)
	gvk.Kind = strings.TrimSuffix(gvk.Kind, "List")
	if err := c.request("list", gvk, client.ObjectKey{}); err != nil {
		return err
	}
	return c.server.List(ctx, to, opts...)
}

func (c *Cluster) create(_ context.Context, _ client.WithWatch, obj client.Object, opts ...client.CreateOption) error {
	o := new(client.CreateOptions).ApplyOptions(opts)
	return c.write(obj.(*unstructured.Unstructured), change{manager: o.FieldManager, isDryRun: o.DryRun != nil})
}

func (c *Cluster) patch(
	_ context.Context, _ client.WithWatch, obj client.Object, patch client.Patch, opts ...client.PatchOption,
) error {
	o := new(client.PatchOptions).ApplyOptions(opts)
	body, err := patch.Data(obj)
	testobject.Must(c.t, err)
	how := change{patch.Type(), body, o.FieldManager, o.Force != nil, o.DryRun != nil}
	return c.write(obj.(*unstructured.Unstructured), how)
}

func (c *Cluster) delete(_ context.Context, _ client.WithWatch, obj client.Object, opts ...client.DeleteOption) error {
	named, read := obj.(*unstructured.Unstructured), new(client.DeleteOptions).ApplyOptions(opts).Preconditions
	if err := c.request("delete", named.GroupVersionKind(), client.ObjectKeyFromObject(obj)); err != nil {
		return err
	}
	switch old := c.stored(named); {
	case old == nil:
		return apierrors.NewNotFound(schema.GroupResource{}, obj.GetName())
	case old.GetResourceVersion() != *read.ResourceVersion:
		return Conflict
	}
	c.keep(named, nil)
	return nil
}

// change is a patch, or a create if it has no type.
type change struct {
	patchType       types.PatchType
	body            []byte
	manager         string
	force, isDryRun bool
}

// write leaves the answer in obj.
func (c *Cluster) write(obj *unstructured.Unstructured, how change) error {
	verb := "update"
	if how.isDryRun {
		verb = "dry-run"
	} else if how.patchType == "" || (how.patchType == types.ApplyPatchType && c.stored(obj) == nil) {
		verb = "create"
	}
	if err := c.request(verb, obj.GroupVersionKind(), client.ObjectKeyFromObject(obj)); err != nil {
		return err
	}
	old := c.stored(obj)
	next, err := c.changed(old, obj, how)
	switch {
	case err != nil:
		return err
	case how.patchType == "":
		old = nil
	case old != nil && (next.GetResourceVersion() != old.GetResourceVersion() || next.GetUID() != old.GetUID()):
		return Conflict
	}
	if c.Admit != nil {
		if err := c.Admit(old, next); err != nil {
			return err
		}
	}
	if how.patchType == "" && c.stored(obj) != nil {
		return apierrors.NewAlreadyExists(schema.GroupResource{}, obj.GetName())
	}
	if !how.isDryRun {
		c.keep(obj, next)
	}
	obj.Object = next.Object
	return nil
}

// changed returns what a change makes of old, which may be nil.
func (c *Cluster) changed(old, obj *unstructured.Unstructured, how change) (*unstructured.Unstructured, error) {
	s, gvk := scheme.Scheme, obj.GroupVersionKind()
	fields, err := managedfields.NewDefaultFieldManager(converter, s, s, s, gvk, gvk.GroupVersion(), "", nil)
	testobject.Must(c.t, err)
	live, _ := s.New(gvk)
	live.GetObjectKind().SetGroupVersionKind(gvk)
	if old != nil && how.patchType != "" {
		live = testobject.Typed(c.t, old)
	}
	var next runtime.Object
	switch {
	case how.patchType == "":
		next, err = fields.Update(live, testobject.Typed(c.t, obj), how.manager)
	case how.patchType == types.ApplyPatchType:
		next, err = fields.Apply(live, c.parse(how.body), how.manager, how.force)
	case old == nil:
		err = apierrors.NewNotFound(schema.GroupResource{}, obj.GetName())
	default:
		var text []byte
		if text, err = patched(old, how); err == nil {
			next, err = fields.Update(live, testobject.Typed(c.t, c.parse(text)), how.manager)
		}
	}
	if err != nil {
		return nil, err
	}
	text, err := json.Marshal(next)
	return c.parse(text), err
}

func patched(old *unstructured.Unstructured, how change) ([]byte, error) {
	text, err := old.MarshalJSON()
	if how.patchType == types.MergePatchType {
		return jsonpatch.MergePatch(text, how.body)
	}
	steps, errOfSteps := jsonpatch.DecodePatch(how.body)
	if err := errors.Join(err, errOfSteps); err != nil {
		return nil, err
	}
	return steps.Apply(text)
}

func (c *Cluster) parse(text []byte) *unstructured.Unstructured {
	obj := &unstructured.Unstructured{}
	testobject.Must(c.t, obj.UnmarshalJSON(text))
	return obj
}

func (c *Cluster) stored(named *unstructured.Unstructured) *unstructured.Unstructured {
	obj := named.DeepCopy()
	if !scheme.Scheme.Recognizes(obj.GroupVersionKind()) ||
		c.server.Get(c.t.Context(), client.ObjectKeyFromObject(named), obj) != nil {
		return nil
	}
	return obj
}

// keep stores obj under a name with a new resourceVersion, or deletes what is there if obj is nil.
func (c *Cluster) keep(named, obj *unstructured.Unstructured) {
	c.version++
	stores := []store{c.server, c.cache}
	if c.CacheLags {
		stores = stores[:1]
	}
	resource, _ := meta.UnsafeGuessKindToResource(named.GroupVersionKind())
	for _, s := range stores {
		testobject.Must(c.t, client.IgnoreNotFound(s.objects.Delete(resource, named.GetNamespace(), named.GetName())))
		if obj == nil {
			continue
		}
		obj.SetResourceVersion(strconv.Itoa(c.version))
		if obj.GetUID() == "" {
			obj.SetUID(types.UID(fmt.Sprint("uid-", c.version)))
		}
		testobject.Must(c.t, s.objects.Add(testobject.Typed(c.t, obj)))
	}
}
