package test_test

import (
	"context"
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
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
)

// injection makes one request of one life go wrong.
type injection struct {
	fault    testcluster.Handler
	at       int64
	requests atomic.Int64
}

type injectionKey struct{}

// Eight workers share a tracker. Each child lives through every kind of write, with one fault at one of its requests.
func TestFaultsAtEveryRequest(t *testing.T) {
	s := newScene(t)
	faulty := testcluster.Intercept(cluster.Config, func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
		if i, ok := r.Context().Value(injectionKey{}).(*injection); ok && i.requests.Add(1) == i.at {
			return i.fault(r, next)
		}
		return next.RoundTrip(r)
	})
	var err error
	s.client, err = client.New(faulty, client.Options{Scheme: cluster.Scheme, Mapper: cluster.Admin.RESTMapper()})
	must(t, err)
	s.restart()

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
					(&scene{T: t, ctx: s.ctx, namespace: s.namespace, tracker: s.tracker}).life(name, &injection{fault: fault, at: at + 1})
				})
			})
		}
	}
	lives.Wait()
}

func (s *scene) life(name string, i *injection) {
	ctx, parent := context.WithValue(s.ctx, injectionKey{}, i), s.parent(name)
	// One fault may cost one attempt, and no more.
	retried := func(do func() error) {
		s.Helper()
		if do() != nil {
			must(s, do())
		}
	}
	// Paused, it makes no ReplicaSets.
	desired := s.deployment(name, "web:1", corev1.EnvVar{Name: "A", Value: "a"}, nodeName)
	desired.Spec.Paused = true
	converge := func(want map[string]string) {
		s.Helper()
		retried(func() error {
			_, err := s.tracker.Ensure(ctx, desired, drift.ControlledBy(parent), drift.Ignore("spec.replicas"), drift.Recreate("Background", "spec.selector"))
			return err
		})
		s.expect(desired, want)
		if verdict, err := drift.Verify(s.live(desired), owner); verdict.State != drift.Intact {
			s.Fatalf("got %s, %v", verdict, err)
		}
	}
	converge(map[string]string{"$c/image": "web:1"})

	theirs := map[string]string{"/spec/replicas": "3", "/metadata/labels/team": "a", "$pod/containers/1/name": "proxy"}
	s.edit(desired, "other", pointer.Changes{"/spec/replicas": int64(3), "/metadata/labels/team": "a", "$c/env/0": nil, "$pod/containers/-": map[string]any{"name": "proxy", "image": "proxy"}})
	s.edit(desired, "kubectl-set", pointer.Changes{"$c/env/-": map[string]any{"name": "A", "value": "edited"}})
	converge(map[string]string{"$c/env/0/value": "a"})

	desired.Spec.Template.Spec.Containers[0].Env = []corev1.EnvVar{nodeName}
	converge(map[string]string{"$c/env/0/name": "NODE", "$c/env/1": "<nil>"})
	desired.Spec.Strategy.Type = appsv1.RecreateDeploymentStrategyType
	converge(map[string]string{"/spec/strategy": "map[type:Recreate]"})
	s.expect(desired, theirs)

	desired.Spec.Selector.MatchLabels["app"], desired.Spec.Template.Labels["app"] = "new", "new"
	converge(map[string]string{"/spec/selector/matchLabels/app": "new"})

	retried(func() error {
		_, err := s.tracker.Prune(ctx, parent, nil, &appsv1.Deployment{})
		return err
	})
	if s.live(desired) != nil {
		s.Error("it was not pruned")
	}
}

func TestConcurrentCreatesKeepOnePassword(t *testing.T) {
	s := newScene(t)
	for round := range 10 {
		var passwords sync.Map
		var workers sync.WaitGroup
		for worker := range 8 {
			workers.Go(func() {
				var live corev1.Secret
				desired := &corev1.Secret{ObjectMeta: s.meta(fmt.Sprint("db", round)), StringData: map[string]string{"password": fmt.Sprint(worker)}}
				if _, err := s.tracker.Ensure(s.ctx, desired, drift.Ignore("data.password"), drift.Into(&live)); err != nil {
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
