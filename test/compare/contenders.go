package main

import (
	"maps"

	"github.com/fluxcd/pkg/ssa"
	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/manager"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/test/conformance"
)

// ensure brings one Deployment to its desired state, and returns the contender's word for what it did.
type ensure func(desired client.Object) (action string, err error)

// contender is one way of writing an operator.
type contender struct {
	name  string
	start func(mgr manager.Manager, parent client.Object) (ensure, error)
	// actions holds the word that it must answer for each operation.
	actions map[operation]string
	// isHashdrift is set for one that records an event for each write, and that watches Deployments typed in either form.
	isHashdrift bool
	// setsOwner is set for one that adds the owner reference itself. The others find it in desired, so that all store the same.
	setsOwner bool
	// needsDefaults is set for one whose desired object spells out the server's defaults, without which it would write on every pass.
	needsDefaults bool
	// needsUnstructured is set for one that takes no typed object.
	needsUnstructured bool
}

var hashdriftActions = map[operation]string{
	create: string(drift.Created), change: string(drift.Updated), repair: string(drift.Repaired), settled: string(drift.Unchanged),
}

// contenders starts with the one to which the ratios refer.
var contenders = []contender{
	{
		name: "CreateOrUpdate", start: startCreateOrUpdate, needsDefaults: true,
		actions: map[operation]string{create: "created", change: "updated", repair: "updated", settled: "unchanged"},
	},
	{
		// It has no settled pass here, since that is one more dry run and it keeps nothing in memory.
		name: "flux-ssa", start: startFlux, needsUnstructured: true,
		actions: map[operation]string{create: "created", change: "configured", repair: "configured"},
	},
	{
		name: "hashdrift", actions: hashdriftActions, isHashdrift: true,
		start: func(mgr manager.Manager, _ client.Object) (ensure, error) { return startHashdrift(mgr) },
	},
	{
		name: "hashdrift+parent", actions: hashdriftActions, isHashdrift: true, setsOwner: true,
		start: func(mgr manager.Manager, parent client.Object) (ensure, error) {
			return startHashdrift(mgr, drift.ControlledBy(parent))
		},
	},
}

func startHashdrift(mgr manager.Manager, options ...drift.Option) (ensure, error) {
	tracker, err := drift.NewForManager(mgr, conformance.Owner)
	return func(desired client.Object) (string, error) {
		result, err := tracker.Ensure(ctx, desired, options...)
		return string(result.Action), err
	}, err
}

func startFlux(mgr manager.Manager, _ client.Object) (ensure, error) {
	resources := ssa.NewResourceManager(mgr.GetClient(), nil, ssa.Owner{Field: conformance.Owner, Group: conformance.Owner})
	options := ssa.DefaultApplyOptions()
	return func(desired client.Object) (string, error) {
		entry, err := resources.Apply(ctx, desired.(*unstructured.Unstructured), options)
		if err != nil {
			return "", err
		}
		return string(entry.Action), nil
	}, nil
}

// startCreateOrUpdate has mutate functions that assign fields directly, and neither copy nor convert them.
func startCreateOrUpdate(mgr manager.Manager, _ client.Object) (ensure, error) {
	return func(desired client.Object) (string, error) {
		var live client.Object
		var assignSpec func()
		switch want := desired.(type) {
		case *appsv1.Deployment:
			have := &appsv1.Deployment{}
			live, assignSpec = have, func() { have.Spec = want.Spec }
		case *unstructured.Unstructured:
			have := &unstructured.Unstructured{}
			have.SetGroupVersionKind(want.GroupVersionKind())
			live, assignSpec = have, func() { have.Object["spec"] = want.Object["spec"] }
		}
		live.SetNamespace(desired.GetNamespace())
		live.SetName(desired.GetName())
		result, err := controllerutil.CreateOrUpdate(ctx, mgr.GetClient(), live, func() error {
			assignMetadata(live, desired)
			assignSpec()
			return nil
		})
		return string(result), err
	}, nil
}

// assignMetadata leaves the labels and annotations of others.
func assignMetadata(live, desired metav1.Object) {
	merged := func(have, want map[string]string) map[string]string {
		if have == nil {
			return want
		}
		maps.Copy(have, want)
		return have
	}
	live.SetLabels(merged(live.GetLabels(), desired.GetLabels()))
	live.SetAnnotations(merged(live.GetAnnotations(), desired.GetAnnotations()))
	live.SetOwnerReferences(desired.GetOwnerReferences())
}
