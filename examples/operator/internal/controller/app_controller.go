// Package controller keeps the children of each App as it describes them.
package controller

import (
	"context"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/examples/operator/api/v1alpha1"
)

// Owner prefixes the operator's annotations, and is its field manager.
const Owner = "apps.example.com"

// AppReconciler reconciles Apps.
type AppReconciler struct {
	client.Client
	tracker *drift.Tracker
}

// +kubebuilder:rbac:groups=apps.example.com,resources=apps,verbs=get;list;watch;patch
// +kubebuilder:rbac:groups=apps.example.com,resources=apps/status,verbs=patch
// +kubebuilder:rbac:groups=apps.example.com,resources=apps/finalizers,verbs=update
// +kubebuilder:rbac:groups="",resources=configmaps;persistentvolumeclaims;secrets;services,verbs=get;list;watch;create;patch;delete
// +kubebuilder:rbac:groups=apps,resources=deployments,verbs=get;list;watch;create;patch;delete
// +kubebuilder:rbac:groups=networking.k8s.io,resources=ingresses,verbs=get;list;watch;create;patch;delete
// +kubebuilder:rbac:groups=monitoring.coreos.com,resources=servicemonitors,verbs=get;list;watch;create;patch;delete
// +kubebuilder:rbac:groups=events.k8s.io,resources=events,verbs=create;patch

// Reconcile creates, updates, repairs and prunes the children of one App.
func (r *AppReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	app := &v1alpha1.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil || !app.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	config, secret, web := settings(app), credentials(app), deployment(app)
	set := r.tracker.For(app)
	set.Ensure(ctx, config)
	set.Ensure(ctx, secret, drift.FromLive(keepPassword))
	set.Ensure(ctx, claim(app))
	set.Ensure(ctx, web, drift.RollOn(config, secret))
	set.Ensure(ctx, service(app))
	set.Ensure(ctx, monitor(app), drift.IfServed())
	if app.Spec.Host != "" {
		set.Ensure(ctx, ingress(app), drift.After(web))
	}
	outcome, err := set.Finish(ctx)
	return r.report(ctx, app, outcome, err)
}

// SetupWithManager registers the controller.
func (r *AppReconciler) SetupWithManager(mgr ctrl.Manager) (err error) {
	r.Client = mgr.GetClient()
	if r.tracker, err = drift.NewForManager(mgr, Owner, drift.Inventory()); err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).
		For(&v1alpha1.App{}).
		WatchesRawSource(r.tracker.Source(&v1alpha1.App{})).
		Complete(r)
}
