// Package controller is the reconciler that docs/guide/1-first-operator.md builds.
package controller

import (
	"context"

	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	webv1 "github.com/hashdrift/hashdrift/examples/walkthrough/api/v1"
)

// WebsiteReconciler keeps a Deployment and a Service for each Website.
type WebsiteReconciler struct {
	client.Client
	Scheme  *runtime.Scheme
	tracker *drift.Tracker
}

// SetupWithManager makes the tracker, and watches Websites and their children.
func (r *WebsiteReconciler) SetupWithManager(mgr ctrl.Manager) error {
	tracker, err := drift.NewForManager(mgr, "web.example.com", drift.Inventory())
	if err != nil {
		return err
	}
	r.tracker = tracker

	return ctrl.NewControllerManagedBy(mgr).
		For(&webv1.Website{}).
		WatchesRawSource(tracker.Source(&webv1.Website{})).
		Named("website").
		Complete(r)
}

// +kubebuilder:rbac:groups=web.example.com,resources=websites,verbs=get;list;watch;patch
// +kubebuilder:rbac:groups=web.example.com,resources=websites/finalizers,verbs=update

// +kubebuilder:rbac:groups=apps,resources=deployments,verbs=get;list;watch;create;patch;delete
// +kubebuilder:rbac:groups="",resources=services,verbs=get;list;watch;create;patch;delete
// +kubebuilder:rbac:groups=events.k8s.io,resources=events,verbs=create;patch

// Reconcile makes a Website's children as they should be.
func (r *WebsiteReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	site := &webv1.Website{}
	if err := r.Get(ctx, req.NamespacedName, site); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	if !site.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, nil // the garbage collector deletes the children
	}

	set := r.tracker.For(site)
	set.Ensure(ctx, deployment(site))
	set.Ensure(ctx, service(site))
	outcome, err := set.Finish(ctx)
	return ctrl.Result{RequeueAfter: outcome.RequeueAfter}, err
}
