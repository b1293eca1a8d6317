// Package controller keeps the children of each App as it describes them.
package controller

import (
	"cmp"
	"context"
	"errors"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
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
// +kubebuilder:rbac:groups="",resources=configmaps;persistentvolumeclaims;secrets;services,verbs=get;list;watch;create;patch
// +kubebuilder:rbac:groups=apps,resources=deployments,verbs=get;list;watch;create;patch
// +kubebuilder:rbac:groups=networking.k8s.io,resources=ingresses,verbs=get;list;watch;create;patch;delete
// +kubebuilder:rbac:groups=events.k8s.io,resources=events,verbs=create;patch

// Reconcile creates, updates, repairs and prunes the children of one App.
func (r *AppReconciler) Reconcile(ctx context.Context, req ctrl.Request) (res ctrl.Result, err error) {
	app := &v1alpha1.App{}
	if err := r.Get(ctx, req.NamespacedName, app); err != nil || !app.DeletionTimestamp.IsZero() {
		return res, client.IgnoreNotFound(err)
	}
	var keep []client.Object
	ensure := func(child client.Object, opts ...drift.Option) {
		result, failed := r.tracker.Ensure(ctx, child, append(opts, drift.ControlledBy(app))...)
		keep, err = append(keep, child), errors.Join(err, failed)
		res.RequeueAfter = cmp.Or(res.RequeueAfter, result.RequeueAfter)
	}
	var live appsv1.Deployment
	ensure(settings(app))
	ensure(credentials(app), drift.FromLive(keepPassword))
	ensure(claim(app))
	ensure(deployment(app), drift.Into(&live))
	ensure(service(app))
	if app.Spec.Host != "" {
		ensure(ingress(app))
	}
	_, failed := r.tracker.Prune(ctx, app, keep, &networkingv1.Ingress{})
	return res, r.setStatus(ctx, app, &live, errors.Join(err, failed))
}

// SetupWithManager registers the controller.
func (r *AppReconciler) SetupWithManager(mgr ctrl.Manager) (err error) {
	r.Client = mgr.GetClient()
	if r.tracker, err = drift.NewForManager(mgr, Owner); err != nil {
		return err
	}
	quiet := builder.WithPredicates(r.tracker.Predicate())
	return ctrl.NewControllerManagedBy(mgr).
		For(&v1alpha1.App{}).
		Owns(&appsv1.Deployment{}). // unfiltered, since Reconcile reads its status
		Owns(&corev1.ConfigMap{}, quiet).
		Owns(&corev1.Secret{}, quiet).
		Owns(&corev1.PersistentVolumeClaim{}, quiet).
		Owns(&corev1.Service{}, quiet).
		Owns(&networkingv1.Ingress{}, quiet).
		Complete(r)
}
