package test_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"path"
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
	"sigs.k8s.io/controller-runtime/pkg/config"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// For kubectl delete --cascade=orphan, the garbage collector removes each child's owner reference. That wakes the
// operator, whose cache may still show the parent. If it put the reference back, the collector would delete the child.
func TestOrphanedChildrenSurviveTheCollector(t *testing.T) {
	for name, lags := range map[string]bool{"the parents' watch is prompt": false, "the parents' watch lags": true} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			k := s.startKeeper()
			children := map[string]types.UID{}
			for i := range 8 {
				name := s.parent(fmt.Sprint("parent-", i)).Name
				k.await(name, sawChild)
				children[name] = s.live(s.secret(name, "")).GetUID()
			}

			release := func() {}
			if lags {
				release = k.holdParents()
			}
			for name := range children {
				must(t, cluster.Admin.Delete(s.ctx, s.configMap(name, ""), client.PropagationPolicy(metav1.DeletePropagationOrphan)))
			}
			for name := range children {
				s.gone(s.configMap(name, ""))
				if lags {
					k.await(name, sawOrphan)
				}
			}
			release()

			for name, uid := range children {
				k.await(name, sawNoParent)
				switch child := s.live(s.secret(name, "")); {
				case child == nil, child.GetUID() != uid:
					t.Errorf("the Secret of %s was deleted", name)
				case len(child.GetOwnerReferences()) > 0:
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
	sights sync.Map
	// parentsHeld is locked while the events of the parents are held up.
	parentsHeld sync.Mutex
}

type sight struct{ parent, what string }

const (
	sawChild    = "a child with its owner reference"
	sawOrphan   = "a child without its owner reference"
	sawNoParent = "that the parent is gone"
)

func (s *scene) startKeeper() *keeper {
	k := &keeper{scene: s}
	mgr, err := ctrl.NewManager(testcluster.Intercept(cluster.Config, k.roundTrip), ctrl.Options{
		Scheme:     cluster.Scheme,
		Cache:      cache.Options{DefaultNamespaces: map[string]cache.Config{s.namespace: {}}},
		Metrics:    metricsserver.Options{BindAddress: "0"},
		Controller: config.Controller{SkipNameValidation: new(true)},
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
	result := set.Ensure(ctx, k.secret(parent.Name, "one"))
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
	testcluster.Eventually(k, patience, func() error {
		if _, seen := k.sights.Load(sight{parent, what}); !seen {
			return fmt.Errorf("no Reconcile of %s has seen %s", parent, what)
		}
		return nil
	})
}

// holdParents keeps back the events of the parents until release, or the end of the test.
func (k *keeper) holdParents() (release func()) {
	k.parentsHeld.Lock()
	release = sync.OnceFunc(k.parentsHeld.Unlock)
	k.Cleanup(release)
	return release
}

func (k *keeper) roundTrip(r *http.Request, next http.RoundTripper) (*http.Response, error) {
	response, err := next.RoundTrip(r)
	watchesParents := r.URL.Query().Has("watch") && path.Base(r.URL.Path) == "configmaps"
	if err == nil && watchesParents {
		response.Body = heldBody{response.Body, &k.parentsHeld}
	}
	return response, err
}

// heldBody hands over what it has read only while its lock is free.
type heldBody struct {
	io.ReadCloser
	held *sync.Mutex
}

func (b heldBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	b.held.Lock()
	defer b.held.Unlock()
	return n, err
}
