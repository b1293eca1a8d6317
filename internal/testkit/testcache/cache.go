// Package testcache simulates an operator's cache. The test tells it what the server has, and decides when it
// falls behind and when it catches up. So a stale read is repeatable.
//
// Nothing here is safe for concurrent use, and nothing starts a goroutine.
package testcache

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Cache has an informer for each of its kinds. It keeps the objects that it is given, which must not change afterwards.
type Cache struct {
	// StripsManagedFields has reads leave out managedFields, as many operators' transforms do.
	StripsManagedFields bool

	scheme    *runtime.Scheme
	informers map[schema.GroupVersionKind]*informer
	// asked has the kinds for which a real cache would have started an informer by now.
	asked map[schema.GroupVersionKind]bool
}

// New returns an empty cache for these kinds.
func New(scheme *runtime.Scheme, kinds ...schema.GroupVersionKind) *Cache {
	c := &Cache{
		scheme:    scheme,
		informers: map[schema.GroupVersionKind]*informer{},
		asked:     map[schema.GroupVersionKind]bool{},
	}
	for _, kind := range kinds {
		c.informers[kind] = newInformer()
	}
	return c
}

// Has tells whether the kind is one of the cache's.
func (c *Cache) Has(kind schema.GroupVersionKind) bool { return c.informers[kind] != nil }

// Asked returns the kinds that someone has tried to read or watch through the cache, also those that it lacks.
func (c *Cache) Asked() []schema.GroupVersionKind { return slices.Collect(maps.Keys(c.asked)) }

// Put is told that the server has created or changed an object.
func (c *Cache) Put(kind schema.GroupVersionKind, obj client.Object) {
	i := c.informers[kind]
	i.receive(func() { i.put(obj) })
}

// Delete is told that an object has gone from the server.
func (c *Cache) Delete(kind schema.GroupVersionKind, obj client.Object) {
	i := c.informers[kind]
	i.receive(func() { i.delete(obj) })
}

// Replace is told of all the objects of a kind that the server has.
func (c *Cache) Replace(kind schema.GroupVersionKind, objects ...client.Object) {
	i := c.informers[kind]
	i.receive(func() { i.replace(objects) })
}

// Freeze stops the informer of a kind, which shows what it has now until Thaw.
func (c *Cache) Freeze(kind schema.GroupVersionKind) { c.informers[kind].isFrozen = true }

// Thaw lets every informer catch up.
func (c *Cache) Thaw() {
	for _, i := range c.informers {
		i.thaw()
	}
}

// IsFrozen tells whether the informer of a kind has been stopped.
func (c *Cache) IsFrozen(kind schema.GroupVersionKind) bool { return c.informers[kind].isFrozen }

// Lags tells whether any informer has been stopped.
func (c *Cache) Lags() bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(c.informers)), c.IsFrozen)
}

// Shown returns the cache's own copy of an object, or nil. It is for the test, and does not count as a read.
func (c *Cache) Shown(kind schema.GroupVersionKind, key client.ObjectKey) client.Object {
	return c.informers[kind].shown[key]
}
