// Package situations_test plays hashdrift through situations that the YAML cases cannot express: sets, caches, faults,
// restores, CRD upgrades, policies, and webhooks that refuse. It uses the public API alone.
//
// Each test has a scene of its own, and they run in parallel. No controller runs, so a test plays the ones that
// it needs, unless it asks for [newSceneWithControllers]. Places are JSON pointers, in which $pod and $c stand for
// a workload's pod spec and its first container. Values are YAML, and null removes.
package situations_test

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-logr/logr/funcr"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	crcluster "sigs.k8s.io/controller-runtime/pkg/cluster"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

const (
	owner       = "operator.lab.test"
	patience    = 30 * time.Second
	background  = metav1.DeletePropagationBackground
	mostDryRuns = 20

	// controllerPatience allows for a kube-controller-manager that has only just started.
	controllerPatience = time.Minute
)

var (
	// cluster runs no controller.
	cluster *testcluster.Cluster
	// clusterWithControllers is nil until a test has asked for it.
	clusterWithControllers *testcluster.Cluster

	must = testcluster.Must
)

func TestMain(m *testing.M) {
	testcluster.Main(m, &cluster, testcluster.Options{Webhook: true, OwnerRights: true, AddToScheme: testcluster.AddWidget})
	if clusterWithControllers != nil {
		clusterWithControllers.Stop()
	}
}

var startClusterWithControllers = sync.OnceValue(func() (err error) {
	clusterWithControllers, err = testcluster.Start(testcluster.Options{Controllers: true, Jobs: true})
	return err
})

// scene is one test's namespace and operator.
type scene struct {
	*testing.T
	cluster   *testcluster.Cluster
	namespace string
	objects   int // how many names have been given out

	// The operator's requests go through config, and are recorded in traffic.
	config  *rest.Config
	traffic *testcluster.Traffic
	client  client.Client
	// manager is nil unless the operator has a cache.
	manager crcluster.Cluster
	tracker *drift.Tracker
	options []drift.Option

	// interference, if set, handles the requests of Ensure and Prune, but not those of informers or events.
	interference testcluster.Handler

	log *logLines
}

// logLines is what an operator has logged. Its workers may log at the same time.
type logLines struct {
	sync.Mutex
	lines []string
}

type interferenceKey struct{}

func interfere(r *http.Request, next http.RoundTripper) (*http.Response, error) {
	if handle, _ := r.Context().Value(interferenceKey{}).(testcluster.Handler); handle != nil {
		return handle(r, next)
	}
	return next.RoundTrip(r)
}

// reconcile returns the context for one call of Ensure or Prune. Its logger writes to [scene.logs].
func (s *scene) reconcile() context.Context {
	ctx, cancel := context.WithTimeout(s.Context(), patience)
	s.Cleanup(cancel)
	ctx = log.IntoContext(ctx, funcr.New(func(_, line string) {
		s.log.Lock()
		defer s.log.Unlock()
		s.log.lines = append(s.log.lines, line)
	}, funcr.Options{Verbosity: 4}))
	return context.WithValue(ctx, interferenceKey{}, s.interference)
}

// logs returns all that the operator has logged up to verbosity 4, with a line for each message.
func (s *scene) logs() string {
	s.log.Lock()
	defer s.log.Unlock()
	return strings.Join(s.log.lines, "\n")
}

// newScene makes the test parallel, and starts an operator that has these options and no cache.
func newScene(t *testing.T, opts ...drift.Option) *scene {
	t.Helper()
	t.Parallel()
	return newSerialScene(t, opts...)
}

// newSerialScene is newScene for a test that cannot wait for its parent to return, or that must run alone.
// Parallel tests start only when all serial ones have ended, so a top-level test with this scene has the metrics to itself.
func newSerialScene(t *testing.T, opts ...drift.Option) *scene {
	t.Helper()
	return newSceneOn(t, cluster, opts)
}

// newSceneWithControllers is newScene on a second cluster, which has no webhook. It runs the garbage collector and the
// controllers of Deployments, ReplicaSets, StatefulSets and Jobs. It is for a test of what those really do.
//
// The test's parent must not be parallel, because starting a cluster sets klog's logger, which running tests read.
func newSceneWithControllers(t *testing.T) *scene {
	t.Helper()
	must(t, startClusterWithControllers())
	t.Parallel()
	return newSceneOn(t, clusterWithControllers, nil)
}

func newSceneOn(t *testing.T, on *testcluster.Cluster, opts []drift.Option) *scene {
	t.Helper()
	s := &scene{T: t, cluster: on, traffic: &testcluster.Traffic{}, log: &logLines{}}
	s.namespace = s.newNamespace()
	s.connect(s.traffic.Tap(testcluster.Intercept(s.cluster.Config, interfere)))
	s.upgrade(opts...)
	return s
}

func (s *scene) newNamespace() string {
	s.Helper()
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: "test-"}}
	must(s, s.cluster.Admin.Create(s.Context(), namespace))
	return namespace.Name
}

// connect gives the operator a new client, and restarts it.
func (s *scene) connect(config *rest.Config) {
	s.Helper()
	c, err := client.New(config, client.Options{Scheme: s.cluster.Scheme, Mapper: s.cluster.Admin.RESTMapper()})
	must(s, err)
	s.config, s.client = config, c
	s.restart()
}

// manage gives the operator events and a running cache of its namespace, and restarts it.
func (s *scene) manage(opts ...crcluster.Option) {
	s.Helper()
	ownNamespace := func(o *crcluster.Options) {
		o.Scheme, o.Cache.DefaultNamespaces = s.cluster.Scheme, map[string]cache.Config{s.namespace: {}}
	}
	manager, err := crcluster.New(s.config, append([]crcluster.Option{ownNamespace}, opts...)...)
	must(s, err)
	stopped := make(chan error)
	go func() { stopped <- manager.Start(s.Context()) }()
	s.Cleanup(func() { must(s, <-stopped) })
	manager.GetCache().WaitForCacheSync(s.Context())
	s.manager, s.client = manager, manager.GetClient()
	s.restart()
}

func allNamespaces(o *crcluster.Options) { o.Cache.DefaultNamespaces = nil }

func stripManagedFields(o *crcluster.Options) {
	o.Cache.DefaultTransform = cache.TransformStripManagedFields()
}

// restart makes the operator forget all that it knows.
func (s *scene) restart() {
	s.Helper()
	var err error
	if s.manager != nil {
		s.tracker, err = drift.NewForManager(s.manager, owner, s.options...)
	} else {
		s.tracker, err = drift.New(s.client, owner, s.options...)
	}
	must(s, err)
}

// upgrade restarts the operator with other options.
func (s *scene) upgrade(opts ...drift.Option) {
	s.Helper()
	s.options = opts
	s.restart()
}

// pass is one call of Ensure.
type pass struct {
	result drift.Result
	err    error
	// calls are its requests, less reads and events.
	calls []string
}

// writes returns how many of the calls were no dry runs.
func (p pass) writes() int { return len(p.calls) - p.count("DRY-RUN") }

// count returns how many of the calls have this verb.
func (p pass) count(verb string) (n int) {
	for _, call := range p.calls {
		if strings.HasPrefix(call, verb+" ") {
			n++
		}
	}
	return n
}

// ensure makes one pass, which may fail. It holds every pass to the rules that have no exception.
func (s *scene) ensure(desired client.Object, opts ...drift.Option) pass {
	s.Helper()
	var p pass
	requests := s.requestsOf(func() { p.result, p.err = s.tracker.Ensure(s.reconcile(), desired, opts...) })
	p.calls = testcluster.Writes(requests)
	s.Logf("Ensure: %.300s, %d calls, error %.420s", p.result, len(p.calls), fmt.Sprint(p.err))
	if n := p.count("DRY-RUN"); n > mostDryRuns {
		s.Errorf("one Ensure made %d dry runs, and the limit is %d", n, mostDryRuns)
	}
	if p.count(http.MethodPut) > 0 {
		s.Errorf("Ensure used the verb update, which the manual does not ask for: %q", p.calls)
	}
	if p.err != nil && p.result.Settled() {
		s.Errorf("the result is settled despite an error")
	}
	return p
}

// requestsOf returns the requests that the operator makes during f, less events.
func (s *scene) requestsOf(f func()) []string {
	before := len(s.traffic.Peek())
	f()
	return slices.DeleteFunc(s.traffic.Peek()[before:], func(request string) bool { return strings.Contains(request, "/events") })
}

// objectRequestsOf returns those requests of f that name one object in a namespace. Lists, watches and discovery do not.
func (s *scene) objectRequestsOf(f func()) []string {
	return slices.DeleteFunc(s.requestsOf(f), func(request string) bool {
		_, rest, _ := strings.Cut(request, "/namespaces/")
		return strings.Count(rest, "/") < 2
	})
}

// lands makes a pass that must succeed.
func (s *scene) lands(desired client.Object, opts ...drift.Option) drift.Result {
	s.Helper()
	p := s.ensure(desired, opts...)
	if p.err != nil {
		s.Fatalf("Ensure failed: %.500v", p.err)
	}
	return p.result
}

// landsAs makes a pass that must succeed with this action.
func (s *scene) landsAs(want drift.Action, desired client.Object, opts ...drift.Option) drift.Result {
	s.Helper()
	result := s.lands(desired, opts...)
	if result.Action != want {
		s.Errorf("the action is %s, want %s", result.Action, want)
	}
	return result
}

// refused makes a pass that must fail, and leave the live object as it was.
func (s *scene) refused(desired client.Object, opts ...drift.Option) pass {
	s.Helper()
	before := s.live(desired)
	p := s.ensure(desired, opts...)
	if p.err == nil {
		s.Fatalf("Ensure succeeded, want an error")
	}
	s.untouchedSince(before)
	return p
}

// rests checks that the object is intact, and that three passes and one after a restart make no call but reads.
func (s *scene) rests(desired client.Object, opts ...drift.Option) {
	s.Helper()
	s.wantState(desired, drift.Intact)
	s.eachLife(func() {
		s.Helper()
		if p := s.ensure(desired, opts...); p.err != nil || p.result.Action != drift.Unchanged || len(p.calls) > 0 {
			s.Fatalf("it does not rest: %.300s, calls %q, error %.300v", p.result, p.calls, p.err)
		}
	})
}

// staysStill checks that three passes and one after a restart store nothing. They may ask the server.
func (s *scene) staysStill(desired client.Object) {
	s.Helper()
	before := s.live(desired)
	s.eachLife(func() {
		s.Helper()
		s.lands(desired)
	})
	s.untouchedSince(before)
}

// eachLife calls f three times, and once more with a tracker that remembers nothing.
func (s *scene) eachLife(f func()) {
	s.Helper()
	for range 3 {
		f()
	}
	running := s.tracker
	s.restart()
	f()
	s.tracker = running
}
