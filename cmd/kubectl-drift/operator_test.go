package main

import (
	"context"
	"errors"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/plugin/audit"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// child is what a running operator ensures.
type child struct {
	manifest string
	options  []drift.Option
}

// startOperator runs a real controller for the site's parent, until the test ends.
func (s *site) startOperator(children ...child) {
	t := s.t
	mgr, err := ctrl.NewManager(cluster.Config, ctrl.Options{
		Scheme:     cluster.Scheme,
		Metrics:    metricsserver.Options{BindAddress: "0"},
		Cache:      cache.Options{DefaultNamespaces: map[string]cache.Config{s.namespace: {}}},
		Controller: testcluster.Controllers(),
	})
	must(t, err)
	tracker, err := drift.NewForManager(mgr, owner)
	must(t, err)
	builder := ctrl.NewControllerManagedBy(mgr).For(&corev1.ServiceAccount{})
	// Not Owns: a child may be cluster-scoped, or may have been created again with no owner reference.
	wakeParent := handler.EnqueueRequestsFromMapFunc(func(context.Context, client.Object) []reconcile.Request {
		return []reconcile.Request{{NamespacedName: client.ObjectKey{Namespace: s.namespace, Name: "store"}}}
	})
	var desired []*unstructured.Unstructured
	for _, c := range children {
		desired = append(desired, s.object(c.manifest))
		watched, err := cluster.Scheme.New(s.object(c.manifest).GroupVersionKind())
		if err != nil {
			watched = s.object(c.manifest) // a custom resource
		}
		builder = builder.Watches(watched.(client.Object), wakeParent)
	}
	must(t, builder.Complete(reconcile.Func(func(ctx context.Context, req ctrl.Request) (res ctrl.Result, err error) {
		var parent corev1.ServiceAccount
		if err := mgr.GetClient().Get(ctx, req.NamespacedName, &parent); err != nil {
			return res, err
		}
		for i, c := range children {
			result, failed := tracker.Ensure(ctx, desired[i], append([]drift.Option{drift.ControlledBy(&parent)}, c.options...)...)
			res.RequeueAfter, err = max(res.RequeueAfter, result.RequeueAfter), errors.Join(err, failed)
		}
		return res, err
	})))
	stopped := make(chan error)
	go func() { stopped <- mgr.Start(t.Context()) }()
	t.Cleanup(func() { must(t, <-stopped) })
}

// awaitIntact waits until the site has that many stamped objects and all are intact.
func (s *site) awaitIntact(count int) {
	s.t.Helper()
	testcluster.Eventually(s.t, 30*time.Second, func() error {
		found := s.findings("cm,secrets,svc,deploy,widgets --owner " + owner)
		if len(found) != count || slices.ContainsFunc(found, func(f *audit.Finding) bool { return f.State != drift.Intact }) {
			return errors.New(run(s.t, "", "audit", "-n", s.namespace, "-o", "wide").out)
		}
		return nil
	})
}
