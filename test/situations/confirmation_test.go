package situations_test

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"

	"github.com/hashdrift/hashdrift/drift"
)

// A pass reads its parent from the server before it writes, and at no other time.

// readsOf counts the requests that read one object.
func readsOf(obj *object, requests []string) int {
	return len(slices.DeleteFunc(slices.Clone(requests), func(r string) bool {
		return !strings.HasPrefix(r, "GET ") || !strings.HasSuffix(r, "/"+obj.GetName())
	}))
}

func TestOnlyAPassThatWritesReadsItsParent(t *testing.T) {
	s := newScene(t)
	s.manage()
	parent, config, web, old, claim := s.parent(), s.secret(`{a: "1"}`), s.deployment(), s.secret(`{a: "1"}`), s.claim()
	if p := s.finishes(parent, each(config, web, old, claim), old, claim); readsOf(parent, p.requests) != 1 {
		t.Errorf("four creations sent %q", p.requests)
	}
	s.set(config, fields{"/stringData/a": `"2"`})
	p := s.finishes(parent, each(config, web), old, claim)
	if s.wantGone(old); readsOf(parent, p.requests) != 1 {
		t.Errorf("a change and a deletion sent %q", p.requests)
	}

	s.caughtUp(config, web, old, claim)
	s.eachLife(func() {
		p := s.finishes(parent, each(config, web), old, claim)
		if !p.Settled || p.resultOf(claim).Action != drift.Retained || len(p.requests) > 0 {
			t.Errorf("a settled set with a retained claim gave %v, and sent %q", p.Results, p.requests)
		}
	})
}

// Each of these would write what the parent on the server does not ask for.
func TestParentThatIsOutOfDateWritesNothing(t *testing.T) {
	t.Parallel()
	remove := func(s *scene, parent *object) { must(s, s.cluster.Admin.Delete(s.Context(), blank(parent))) }
	for name, c := range map[string]struct {
		happens func(*scene, *object)
		want    drift.Action
		reason  string
	}{
		"it is gone":       {remove, drift.Waiting, "no longer exists"},
		"it was restored":  {func(s *scene, p *object) { s.restore(p, "velero", nil) }, drift.Waiting, "replaced"},
		"its spec changed": {func(s *scene, p *object) { s.edit(p, "user", fields{"/spec/replicas": "5"}) }, drift.Waiting, "has changed"},
		"it is paused":     {(*scene).pauseByLabel, drift.Skipped, "the parent is paused"},
		"it is being deleted": {func(s *scene, p *object) {
			s.edit(p, "user", fields{"/metadata/finalizers": "[lab.test/hold]"})
			remove(s, p)
		}, drift.Waiting, "being deleted"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			parent, changed, added, dropped := s.create(s.deployment(), "user"), s.configMap(`{a: "1"}`), s.configMap(`{}`), s.configMap(`{}`)
			s.finishes(parent, each(changed, dropped))
			before := s.live(changed)
			c.happens(s, parent)

			s.set(changed, fields{"/data/a": `"2"`})
			results := s.finishes(parent, each(changed, added), dropped).Results
			results = append(results, s.lands(changed, drift.ControlledBy(parent)))
			s.restart() // or Prune would wait for the change that it remembers, and have no need of the parent
			pruned, err := s.tracker.Prune(s.reconcile(), parent, []client.Object{changed}, blank(dropped))
			must(t, err)
			if results = append(results, pruned...); len(results) != 5 {
				t.Errorf("got %v, want five results", results)
			}
			for _, result := range results {
				asksAgain := result.RequeueAfter > 0 || c.want == drift.Skipped
				if result.Action != c.want || !asksAgain {
					t.Errorf("got %s, want %s", result, c.want)
				}
			}
			if !strings.Contains(results[0].Reason, c.reason) {
				t.Errorf("got %s, want the reason %q", results[0], c.reason)
			}
			s.untouchedSince(before)
			s.wantGone(added)
			s.wantKept(dropped)
		})
	}
}

// The answer to a patch brings whatever else the server has, and the children were not built from that.
func TestParentThatIsRefreshedInMidPassPrunesNothing(t *testing.T) {
	s := newScene(t)
	parent, child := s.parent(), s.secret(`{a: "1"}`)
	s.finishes(parent, each(child))
	s.edit(parent, "user", fields{"/metadata/annotations/wants": "child"})
	p := s.finishes(parent, func(context.Context, *drift.Set) { *parent = *s.live(parent) }, child)
	if s.wantKept(child); p.resultOf(child).Action != drift.Waiting {
		t.Errorf("got %v", p.Results)
	}
}

// The parent was confirmed for the first child. Its answer says nothing about a reference that goes afterwards.
func TestChildThatIsOrphanedInMidPassIsNotTiedAgain(t *testing.T) {
	s := newScene(t)
	parent, first, second := s.parent(), s.secret(`{a: "1"}`), s.secret(`{a: "1"}`)
	s.finishes(parent, each(second))
	s.finishes(parent, func(ctx context.Context, set *drift.Set) {
		set.Ensure(ctx, first)
		s.deleteOrphaning(parent)
		s.edit(second, controllerManager, fields{"/metadata/ownerReferences": "null"})
		set.Ensure(ctx, second)
	})
	s.want(second, fields{"/metadata/ownerReferences": "null"})
}

// An operator may give all its objects to its own Deployment, which it reads once and which goes on changing.
func TestTrackersOwnParentIsNeverOutOfDate(t *testing.T) {
	s := newScene(t)
	self := s.create(s.deployment(), "helm")
	s.upgrade(drift.ControlledBy(self))
	s.edit(self, "user", fields{"/spec/replicas": "2"})
	s.landsAs(drift.Created, s.configMap(`{}`))
}

// This client would answer the read of the parent from its cache too.
func TestParentIsReadPastACacheOfUnstructuredObjects(t *testing.T) {
	s := newScene(t)
	parent, child := s.parent(), s.secret(`{a: "1"}`)
	snapshot := fake.NewClientBuilder().WithObjects(parent.DeepCopy()).Build()
	var err error
	s.client, err = client.New(s.config, client.Options{Scheme: s.cluster.Scheme, Cache: &client.CacheOptions{Reader: snapshot, Unstructured: true}})
	must(t, err)
	s.restart()
	must(t, s.cluster.Admin.Delete(t.Context(), blank(parent)))
	s.landsAs(drift.Waiting, child, drift.ControlledBy(parent))
}

// The children that the caller has not reached look unwanted, and are not.
func TestCallersFailurePrunesNothing(t *testing.T) {
	s := newScene(t)
	parent, reached, invalid := s.parent(), s.secret(`{a: "1"}`), s.secret(`{"no spaces": "1"}`)
	route, claim := s.ingress(), s.claim()
	s.finishes(parent, each(reached, route, claim))

	badSpec := errors.New("spec.host is no host name")
	p := s.finish(parent, func(ctx context.Context, set *drift.Set) {
		set.Fail(nil)
		each(reached, invalid)(ctx, set)
		set.Fail(badSpec)
	}, route, claim)
	s.wantStanding(route, claim)
	if !errors.Is(p.err, badSpec) || len(p.Results) != 2 {
		t.Errorf("got %v and the error %v", p.Results, p.err)
	}
	if own := p.resultOf(invalid).Err(); own == nil || !errors.Is(p.err, own) || p.resultOf(reached).Err() != nil {
		t.Errorf("the children have the errors %v and %v", p.resultOf(reached).Err(), own)
	}
	for _, condition := range p.Conditions() {
		if condition.Reason != "Failed" || !strings.Contains(condition.Message, badSpec.Error()) {
			t.Errorf("got %+v", condition)
		}
	}
}

// A parent that is being deleted gets no later pass, so a child that the cache has yet to show would stay for good.
func TestDeletedParentWaitsForAChildThatTheCacheLacks(t *testing.T) {
	s := newScene(t)
	w := s.manageWithWatches(allNamespaces)
	parent, far := s.parentWithFinalizer(), s.secret(`{a: "1"}`)
	far.SetNamespace(s.newNamespace())
	s.finishes(parent, each(), far)
	defer w.hold("secrets")()
	s.finishes(parent, each(far))

	s.restart()
	must(t, s.cluster.Admin.Delete(t.Context(), blank(parent)))
	if p := s.finishes(s.live(parent), each(), far); !p.Settled {
		t.Errorf("got %v", p.Results)
	}
	s.wantGone(far)
}

// The Deployment goes only after the parent does, so waiting for it would keep the parent's finalizer on for ever.
func TestDeletedParentDoesNotWaitForWhatGoesAfterIt(t *testing.T) {
	s := newScene(t)
	parent, config := s.parentWithFinalizer(), s.secret(`{a: "1"}`)
	s.finishes(parent, each(config, s.using(config)))
	must(t, s.cluster.Admin.Delete(t.Context(), blank(parent)))
	if p := s.finishes(s.live(parent), each(), config); !p.Settled || p.resultOf(config).Action != drift.Retained {
		t.Errorf("got %v", p.Results)
	}
	s.wantKept(config)
}

// Whichever request the operator dies at, and whether or not it ever sees the finalizer "orphan", the far child stays.
func TestOrphaningSurvivesACrashAtAnyRequest(t *testing.T) {
	s := newScene(t)
	elsewhere := s.newNamespace()
	for last, crashed := 0, true; crashed; last++ {
		parent, near, far := s.parentWithFinalizer(), s.secret(`{a: "1"}`), s.secret(`{a: "1"}`)
		far.SetNamespace(elsewhere)
		s.finishes(parent, each(near, far))
		s.pauseByLabel(far)
		s.deleteOrphaning(parent)
		crashed = s.crashAfter(last, func() { s.finish(s.live(parent), each(), far) })

		s.edit(near, controllerManager, fields{"/metadata/ownerReferences": "null"})
		s.edit(parent, controllerManager, fields{"/metadata/finalizers": "[lab.test/children]"})
		s.edit(far, "kubectl-drift", fields{"/metadata/labels/" + owner + "~1paused": "null"})
		if p := s.finishes(s.live(parent), each(), far); !p.Settled {
			t.Errorf("after request %d, got %v", last, p.Results)
		}
		s.wantKept(near, far)
		s.want(far, fields{"/metadata/labels/" + owner + "~1parent": "null"})
	}
}

// crashAfter runs a pass in which only that many requests reach the server, and restarts the operator. It tells whether the pass wanted more.
func (s *scene) crashAfter(requests int, pass func()) (crashed bool) {
	s.interference = func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
		if requests--; requests < 0 {
			return nil, errors.New("the operator is dead")
		}
		return next.RoundTrip(r)
	}
	pass()
	s.interference = nil
	s.restart()
	return requests < 0
}

func (s *scene) parentWithFinalizer() *object {
	s.Helper()
	return s.create(s.set(s.configMap(`{}`), fields{"/metadata/finalizers": "[lab.test/children]"}), "user")
}
