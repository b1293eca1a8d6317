package histories

import (
	"context"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// cachedClient answers reads of the operator's own Go type from a snapshot, as an informer would.
// The history decides when the snapshot catches up, so a stale read is repeatable.
type cachedClient struct {
	client.Client
	snapshot        *tree
	typed, stripped bool
}

func (c cachedClient) Get(ctx context.Context, key client.ObjectKey, obj client.Object, opts ...client.GetOption) error {
	u, isUnstructured := obj.(*unstructured.Unstructured)
	switch {
	case isUnstructured && c.typed:
		return c.Client.Get(ctx, key, obj, opts...)
	case *c.snapshot == nil:
		return apierrors.NewNotFound(schema.GroupResource{}, key.Name)
	case isUnstructured:
		u.Object = clone(*c.snapshot)
	default:
		must(runtime.DefaultUnstructuredConverter.FromUnstructured(*c.snapshot, obj))
	}
	if c.stripped {
		obj.SetManagedFields(nil)
	}
	return nil
}
