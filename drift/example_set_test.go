package drift_test

import (
	"context"
	"errors"
	"fmt"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"

	"github.com/hashdrift/hashdrift/drift"
)

// shop stands in for an operator's custom resource.
func shop() client.Object { return &corev1.ServiceAccount{ObjectMeta: named("shop")} }

func ExampleTracker_For() {
	_, tracker := start()
	set := tracker.For(shop())
	set.Ensure(ctx, settings("fast"))
	set.Ensure(ctx, web("web:1"))
	outcome, err := set.Finish(ctx)
	fmt.Println(outcome.Results, err)
	fmt.Println("settled:", outcome.Settled, "ready:", outcome.Ready)
	// Output:
	// [Created ConfigMap shop/settings Created Deployment shop/web (not all of its pods are up to date and ready)] <nil>
	// settled: true ready: false
}

func ExampleSet_Finish() {
	_, tracker := start()
	tracker.For(shop()).Ensure(ctx, settings("fast"))

	// In a later Reconcile, the parent wants no ConfigMap.
	outcome, err := tracker.For(shop()).Finish(ctx, &corev1.ConfigMap{})
	fmt.Println(outcome.Results, err)
	// Output: [Pruned ConfigMap shop/settings] <nil>
}

func ExampleDisposable() {
	_, tracker := start()
	set := tracker.For(shop())
	set.Ensure(ctx, &corev1.PersistentVolumeClaim{ObjectMeta: named("cache")}, drift.Disposable())
	set.Ensure(ctx, &corev1.PersistentVolumeClaim{ObjectMeta: named("orders")})

	// In a later Reconcile, the parent wants neither.
	outcome, _ := tracker.For(shop()).Finish(ctx, &corev1.PersistentVolumeClaim{})
	for _, result := range outcome.Results {
		fmt.Println(result)
	}
	// Output:
	// Pruned PersistentVolumeClaim shop/cache
	// Retained PersistentVolumeClaim shop/orders (deleting it would delete the data of its volume)
}

func ExampleRetain() {
	_, tracker := start()
	shared := &corev1.ConfigMap{}
	tracker.For(shop()).Ensure(ctx, settings("fast"), drift.Retain(), drift.Into(shared))
	outcome, _ := tracker.For(shop()).Finish(ctx, &corev1.ConfigMap{})
	fmt.Println(shared.OwnerReferences, outcome.Results)
	// Output: [] []
}

func ExampleSet_Fail() {
	_, tracker := start()
	tracker.For(shop()).Ensure(ctx, settings("fast"))

	// In a later Reconcile, the ConfigMap cannot be built. It is not pruned.
	set := tracker.For(shop())
	set.Fail(errors.New("spec.mode is not known"))
	outcome, err := set.Finish(ctx, &corev1.ConfigMap{})
	fmt.Println(outcome.Results, err)
	fmt.Println(outcome.Conditions()[0].Reason)
	// Output:
	// [] spec.mode is not known
	// Failed
}

func ExampleOutcome_Conditions() {
	_, tracker := start()
	set := tracker.For(shop())
	set.Ensure(ctx, web("web:1"))
	outcome, _ := set.Finish(ctx)

	var stored []metav1.Condition // the parent's status
	for _, condition := range outcome.Conditions() {
		meta.SetStatusCondition(&stored, condition)
	}
	for _, condition := range stored {
		fmt.Printf("%s=%s %s\n", condition.Type, condition.Status, condition.Message)
	}
	// Output:
	// Synced=True Every child is as desired.
	// Ready=False Not ready: Deployment shop/web (not all of its pods are up to date and ready)
}

func ExampleResult_Settled() {
	_, tracker := start()
	parent := shop()
	parent.SetLabels(map[string]string{owner + "/paused": "freeze"})
	result := tracker.For(parent).Ensure(ctx, settings("fast"))
	fmt.Println(result, result.Settled())
	// Output: Skipped ConfigMap shop/settings (the parent is paused: freeze) false
}

func ExampleAfter() {
	_, tracker := start()
	set, server := tracker.For(shop()), web("web:1")
	fmt.Println(set.Ensure(ctx, server))
	fmt.Println(set.Ensure(ctx, settings("public"), drift.After(server)))
	// Output:
	// Created Deployment shop/web (not all of its pods are up to date and ready)
	// Waiting ConfigMap shop/settings (Deployment shop/web is not ready), next try in 10s
}

// A Job is ready once it is complete. Here one pod that has succeeded is enough.
func ExampleReadyWhen() {
	c, tracker := start()
	migration := func() *batchv1.Job { return &batchv1.Job{ObjectMeta: named("migration")} }
	succeeded := drift.ReadyWhen(func(live client.Object) bool { return live.(*batchv1.Job).Status.Succeeded > 0 })
	reconcile := func() {
		set := tracker.For(shop())
		set.Ensure(ctx, migration(), succeeded)
		fmt.Println(set.Ensure(ctx, web("web:1"), drift.After(migration())).Action)
	}
	reconcile()
	_ = c.Status().Patch(ctx, migration(), client.RawPatch("application/merge-patch+json", []byte(`{"status": {"succeeded": 1}}`)))
	reconcile()
	// Output:
	// Waiting
	// Created
}

func ExampleIfServed() {
	tracker, _ := drift.New(withNoCustomResources(), owner)
	monitor := &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": "monitoring.coreos.com/v1", "kind": "ServiceMonitor",
		"metadata": map[string]any{"namespace": "shop", "name": "web"},
	}}
	fmt.Println(tracker.Ensure(ctx, monitor, drift.IfServed()))
	// Output: Unchanged ServiceMonitor shop/web (the cluster does not serve this kind) <nil>
}

// withNoCustomResources returns a client that answers as a real one does about a kind that its cluster lacks.
func withNoCustomResources() client.Client {
	return fake.NewClientBuilder().WithInterceptorFuncs(interceptor.Funcs{
		Get: func(_ context.Context, _ client.WithWatch, _ client.ObjectKey, obj client.Object, _ ...client.GetOption) error {
			return &meta.NoKindMatchError{GroupKind: obj.GetObjectKind().GroupVersionKind().GroupKind()}
		},
	}).Build()
}

func ExampleRollOn() {
	_, tracker := start()
	for _, mode := range []string{"fast", "fast", "safe"} {
		config := settings(mode)
		set := tracker.For(shop())
		set.Ensure(ctx, config)
		result := set.Ensure(ctx, web("web:1"), drift.RollOn(config))
		fmt.Println(mode, result.Action, result.Rolls)
	}
	// Output:
	// fast Created false
	// fast Unchanged false
	// safe Updated true
}
