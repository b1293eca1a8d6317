package situations_test

import (
	"context"
	"fmt"
	"sync"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// A running operator meets the real garbage collector.

// For kubectl delete --cascade=orphan, the garbage collector removes each child's owner reference. That wakes the
// operator, whose cache may still show the parent. If it put the reference back, the collector would delete the child.
func TestOrphanedChildrenSurviveTheCollector(t *testing.T) {
	for name, lags := range map[string]bool{"the parents' watch is prompt": false, "the parents' watch lags": true} {
		t.Run(name, func(t *testing.T) {
			s := newSceneWithControllers(t)
			k := s.startKeeper()
			children := map[string]types.UID{}
			for i := range 8 {
				name := s.typedParent(fmt.Sprint("parent-", i)).Name
				k.await(name, sawChild)
				children[name] = s.live(s.typedSecret(name, "")).GetUID()
			}

			release := func() {}
			if lags {
				release = k.watches.hold("configmaps")
			}
			for name := range children {
				must(t, s.cluster.Admin.Delete(s.Context(), s.typedConfigMap(name, ""), client.PropagationPolicy(metav1.DeletePropagationOrphan)))
			}
			for name := range children {
				s.awaitGone(s.typedConfigMap(name, ""))
				if lags {
					k.await(name, sawOrphan)
				}
			}
			release()

			for name, uid := range children {
				k.await(name, sawNoParent)
				switch child := s.typedSecret(name, ""); {
				case !s.exists(child), s.live(child).GetUID() != uid:
					t.Errorf("the Secret of %s was deleted", name)
				case len(s.live(child).GetOwnerReferences()) > 0:
					t.Errorf("the Secret of %s names a parent that is gone, so the collector will delete it", name)
				}
			}
		})
	}
}

// keeper is an operator with the README's Reconcile, which keeps one Secret for each ConfigMap.
type keeper struct {
	*scene
	// sights has what each finished Reconcile saw in the cache.
	sights  sync.Map
	watches *watches
}

type sight struct{ parent, what string }

const (
	sawChild    = "a child with its owner reference"
	sawOrphan   = "a child without its owner reference"
	sawNoParent = "that the parent is gone"
)

func (s *scene) startKeeper() *keeper {
	k := &keeper{scene: s, watches: s.interceptWatches()}
	mgr, err := ctrl.NewManager(s.config, ctrl.Options{
		Scheme:     s.cluster.Scheme,
		Cache:      cache.Options{DefaultNamespaces: map[string]cache.Config{s.namespace: {}}},
		Metrics:    metricsserver.Options{BindAddress: "0"},
		Controller: testcluster.Controllers(),
	})
	must(s, err)
	s.client = mgr.GetClient()
	s.tracker, err = drift.NewForManager(mgr, owner)
	must(s, err)
	must(s, ctrl.NewControllerManagedBy(mgr).For(&corev1.ConfigMap{}).Owns(&corev1.Secret{}, builder.WithPredicates(s.tracker.Predicate())).Complete(k))
	stopped := make(chan error)
	go func() { stopped <- mgr.Start(s.Context()) }()
	s.Cleanup(func() { must(s, <-stopped) })
	return k
}

func (k *keeper) Reconcile(ctx context.Context, request ctrl.Request) (ctrl.Result, error) {
	parent := &corev1.ConfigMap{}
	err := k.client.Get(ctx, request.NamespacedName, parent)
	if apierrors.IsNotFound(err) {
		k.sights.Store(sight{request.Name, sawNoParent}, true)
	}
	if err != nil || !parent.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	cached := &corev1.Secret{}
	isCached := k.client.Get(ctx, request.NamespacedName, cached) == nil

	set := k.tracker.For(parent)
	result := set.Ensure(ctx, k.typedSecret(parent.Name, "one"))
	outcome, err := set.Finish(ctx)

	isOrphan := isCached && len(cached.OwnerReferences) == 0
	switch {
	case isOrphan, result.Action == drift.Repaired:
		k.sights.Store(sight{parent.Name, sawOrphan}, true)
	case result.Settled():
		k.sights.Store(sight{parent.Name, sawChild}, true)
	}
	return ctrl.Result{RequeueAfter: outcome.RequeueAfter}, err
}

// await waits until a Reconcile of that parent has seen something, and has finished.
func (k *keeper) await(parent, what string) {
	k.Helper()
	testcluster.Eventually(k, controllerPatience, func() error {
		if _, seen := k.sights.Load(sight{parent, what}); !seen {
			return fmt.Errorf("no Reconcile of %s has seen %s", parent, what)
		}
		return nil
	})
}
