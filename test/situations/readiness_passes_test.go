package situations_test

import (
	"errors"
	"net/http"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/test/conformance"
)

// Readiness follows a child from pass to pass, through changes and failures, and After waits for it.

// anyPodReady is a rule of readiness that asks less than kstatus's.
var anyPodReady = drift.ReadyWhen(func(live client.Object) bool {
	daemons := live.(*appsv1.DaemonSet)
	return daemons.Status.ObservedGeneration == daemons.Generation && daemons.Status.NumberReady > 0
})

// wantReadiness ensures one child in a set, and checks its action and its readiness.
func (s *scene) wantReadiness(want bool, action string, parent client.Object, child member) {
	s.Helper()
	if outcome := s.finishesAs(action, parent, child); outcome.Results[0].Ready != want {
		s.Errorf("after %s, ready is %t", action, !want)
	}
}

// failWrites has the operator's writes find the server unavailable whenever the test says so.
func (s *scene) failWrites(when func(*http.Request) bool) {
	s.interference = func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
		if r.Method != http.MethodGet && when(r) {
			return testcluster.FailWith(http.StatusServiceUnavailable, "ServiceUnavailable", "injected")(r, next)
		}
		return next.RoundTrip(r)
	}
}

// A status changes no digest, so a settled child's readiness must not be remembered along with its content.
func TestReadinessFollowsTheStatus(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		name        string
		child       func(*scene) member
		readyAtHalf bool
	}{
		{"typed", func(s *scene) member { return with(s.typedDaemonSet("db", "db:1")) }, false},
		{"unstructured", func(s *scene) member { return with(conformance.AsUnstructured(s.typedDaemonSet("db", "db:1"))) }, false},
		{"ReadyWhen", func(s *scene) member { return with(s.typedDaemonSet("db", "db:1"), anyPodReady) }, true},
	} {
		t.Run(test.name, func(t *testing.T) {
			s := newScene(t)
			parent, child := s.typedParent("parent"), test.child(s)
			s.wantReadiness(false, "Created", parent, child)
			for _, pods := range []int{1, 2, 0, 2} {
				s.readyPods("db", pods)
				for range 2 { // the second answer comes from memory
					s.wantReadiness(pods == 2 || (pods == 1 && test.readyAtHalf), "Unchanged", parent, child)
				}
			}
			s.edit(blank(child.Object), "other", fields{"/metadata/finalizers": "[example.com/hold]"})
			must(t, s.cluster.Admin.Delete(s.Context(), child.Object))
			s.wantReadiness(false, "Terminating", parent, child)
		})
	}
}

// The cache still shows the old pods as ready, and what comes after the child needs the new ones.
func TestReadinessIsNeverFromACopyOlderThanOurWrite(t *testing.T) {
	t.Parallel()
	for name, opts := range map[string][]drift.Option{"kstatus": nil, "ReadyWhen": {anyPodReady}} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			parent, old, next := s.typedParent("parent"), s.typedDaemonSet("db", "db:1"), s.typedDaemonSet("db", "db:2")
			s.finishesAs("Created", parent, with(old))
			s.readyPods("db", 2)
			s.freeze(old)
			s.wantReadiness(true, "Unchanged", parent, with(old, opts...))
			s.wantReadiness(false, "Updated", parent, with(next, opts...))
			s.wantReadiness(false, "Unchanged", parent, with(next, opts...))

			// The write need not have been made in a set.
			s.readyPods("db", 2)
			s.freeze(old)
			s.wantReadiness(true, "Unchanged", parent, with(next, opts...))
			s.landsAs(drift.Updated, old, drift.ControlledBy(parent))
			s.wantReadiness(false, "Unchanged", parent, with(old, opts...))
			s.wantReadiness(false, "Failed", parent, with(old, append(opts, drift.RollOn(s.typedConfigMap("", "")))...)) // A config needs a name.
		})
	}
}

// The old pods still serve when a change fails. That makes the parent not Synced, and must not report an outage.
func TestServingDeploymentStaysReadyAfterAFailure(t *testing.T) {
	s := newScene(t)
	parent, unavailable := s.typedParent("parent"), false
	s.failWrites(func(*http.Request) bool { return unavailable })
	serving := s.typedDeployment("web", "web:1")
	s.finishesAs("Created", parent, with(serving))
	s.observe(blank(serving), `conditions: [{type: Available, status: "True"}, {type: Progressing, status: "True", reason: NewReplicaSetAvailable}]`)
	if !s.finishesAs("Unchanged", parent, with(serving)).Ready {
		t.Fatal("the Deployment is not ready")
	}
	unavailable = true
	stays := func(why string, child member) {
		t.Log(why)
		for range 2 {
			outcome := s.finishesAs("Failed", parent, child)
			s.wantConditions(outcome, "False Failed: Deployment web: ", "True Ready")
			if !outcome.Results[0].Ready || outcome.Settled || outcome.Ready {
				t.Errorf("got %+v", outcome)
			}
		}
	}
	next := s.typedDeployment("web", "web:2")
	stays("the server is unavailable", with(next))
	unavailable = false
	stays("the server refuses the change", with(s.typedDeployment("web", "")))
	stays("FromLive vetoes it", with(next, drift.FromLive(func(_, _ client.Object) error { return errors.New("no") })))
	stays("a config has no name", with(next, drift.RollOn(s.typedConfigMap("", ""))))
	stays("a path does not fit", with(next, drift.Ignore("spec.replica")))

	// A missing config is no failure, but it too keeps the change from landing.
	outcome := s.finishesAs("Waiting", parent, with(next, drift.RollOn(s.typedConfigMap("missing", ""))))
	s.wantConditions(outcome, "False Waiting", "True Ready")
}

// The object works, but for someone else, so nothing of this parent may rely on it.
func TestAnotherParentsChildIsNotReady(t *testing.T) {
	s := newScene(t)
	child := with(s.typedConfigMap("c", "1"))
	s.wantReadiness(true, "Created", s.typedParent("first"), child)
	s.wantReadiness(false, "Failed", s.typedParent("second"), child)
}

// A child stays ready after most failures, but here the copy that was ready is gone and its replacement has failed.
func TestChildThatRecreateHasDeletedIsNotReady(t *testing.T) {
	s := newScene(t)
	parent, deleted := s.typedParent("parent"), false
	s.failWrites(func(r *http.Request) bool {
		failing := deleted
		deleted = deleted || r.Method == http.MethodDelete
		return failing
	})
	sealed := func(value string) member {
		config := s.typedConfigMap("c", value)
		config.Immutable = new(true)
		return with(config, drift.Recreate(background, "data"))
	}
	s.wantReadiness(true, "Created", parent, sealed("1"))
	s.wantReadiness(false, "Failed", parent, sealed("2"))
	s.awaitGone(s.typedConfigMap("c", ""))
}

// After orders a rollout. A repair only puts back what had landed already, so it has nothing to wait for.
func TestAfterHoldsCreationAndChangeButNoRepair(t *testing.T) {
	s := newScene(t)
	parent, db, last := s.typedParent("parent"), s.typedDaemonSet("db", "db:1"), s.typedConfigMap("last", "1")
	chain := func(value string) []member {
		next := s.typedConfigMap("next", value)
		return []member{with(db), with(next, drift.After(db)), with(last, drift.After(next))}
	}
	outcome := s.finishesAs("Created Waiting Waiting", parent, chain("1")...)
	s.wantConditions(outcome, "False Waiting: Waiting ConfigMap next (DaemonSet db is not ready), Waiting ConfigMap last (ConfigMap next is not ready)",
		"False NotReady: Not ready: DaemonSet db (not all of its pods are up to date and ready), ConfigMap next (it does not exist), ConfigMap last (it does not exist)")
	if outcome.Settled || outcome.Ready || outcome.RequeueAfter == 0 || s.exists(last) {
		t.Errorf("got %+v", outcome)
	}
	s.readyPods("db", 2)
	s.finishesAs("Unchanged Created Created", parent, chain("1")...)

	s.readyPods("db", 1)
	s.wantConditions(s.finishesAs("Unchanged Unchanged Unchanged", parent, chain("1")...), "True", "False NotReady: Not ready: DaemonSet db")
	for _, restart := range []bool{false, true} {
		s.edit(blank(s.typedConfigMap("next", "")), "kubectl-edit", fields{"/data/key": "edited"})
		if restart {
			s.restart()
		}
		s.finishesAs("Unchanged Repaired Unchanged", parent, chain("1")...)
	}
	s.finishesAs("Unchanged Waiting Unchanged", parent, chain("2")...)
	s.want(s.typedConfigMap("next", ""), fields{"/data/key": `"1"`})
	s.readyPods("db", 2)
	s.finishesAs("Unchanged Updated Unchanged", parent, chain("2")...)
}

// The old pods are ready, but they are not those that the next child needs.
func TestAfterWaitsForAChildThatIsReadyButNotAsDesired(t *testing.T) {
	s := newScene(t)
	parent, db := s.typedParent("parent"), s.typedDaemonSet("db", "db:1")
	s.finishesAs("Created", parent, with(db))
	s.readyPods("db", 2)
	next := with(s.typedConfigMap("next", "1"), drift.After(db))
	s.finishesAs("Failed Waiting", parent, with(s.typedDaemonSet("db", "")), next)
	s.finishesAs("Updated Waiting", parent, with(s.typedDaemonSet("db", "db:2")), next)
}
