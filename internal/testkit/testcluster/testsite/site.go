// Package testsite runs an example operator in a namespace of a test cluster, under the RBAC that the operator ships.
package testsite

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// Patience is how long a test waits for one thing to happen.
const Patience = time.Minute

var must = testcluster.Must

// Operator describes what a site runs.
type Operator struct {
	// RBAC is the folder of its ServiceAccount, role and binding, and ServiceAccount is the name of the first.
	RBAC, ServiceAccount string
	// Setup registers a new reconciler.
	Setup func(ctrl.Manager) error
}

// Site is a namespace with an operator. The test fails if the server forbids one of that operator's requests.
type Site struct {
	testing.TB
	Namespace string
	// Account is the operator's way to the server, and Traffic has its requests since it last started.
	Account *rest.Config
	Traffic testcluster.Traffic
	// KubectlEnv has more environment variables for kubectl.
	KubectlEnv []string

	cluster   *testcluster.Cluster
	operator  Operator
	stop      func()
	forbidden atomic.Pointer[string]
}

// New makes the namespace and grants the rights. It does not start the operator.
func New(t testing.TB, cluster *testcluster.Cluster, operator Operator) *Site {
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "site-"}}
	must(t, cluster.Admin.Create(t.Context(), namespace))
	s := &Site{TB: t, Namespace: namespace.Name, cluster: cluster, operator: operator}
	_, err := cluster.Kubectl(nil, "apply", "--server-side", "-f", operator.RBAC) // which another site may be doing too
	must(t, err)
	token, err := cluster.Kubectl(nil, "create", "token", operator.ServiceAccount, "--duration=3h")
	must(t, err)
	account := rest.AnonymousClientConfig(cluster.Config)
	account.BearerToken = strings.TrimSpace(token)
	s.Account = testcluster.Intercept(s.Traffic.Tap(account), s.noteIfForbidden)
	t.Cleanup(func() {
		s.Stop()
		s.checkRights()
	})
	return s
}

func (s *Site) noteIfForbidden(r *http.Request, next http.RoundTripper) (*http.Response, error) {
	response, err := next.RoundTrip(r)
	if err == nil && response.StatusCode == http.StatusForbidden {
		s.forbidden.Store(new(r.Method + " " + r.URL.Path))
	}
	return response, err
}

func (s *Site) checkRights() {
	if request := s.forbidden.Load(); request != nil {
		s.Errorf("the RBAC does not allow %s", *request)
	}
}

// WhileForbidden runs a part of a test in which the server answers 403 for another reason than a lack of rights.
func (s *Site) WhileForbidden(part func()) {
	s.checkRights()
	part()
	s.forbidden.Store(nil)
}

// Start starts the operator, or restarts it.
func (s *Site) Start() { s.StartWith(s.operator.Setup) }

// StartWith is Start for another release of the operator.
func (s *Site) StartWith(setup func(ctrl.Manager) error) {
	s.Stop()
	mgr := s.NewManager(cache.Options{DefaultNamespaces: map[string]cache.Config{s.Namespace: {}}})
	must(s, setup(mgr))
	s.Run(mgr)
}

// NewManager returns a manager that has the operator's rights.
func (s *Site) NewManager(caching cache.Options) ctrl.Manager {
	controllers := testcluster.Controllers()
	controllers.MaxConcurrentReconciles, controllers.CacheSyncTimeout = 8, 10*Patience
	mgr, err := ctrl.NewManager(s.Account, ctrl.Options{
		Scheme:     s.cluster.Scheme,
		Metrics:    metricsserver.Options{BindAddress: "0"},
		Cache:      caching,
		Controller: controllers,
	})
	must(s, err)
	return mgr
}

// Run runs a manager until the site is stopped.
func (s *Site) Run(mgr ctrl.Manager) {
	s.Traffic.Take()
	s.stop = testcluster.Run(s, mgr)
}

// Stop stops the operator, if it is running.
func (s *Site) Stop() {
	if stop := s.stop; stop != nil {
		s.stop = nil
		stop()
	}
}

// Kubectl runs kubectl in the namespace, as the administrator, and returns its output.
func (s *Site) Kubectl(args ...string) string {
	s.Helper()
	out, err := s.cluster.Kubectl(s.KubectlEnv, append(args, "-n", s.Namespace)...)
	must(s, err)
	return strings.TrimSpace(out)
}

// Get returns what kubectl get prints. That is empty for an object that does not exist. A flag may follow the object, as in "pods --selector=a=b".
func (s *Site) Get(object, jsonpath string) string {
	s.Helper()
	return s.Kubectl(append(strings.Fields("get "+object), "--ignore-not-found", "-o", "jsonpath="+jsonpath)...)
}

// Await waits until kubectl get prints what is wanted.
func (s *Site) Await(want, object, jsonpath string) {
	s.Helper()
	testcluster.Eventually(s, Patience, func() error {
		if got := s.Get(object, jsonpath); got != want {
			return fmt.Errorf("%s %s is %q, want %q", object, jsonpath, got, want)
		}
		return nil
	})
}
