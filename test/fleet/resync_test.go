//go:build unix

package fleet

import (
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/tools/cache"
)

// handlers has every event handler of an operator with its informer's store, so that a resync need not wait for hours.
type handlers struct{ stores sync.Map }

// resync shows each handler each of its objects again, as an informer does when its period has passed.
func (h *handlers) resync() {
	for handler, store := range h.stores.Range {
		for _, obj := range store.(cache.Store).List() {
			(*handler.(*cache.ResourceEventHandler)).OnUpdate(obj, obj)
		}
	}
}

func (h *handlers) newInformer(
	source cache.ListerWatcher, kind runtime.Object, period time.Duration, indexers cache.Indexers,
) cache.SharedIndexInformer {
	return informer{cache.NewSharedIndexInformer(source, kind, period, indexers), h}
}

type informer struct {
	cache.SharedIndexInformer
	handlers *handlers
}

func (i informer) AddEventHandler(handler cache.ResourceEventHandler) (cache.ResourceEventHandlerRegistration, error) {
	return i.AddEventHandlerWithOptions(handler, cache.HandlerOptions{})
}

func (i informer) AddEventHandlerWithOptions(
	handler cache.ResourceEventHandler, options cache.HandlerOptions,
) (cache.ResourceEventHandlerRegistration, error) {
	i.handlers.stores.Store(&handler, i.GetStore())
	return i.SharedIndexInformer.AddEventHandlerWithOptions(handler, options)
}
