//go:build unix

package fleet

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"os"
	"time"

	"github.com/go-logr/logr"
	"k8s.io/apimachinery/pkg/api/meta"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/clientcmd"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/hashdrift/hashdrift/examples/operator/api/v1alpha1"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// operatorVariable makes the test binary an operator. Its value is an operatorOptions in JSON.
const operatorVariable = "FLEET_OPERATOR"

type operatorOptions struct {
	Way, Kubeconfig, Namespace string
	// Strip keeps managedFields out of the cache.
	Strip bool
	// NoLag ends each pass only when the cache shows its writes. That makes the requests exact, but costs CPU time.
	NoLag bool
}

// operate is the operator's process. It answers each command on stdin with a usage, and ends when stdin is closed.
func operate(options string) {
	var o operatorOptions
	utilruntime.Must(json.Unmarshal([]byte(options), &o))
	m, h := &meter{requests: map[string]int{}, passes: map[string]int{}}, &handlers{}
	mgr, err := newManager(o, m, h)
	utilruntime.Must(err)
	go func() { utilruntime.Must(mgr.Start(context.Background())) }()
	for commands := bufio.NewScanner(os.Stdin); commands.Scan(); {
		var heap uint64
		switch commands.Text() {
		case "resync":
			h.resync()
		case "rest":
			m.awaitRest()
		case "heap":
			heap = liveHeap()
		}
		used, err := m.take()
		used.Heap = heap
		utilruntime.Must(errors.Join(err, json.NewEncoder(os.Stdout).Encode(used)))
	}
}

func newManager(o operatorOptions, m *meter, h *handlers) (ctrl.Manager, error) {
	ctrl.SetLogger(logr.Discard())
	scheme := testcluster.NewScheme()
	config, err := clientcmd.BuildConfigFromFlags("", o.Kubeconfig)
	if err := errors.Join(err, v1alpha1.AddToScheme(scheme)); err != nil {
		return nil, err
	}
	config.QPS = -1
	caching := cache.Options{DefaultNamespaces: map[string]cache.Config{o.Namespace: {}}, NewInformer: h.newInformer}
	if o.Strip {
		caching.DefaultTransform = cache.TransformStripManagedFields()
	}
	mgr, err := ctrl.NewManager(testcluster.Intercept(config, m.roundTrip), ctrl.Options{
		Scheme: scheme, Cache: caching, Metrics: metricsserver.Options{BindAddress: "0"},
	})
	if err != nil {
		return nil, err
	}
	var unmetered client.Reader
	if o.NoLag {
		if unmetered, err = client.New(config, client.Options{Scheme: scheme}); err != nil {
			return nil, err
		}
	}
	controller := ctrl.NewControllerManagedBy(mgr).For(&v1alpha1.App{})
	keep, err := setUp(o.Way, mgr, controller)
	if err != nil {
		return nil, err
	}
	return mgr, controller.Complete(reconcile.Func(func(ctx context.Context, r ctrl.Request) (ctrl.Result, error) {
		defer m.begin(m.passes, r.Name)()
		result, err := reconcileApp(ctx, mgr.GetClient(), r.NamespacedName, keep)
		if o.NoLag {
			err = errors.Join(err, awaitCache(ctx, mgr.GetCache(), unmetered, r.NamespacedName))
		}
		return result, err
	}))
}

// reconcileApp runs a pass, and stores the conditions if they have changed.
func reconcileApp(ctx context.Context, c client.Client, key client.ObjectKey, keep pass) (ctrl.Result, error) {
	app := &v1alpha1.App{}
	if err := c.Get(ctx, key, app); err != nil {
		return ctrl.Result{}, err
	}
	conditions, result, err := keep(ctx, app)
	before, changed := app.DeepCopy(), false
	for _, condition := range conditions {
		changed = meta.SetStatusCondition(&app.Status.Conditions, condition) || changed
	}
	if changed {
		err = errors.Join(err, c.Status().Patch(ctx, app, client.MergeFrom(before)))
	}
	return result, err
}

// awaitCache waits until the cache has the server's version of a parent and of each of its children.
func awaitCache(ctx context.Context, cached, server client.Reader, key client.ObjectKey) error {
	return wait.PollUntilContextCancel(ctx, 10*time.Millisecond, true, func(ctx context.Context) (bool, error) {
		for _, seen := range append(emptyChildren(), &v1alpha1.App{}) {
			stored := seen.DeepCopyObject().(client.Object)
			err := client.IgnoreNotFound(server.Get(ctx, key, stored))
			err = errors.Join(err, client.IgnoreNotFound(cached.Get(ctx, key, seen)))
			if err != nil || seen.GetResourceVersion() != stored.GetResourceVersion() {
				return false, err
			}
		}
		return true, nil
	})
}
