// Package controller keeps the children of each Database as it describes them.
package controller

import (
	"context"
	"errors"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/util/version"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/examples/database/api/v1alpha1"
)

// Owner prefixes the operator's annotations, and is its field manager.
const Owner = "db.example.com"

// DatabaseReconciler reconciles Databases.
type DatabaseReconciler struct {
	client.Client
	tracker *drift.Tracker
}

// The parent, which is patched for its inventory, and the children:
// +kubebuilder:rbac:groups=db.example.com,resources=databases,verbs=get;list;watch;patch
// +kubebuilder:rbac:groups=db.example.com,resources=databases/status;databases/finalizers,verbs=update
// +kubebuilder:rbac:groups="",resources=services,verbs=get;list;watch;create;patch;delete
// +kubebuilder:rbac:groups=apps,resources=statefulsets,verbs=get;list;watch;create;patch;delete
// +kubebuilder:rbac:groups=batch,resources=jobs,verbs=get;list;watch;create;patch;delete
// +kubebuilder:rbac:groups=events.k8s.io,resources=events,verbs=create;patch

// RollOn reads the user's Secret:
// +kubebuilder:rbac:groups="",resources=secrets,verbs=get;list;watch

// GrowClaims grows the claims, and keeps a copy of the StatefulSet while it replaces that:
// +kubebuilder:rbac:groups="",resources=persistentvolumeclaims,verbs=get;list;watch;patch
// +kubebuilder:rbac:groups=apps,resources=controllerrevisions,verbs=get;create;delete

// Reconcile creates, updates, repairs and prunes the children of one Database.
func (r *DatabaseReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	db := &v1alpha1.Database{}
	if err := r.Get(ctx, req.NamespacedName, db); err != nil || !db.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	isUpgrade, err := r.isUpgrade(ctx, db)
	if err != nil {
		return ctrl.Result{}, err
	}

	set := r.tracker.For(db)
	set.Ensure(ctx, headlessService(db))
	for ordinal := range db.Spec.Replicas {
		set.Ensure(ctx, replicaService(db, ordinal))
	}
	inWindow, isMigrated := !db.Spec.HoldRestarts, true
	if isUpgrade {
		isMigrated = set.Ensure(ctx, migration(db), drift.Once(), drift.CreateWhen(inWindow, "holdRestarts is set")).Ready
	}
	mayRestart := func(roll drift.Roll) bool { return isMigrated && (inWindow || roll.Broken) }
	set.Ensure(ctx, statefulSet(db), drift.GrowClaims(), drift.RollOn(tlsSecret(db)), drift.RollWhen(mayRestart))
	outcome, err := set.Finish(ctx)

	return ctrl.Result{RequeueAfter: outcome.RequeueAfter}, errors.Join(err, r.updateStatus(ctx, db, outcome))
}

// isUpgrade tells whether the spec asks for a newer version than the servers have. New servers create their own schema,
// and older ones work with a newer schema, so neither a first start nor a rollback has a migration.
func (r *DatabaseReconciler) isUpgrade(ctx context.Context, db *v1alpha1.Database) (bool, error) {
	servers := &appsv1.StatefulSet{}
	if err := r.Get(ctx, client.ObjectKeyFromObject(db), servers); err != nil {
		return false, client.IgnoreNotFound(err)
	}
	wanted, err := version.ParseGeneric(db.Spec.Version)
	if err != nil {
		return false, err
	}
	for _, container := range servers.Spec.Template.Spec.Containers {
		if running, err := version.ParseGeneric(strings.TrimPrefix(container.Image, repository+":")); err == nil {
			return running.LessThan(wanted), nil
		}
	}
	return false, nil // Someone has put in an image of their own, which Ensure takes out again.
}

// updateStatus stores the outcome's conditions, if they have changed.
func (r *DatabaseReconciler) updateStatus(ctx context.Context, db *v1alpha1.Database, outcome drift.Outcome) error {
	changed := false
	for _, condition := range outcome.Conditions() {
		changed = meta.SetStatusCondition(&db.Status.Conditions, condition) || changed
	}
	if !changed {
		return nil
	}
	return client.IgnoreNotFound(r.Status().Update(ctx, db))
}

// SetupWithManager registers the controller.
func (r *DatabaseReconciler) SetupWithManager(mgr ctrl.Manager) (err error) {
	r.Client = mgr.GetClient()
	if r.tracker, err = drift.NewForManager(mgr, Owner, drift.Inventory()); err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).
		For(&v1alpha1.Database{}).
		WatchesRawSource(r.tracker.Source(&v1alpha1.Database{})).
		Complete(r)
}
