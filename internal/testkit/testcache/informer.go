package testcache

import (
	"context"
	"maps"
	"slices"
	"strings"

	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// informer has the objects of one kind, and calls its handlers as it learns of each change.
type informer struct {
	cache.Informer // It is nil, so a method that is not simulated panics.

	shown    map[client.ObjectKey]client.Object
	handlers []toolscache.ResourceEventHandler
	indexes  map[string]client.IndexerFunc

	isFrozen bool
	// backlog has the changes that have come while the informer was frozen.
	backlog []func()
}

func newInformer() *informer {
	return &informer{shown: map[client.ObjectKey]client.Object{}, indexes: map[string]client.IndexerFunc{}}
}

// GetInformer returns the informer for objects like obj. It takes handlers, and has no other use.
func (c *Cache) GetInformer(
	_ context.Context, obj client.Object, _ ...cache.InformerGetOption,
) (cache.Informer, error) {
	_, i, err := c.informerFor(obj)
	if err != nil {
		return nil, err
	}
	return i, nil
}

// IndexField implements [client.FieldIndexer].
func (c *Cache) IndexField(_ context.Context, obj client.Object, field string, values client.IndexerFunc) error {
	_, i, err := c.informerFor(obj)
	if err == nil {
		i.indexes[field] = values
	}
	return err
}

type registration = toolscache.ResourceEventHandlerRegistration

// synced is the registration of a handler that has had all the objects so far.
type synced struct {
	toolscache.ResourceEventHandlerRegistration
}

func (synced) HasSynced() bool { return true }

func (i *informer) AddEventHandlerWithOptions(
	handler toolscache.ResourceEventHandler, _ toolscache.HandlerOptions,
) (registration, error) {
	return i.AddEventHandler(handler)
}

func (i *informer) AddEventHandler(handler toolscache.ResourceEventHandler) (registration, error) {
	i.handlers = append(i.handlers, handler)
	for _, obj := range i.sorted() {
		handler.OnAdd(obj, true)
	}
	return synced{}, nil
}

func (i *informer) IsStopped() bool { return false }

func (i *informer) HasSynced() bool { return true }

func (i *informer) sorted() []client.Object {
	return slices.SortedFunc(maps.Values(i.shown), func(a, b client.Object) int {
		return strings.Compare(client.ObjectKeyFromObject(a).String(), client.ObjectKeyFromObject(b).String())
	})
}

func (i *informer) receive(change func()) {
	if i.isFrozen {
		i.backlog = append(i.backlog, change)
		return
	}
	change()
}

func (i *informer) thaw() {
	for _, change := range i.backlog {
		change()
	}
	i.isFrozen, i.backlog = false, nil
}

func (i *informer) put(obj client.Object) {
	key := client.ObjectKeyFromObject(obj)
	before := i.shown[key]
	i.shown[key] = obj
	for _, handler := range i.handlers {
		if before == nil {
			handler.OnAdd(obj, false)
		} else {
			handler.OnUpdate(before, obj)
		}
	}
}

func (i *informer) delete(obj client.Object) {
	delete(i.shown, client.ObjectKeyFromObject(obj))
	for _, handler := range i.handlers {
		handler.OnDelete(obj)
	}
}

func (i *informer) replace(objects []client.Object) {
	gone := maps.Clone(i.shown)
	for _, obj := range objects {
		delete(gone, client.ObjectKeyFromObject(obj))
		i.put(obj)
	}
	for _, obj := range gone {
		i.delete(obj)
	}
}
