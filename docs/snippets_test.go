package docs_test

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/drift"
)

// The manual's code that stands nowhere else is here, so that it compiles.

var _ = func(ctx context.Context, tracker *drift.Tracker, desired, parent client.Object) (drift.Result, error) {
	result, err := tracker.Ensure(ctx, desired,
		drift.ControlledBy(parent),
		drift.Ignore("spec.replicas"),     // an autoscaler takes over
		drift.Exact("spec.template.spec"), // nobody adds a privileged sidecar
		drift.Recreate(metav1.DeletePropagationOrphan, "spec.volumeClaimTemplates"),
	)
	return result, err
}

var _ = func(mgr ctrl.Manager) (*drift.Tracker, error) {
	tracker, err := drift.NewForManager(mgr, "widgets.example.com", drift.Adopt("manager"))
	return tracker, err
}

var _ = func(ctx context.Context, c client.Client, desired, live client.Object, owner string) error {
	if err := annotate.Set(desired, owner); err != nil {
		return err
	}
	report, err := drift.Check(desired, live, owner)
	if err != nil || report.InSync() {
		return err
	}
	desired.SetResourceVersion(live.GetResourceVersion())
	return c.Update(ctx, desired)
}
