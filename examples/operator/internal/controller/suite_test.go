package controller

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/config"
	"sigs.k8s.io/controller-runtime/pkg/metrics"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/hashdrift/hashdrift/examples/operator/api/v1alpha1"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

const patience = time.Minute

var (
	cluster *testcluster.Cluster
	must    = testcluster.Must
)

func TestMain(m *testing.M) {
	testcluster.Main(m, &cluster, testcluster.Options{Controllers: true, OwnerRights: true, CRDs: "../../config/crd", AddToScheme: v1alpha1.AddToScheme})
}

// site is a namespace with an operator, which runs as its ServiceAccount with the RBAC that it ships.
type site struct {
	testing.TB
	namespace string
	account   *rest.Config
	traffic   testcluster.Traffic
	stop      func()
	refused   atomic.Pointer[string]
}

func newSite(t testing.TB) *site {
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "site-"}}
	must(t, cluster.Admin.Create(t.Context(), namespace))
	s := &site{TB: t, namespace: namespace.Name, stop: func() {}}
	_, err := cluster.Kubectl(nil, "apply", "-f", "../../config/rbac")
	must(t, err)
	token, err := cluster.Kubectl(nil, "create", "token", "app-operator", "--duration=3h")
	must(t, err)
	account := rest.AnonymousClientConfig(cluster.Config)
	account.BearerToken = strings.TrimSpace(token)
	s.account = testcluster.Intercept(s.traffic.Tap(account), func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
		response, err := next.RoundTrip(r)
		if err == nil && response.StatusCode == http.StatusForbidden {
			s.refused.Store(new(r.Method + " " + r.URL.Path))
		}
		return response, err
	})
	t.Cleanup(func() {
		if s.stop(); s.refused.Load() != nil {
			t.Errorf("the RBAC does not allow %s", *s.refused.Load())
		}
	})
	return s
}

// start starts the operator, or restarts it.
func (s *site) start() {
	s.stop()
	mgr := s.newManager(cache.Options{DefaultNamespaces: map[string]cache.Config{s.namespace: {}}})
	must(s, new(AppReconciler).SetupWithManager(mgr))
	s.run(mgr)
}

func (s *site) newManager(caching cache.Options) ctrl.Manager {
	mgr, err := ctrl.NewManager(s.account, ctrl.Options{
		Scheme:     cluster.Scheme,
		Metrics:    metricsserver.Options{BindAddress: "0"},
		Cache:      caching,
		Controller: config.Controller{SkipNameValidation: new(true), MaxConcurrentReconciles: 8, CacheSyncTimeout: 10 * patience},
	})
	must(s, err)
	return mgr
}

// run runs a manager until the site is stopped.
func (s *site) run(mgr ctrl.Manager) {
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan error)
	s.traffic.Take()
	go func() { stopped <- mgr.Start(ctx) }()
	s.stop = func() {
		cancel()
		s.stop = func() {}
		must(s, <-stopped)
	}
}

func (s *site) app(name string) *v1alpha1.App {
	return &v1alpha1.App{ObjectMeta: metav1.ObjectMeta{Namespace: s.namespace, Name: name}, Spec: v1alpha1.AppSpec{
		Image: "web:1", Replicas: new(int32(1)), Storage: resource.MustParse("1Gi"), Host: name + ".example.com", Settings: map[string]string{"MODE": "fast"},
	}}
}

func (s *site) kubectl(args ...string) string {
	s.Helper()
	out, err := cluster.Kubectl([]string{"KUBE_EDITOR=sed -i.bak s/web:1/edited/"}, append(args, "-n", s.namespace)...)
	must(s, err)
	return strings.TrimSpace(out)
}

// await waits until kubectl get prints what is wanted.
func (s *site) await(want, object, jsonpath string) {
	s.Helper()
	testcluster.Eventually(s, patience, func() error {
		if got := s.kubectl("get", object, "--ignore-not-found", "-o", "jsonpath="+jsonpath); got != want {
			return fmt.Errorf("%s %s is %q, want %q", object, jsonpath, got, want)
		}
		return nil
	})
}

// metric sums a counter or a gauge over its labels.
func (s *site) metric(name string) (sum int) {
	families, err := metrics.Registry.Gather()
	must(s, err)
	for _, family := range families {
		for _, m := range family.GetMetric() {
			if family.GetName() == name {
				sum += int(m.GetCounter().GetValue() + m.GetGauge().GetValue())
			}
		}
	}
	return sum
}

func (s *site) reconciles() int { return s.metric("controller_runtime_reconcile_total") }

// idle waits until the operator has run no reconcile for a second.
func (s *site) idle(patience time.Duration) {
	s.Helper()
	testcluster.Eventually(s, patience, func() error {
		before := s.reconciles()
		if time.Sleep(time.Second); s.reconciles() > before || s.metric("controller_runtime_active_workers") > 0 {
			return errors.New("the operator is still busy")
		}
		return nil
	})
}

// childCalls is objectCalls less the writes to the status of these Apps, which follows the readiness of their children.
func (s *site) childCalls(apps ...string) []string {
	return slices.DeleteFunc(s.objectCalls(), func(request string) bool {
		return slices.ContainsFunc(apps, func(app string) bool {
			return request == "PATCH /apis/apps.example.com/v1alpha1/namespaces/"+s.namespace+"/apps/"+app+"/status"
		})
	})
}

// objectCalls returns the requests since the last look, less discovery, lists, watches and events.
func (s *site) objectCalls() []string {
	return slices.DeleteFunc(s.traffic.Take(), func(request string) bool {
		_, rest, _ := strings.Cut(request, "/namespaces/")
		return strings.Contains(rest, "/events") || strings.Count(rest, "/") < 2 && len(testcluster.Writes([]string{request})) == 0
	})
}
