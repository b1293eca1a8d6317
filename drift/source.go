package drift

import (
	"context"
	"errors"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	toolscache "k8s.io/client-go/tools/cache"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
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
// It wakes a parent for whatever that has ensured, in a [Set] or with [ControlledBy], and for the events that [Tracker.Predicate] passes. That includes
// a child in another namespace and one with [Retain]. It also wakes it for a config of [RollOn], a claim of [GrowClaims] and a place under [MaxRolling].
//
// It uses the informers that Ensure starts, and so needs [NewForManager]. For an object that the cache does not hold, the result asks for
// another pass in a minute. While a parent has a child of a kind that the cluster lacks, it asks discovery for that kind every ten seconds.
func (t *Tracker) Source(parent client.Object) source.Source { return parentSource{t, parent} }

type parentSource struct {
	*Tracker
	like client.Object
}

// String is what a controller logs of its source.
func (s parentSource) String() string { return fmt.Sprintf("hashdrift source: children of %T", s.like) }

// Start implements source.Source. It does not wait: the watches begin with the first pass of each parent.
func (s parentSource) Start(ctx context.Context, queue workqueue.TypedRateLimitingInterface[reconcile.Request]) error {
	if s.sources.Cluster == nil {
		return errors.New("the tracker's Source needs a tracker from NewForManager")
	}
	gvk, err := s.sources.KindOf(s.like)
	if err == nil {
		err = s.forgetDeletedParents(ctx, gvk)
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

func (s parentSource) forgetDeletedParents(ctx context.Context, gvk schema.GroupVersionKind) error {
	informer, err := s.sources.Cluster.GetCache().GetInformer(ctx, s.like, cache.BlockUntilSynced(false))
	if err != nil {
		return err
	}
	forget := func(parent client.Object) { s.watches.ForgetParent(watchedParent(parent, gvk)) }
	_, err = informer.AddEventHandler(handlerOf(nil, func(before, after client.Object) {
		if before.GetUID() != after.GetUID() { // The watch was down while the parent was deleted and created.
			forget(before)
		}
	}, forget))
	return err
}

// cacheHas is true where the cache cannot say.
func (s parentSource) cacheHas(ctx context.Context, gvk schema.GroupVersionKind, parent watch.Parent) bool {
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

// handlerOf passes over the objects that an informer has to begin with. Each pass reads those for itself.
func handlerOf(created func(client.Object), updated func(before, after client.Object), deleted func(client.Object)) toolscache.ResourceEventHandler {
	return toolscache.ResourceEventHandlerDetailedFuncs{
		AddFunc: func(obj any, isInInitialList bool) {
			if created != nil && !isInInitialList {
				created(obj.(client.Object))
			}
		},
		UpdateFunc: func(before, after any) { updated(before.(client.Object), after.(client.Object)) },
		DeleteFunc: func(obj any) {
			if missed, ok := obj.(toolscache.DeletedFinalStateUnknown); ok {
				obj = missed.Obj
			}
			if last, ok := obj.(client.Object); ok {
				deleted(last)
			}
		},
	}
}
