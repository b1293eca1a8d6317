package docs_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/drift/drifttest"
	webv1 "github.com/hashdrift/hashdrift/examples/walkthrough/api/v1"
)

// The manual's code that stands nowhere else is here, so that it compiles.

var _ = func(ctx context.Context, tracker *drift.Tracker, desired, parent client.Object) (drift.Result, error) {
	result, err := tracker.Ensure(ctx, desired,
		drift.ControlledBy(parent),
		drift.Ignore("spec.replicas"),     // an autoscaler takes over
		drift.Exact("spec.template.spec"), // nobody adds a privileged sidecar
	)
	return result, err
}

var _ = func(mgr ctrl.Manager, tracker *drift.Tracker) {
	ctrl.NewControllerManagedBy(mgr).
		For(&webv1.Website{}).
		WatchesRawSource(tracker.Source(&webv1.Website{}))
}

var _ = func(ctx context.Context, set *drift.Set, statefulSet, migration, web client.Object) {
	set.Ensure(ctx, statefulSet, drift.GrowClaims())

	set.Ensure(ctx, migration, drift.Once())
	set.Ensure(ctx, web, drift.After(migration))
}

var _ = func(mgr ctrl.Manager) (*drift.Tracker, error) {
	tracker, err := drift.NewForManager(mgr, "web.example.com", drift.Inventory())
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

var _ = func(ctx context.Context, tracker *drift.Tracker, desired, parent client.Object) (drift.Result, error) {
	result, err := tracker.Ensure(ctx, desired, drift.ControlledBy(parent))
	return result, err
}

var _ = func(mgr ctrl.Manager) (*drift.Tracker, error) {
	tracker, err := drift.NewForManager(mgr, "web.example.com", drift.Inventory(), drift.MaxRolling(5, 15*time.Minute))
	return tracker, err
}

var _ = func(ctx context.Context, set *drift.Set, web, settings client.Object) {
	set.Ensure(ctx, web, drift.RollOnPart(settings, func(data map[string][]byte) []byte {
		return data["listeners.conf"]
	}))
}

type reconciler struct {
	client.Client
	tracker *drift.Tracker
}

var _ = func(ctx context.Context, r reconciler, site *webv1.Website, public bool, settings, database, web, serviceMonitor, ingress client.Object) (ctrl.Result, error) {
	set := r.tracker.For(site)
	set.Ensure(ctx, settings)
	set.Ensure(ctx, database)
	set.Ensure(ctx, web, drift.After(database), drift.RollOn(settings))
	set.Ensure(ctx, serviceMonitor, drift.IfServed())
	if public {
		set.Ensure(ctx, ingress)
	}
	outcome, err := set.Finish(ctx)

	before, changed := site.DeepCopy(), false
	for _, condition := range outcome.Conditions() {
		changed = meta.SetStatusCondition(&site.Status.Conditions, condition) || changed
	}
	if changed {
		err = errors.Join(err, r.Status().Patch(ctx, site, client.MergeFrom(before)))
	}
	return ctrl.Result{RequeueAfter: outcome.RequeueAfter}, err
}

var _ = func(live client.Object) error {
	verdict, err := drift.Verify(live, "web.example.com")
	if err != nil {
		return err
	}
	for _, edit := range verdict.Suspects {
		fmt.Printf("%s was %v and is %v, by %s\n", edit.Path, edit.Desired, edit.Live, edit.Manager)
	}
	return nil
}

var _ = func(t *testing.T, c client.Client, site *webv1.Website, deployment, service func(*webv1.Website) client.Object) {
	drifttest.Settles(t, c, func() []client.Object {
		return []client.Object{deployment(site), service(site)}
	})
}
