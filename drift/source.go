package drift

import (
	"context"
	"errors"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/watch"
)

// Source returns all the watches that a controller needs beside the one on its parents, of which parent is an empty one:
//
//	ctrl.NewControllerManagedBy(mgr).For(&v1.App{}).WatchesRawSource(tracker.Source(&v1.App{}))
//
// It wakes a parent for whatever that has ensured, in a [Set] or with [ControlledBy], and for the events that
// [Tracker.Predicate] passes. That includes a child in another namespace and one with [Retain]. It also wakes it for a
// config of [RollOn], a claim of [GrowClaims], a place under [MaxRolling] and the end of its own pause, so the watch on
// the parents may have a predicate.
//
// It uses the informers that Ensure starts, and so needs [NewForManager]. For an object that the cache does not have, the result asks for
// another pass in a minute. While a parent has a child of a kind that the cluster lacks, it asks discovery for that kind every ten seconds.
func (t *Tracker) Source(parent client.Object) source.Source {
	return &parentSource{Tracker: t, like: parent}
}

type parentSource struct {
	*Tracker
	like client.Object
	// parents is the watch on the parents themselves.
	parents source.SyncingSource
}

// String is what a controller logs of its source.
func (s *parentSource) String() string {
	return fmt.Sprintf("hashdrift source: children of %T", s.like)
}

// Start implements source.Source. It does not wait: the watches begin with the first pass of each parent.
func (s *parentSource) Start(ctx context.Context, queue workqueue.TypedRateLimitingInterface[reconcile.Request]) error {
	if s.sources.Cluster == nil {
		return errors.New("the tracker's Source needs a tracker from NewForManager")
	}
	gvk, err := s.sources.KindOf(s.like)
	if err == nil {
		s.parents = source.Kind(s.sources.Cluster.GetCache(), s.like, s.eventsOfParents(gvk))
		err = s.parents.Start(ctx, queue)
	}
	if err != nil {
		return fmt.Errorf("the parent of the tracker's Source: %w", err)
	}
	context.AfterFunc(ctx, s.watches.Start(&watch.Controller{
		Of:   gvk.GroupKind(),
		Wake: func(key types.NamespacedName) { queue.Add(reconcile.Request{NamespacedName: key}) },
		Has:  func(parent watch.Parent) bool { return s.cacheHas(ctx, gvk, parent) },
	}))
	const missingKindPoll = 10 * time.Second
	go wait.Until(s.lookForMissingKinds, missingKindPoll, ctx.Done())
	return nil
}

// WaitForSync implements source.SyncingSource, so that a controller waits for the parent's CRD as it does without us.
func (s *parentSource) WaitForSync(ctx context.Context) error { return s.parents.WaitForSync(ctx) }

func (s *parentSource) eventsOfParents(gvk schema.GroupVersionKind) handler.EventHandler {
	type queue = workqueue.TypedRateLimitingInterface[reconcile.Request]
	return handler.Funcs{
		UpdateFunc: func(_ context.Context, e event.UpdateEvent, q queue) {
			if e.ObjectOld.GetUID() != e.ObjectNew.GetUID() { // The watch was down while it was deleted and created.
				s.watches.ForgetParent(watchedParent(e.ObjectOld, gvk))
			}
			if s.pauseChanged(e.ObjectOld, e.ObjectNew) { // A label or an annotation raises no generation.
				q.Add(reconcile.Request{NamespacedName: client.ObjectKeyFromObject(e.ObjectNew)})
			}
		},
		DeleteFunc: func(_ context.Context, e event.DeleteEvent, _ queue) {
			s.watches.ForgetParent(watchedParent(e.Object, gvk))
		},
	}
}

// cacheHas is true where the cache cannot say.
func (s *parentSource) cacheHas(ctx context.Context, gvk schema.GroupVersionKind, parent watch.Parent) bool {
	cached := object.Empty(s.like, gvk)
	cached.GetObjectKind().SetGroupVersionKind(gvk)
	if err := s.sources.Cluster.GetCache().Get(ctx, parent.NamespacedName, cached, client.UnsafeDisableDeepCopy); err != nil {
		return client.IgnoreNotFound(err) != nil
	}
	return cached.GetUID() == parent.UID
}

// lookForMissingKinds asks discovery, because a watch on CRDs would need a right that few operators have.
func (t *Tracker) lookForMissingKinds() {
	for _, gvk := range t.watches.MissingKinds() {
		if !t.sources.StillLacksKind(gvk) {
			t.watches.WakeAndForget(watch.Kind(gvk))
		}
	}
}

func watchedParent(parent client.Object, gvk schema.GroupVersionKind) watch.Parent {
	return watch.Parent{Key: memory.KeyOf(parent, gvk), UID: parent.GetUID()}
}
