package testcache

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Client answers typed reads of the cache's kinds from the cache, as a manager's client does.
// Writes and all other reads go to the server.
type Client struct {
	client.Client
	Cache *Cache
	// Unstructured has the cache answer unstructured reads too.
	Unstructured bool
}

// Get implements [client.Reader].
func (c Client) Get(ctx context.Context, key client.ObjectKey, obj client.Object, opts ...client.GetOption) error {
	return c.readerFor(obj).Get(ctx, key, obj, opts...)
}

// List implements [client.Reader].
func (c Client) List(ctx context.Context, list client.ObjectList, opts ...client.ListOption) error {
	return c.readerFor(list).List(ctx, list, opts...)
}

func (c Client) readerFor(obj runtime.Object) client.Reader {
	switch obj.(type) {
	case *metav1.PartialObjectMetadata, *metav1.PartialObjectMetadataList:
		return c.Client
	case runtime.Unstructured:
		if !c.Unstructured {
			return c.Client
		}
	}
	if _, _, err := c.Cache.informerFor(obj); err != nil {
		return c.Client
	}
	return c.Cache
}
