package families

import (
	"context"
	"errors"
	"reflect"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// cachedClient answers typed reads of the children as informers would, with no request. Writes and all other reads
// go to the server. A resource is current until a step freezes it, so a stale read is repeatable.
type cachedClient struct {
	client.Client
	// stored is the game's own map, by resource, and frozen has the snapshots that are served in its place.
	stored, frozen map[string]objects
	// hidden has the names of the children that others have changed behind a snapshot.
	hidden map[string]bool
}

// freeze stops the informer of a resource. One that has stopped already keeps its older snapshot.
func (c *cachedClient) freeze(resource string) {
	if _, isFrozen := c.frozen[resource]; !isFrozen {
		c.frozen[resource] = c.stored[resource]
	}
}

// thaw lets every informer catch up.
func (c *cachedClient) thaw() {
	clear(c.frozen)
	clear(c.hidden)
}

// miss notes a change by someone else, if the cache does not show it.
func (c *cachedClient) miss(child client.Object) {
	if _, isFrozen := c.frozen[resourceOf(child)]; isFrozen {
		c.hidden[child.GetName()] = true
	}
}

func (c *cachedClient) shown(resource string) objects {
	if snapshot, isFrozen := c.frozen[resource]; isFrozen {
		return snapshot
	}
	return c.stored[resource]
}

func (c *cachedClient) Get(ctx context.Context, key client.ObjectKey, obj client.Object, opts ...client.GetOption) error {
	resource := resourceOf(obj)
	if resource == "" {
		return c.Client.Get(ctx, key, obj, opts...)
	}
	cached := c.shown(resource)[key.Name]
	if cached == nil || cached.GetNamespace() != key.Namespace {
		return apierrors.NewNotFound(schema.GroupResource{Resource: resource}, key.Name)
	}
	reflect.ValueOf(obj).Elem().Set(reflect.ValueOf(cached.DeepCopyObject()).Elem())
	return nil
}

func (c *cachedClient) List(ctx context.Context, list client.ObjectList, opts ...client.ListOption) error {
	resource := resourceOf(list)
	if resource == "" {
		return c.Client.List(ctx, list, opts...)
	}
	query := (&client.ListOptions{LabelSelector: labels.Everything()}).ApplyOptions(opts)
	if query.FieldSelector != nil {
		return errors.New("the cache has no index")
	}
	var items []runtime.Object
	for _, cached := range c.shown(resource) {
		isInScope := query.Namespace == "" || query.Namespace == cached.GetNamespace()
		if isInScope && query.LabelSelector.Matches(labels.Set(cached.GetLabels())) {
			items = append(items, cached.DeepCopyObject())
		}
	}
	return meta.SetList(list, items)
}
