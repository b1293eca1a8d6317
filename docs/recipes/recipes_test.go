// Package recipes_test holds the code of docs/recipes.md, and runs it on a real API server.
package recipes_test

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/handler"

	"github.com/hashdrift/hashdrift/annotate"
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
	outcome, err := set.Finish(ctx, &autoscalingv2.HorizontalPodAutoscaler{})
	return outcome, err
}

func ignoredPassword(ctx context.Context, set *drift.Set, secret *corev1.Secret) {
	secret.Data = map[string][]byte{"password": []byte(rand.Text())}
	set.Ensure(ctx, secret, drift.Ignore("data.password"))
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

var _ = func(ctx context.Context, set *drift.Set, statefulSet *appsv1.StatefulSet) {
	set.Ensure(ctx, statefulSet, drift.Recreate(metav1.DeletePropagationOrphan, "spec.volumeClaimTemplates"))
}

func (r *reconciler) migrateOnce(ctx context.Context, site *webv1.Website) (drift.Outcome, error) {
	set := r.tracker.For(site)
	var first []client.Object
	if !meta.IsStatusConditionTrue(site.Status.Conditions, "Migrated") {
		job := migration(site) // with no ttlSecondsAfterFinished
		first = append(first, job)
		if set.Ensure(ctx, job, drift.Ignore("spec")).Ready {
			done := metav1.Condition{Type: "Migrated", Status: metav1.ConditionTrue, Reason: "JobComplete"}
			meta.SetStatusCondition(&site.Status.Conditions, done)
			if err := r.Status().Update(ctx, site); err != nil {
				return drift.Outcome{}, err
			}
		}
	}
	set.Ensure(ctx, deployment(site), drift.After(first...))
	return set.Finish(ctx, &batchv1.Job{})
}

func parentOf(_ context.Context, child client.Object) []ctrl.Request {
	parent, ok := strings.CutPrefix(child.GetAnnotations()[annotate.ParentKey(owner)], "Website.web.example.com/")
	if !ok {
		return nil
	}
	namespace, name, _ := strings.Cut(parent, "/")
	return []ctrl.Request{{NamespacedName: client.ObjectKey{Namespace: namespace, Name: name}}}
}

var _ = func(mgr ctrl.Manager, tracker *drift.Tracker) *builder.Builder {
	return ctrl.NewControllerManagedBy(mgr).
		For(&webv1.Website{}).
		Watches(&corev1.ConfigMap{}, handler.EnqueueRequestsFromMapFunc(parentOf), builder.WithPredicates(tracker.Predicate()))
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
	outcome, err := set.Finish(ctx, &corev1.ConfigMap{})
	if deleting && outcome.Settled && controllerutil.RemoveFinalizer(site, finalizer) {
		return ctrl.Result{}, r.Update(ctx, site)
	}
	return ctrl.Result{RequeueAfter: outcome.RequeueAfter}, err
}

func withOverride(base *appsv1.Deployment, patch []byte) (*appsv1.Deployment, error) {
	text, err := json.Marshal(base)
	if err != nil {
		return nil, err
	}
	if text, err = strategicpatch.StrategicMergePatch(text, patch, base); err != nil {
		return nil, err
	}
	desired := &appsv1.Deployment{}
	if err := json.Unmarshal(text, desired); err != nil {
		return nil, err
	}
	desired.Namespace, desired.Name = base.Namespace, base.Name // the patch must not choose another object
	return desired, nil
}
