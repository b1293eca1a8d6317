package situations_test

import (
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// Workers share a tracker. "make race" runs the tests that have Concurrent or Faults in their names.

// injection makes one request of one life go wrong.
type injection struct {
	fault    testcluster.Handler
	at       int64
	requests atomic.Int64
}

func (i *injection) handle(r *http.Request, next http.RoundTripper) (*http.Response, error) {
	if i.requests.Add(1) == i.at {
		return i.fault(r, next)
	}
	return next.RoundTrip(r)
}

// Eight workers share a tracker. Each child lives through every kind of write, with one fault at one of its requests.
// The test is serial, because its workers would slow down the tests that have to stay within a back-off.
func TestFaultsAtEveryRequest(t *testing.T) {
	s := newSerialScene(t)
	clean := &injection{}
	s.life("clean", clean)
	if clean.requests.Load() < 20 {
		t.Fatalf("a life makes only %d requests", clean.requests.Load())
	}
	workers := make(chan struct{}, 8)
	var lives sync.WaitGroup
	for kind, fault := range testcluster.Faults {
		for at := range clean.requests.Load() {
			workers <- struct{}{}
			lives.Go(func() {
				defer func() { <-workers }()
				name := fmt.Sprint(kind, "-", at+1)
				t.Run(name, func(t *testing.T) {
					worker := *s
					worker.T = t
					worker.life(name, &injection{fault: fault, at: at + 1})
				})
			})
		}
	}
	lives.Wait()
}

// life takes one Deployment through a create, a repair, a removal, a clash, a Recreate and pruning.
func (s *scene) life(name string, i *injection) {
	s.interference = i.handle
	parent := s.typedParent(name)
	// One fault may cost one attempt, and no more.
	retried := func(do func() error) {
		s.Helper()
		if do() != nil {
			// A patch of the parent may have landed with no answer, and the next Reconcile reads that anew.
			must(s, s.cluster.Admin.Get(s.Context(), client.ObjectKeyFromObject(parent), parent))
			must(s, do())
		}
	}
	desired := s.typedDeployment(name, "web:1", corev1.EnvVar{Name: "A", Value: "a"}, typedNodeName)
	converge := func(want fields) {
		s.Helper()
		retried(func() error {
			_, err := s.tracker.Ensure(s.reconcile(), desired, drift.ControlledBy(parent), drift.Ignore("spec.replicas"), drift.Recreate("Background", "spec.selector"))
			return err
		})
		s.want(desired, want)
		if verdict, err := drift.Verify(s.live(desired), owner); verdict.State != drift.Intact {
			s.Fatalf("got %s, %v", verdict, err)
		}
	}
	converge(fields{"$c/image": "web:1"})

	theirs := fields{"/spec/replicas": "3", "/metadata/labels/team": "a", "$pod/containers/1/name": "proxy"}
	s.edit(blank(desired), "other", fields{"/spec/replicas": "3", "/metadata/labels/team": "a", "$c/env/0": "null", "$pod/containers/-": `{name: proxy, image: proxy}`})
	s.edit(blank(desired), "kubectl-set", fields{"$c/env/-": `{name: A, value: edited}`})
	converge(fields{"$c/env/0/value": "a"})

	desired.Spec.Template.Spec.Containers[0].Env = []corev1.EnvVar{typedNodeName}
	converge(fields{"$c/env/0/name": "NODE", "$c/env/1": "null"})
	desired.Spec.Strategy.Type = appsv1.RecreateDeploymentStrategyType
	converge(fields{"/spec/strategy": `{type: Recreate}`})
	s.want(desired, theirs)

	desired.Spec.Selector.MatchLabels["app"], desired.Spec.Template.Labels["app"] = "new", "new"
	converge(fields{"/spec/selector/matchLabels/app": "new"})

	retried(func() error {
		_, err := s.tracker.Prune(s.reconcile(), parent, nil, &appsv1.Deployment{})
		return err
	})
	if s.exists(desired) {
		s.Error("it was not pruned")
	}
}

// Each worker generates a password of its own. If a later create overwrote the first, some would hand out one that is not
// stored.
func TestConcurrentCreatesKeepOnePassword(t *testing.T) {
	s := newScene(t)
	for round := range 10 {
		var passwords sync.Map
		var workers sync.WaitGroup
		for worker := range 8 {
			workers.Go(func() {
				var live corev1.Secret
				desired := &corev1.Secret{ObjectMeta: s.meta(fmt.Sprint("db", round)), StringData: map[string]string{"password": fmt.Sprint(worker)}}
				if _, err := s.tracker.Ensure(s.reconcile(), desired, drift.Ignore("data.password"), drift.Into(&live)); err != nil {
					t.Error(err)
				}
				passwords.Store(string(live.Data["password"]), true)
			})
		}
		workers.Wait()
		seen := 0
		for range passwords.Range {
			seen++
		}
		if seen != 1 {
			t.Errorf("the workers saw %d passwords", seen)
		}
	}
}
