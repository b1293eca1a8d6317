//go:build unix

package fleet

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"sync"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/examples/operator/api/v1alpha1"
)

// These are the ways in which the operator is written.
const (
	createOrUpdate = "create-or-update"
	alwaysApply    = "always-apply"
	hashdrift      = "hashdrift"
)

// pass keeps the children of one App, and returns the conditions for its status.
type pass func(context.Context, *v1alpha1.App) ([]metav1.Condition, ctrl.Result, error)

// setUp adds a way's watches to the controller, and returns its pass.
func setUp(way string, mgr ctrl.Manager, controller *ctrl.Builder) (pass, error) {
	if way == hashdrift {
		return withHashdrift(mgr, controller)
	}
	for _, child := range emptyChildren() {
		controller.Owns(child)
	}
	if way == alwaysApply {
		return byHand(mgr.GetClient(), apply), nil
	}
	return byHand(mgr.GetClient(), update), nil
}

func withHashdrift(mgr ctrl.Manager, controller *ctrl.Builder) (pass, error) {
	tracker, err := drift.NewForManager(mgr, owner, drift.Inventory())
	if err != nil {
		return nil, err
	}
	controller.WatchesRawSource(tracker.Source(&v1alpha1.App{}))
	return func(ctx context.Context, app *v1alpha1.App) ([]metav1.Condition, ctrl.Result, error) {
		config, secret, web := settings(app), credentials(app), deployment(app)
		set := tracker.For(app)
		set.Ensure(ctx, config)
		set.Ensure(ctx, secret, drift.FromLive(keepPassword))
		set.Ensure(ctx, claim(app))
		set.Ensure(ctx, web, drift.RollOn(config, secret))
		set.Ensure(ctx, service(app))
		set.Ensure(ctx, ingress(app), drift.After(web))
		outcome, err := set.Finish(ctx)
		return outcome.Conditions(), ctrl.Result{RequeueAfter: outcome.RequeueAfter}, err
	}, nil
}

// writer makes a child agree with desired, and returns it as it is stored.
type writer func(ctx context.Context, c client.Client, app *v1alpha1.App, desired client.Object) (client.Object, error)

// byHand is the pass of both peers. Unlike hashdrift, they do not prune and send no events.
func byHand(c client.Client, write writer) pass {
	return func(ctx context.Context, app *v1alpha1.App) (_ []metav1.Condition, _ ctrl.Result, failure error) {
		keep := func(desired client.Object) client.Object {
			stored, err := write(ctx, c, app, desired)
			failure = errors.Join(failure, err)
			return stored
		}
		config, secret := keep(settings(app)).(*corev1.ConfigMap), keep(credentials(app)).(*corev1.Secret)
		volume := keep(claim(app)).(*corev1.PersistentVolumeClaim)
		configs, err := json.Marshal([]any{config.Data, secret.Data})
		if failure != nil || err != nil { // A checksum of configs that were not stored would restart the pods.
			return nil, ctrl.Result{}, errors.Join(failure, err)
		}
		web := deployment(app)
		web.Spec.Template.Annotations = map[string]string{"checksum": fmt.Sprintf("%x", sha256.Sum256(configs))}
		web = keep(web).(*appsv1.Deployment)
		keep(service(app))
		ready := metav1.Condition{Type: "Ready", Status: "False", Reason: "Waiting", ObservedGeneration: app.Generation}
		if hasRolledOut(web) {
			keep(ingress(app))
			if volume.Status.Phase == corev1.ClaimBound {
				ready.Status, ready.Reason = "True", "Available"
			}
		}
		if failure != nil {
			return nil, ctrl.Result{}, failure
		}
		return []metav1.Condition{ready}, ctrl.Result{}, nil
	}
}

func hasRolledOut(web *appsv1.Deployment) bool {
	s, n := web.Status, *web.Spec.Replicas
	pods := [3]int32{s.Replicas, s.UpdatedReplicas, s.AvailableReplicas}
	return s.ObservedGeneration == web.Generation && pods == [3]int32{n, n, n}
}

// update sets only the operator's own fields and leaves the server's defaults, so it is quiet at rest.
func update(ctx context.Context, c client.Client, app *v1alpha1.App, desired client.Object) (client.Object, error) {
	live := reflect.New(reflect.TypeOf(desired).Elem()).Interface().(client.Object)
	live.SetNamespace(desired.GetNamespace())
	live.SetName(desired.GetName())
	_, err := controllerutil.CreateOrUpdate(ctx, c, live, func() (err error) {
		live.SetLabels(merged(live.GetLabels(), desired.GetLabels()))
		switch live := live.(type) {
		case *corev1.ConfigMap:
			live.Data = desired.(*corev1.ConfigMap).Data
		case *corev1.Secret:
			err = keepPassword(live, desired)
			live.Data = desired.(*corev1.Secret).Data
		case *corev1.PersistentVolumeClaim:
			want := desired.(*corev1.PersistentVolumeClaim).Spec
			live.Spec.AccessModes, live.Spec.Resources = want.AccessModes, want.Resources
		case *appsv1.Deployment:
			want, pod := desired.(*appsv1.Deployment).Spec, &live.Spec.Template
			live.Spec.Replicas, live.Spec.Selector, pod.Labels = want.Replicas, want.Selector, want.Template.Labels
			pod.Annotations = merged(pod.Annotations, want.Template.Annotations)
			pod.Spec.Containers, pod.Spec.Volumes = want.Template.Spec.Containers, want.Template.Spec.Volumes
		case *corev1.Service:
			want := desired.(*corev1.Service).Spec
			live.Spec.Selector, live.Spec.Ports = want.Selector, want.Ports
		case *networkingv1.Ingress:
			live.Spec.Rules = desired.(*networkingv1.Ingress).Spec.Rules
		}
		return errors.Join(err, controllerutil.SetControllerReference(app, live, c.Scheme()))
	})
	return live, err
}

func merged(live, desired map[string]string) map[string]string {
	if live == nil {
		return desired
	}
	maps.Copy(live, desired)
	return live
}

// newSecrets has the Secrets that apply has made, by their parent's uid, until the cache shows them.
// Without it, a cache that lags would cost a parent its password.
var newSecrets sync.Map

// apply sends desired whatever the cache shows.
func apply(ctx context.Context, c client.Client, app *v1alpha1.App, desired client.Object) (client.Object, error) {
	kind, err := c.GroupVersionKindFor(desired)
	if err := errors.Join(err, controllerutil.SetControllerReference(app, desired, c.Scheme())); err != nil {
		return desired, err
	}
	if kind.Kind == "Secret" {
		live := &corev1.Secret{}
		if c.Get(ctx, client.ObjectKeyFromObject(desired), live) == nil {
			newSecrets.Delete(app.UID)
		} else {
			first, _ := newSecrets.LoadOrStore(app.UID, desired.DeepCopyObject())
			live = first.(*corev1.Secret)
		}
		_ = keepPassword(live, desired) // It never fails.
	}
	desired.GetObjectKind().SetGroupVersionKind(kind)
	body, err := json.Marshal(desired)
	if err != nil {
		return desired, err
	}
	patch := client.RawPatch(types.ApplyPatchType, body)
	return desired, c.Patch(ctx, desired, patch, client.FieldOwner(owner), client.ForceOwnership)
}
