// Package controller keeps the children of each App as it describes them.
package controller

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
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

// +kubebuilder:rbac:groups=apps.example.com,resources=apps,verbs=get;list;watch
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
	outcome, err := set.Finish(ctx, &networkingv1.Ingress{})
	return r.report(ctx, app, outcome, err)
}

// SetupWithManager registers the controller.
func (r *AppReconciler) SetupWithManager(mgr ctrl.Manager) (err error) {
	r.Client = mgr.GetClient()
	if r.tracker, err = drift.NewForManager(mgr, Owner); err != nil {
		return err
	}
	quiet := builder.WithPredicates(r.tracker.Predicate())
	controller := ctrl.NewControllerManagedBy(mgr).
		For(&v1alpha1.App{}).
		Owns(&appsv1.Deployment{}, quiet).
		Owns(&corev1.ConfigMap{}, quiet).
		Owns(&corev1.Secret{}, quiet).
		Owns(&corev1.PersistentVolumeClaim{}, quiet).
		Owns(&corev1.Service{}, quiet).
		Owns(&networkingv1.Ingress{}, quiet)

	// A watch on a kind that the cluster lacks would keep the manager from starting. If the kind is
	// installed later, each App gets its monitor at its next Reconcile, and a restart adds the watch.
	if _, err := mgr.GetRESTMapper().RESTMapping(monitorKind.GroupKind(), monitorKind.Version); err == nil {
		controller.Owns(emptyMonitor(), quiet)
	} else if !meta.IsNoMatchError(err) {
		return err
	}
	return controller.Complete(r)
}
