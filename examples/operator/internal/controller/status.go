package controller

import (
	"context"
	"errors"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/examples/operator/api/v1alpha1"
)

// setStatus writes the conditions if they have changed, and passes the pass's failure on.
func (r *AppReconciler) setStatus(ctx context.Context, app *v1alpha1.App, live *appsv1.Deployment, failure error) error {
	synced := metav1.Condition{Type: "Synced", Status: metav1.ConditionTrue, Reason: "ChildrenAsDesired"}
	if failure != nil {
		synced.Status, synced.Reason, synced.Message = metav1.ConditionFalse, "WriteFailed", fmt.Sprintf("%.1000v", failure)
	}
	available := metav1.Condition{Type: "Available", Status: metav1.ConditionFalse, Reason: "NoPodAvailable"}
	if live.Status.AvailableReplicas > 0 {
		available.Status, available.Reason = metav1.ConditionTrue, "PodsAvailable"
	}
	before, changed := app.DeepCopy(), false
	for _, condition := range []metav1.Condition{synced, available} {
		condition.ObservedGeneration = app.Generation
		changed = meta.SetStatusCondition(&app.Status.Conditions, condition) || changed
	}
	if !changed {
		return failure
	}
	return errors.Join(failure, r.Status().Patch(ctx, app, client.MergeFrom(before)))
}
