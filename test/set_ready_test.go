package test_test

import (
	"errors"
	"net/http"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
	"github.com/hashdrift/hashdrift/test/conformance"
)

// anyPodReady is a rule of readiness that asks less than kstatus's.
var anyPodReady = drift.ReadyWhen(func(live client.Object) bool {
	daemons := live.(*appsv1.DaemonSet)
	return daemons.Status.ObservedGeneration == daemons.Generation && daemons.Status.NumberReady > 0
})

// ready ensures one child in a set, and checks its action and its readiness.
func (s *scene) ready(want bool, action string, parent client.Object, child member) {
	s.Helper()
	if outcome := s.passWith(action, parent, child); outcome.Results[0].Ready != want {
		s.Errorf("after %s, ready is %t", action, !want)
	}
}

func TestReadinessFollowsTheStatus(t *testing.T) {
	for _, test := range []struct {
		name        string
		child       func(*scene) member
		readyAtHalf bool
	}{
		{"typed", func(s *scene) member { return with(s.daemons("db", "db:1")) }, false},
		{"unstructured", func(s *scene) member { return with(conformance.AsUnstructured(s.daemons("db", "db:1"))) }, false},
		{"ReadyWhen", func(s *scene) member { return with(s.daemons("db", "db:1"), anyPodReady) }, true},
	} {
		t.Run(test.name, func(t *testing.T) {
			s := newScene(t)
			parent, child := s.parent("parent"), test.child(s)
			s.ready(false, "Created", parent, child)
			for _, pods := range []int{1, 2, 0, 2} {
				s.rollOut("db", pods)
				for range 2 { // the second answer comes from memory
					s.ready(pods == 2 || (pods == 1 && test.readyAtHalf), "Unchanged", parent, child)
				}
			}
			s.edit(child.Object, "other", pointer.Changes{"/metadata/finalizers": []any{"example.com/hold"}})
			must(t, cluster.Admin.Delete(s.ctx, child.Object))
			s.ready(false, "Terminating", parent, child)
		})
	}
}

func TestReadinessIsNeverFromACopyOlderThanOurWrite(t *testing.T) {
	for name, opts := range map[string][]drift.Option{"kstatus": nil, "ReadyWhen": {anyPodReady}} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			parent, old, next := s.parent("parent"), s.daemons("db", "db:1"), s.daemons("db", "db:2")
			s.passWith("Created", parent, with(old))
			s.rollOut("db", 2)
			s.freeze(old)
			s.ready(true, "Unchanged", parent, with(old, opts...))
			s.ready(false, "Updated", parent, with(next, opts...))
			s.ready(false, "Unchanged", parent, with(next, opts...))

			// The write need not have been made in a set.
			s.rollOut("db", 2)
			s.freeze(old)
			s.ready(true, "Unchanged", parent, with(next, opts...))
			s.ensure(drift.Updated, old, drift.ControlledBy(parent))
			s.ready(false, "Unchanged", parent, with(old, opts...))
			s.ready(false, "Failed", parent, with(old, append(opts, drift.RollOn(s.configMap("missing", "")))...))
		})
	}
}

func TestServingDeploymentStaysReadyAfterAFailure(t *testing.T) {
	s := newScene(t)
	parent, unavailable := s.parent("parent"), false
	s.failWrites(func(*http.Request) bool { return unavailable })
	testcluster.Eventually(t, patience, func() error {
		if outcome, err := s.pass(parent, with(s.deployment("web", "web:1"))); !outcome.Ready {
			return errors.Join(err, errors.New("the Deployment is not ready"))
		}
		return nil
	})
	unavailable = true
	stays := func(why string, child member) {
		t.Log(why)
		for range 2 {
			outcome := s.passWith("Failed", parent, child)
			s.conditions(outcome, "False Failed: Deployment web: ", "True Ready")
			if !outcome.Results[0].Ready || outcome.Settled || outcome.Ready {
				t.Errorf("got %+v", outcome)
			}
		}
	}
	next := s.deployment("web", "web:2")
	stays("the server is unavailable", with(next))
	unavailable = false
	stays("the server refuses the change", with(s.deployment("web", "")))
	stays("FromLive vetoes it", with(next, drift.FromLive(func(_, _ client.Object) error { return errors.New("no") })))
	stays("a config is missing", with(next, drift.RollOn(s.configMap("missing", ""))))
	stays("a path does not fit", with(next, drift.Ignore("spec.replica")))
}

func TestAnotherParentsChildIsNotReady(t *testing.T) {
	s := newScene(t)
	child := with(s.configMap("c", "1"))
	s.ready(true, "Created", s.parent("first"), child)
	s.ready(false, "Failed", s.parent("second"), child)
}

func TestChildThatRecreateHasDeletedIsNotReady(t *testing.T) {
	s := newScene(t)
	parent, deleted := s.parent("parent"), false
	s.failWrites(func(r *http.Request) bool {
		failing := deleted
		deleted = deleted || r.Method == http.MethodDelete
		return failing
	})
	sealed := func(value string) member {
		config := s.configMap("c", value)
		config.Immutable = new(true)
		return with(config, drift.Recreate(metav1.DeletePropagationBackground, "data"))
	}
	s.ready(true, "Created", parent, sealed("1"))
	s.ready(false, "Failed", parent, sealed("2"))
	s.gone(s.configMap("c", ""))
}

func TestPredicatePassesAChangeOfReadiness(t *testing.T) {
	s := newScene(t)
	parent := s.parent("parent")
	members := []member{with(s.daemons("kstatus", "db:1")), with(s.daemons("own-rule", "db:1"), anyPodReady)}
	s.ensure(drift.Created, s.daemons("no-set", "db:1"))
	s.passWith("Created Created", parent, members...)
	for _, step := range []struct {
		name string
		pods int
		pass bool
	}{
		{"kstatus", 0, false}, {"kstatus", 1, false}, {"kstatus", 2, true}, {"kstatus", 1, true},
		{"own-rule", 0, true}, {"own-rule", 1, true},
		{"no-set", 2, false},
	} {
		before := s.live(s.daemons(step.name, ""))
		s.rollOut(step.name, step.pods)
		for _, typed := range []bool{true, false} {
			e := event.UpdateEvent{ObjectOld: conformance.InForm(before, typed), ObjectNew: conformance.InForm(s.live(before), typed)}
			if pass := s.tracker.Predicate().Update(e); pass != step.pass {
				t.Errorf("%s with %d ready pods passes: %t", step.name, step.pods, pass)
			}
		}
		s.passWith("Unchanged Unchanged", parent, members...)
	}
}

// A failure is news once. The controller's message may quote a value, so it reaches the conditions and no event.
func TestFailedChildIsAnnouncedOnce(t *testing.T) {
	for name, opts := range map[string][]drift.Option{"built-in rules": nil, "ReadyWhen": {drift.ReadyWhen(func(client.Object) bool { return false })}} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			s.manage(ctrl.Options{})
			parent, migration := s.parent("parent"), s.object(job, pointer.Changes{"/metadata/name": "migration"})
			members := []member{with(migration, opts...), with(s.configMap("next", "1"), drift.After(migration))}
			s.conditions(s.passWith("Created Waiting", parent, members...), "False Waiting", "False NotReady")

			const why = `"status": "True", "reason": "BackoffLimitExceeded", "message": "hunter2"`
			status := `{"status": {"startTime": "2026-01-01T00:00:00Z", "failed": 1, "conditions": [{"type": "FailureTarget", ` + why + `}, {"type": "Failed", ` + why + `}]}}`
			must(t, cluster.Admin.Status().Patch(s.ctx, s.live(migration), client.RawPatch(types.MergePatchType, []byte(status))))
			s.cached(&batchv1.Job{ObjectMeta: s.meta("migration")})
			for range 3 {
				s.conditions(s.passWith("Unchanged Waiting", parent, members...), "False Waiting: Waiting ConfigMap next (Job migration has failed)",
					"False Failed: Not ready: Job migration (it has failed with BackoffLimitExceeded: hunter2), ConfigMap next")
			}
			events := s.events("Warning Failed on parent about migration: Job migration: it has failed with BackoffLimitExceeded")
			if logs := strings.Join(s.logs, "\n"); strings.Count(logs, "Failed child") != 1 || strings.Contains(logs+events, "hunter2") {
				t.Errorf("got the logs\n%s\nand the events\n%s", logs, events)
			}
		})
	}
}
