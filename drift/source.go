package drift

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"sync"
	"sync/atomic"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/memory"
	"github.com/hashdrift/hashdrift/internal/metrics"
	"github.com/hashdrift/hashdrift/internal/object"
	"github.com/hashdrift/hashdrift/internal/ownership"
)

// source is how a tracker reads the objects of one kind, when they are given in one Go type.
type source struct {
	gvk schema.GroupVersionKind
	// scope is nil if the client does not know it, as the fake one does not.
	scope   meta.RESTScope
	reader  client.Reader
	view    client.Object // of the Go type to read into
	metrics *metrics.Kind

	uncached   atomic.Bool // the reader has turned out to go to the server
	unstripped atomic.Bool // the reader has shown managedFields
	indexing   sync.Once
	index      atomic.Pointer[string] // the cache's index by parent, if there is one
}

type sourceKey struct {
	goType reflect.Type
	gvk    schema.GroupVersionKind // of an unstructured object
}

func (t *Tracker) sourceOf(obj client.Object) (s *source, err error) {
	if err := object.Usable(obj); err != nil {
		return nil, err
	}
	key := sourceKey{goType: reflect.TypeOf(obj)}
	if _, partial := obj.(*metav1.PartialObjectMetadata); partial {
		return nil, errors.New("a PartialObjectMetadata is not a whole object")
	}
	if object.Loose(obj) {
		if key.gvk, err = object.Kind(obj); err != nil {
			return nil, err
		}
	}
	if known, ok := t.sources.Load(key); ok {
		return known.(*source), nil
	}
	if s, err = t.newSource(obj); err != nil {
		return nil, err
	}
	if s.scope == nil && t.cluster != nil {
		return s, nil // its CRD may yet be installed
	}
	known, _ := t.sources.LoadOrStore(key, s)
	return known.(*source), nil
}

func (t *Tracker) newSource(obj client.Object) (*source, error) {
	gvk, err := t.client.GroupVersionKindFor(obj)
	if err != nil {
		return nil, fmt.Errorf("type %T is not registered in the client's scheme: %w", obj, err)
	}
	s := &source{gvk: gvk, reader: t.client, view: object.Empty(obj, gvk)}
	if mapper := t.client.RESTMapper(); mapper != nil {
		if mapping, err := mapper.RESTMapping(gvk.GroupKind(), gvk.Version); err == nil {
			s.scope = mapping.Scope
		} else if !meta.IsNoMatchError(err) {
			return nil, err
		}
	}
	if t.cluster == nil {
		return s, nil
	}
	s.metrics = metrics.For(t.owner, gvk.GroupKind().String())
	if object.Loose(obj) {
		// Each Go type has an informer of its own, and the client sends unstructured reads to the server.
		typed, _ := t.client.Scheme().New(gvk)
		if view, ok := typed.(client.Object); ok && !object.Loose(view) {
			s.view = view
		} else {
			s.reader = t.cluster.GetCache()
		}
	}
	return s, nil
}

// keyOf returns the key under which obj is stored.
func (s *source) keyOf(obj metav1.Object) (memory.Key, error) {
	key := memory.Key{GroupKind: s.gvk.GroupKind(), NamespacedName: types.NamespacedName{Namespace: obj.GetNamespace(), Name: obj.GetName()}}
	switch {
	case key.Name == "":
		return key, fmt.Errorf("the %s has no name", s.gvk.Kind)
	case s.scope == nil:
	case s.scope.Name() == meta.RESTScopeNameRoot:
		key.Namespace = ""
	case key.Namespace == "":
		return key, fmt.Errorf("%s has no namespace", nameOf(s.gvk.Kind, key.NamespacedName))
	}
	return key, nil
}

var shared = []client.GetOption{client.UnsafeDisableDeepCopy}

// get returns the cache's own object, which must not be changed, or nil if it has none.
func (s *source) get(ctx context.Context, key client.ObjectKey) (client.Object, error) {
	obj := object.Empty(s.view, s.gvk)
	if err := s.reader.Get(ctx, key, obj, shared...); err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	if !s.unstripped.Load() && ownership.Recorded(obj) {
		s.unstripped.Store(true)
	}
	return obj, nil
}

// cacheOnly is a context that only a cache answers under: a client sends no request once it is cancelled.
var cacheOnly = func() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	return ctx
}()

// cached tells whether an object exists, if that can be known without an API call.
func (s *source) cached(key client.ObjectKey) (exists, known bool) {
	if s.uncached.Load() {
		return false, false
	}
	obj, err := s.get(cacheOnly, key)
	if err != nil && !apierrors.IsTimeout(err) { // which is a cache that has not synced yet
		s.uncached.Store(true)
	}
	return obj != nil, err == nil
}
