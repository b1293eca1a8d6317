package read

import (
	"context"
	"errors"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"

	"github.com/hashdrift/hashdrift/internal/model/object"
)

// A cache starts an informer at the first read of a kind, and blocks until that has synced. It never does if the kind's
// CRD is gone, or if the operator may not list the kind. Reconcile has no deadline, so the wait needs one of its own.
const (
	// syncPatience is how long an informer gets in all. Past that, each read gives it one more syncPoll.
	syncPatience = 15 * time.Second
	syncPoll     = time.Second
)

var errNotSynced = errors.New("the cache has not synced this kind, for which the operator needs the verbs list and watch")

// onceSynced makes a read, and returns an error rather than wait for an informer that does not sync.
func (s *Source) onceSynced(ctx context.Context, read func(context.Context) error) error {
	if !s.informed || ctx.Err() != nil {
		return read(ctx)
	}
	err := read(withoutWaiting{ctx})
	if errors.Is(err, context.Canceled) { // The reader has sent the request to the server after all.
		return read(ctx)
	}
	if err != nil && apierrors.IsTimeout(err) { // IsTimeout allocates, even for nil
		return s.awaitSync(ctx, read)
	}
	return err
}

func (s *Source) awaitSync(ctx context.Context, read func(context.Context) error) error {
	s.unsyncedSince.CompareAndSwap(nil, new(time.Now()))
	since := s.unsyncedSince.Load()
	for {
		limited, cancel := context.WithTimeout(ctx, syncPoll)
		err := read(limited)
		cancel()
		switch {
		case ctx.Err() != nil:
			return err
		case !apierrors.IsTimeout(err), since == nil:
			s.unsyncedSince.Store(nil)
			return err
		case s.sources.LacksKind(s.GVK):
			s.unsyncedSince.Store(nil)
			return &meta.NoKindMatchError{GroupKind: s.GVK.GroupKind(), SearchedVersions: []string{s.GVK.Version}}
		case time.Since(*since) > syncPatience:
			return fmt.Errorf("after %s, %w", syncPatience, errNotSynced)
		}
	}
}

// Watch adds a handler to the informer that the source reads from, unless it has done so. It does not wait for that to sync.
// If there is no informer to be had, the read that follows fails for the same reason, and the next call tries again.
func (s *Source) Watch(ctx context.Context, handlerFor func(schema.GroupVersionKind) toolscache.ResourceEventHandler) {
	if s.disabled || s.scope == nil {
		return
	}
	s.watching.Lock()
	defer s.watching.Unlock()
	if s.watched != nil && !s.watched.IsStopped() {
		return
	}
	informer, err := s.sources.Cluster.GetCache().GetInformer(ctx, object.Empty(s.View, s.GVK), cache.BlockUntilSynced(false))
	if err != nil {
		return
	}
	if _, err := informer.AddEventHandler(handlerFor(s.GVK)); err == nil {
		s.watched = informer
	}
}

// withoutWaiting is a context that is done and has its parent's values. A cache that has synced answers under it, and
// any other returns at once.
type withoutWaiting struct{ context.Context }

func (withoutWaiting) Done() <-chan struct{} { return cacheOnly.Done() }

func (withoutWaiting) Err() error { return context.Canceled }
