package drift_test

import (
	"context"
	"errors"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/drift"
)

var ctx = context.Background()

// start returns an empty cluster and a tracker for it.
func start() (client.Client, *drift.Tracker) {
	c := fake.NewClientBuilder().WithReturnManagedFields().Build()
	tracker, _ := drift.New(c, owner)
	return c, tracker
}

// edit changes an object as kubectl edit would.
func edit(c client.Client, obj client.Object, patch string) {
	_ = c.Patch(ctx, obj, client.RawPatch("application/merge-patch+json", []byte(patch)), client.FieldOwner("kubectl-edit"))
}

func ExampleNew() {
	tracker, err := drift.New(fake.NewClientBuilder().Build(), "widgets.example.com")
	if err != nil {
		return
	}
	fmt.Println(tracker.Ensure(ctx, settings("fast")))
	// Output: Created ConfigMap shop/settings <nil>
}

func ExampleNewForManager() {
	// A manager contacts its cluster only once it is started or used.
	mgr, err := ctrl.NewManager(&rest.Config{Host: "https://127.0.0.1:6443"}, ctrl.Options{})
	if err != nil {
		return
	}
	tracker, err := drift.NewForManager(mgr, "widgets.example.com")
	if err != nil {
		return
	}
	controller := ctrl.NewControllerManagedBy(mgr).
		For(&appsv1.Deployment{}).
		Owns(&corev1.ConfigMap{}, builder.WithPredicates(tracker.Predicate()))
	fmt.Println(controller.Complete(reconcile.Func(func(ctx context.Context, _ ctrl.Request) (ctrl.Result, error) {
		result, err := tracker.Ensure(ctx, settings("fast"))
		return ctrl.Result{RequeueAfter: result.RequeueAfter}, err
	})))
	// Output: <nil>
}

func ExampleTracker_Ensure() {
	c, tracker := start()
	fmt.Println(tracker.Ensure(ctx, settings("fast")))
	fmt.Println(tracker.Ensure(ctx, settings("fast")))
	fmt.Println(tracker.Ensure(ctx, settings("safe")))
	edit(c, settings(""), `{"data": {"mode": "debug"}}`)
	fmt.Println(tracker.Ensure(ctx, settings("safe")))
	// Output:
	// Created ConfigMap shop/settings <nil>
	// Unchanged ConfigMap shop/settings <nil>
	// Updated ConfigMap shop/settings: data.mode: "fast" -> "safe" <nil>
	// Repaired ConfigMap shop/settings: data.mode: "debug" -> "safe" (set by kubectl-edit) <nil>
}

func ExampleTracker_Prune() {
	_, tracker := start()
	parent := web("web:1")
	_, _ = tracker.Ensure(ctx, settings("fast"), drift.ControlledBy(parent))

	fmt.Println(tracker.Prune(ctx, parent, []client.Object{settings("fast")}, &corev1.ConfigMap{}))
	fmt.Println(tracker.Prune(ctx, parent, nil, &corev1.ConfigMap{}))
	// Output:
	// [] <nil>
	// [Pruned ConfigMap shop/settings] <nil>
}

func ExampleTracker_Predicate() {
	c, tracker := start()
	before, labelled, edited := &corev1.ConfigMap{}, settings(""), settings("")
	_, _ = tracker.Ensure(ctx, settings("fast"), drift.Into(before))
	edit(c, labelled, `{"metadata": {"labels": {"team": "a"}}}`)
	edit(c, edited, `{"data": {"mode": "debug"}}`)

	fmt.Println(tracker.Predicate().Update(event.UpdateEvent{ObjectOld: before, ObjectNew: labelled}))
	fmt.Println(tracker.Predicate().Update(event.UpdateEvent{ObjectOld: labelled, ObjectNew: edited}))
	// Output:
	// false
	// true
}

func ExampleCheck() {
	live := settings("fast")
	_ = annotate.Set(live, owner) // and then Create it

	fmt.Println(drift.Check(settings("fast"), live, owner))
	live.Data["mode"] = "debug"
	fmt.Println(drift.Check(settings("fast"), live, owner))
	// Output:
	// in sync <nil>
	// edited out of band: data.mode: "debug" -> "fast" <nil>
}

func ExampleVerify() {
	c, tracker := start()
	live := &corev1.ConfigMap{}
	_, _ = tracker.Ensure(ctx, settings("fast"), drift.Into(live))
	fmt.Println(drift.Verify(live, owner))
	edit(c, live, `{"data": {"mode": "debug"}}`)
	fmt.Println(drift.Verify(live, owner))
	// Output:
	// Intact <nil>
	// Edited: data.mode (set by kubectl-edit) <nil>
}

func ExampleWatch() {
	c, tracker := start()
	images := drift.Watch("spec.template.spec.containers[*].image")
	_, _ = tracker.Ensure(ctx, web("web:1"), images)
	edit(c, web(""), `{"spec": {"replicas": 5}}`)
	fmt.Println(tracker.Ensure(ctx, web("web:1"), images))
	// Output: Unchanged Deployment shop/web <nil>
}

func ExampleIgnore() {
	c, tracker := start()
	_, _ = tracker.Ensure(ctx, web("web:1"), drift.Ignore("spec.replicas"))
	edit(c, web(""), `{"spec": {"replicas": 5}}`)

	var live appsv1.Deployment
	result, _ := tracker.Ensure(ctx, web("web:2"), drift.Ignore("spec.replicas"), drift.Into(&live))
	fmt.Println(result.Action, *live.Spec.Replicas)
	// Output: Updated 5
}

func ExampleExact() {
	c, tracker := start()
	_, _ = tracker.Ensure(ctx, settings("fast"), drift.Exact("data"))
	edit(c, settings(""), `{"data": {"debug": "on"}}`)
	fmt.Println(tracker.Ensure(ctx, settings("fast"), drift.Exact("data")))
	// Output: Repaired ConfigMap shop/settings: data.debug: "on" -> (absent) (set by kubectl-edit) <nil>
}

func ExampleControlledBy() {
	_, tracker := start()
	var live corev1.ConfigMap
	_, _ = tracker.Ensure(ctx, settings("fast"), drift.ControlledBy(web("web:1")), drift.Into(&live))
	fmt.Println(metav1.GetControllerOf(&live).Name)
	// Output: web
}

func ExampleInto() {
	_, tracker := start()
	var live appsv1.Deployment
	_, _ = tracker.Ensure(ctx, web("web:1"), drift.Into(&live))
	fmt.Println(live.Status.ReadyReplicas, "of", *live.Spec.Replicas, "ready")
	// Output: 0 of 2 ready
}

func ExampleFromLive() {
	_, tracker := start()
	neverShrink := drift.FromLive(func(live, desired client.Object) error {
		if *desired.(*appsv1.Deployment).Spec.Replicas < *live.(*appsv1.Deployment).Spec.Replicas {
			return errors.New("drain a member first")
		}
		return nil
	})
	desired := web("web:1")
	_, _ = tracker.Ensure(ctx, desired, neverShrink)
	*desired.Spec.Replicas--
	_, err := tracker.Ensure(ctx, desired, neverShrink)
	fmt.Println(err)
	// Output: Deployment shop/web: drain a member first
}

func ExampleAdopt() {
	c, tracker := start()
	old := settings("fast")
	old.Data["legacy"] = "on"
	_ = c.Create(ctx, old, client.FieldOwner("manager"))

	fmt.Println(tracker.Ensure(ctx, settings("fast"), drift.Adopt("manager")))
	// Output: Updated ConfigMap shop/settings: data.legacy: "on" -> (absent) (set by manager) <nil>
}

func ExampleReportOnly() {
	_, tracker := start()
	_, _ = tracker.Ensure(ctx, settings("fast"))
	fmt.Println(tracker.Ensure(ctx, settings("safe"), drift.ReportOnly()))
	// Output: Skipped ConfigMap shop/settings (report only): data.mode: "fast" -> "safe" <nil>
}

func ExampleRecreate() {
	_, tracker := start()
	// A real server refuses to change a selector. Orphan keeps the pods running meanwhile.
	result, err := tracker.Ensure(ctx, web("web:1"), drift.Recreate(metav1.DeletePropagationOrphan, "spec.selector"))
	if immutable, ok := errors.AsType[*drift.ImmutableError](err); ok {
		fmt.Println("needs a person:", immutable.Paths)
	}
	fmt.Println(result)
	// Output: Created Deployment shop/web
}
