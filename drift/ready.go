package drift

import (
	"context"
	"errors"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/cli-utils/pkg/kstatus/status"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/hashdrift/hashdrift/internal/memory"
	"github.com/hashdrift/hashdrift/internal/object"
)

// readForReadiness looks at a child whose call has failed before reading it. A Deployment goes on serving while its config is missing.
func (c *call) readForReadiness(ctx context.Context) {
	if c.set != nil {
		_ = c.readCache(ctx) // The call has an error already, and a child that cannot be read is not ready.
	}
}

// isReady says whether a child of a set is ready, by the latest copy that this call or an earlier one has seen.
func (c *call) isReady(failure error) bool {
	live := c.in.Live
	_, belongsToAnotherParent := errors.AsType[*controllerutil.AlreadyOwnedError](failure)
	switch {
	case live == nil, live.GetDeletionTimestamp() != nil, belongsToAnotherParent:
		return false
	case c.cacheLags(), c.entry.HasSeen(live) && c.entry.Readiness.IsKnown():
		return c.entry.Readiness == memory.Ready
	case c.readyWhen != nil:
		current := object.Empty(c.given.Given, c.source.GVK)
		return object.Copy(current, live, c.source.GVK) == nil && c.readyWhen(current)
	}
	readiness := readinessOf(live, c.source.GVK)
	if c.entry.HasSeen(live) {
		c.entry.Readiness = readiness
		c.storeAsOf(c.entry.At)
	}
	return readiness == memory.Ready
}

// readinessOf asks kstatus. An object whose status it cannot read is not ready.
func readinessOf(live client.Object, gvk schema.GroupVersionKind) memory.Readiness {
	whole, ok := live.(*unstructured.Unstructured)
	if !ok {
		content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(live)
		if err != nil {
			return memory.NotReady
		}
		whole = object.Wrap(content)
		whole.SetGroupVersionKind(gvk)
	}
	if result, err := status.Compute(whole); err == nil && result.Status == status.CurrentStatus {
		return memory.Ready
	}
	return memory.NotReady
}
