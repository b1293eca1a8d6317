package recipes_test

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/drift"
	webv1 "github.com/hashdrift/hashdrift/examples/walkthrough/api/v1"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// These test the recipe "Children in other namespaces", beside the real garbage collector.

// withDashboard returns a scene whose Website has its children, and the child in the other namespace.
func withDashboard(t *testing.T) (*scene, *corev1.ConfigMap) {
	s := newScene(t)
	must(t, client.IgnoreAlreadyExists(s.Create(t.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: "monitoring"}})))
	s.reconcileDashboard()
	child := dashboard(s.site)
	s.read(child)
	return s, child
}

// reconcileDashboard runs the recipe in an operator that has just started.
func (s *scene) reconcileDashboard() ctrl.Result {
	s.t.Helper()
	s.restart()
	s.read(s.site)
	result, err := s.keepDashboard(s.t.Context(), s.site)
	must(s.t, err)
	return result
}

func (s *scene) wantToExist(want bool, objects ...client.Object) {
	s.t.Helper()
	for _, obj := range objects {
		err := s.Get(s.t.Context(), client.ObjectKeyFromObject(obj), obj)
		if must(s.t, client.IgnoreNotFound(err)); (err == nil) != want {
			s.t.Errorf("%T %s exists: %t", obj, obj.GetName(), !want)
		}
	}
}

// A controller with no watch but the source puts back a child that has no owner reference.
func TestSourceSeesAnotherNamespace(t *testing.T) {
	s, child := withDashboard(t)
	mgr, err := ctrl.NewManager(cluster.Config, ctrl.Options{
		Scheme: cluster.Scheme, Metrics: metricsserver.Options{BindAddress: "0"}, Controller: testcluster.Controllers(),
		Cache: cache.Options{DefaultNamespaces: map[string]cache.Config{s.site.Namespace: {}, child.Namespace: {}}},
	})
	must(t, err)
	tracker, err := drift.NewForManager(mgr, owner, drift.Inventory())
	must(t, err)
	r := reconciler{mgr.GetClient(), tracker}
	var hasSettled atomic.Bool
	pass := func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		site := &webv1.Website{}
		if err := r.Get(ctx, req.NamespacedName, site); err != nil {
			return ctrl.Result{}, err
		}
		result, err := r.keepDashboard(ctx, site)
		hasSettled.Store(err == nil && result.IsZero())
		return result, err
	}
	must(t, ctrl.NewControllerManagedBy(mgr).For(&webv1.Website{}).WatchesRawSource(tracker.Source(&webv1.Website{})).Complete(reconcile.Func(pass)))
	t.Cleanup(testcluster.Run(t, mgr))
	testcluster.Eventually(t, time.Minute, func() error {
		if !hasSettled.Load() {
			return errors.New("a pass is still to come, which would find the child missing by itself")
		}
		return nil
	})

	must(t, s.Delete(t.Context(), child))
	testcluster.Eventually(t, time.Minute, func() error { return s.Get(t.Context(), client.ObjectKeyFromObject(child), child) })
}

// The child goes before the parent does.
func TestChildInAnotherNamespace(t *testing.T) {
	s, child := withDashboard(t)
	must(t, s.Delete(t.Context(), s.site))
	if result := s.reconcileDashboard(); !result.IsZero() {
		t.Errorf("got %+v, want no further pass", result)
	}
	s.wantToExist(false, child, s.site)
}

// A child that is terminating is not gone, and nothing would look at it again once its parent was.
func TestParentWaitsForItsChildsFinalizer(t *testing.T) {
	s, child := withDashboard(t)
	s.edit(child, `{"metadata":{"finalizers":["example.com/export"]}}`)
	must(t, s.Delete(t.Context(), s.site))
	for range 2 {
		if result := s.reconcileDashboard(); result.RequeueAfter == 0 {
			t.Error("nothing asks for another pass")
		}
		s.wantToExist(true, s.site)
	}
	s.edit(child, `{"metadata":{"finalizers":null}}`)
	s.reconcileDashboard()
	s.wantToExist(false, child, s.site)
}

// The garbage collector takes the finalizer "orphan" off within moments, so an operator that is down or busy never sees it.
func TestOrphanedChildInAnotherNamespaceStays(t *testing.T) {
	s, child := withDashboard(t)
	must(t, s.Delete(t.Context(), s.site, client.PropagationPolicy(metav1.DeletePropagationOrphan)))
	testcluster.Eventually(t, time.Minute, func() error {
		if s.read(s.site); slices.Contains(s.site.Finalizers, metav1.FinalizerOrphanDependents) {
			return errors.New("the garbage collector is not done")
		}
		return nil
	})
	s.reconcileDashboard()
	s.wantToExist(false, s.site)
	orphan := dashboard(s.site)
	s.wantToExist(true, orphan, settings(s.site))
	if key := annotate.ParentKey(owner); orphan.UID != child.UID || orphan.Labels[key] != "" || orphan.Annotations[key] != "" {
		t.Errorf("the orphan is still tied to its parent: %+v", orphan.ObjectMeta)
	}
}
