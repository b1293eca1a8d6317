// Package migration_test has the code of docs/migrating.md, and runs it on a real API server.
package migration_test

import (
	"context"
	"crypto/rand"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/hashdrift/hashdrift/drift"
	webv1 "github.com/hashdrift/hashdrift/examples/walkthrough/api/v1"
)

func children(site *webv1.Website) []client.Object {
	named, labels := metav1.ObjectMeta{Namespace: site.Namespace, Name: site.Name}, map[string]string{"website": site.Name}
	return []client.Object{
		&corev1.Secret{ObjectMeta: named, Data: map[string][]byte{"cookie": []byte(rand.Text())}},
		&appsv1.Deployment{ObjectMeta: named, Spec: appsv1.DeploymentSpec{
			Selector: &metav1.LabelSelector{MatchLabels: labels},
			Template: corev1.PodTemplateSpec{
				ObjectMeta: metav1.ObjectMeta{Labels: labels},
				Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "web", Image: site.Spec.Image}}},
			},
		}},
		&corev1.Service{ObjectMeta: named, Spec: corev1.ServiceSpec{Selector: labels, Ports: []corev1.ServicePort{{Name: "http", Port: 80}}}},
	}
}

// OldReconciler is the operator before the migration.
type OldReconciler struct{ client.Client }

func (r *OldReconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	site := &webv1.Website{}
	if err := r.Get(ctx, req.NamespacedName, site); err != nil {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	for _, desired := range children(site) {
		live := desired.DeepCopyObject().(client.Object)
		_, err := controllerutil.CreateOrUpdate(ctx, r.Client, live, func() error {
			switch live := live.(type) {
			case *appsv1.Deployment:
				live.Spec.Template.Spec = desired.(*appsv1.Deployment).Spec.Template.Spec
			case *corev1.Service:
				live.Spec.Ports = desired.(*corev1.Service).Spec.Ports
			}
			return controllerutil.SetControllerReference(site, live, r.Scheme())
		})
		if err != nil {
			return ctrl.Result{}, err
		}
	}
	return ctrl.Result{}, nil
}

// Reconciler is the operator after it.
type Reconciler struct {
	client.Client
	tracker *drift.Tracker
}

func (r *Reconciler) Reconcile(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
	site := &webv1.Website{}
	if err := r.Get(ctx, req.NamespacedName, site); err != nil || !site.DeletionTimestamp.IsZero() {
		return ctrl.Result{}, client.IgnoreNotFound(err)
	}
	set := r.tracker.For(site)
	for _, desired := range children(site) {
		set.Ensure(ctx, desired, optionsFor(desired)...)
	}
	outcome, err := set.Finish(ctx)
	return ctrl.Result{RequeueAfter: outcome.RequeueAfter}, err
}

func optionsFor(child client.Object) []drift.Option {
	switch child.(type) {
	case *corev1.Secret:
		return []drift.Option{drift.Ignore("data.cookie")}
	case *appsv1.Deployment:
		return []drift.Option{drift.Ignore("spec.selector")}
	case *corev1.Service:
		return []drift.Option{drift.Exact("spec.ports")}
	}
	return nil
}

func (r *Reconciler) SetupWithManager(mgr ctrl.Manager) (err error) {
	r.tracker, err = drift.NewForManager(mgr, "web.example.com", drift.Inventory(), drift.Adopt("manager"))
	if err != nil {
		return err
	}
	return ctrl.NewControllerManagedBy(mgr).
		For(&webv1.Website{}).
		WatchesRawSource(r.tracker.Source(&webv1.Website{})).
		Complete(r)
}

func warnOfIgnoredChange(ctx context.Context, set *drift.Set, desired *appsv1.Deployment) {
	stored := &appsv1.Deployment{}
	result := set.Ensure(ctx, desired, drift.Ignore("spec.selector"), drift.Into(stored))
	if result.Settled() && !equality.Semantic.DeepEqual(stored.Spec.Selector, desired.Spec.Selector) {
		log.FromContext(ctx).Info("The selector cannot change, and stays as it is")
	}
}
