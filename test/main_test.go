// Package test_test holds hashdrift to its promises on a real API server, where a case in YAML cannot.
package test_test

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-logr/logr/funcr"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/yaml"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
	"github.com/hashdrift/hashdrift/test/conformance"
)

const (
	owner    = "operator.example.com"
	patience = time.Minute
)

var (
	cluster *testcluster.Cluster
	must    = testcluster.Must
)

func TestMain(m *testing.M) {
	testcluster.Main(m, &cluster, testcluster.Options{Controllers: true, Webhook: true, AddToScheme: testcluster.AddWidget})
}

// scene is one test's namespace and operator.
type scene struct {
	*testing.T
	ctx       context.Context
	namespace string
	traffic   *testcluster.Traffic
	client    client.Client
	tracker   *drift.Tracker

	mu   sync.Mutex
	logs []string
}

// newScene returns a scene whose operator reads with no cache.
func newScene(t *testing.T) *scene {
	t.Helper()
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "test-"}}
	must(t, cluster.Admin.Create(t.Context(), namespace))
	s := &scene{T: t, namespace: namespace.Name, traffic: &testcluster.Traffic{}}
	s.ctx = log.IntoContext(t.Context(), funcr.New(func(_, line string) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.logs = append(s.logs, line)
	}, funcr.Options{Verbosity: 4}))
	var err error
	s.client, err = client.New(s.traffic.Tap(cluster.Config), client.Options{Scheme: cluster.Scheme, Mapper: cluster.Admin.RESTMapper()})
	must(t, err)
	s.restart()
	return s
}

func (s *scene) restart(opts ...drift.Option) {
	var err error
	s.tracker, err = drift.New(s.client, owner, opts...)
	must(s, err)
}

// manage gives the operator a new, running manager.
func (s *scene) manage(o ctrl.Options) {
	o.Scheme, o.Metrics = cmp.Or(o.Scheme, cluster.Scheme), metricsserver.Options{BindAddress: "0"}
	mgr, err := ctrl.NewManager(s.traffic.Tap(cluster.Config), o)
	must(s, err)
	s.client = mgr.GetClient()
	s.tracker, err = drift.NewForManager(mgr, owner)
	must(s, err)
	stopped := make(chan error)
	go func() { stopped <- mgr.Start(s.Context()) }()
	s.Cleanup(func() { must(s, <-stopped) })
	mgr.GetCache().WaitForCacheSync(s.ctx)
}

// ensure runs Ensure and checks its action.
func (s *scene) ensure(want drift.Action, desired client.Object, opts ...drift.Option) drift.Result {
	s.Helper()
	result, err := s.tracker.Ensure(s.ctx, desired, opts...)
	if err != nil || result.Action != want {
		s.Fatalf("got %s, %v, want %s", result, err, want)
	}
	return result
}

// calls returns the requests about single objects that f causes, less events.
func (s *scene) calls(f func()) []string {
	s.traffic.Take()
	f()
	return slices.DeleteFunc(s.traffic.Take(), func(request string) bool {
		_, rest, _ := strings.Cut(request, "/namespaces/")
		return strings.Count(rest, "/") < 2 || strings.Contains(rest, "/events")
	})
}

// live reads the stored form of obj, or nil.
func (s *scene) live(obj client.Object) *unstructured.Unstructured {
	s.Helper()
	gvk, err := cluster.Admin.GroupVersionKindFor(obj)
	must(s, err)
	live := &unstructured.Unstructured{}
	live.SetGroupVersionKind(gvk)
	if err := cluster.Admin.Get(s.ctx, client.ObjectKeyFromObject(obj), live); err != nil {
		must(s, client.IgnoreNotFound(err))
		return nil
	}
	return live
}

// edit has a manager change the stored form of obj.
func (s *scene) edit(obj client.Object, manager string, changes pointer.Changes) {
	s.Helper()
	testcluster.Eventually(s, patience, func() error { // controllers write too
		live := s.live(obj)
		changes.ApplyTo(live.Object)
		return cluster.Admin.Update(s.ctx, live, client.FieldOwner(manager))
	})
}

// expect checks stored values by their printed form.
func (s *scene) expect(obj client.Object, want map[string]string) {
	s.Helper()
	live := s.live(obj)
	for at, value := range want {
		if got := fmt.Sprint(pointer.Get(live.Object, at)); got != value {
			s.Errorf("%s is %s, want %s", at, got, value)
		}
	}
}

// gone waits until the server no longer has obj.
func (s *scene) gone(obj client.Object) {
	s.Helper()
	testcluster.Eventually(s, patience, func() error {
		if s.live(obj) != nil {
			return fmt.Errorf("%s is still there", obj.GetName())
		}
		return nil
	})
}

// cached waits until the operator's cache has the stored version of obj.
func (s *scene) cached(obj client.Object) {
	s.Helper()
	testcluster.Eventually(s, patience, func() error {
		got := conformance.EmptyLike(obj)
		if err := s.client.Get(s.ctx, client.ObjectKeyFromObject(obj), got); err != nil {
			return err
		}
		if got.GetResourceVersion() != s.live(obj).GetResourceVersion() {
			return fmt.Errorf("the cache lags on %s", obj.GetName())
		}
		return nil
	})
}

func (s *scene) meta(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: s.namespace, Name: name, Labels: map[string]string{"app": name}}
}

func (s *scene) parent(name string) *corev1.ConfigMap {
	parent := &corev1.ConfigMap{ObjectMeta: s.meta(name)}
	must(s, cluster.Admin.Create(s.ctx, parent))
	return parent
}

func (s *scene) configMap(name, value string) *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: s.meta(name), Data: map[string]string{"key": value}}
}

func (s *scene) deployment(name, image string, env ...corev1.EnvVar) *appsv1.Deployment {
	return &appsv1.Deployment{ObjectMeta: s.meta(name), Spec: appsv1.DeploymentSpec{
		Replicas: new(int32(0)),
		Selector: &metav1.LabelSelector{MatchLabels: s.meta(name).Labels},
		Template: corev1.PodTemplateSpec{
			ObjectMeta: metav1.ObjectMeta{Labels: s.meta(name).Labels},
			Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "app", Image: image, Env: env}}},
		},
	}}
}

// object parses a manifest into the scene's namespace, with changes.
func (s *scene) object(manifest string, changes pointer.Changes) *unstructured.Unstructured {
	obj := &unstructured.Unstructured{}
	must(s, yaml.Unmarshal([]byte(manifest), obj))
	obj.SetNamespace(s.namespace)
	changes.ApplyTo(obj.Object)
	return obj
}

var nodeName = corev1.EnvVar{Name: "NODE", ValueFrom: &corev1.EnvVarSource{FieldRef: &corev1.ObjectFieldSelector{FieldPath: "spec.nodeName"}}}
