package controller

import (
	"context"
	"errors"

	"k8s.io/apimachinery/pkg/api/meta"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/examples/operator/api/v1alpha1"
)

// report stores the outcome's conditions if they have changed, and returns what Reconcile is to return.
func (r *AppReconciler) report(ctx context.Context, app *v1alpha1.App, outcome drift.Outcome, failure error) (ctrl.Result, error) {
	before, changed := app.DeepCopy(), false
	for _, condition := range outcome.Conditions() {
		changed = meta.SetStatusCondition(&app.Status.Conditions, condition) || changed
	}
	if changed {
		if err := r.Status().Patch(ctx, app, client.MergeFrom(before)); client.IgnoreNotFound(err) != nil {
			return ctrl.Result{}, errors.Join(failure, err)
		}
	}
	return ctrl.Result{RequeueAfter: outcome.RequeueAfter}, failure
}
