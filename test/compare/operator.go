package main

import (
	"context"
	"errors"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	toolscache "k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/test/conformance"
)

// operator is a contender on a running manager. Its cache watches only a namespace of its own,
// so that its informer does no work during another contender's turn.
type operator struct {
	contender
	cluster  *testcluster.Cluster
	typed    bool
	parent   *testcluster.Widget
	activity *activity
	ensure   ensure
	// stop ends the manager and waits for it.
	stop func() error
}

func startOperator(cluster *testcluster.Cluster, c contender, typed bool) (*operator, error) {
	o := &operator{contender: c, cluster: cluster, typed: typed && !c.needsUnstructured, activity: newActivity()}
	if err := o.createParent(); err != nil {
		return nil, err
	}
	watchesTyped := o.typed || c.isHashdrift
	mgr, err := manager.New(testcluster.Intercept(cluster.Config, o.activity.roundTrip), manager.Options{
		Scheme:  cluster.Scheme,
		Metrics: metricsserver.Options{BindAddress: "0"},
		Cache:   cache.Options{DefaultNamespaces: map[string]cache.Config{o.parent.Namespace: {}}},
		Client:  client.Options{Cache: &client.CacheOptions{Unstructured: !watchesTyped}},
	})
	if err != nil {
		return nil, err
	}
	if err := o.watch(mgr, watchesTyped); err != nil {
		return nil, err
	}
	if o.ensure, err = c.start(mgr, o.parent); err != nil {
		return nil, err
	}

	running, cancel := context.WithCancel(ctx)
	stopped := make(chan error, 1)
	go func() {
		defer cancel()
		stopped <- mgr.Start(running)
	}()
	o.stop = func() error {
		cancel()
		return <-stopped
	}
	if !mgr.GetCache().WaitForCacheSync(running) {
		return nil, errors.Join(errors.New("the cache did not sync"), o.stop())
	}
	return o, nil
}

// createParent creates a custom resource in a new namespace.
func (o *operator) createParent() error {
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "writes-"}}
	if err := o.cluster.Admin.Create(ctx, namespace); err != nil {
		return err
	}
	o.parent = &testcluster.Widget{
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace.Name, Name: "parent"},
		Spec:       testcluster.WidgetSpec{Size: 1},
	}
	return o.cluster.Admin.Create(ctx, o.parent)
}

// watch stands for a controller's Owns.
func (o *operator) watch(mgr manager.Manager, typed bool) error {
	var kind client.Object = &appsv1.Deployment{}
	if !typed {
		kind = conformance.AsUnstructured(kind)
	}
	informer, err := mgr.GetCache().GetInformer(ctx, kind)
	if err != nil {
		return err
	}
	_, err = informer.AddEventHandler(toolscache.ResourceEventHandlerFuncs{
		AddFunc:    func(any) { o.activity.add(&o.activity.counts.seen) },
		UpdateFunc: func(_, _ any) { o.activity.add(&o.activity.counts.seen) },
	})
	return err
}

// desired builds a new object, as this operator's Reconcile would.
func (o *operator) desired(w workload, name, image string) (client.Object, error) {
	obj := w.manifest.DeepCopy()
	if o.needsDefaults {
		obj = w.defaulted.DeepCopy()
	}
	obj.SetNamespace(o.parent.Namespace)
	obj.SetName(name)
	firstContainer(obj)["image"] = image
	if !o.setsOwner {
		if err := controllerutil.SetControllerReference(o.parent, obj, o.cluster.Scheme); err != nil {
			return nil, err
		}
	}
	return conformance.InForm(obj, o.typed), nil
}
