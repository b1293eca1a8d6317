package drift

import (
	"errors"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/object"
	"github.com/hashdrift/hashdrift/internal/server"
)

var errNotServed = errors.New("the cluster does not serve this kind")

// unservedFor is how long a kind is taken to be missing once it was found to be. Each look costs a discovery request.
const unservedFor = 5 * time.Second

// wasNotServed tells whether the cluster has just been found to lack obj's kind.
func (t *Tracker) wasNotServed(obj client.Object) bool {
	if object.Usable(obj) != nil {
		return false
	}
	gvk, err := t.client.GroupVersionKindFor(obj)
	at, known := t.unserved.Load(gvk)
	return err == nil && known && time.Since(at.(time.Time)) < unservedFor
}

// kindIsMissing tells whether an error says that the cluster lacks a kind, and notes that if it does.
func (t *Tracker) kindIsMissing(gvk schema.GroupVersionKind, err error) bool {
	if !meta.IsNoMatchError(err) && !server.KindIsGone(err) {
		return false
	}
	t.unserved.Store(gvk, time.Now())
	return true
}

func (c *call) notServed(desired client.Object) Result {
	if c.source != nil {
		c.source.Forget(c.key.NamespacedName) // Its writes may have failed while its kind was being deleted.
	}
	gvk, _ := c.client.GroupVersionKindFor(desired) // it has been found before
	return Result{Action: Unchanged, Kind: gvk.Kind, Key: client.ObjectKeyFromObject(desired), Reason: errNotServed.Error(), Ready: c.set != nil}
}
