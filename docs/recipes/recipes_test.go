// Package recipes_test holds the code of docs/reference/recipes.md, and runs it on a real API server.
package recipes_test

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	corev1ac "k8s.io/client-go/applyconfigurations/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	kjson "sigs.k8s.io/json"

	"github.com/hashdrift/hashdrift/drift"
	webv1 "github.com/hashdrift/hashdrift/examples/walkthrough/api/v1"
)

const owner, finalizer = "web.example.com", "web.example.com/children"

type reconciler struct {
	client.Client
	tracker *drift.Tracker
}

func (r *reconciler) autoscale(ctx context.Context, site *webv1.Website, autoscaled bool) (drift.Outcome, error) {
	set := r.tracker.For(site)
	if autoscaled {
		set.Ensure(ctx, deployment(site), drift.Ignore("spec.replicas"))
		set.Ensure(ctx, autoscaler(site))
	} else {
		set.Ensure(ctx, deployment(site))
	}
	outcome, err := set.Finish(ctx)
	return outcome, err
}

func ignoredPassword(ctx context.Context, set *drift.Set, secret *corev1.Secret) {
	secret.Data = map[string][]byte{"password": []byte(rand.Text())}
	set.Ensure(ctx, secret, drift.Ignore("data.password"))
}

func retainedPassword(ctx context.Context, set *drift.Set, secret *corev1.Secret) {
	secret.Data = map[string][]byte{"password": []byte(rand.Text())}
	set.Ensure(ctx, secret, drift.Ignore("data.password"), drift.Retain())
}

func credentials(password string) map[string][]byte {
	return map[string][]byte{
		"password": []byte(password),
		"url":      []byte("postgres://web:" + password + "@db"),
	}
}

func keepPassword(live, desired client.Object) error {
	if password := live.(*corev1.Secret).Data["password"]; len(password) > 0 {
		desired.(*corev1.Secret).Data = credentials(string(password))
	}
	return nil
}

func keptPassword(ctx context.Context, set *drift.Set, secret *corev1.Secret) {
	secret.Data = credentials(rand.Text())
	set.Ensure(ctx, secret, drift.FromLive(keepPassword))
}

func neverShrink(live, desired client.Object) error {
	have := live.(*corev1.PersistentVolumeClaim).Spec.Resources.Requests
	want := desired.(*corev1.PersistentVolumeClaim).Spec.Resources.Requests
	if have.Storage().Cmp(*want.Storage()) > 0 {
		want[corev1.ResourceStorage] = *have.Storage()
	}
	return nil
}

func growingClaim(ctx context.Context, set *drift.Set, claim *corev1.PersistentVolumeClaim) {
	set.Ensure(ctx, claim, drift.FromLive(neverShrink))
}

func growingDisks(ctx context.Context, set *drift.Set, statefulSet *appsv1.StatefulSet) {
	set.Ensure(ctx, statefulSet, drift.GrowClaims())
}

func (r *reconciler) migrateOnce(ctx context.Context, site *webv1.Website, version string) (drift.Outcome, error) {
	set := r.tracker.For(site)
	job := migration(site)
	job.Name += "-migrate-" + version
	set.Ensure(ctx, job, drift.Once())
	set.Ensure(ctx, deployment(site), drift.After(job))
	return set.Finish(ctx)
}

func (r *reconciler) keepDashboard(ctx context.Context, site *webv1.Website) (ctrl.Result, error) {
	deleting := !site.DeletionTimestamp.IsZero()
	if !deleting && controllerutil.AddFinalizer(site, finalizer) {
		if err := r.Update(ctx, site); err != nil {
			return ctrl.Result{}, err
		}
	}
	set := r.tracker.For(site)
	if !deleting {
		set.Ensure(ctx, settings(site))  // a ConfigMap in the parent's own namespace
		set.Ensure(ctx, dashboard(site)) // a ConfigMap in the namespace "monitoring"
	}
	outcome, err := set.Finish(ctx)
	if deleting && outcome.Settled && controllerutil.RemoveFinalizer(site, finalizer) {
		return ctrl.Result{}, r.Update(ctx, site)
	}
	return ctrl.Result{RequeueAfter: outcome.RequeueAfter}, err
}

func withOverride(base *appsv1.Deployment, patch []byte) (_ *appsv1.Deployment, err error) {
	if len(bytes.TrimSpace(patch)) == 0 {
		return base, nil
	}
	defer func() { // strategicpatch panics on some mistakes, such as a list in the place of a container's name
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the patch has a value of the wrong type: %v", cause)
		}
	}()
	text, err := json.Marshal(base)
	if err != nil {
		return nil, err
	}
	if text, err = strategicpatch.StrategicMergePatch(text, patch, base); err != nil {
		return nil, err
	}
	desired := &appsv1.Deployment{}
	unknownFields, err := kjson.UnmarshalStrict(text, desired)
	if err != nil || len(unknownFields) > 0 {
		return nil, errors.Join(err, errors.Join(unknownFields...))
	}
	desired.Namespace, desired.Name = base.Namespace, base.Name // the patch must not choose another object
	return desired, nil
}

func appliedService(ctx context.Context, set *drift.Set, site *webv1.Website) {
	config := corev1ac.Service(site.Name, site.Namespace).WithSpec(corev1ac.ServiceSpec().
		WithSelector(map[string]string{"website": site.Name}).
		WithPorts(corev1ac.ServicePort().WithPort(80)).
		WithPublishNotReadyAddresses(false))
	if service, err := drift.Unstructured(config); err != nil {
		set.Fail(err)
	} else {
		set.Ensure(ctx, service)
	}
}
