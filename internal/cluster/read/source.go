// Package read gets objects from the operator's cache, and says when only the server has them.
package read

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/cluster"

	"github.com/hashdrift/hashdrift/internal/cluster/metrics"
	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// Sources has a [Source] for each kind and Go type that a tracker meets. It is safe for concurrent use.
type Sources struct {
	Client client.Client
	// Cluster is set if the tracker has a manager.
	Cluster cluster.Cluster
	Owner   string

	known    sync.Map // sourceKey to *Source
	unserved sync.Map // by kind, the time at which discovery last said that the cluster lacks it
}

type sourceKey struct {
	goType reflect.Type
	gvk    schema.GroupVersionKind // of an unstructured object
}

// Source is how a tracker reads the objects of one kind, when they are given in one Go type.
type Source struct {
	GVK schema.GroupVersionKind
	// View has the Go type that the cache's copies have.
	View    client.Object
	Metrics *metrics.Kind

	sources *Sources
	scope   meta.RESTScope // nil if the client does not know it, as the fake one does not
	reader  client.Reader
	// disabled is set if the manager's client is told not to cache the kind.
	disabled bool
	uncached atomic.Bool // the reader has turned out to go to the server
	// informed is set if the reader is known to wait for an informer, and unsyncedSince says since when that has kept us waiting.
	informed      bool
	unsyncedSince atomic.Pointer[time.Time]

	statusSubresource atomic.Pointer[answer]

	// watched is the informer that [Source.Watch] has given its handler to.
	watching sync.Mutex
	watched  cache.Informer

	indexing sync.Mutex
	index    atomic.Pointer[string] // the cache's index by parent, if there is one
	ties     atomic.Uint32          // the sorts of tie that were seen, as bits

	firstUsed       time.Time
	lookedForLabels atomic.Bool
}

// Of returns the source for objects like obj.
func (all *Sources) Of(obj client.Object) (s *Source, err error) {
	if obj, err = object.Normalize(obj); err != nil {
		return nil, err
	}
	key := sourceKey{goType: reflect.TypeOf(obj)}
	if _, partial := obj.(*metav1.PartialObjectMetadata); partial {
		return nil, errors.New("a PartialObjectMetadata is not a whole object")
	}
	if object.IsUnstructured(obj) {
		key.gvk, err = object.Kind(obj)
		if err != nil {
			return nil, err
		}
	}
	if known, ok := all.known.Load(key); ok {
		return known.(*Source), nil
	}
	if s, err = all.newSource(obj); err != nil {
		return nil, err
	}
	if s.scope == nil && all.Cluster != nil {
		return s, nil // its CRD may yet be installed
	}
	known, _ := all.known.LoadOrStore(key, s)
	return known.(*Source), nil
}

// OfKind returns the source for a kind, in its Go type if the client's scheme has one.
func (all *Sources) OfKind(gvk schema.GroupVersionKind) (*Source, error) {
	typed, _ := all.Client.Scheme().New(gvk)
	if obj, ok := typed.(client.Object); ok && !object.IsUnstructured(obj) {
		return all.Of(obj)
	}
	return all.Of(object.Empty(&unstructured.Unstructured{}, gvk))
}

// Uncached returns a source that never starts an informer. It is for a kind that the operator's code has not named, and
// may have no right to watch.
func (all *Sources) Uncached(gvk schema.GroupVersionKind) *Source {
	s := &Source{GVK: gvk, View: object.Empty(&unstructured.Unstructured{}, gvk), sources: all, reader: all.Client, disabled: true}
	s.uncached.Store(true)
	if mapper := all.Client.RESTMapper(); mapper != nil {
		if mapping, err := servedMapping(mapper, gvk); err == nil {
			s.GVK, s.scope, s.Metrics = mapping.GroupVersionKind, mapping.Scope, all.metricsFor(gvk)
		}
	}
	return s
}

// servedMapping finds a kind at that version or, if the cluster has dropped the version, at another.
func servedMapping(mapper meta.RESTMapper, gvk schema.GroupVersionKind) (*meta.RESTMapping, error) {
	mapping, err := mapper.RESTMapping(gvk.GroupKind(), gvk.Version)
	if meta.IsNoMatchError(err) {
		return mapper.RESTMapping(gvk.GroupKind())
	}
	return mapping, err
}

// KindOf returns the kind of an object, with no request.
func (all *Sources) KindOf(obj client.Object) (schema.GroupVersionKind, error) {
	if err := object.Usable(obj); err != nil {
		return schema.GroupVersionKind{}, err
	}
	return all.Client.GroupVersionKindFor(obj)
}

func (all *Sources) newSource(obj client.Object) (*Source, error) {
	gvk, err := all.Client.GroupVersionKindFor(obj)
	if err != nil {
		return nil, fmt.Errorf("type %T is not registered in the client's scheme: %w", obj, err)
	}
	s := &Source{
		GVK: gvk, View: object.Empty(obj, gvk), sources: all, reader: all.Client,
		firstUsed: time.Now(), disabled: cacheIsDisabled(all.Client, gvk),
	}
	if mapper := all.Client.RESTMapper(); mapper != nil {
		if mapping, err := mapper.RESTMapping(gvk.GroupKind(), gvk.Version); err == nil {
			s.scope = mapping.Scope
		} else if !meta.IsNoMatchError(err) {
			return nil, err
		}
	}
	s.uncached.Store(s.disabled)
	if all.Cluster == nil {
		s.informed = !s.disabled && hasCache(all.Client) && (!object.IsUnstructured(obj) || cachesUnstructured(all.Client))
		return s, nil
	}
	s.informed = !s.disabled
	s.Metrics = all.metricsFor(gvk)
	if object.IsUnstructured(obj) && !s.disabled {
		// Each Go type has an informer of its own, and the client sends unstructured reads to the server.
		typed, _ := all.Client.Scheme().New(gvk)
		if view, ok := typed.(client.Object); ok && !object.IsUnstructured(view) {
			s.View = view
		} else {
			s.reader = all.Cluster.GetCache()
		}
	}
	return s, nil
}

// KeyOf returns the key under which obj is stored.
func (s *Source) KeyOf(obj metav1.Object) (memory.Key, error) {
	key := memory.KeyOf(obj, s.GVK)
	switch {
	case key.Name == "":
		return key, fmt.Errorf("the %s has no name", s.GVK.Kind)
	case s.scope == nil:
	case s.isClusterScoped():
		key.Namespace = ""
	case key.Namespace == "":
		return key, fmt.Errorf("%s %q has no namespace", s.GVK.Kind, key.Name)
	}
	return key, nil
}

// Owner is the tracker's.
func (s *Source) Owner() string { return s.sources.Owner }

// Version implements [memory.Kind].
func (s *Source) Version() string { return s.GVK.Version }

// CanHave tells whether an object of this kind can have the key: with a namespace or without.
func (s *Source) CanHave(key types.NamespacedName) bool {
	return s.scope == nil || s.isClusterScoped() == (key.Namespace == "")
}

func (s *Source) isClusterScoped() bool {
	return s.scope != nil && s.scope.Name() == meta.RESTScopeNameRoot
}

// ChildKinds returns a source for each kind of which the tracker has ensured a child since it started, in a fixed order.
func (all *Sources) ChildKinds() []*Source {
	return all.Where(func(s *Source) bool { return s.ties.Load() != 0 })
}

// Where returns those of the sources so far that pass the test, in a fixed order.
func (all *Sources) Where(test func(*Source) bool) (sources []*Source) {
	for _, known := range all.known.Range {
		if s := known.(*Source); test(s) {
			sources = append(sources, s)
		}
	}
	slices.SortFunc(sources, func(a, b *Source) int { return strings.Compare(a.GVK.String(), b.GVK.String()) })
	return sources
}

// Server returns a client for the calls of one pass about one object.
func (s *Source) Server(key types.NamespacedName) *server.Client {
	return s.sources.server(s.GVK, key, s.Metrics)
}

// Server returns a client for calls about any object. It asks neither discovery nor a cache.
func (all *Sources) Server(gvk schema.GroupVersionKind, key types.NamespacedName) *server.Client {
	return all.server(gvk, key, all.metricsFor(gvk))
}

func (all *Sources) server(gvk schema.GroupVersionKind, key types.NamespacedName, counters *metrics.Kind) *server.Client {
	c := &server.Client{Client: all.Client, GVK: gvk, Key: key, Owner: all.Owner, Count: counters.Call}
	switch {
	case all.Cluster != nil:
		c.Direct = all.Cluster.GetAPIReader()
	case cachesUnstructured(all.Client):
		c.Direct = pastTheCache{all.Client}
	}
	return c
}

// metricsFor returns nil, which counts nothing, if there is no manager.
func (all *Sources) metricsFor(gvk schema.GroupVersionKind) *metrics.Kind {
	if all.Cluster == nil {
		return nil
	}
	return metrics.For(all.Owner, gvk.GroupKind().String())
}

// HasNoCache tells whether the client is told not to cache the kind. [Source.Get] is then no cheaper than a read from the server.
func (s *Source) HasNoCache() bool { return s.disabled }

var shared = []client.GetOption{client.UnsafeDisableDeepCopy, server.NoCacheWait{}}

// Get returns the cache's own object, which must not be changed, or nil if it has none.
func (s *Source) Get(ctx context.Context, key types.NamespacedName) (client.Object, error) {
	obj := object.Empty(s.View, s.GVK)
	err := s.onceSynced(ctx, func(ctx context.Context) error { return s.reader.Get(ctx, key, obj, shared...) })
	if err != nil {
		return nil, client.IgnoreNotFound(err)
	}
	return obj, nil
}

// cacheOnly is a context that only a cache answers under: a client sends no request once it is cancelled.
var cacheOnly = func() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	return ctx
}()

// Cached tells whether an object exists, if that can be known without an API call.
func (s *Source) Cached(key types.NamespacedName) (exists, known bool) {
	if s.uncached.Load() {
		return false, false
	}
	obj, err := s.Get(cacheOnly, key)
	if err != nil && !apierrors.IsTimeout(err) { // which is a cache that has not synced yet
		s.uncached.Store(true)
	}
	return obj != nil, err == nil
}

// Forget drops what is kept about an object that is gone.
func (s *Source) Forget(key types.NamespacedName) { s.Metrics.SetProblem(key, metrics.NoProblem, nil) }
