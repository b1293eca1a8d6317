package test_test

import (
	"errors"
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metav1validation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
)

// member is a child of a set, with its options.
type member struct {
	client.Object
	opts []drift.Option
}

func with(child client.Object, opts ...drift.Option) member { return member{child, opts} }

// pass is one Reconcile that prunes ConfigMaps and DaemonSets.
func (s *scene) pass(parent client.Object, members ...member) (drift.Outcome, error) {
	set := s.tracker.For(parent)
	for _, m := range members {
		set.Ensure(s.ctx, m.Object, m.opts...)
	}
	return set.Finish(s.ctx, &corev1.ConfigMap{}, &appsv1.DaemonSet{})
}

// passWith runs a pass and checks its actions, in which "Failed" stands for a child with an error.
func (s *scene) passWith(want string, parent client.Object, members ...member) drift.Outcome {
	s.Helper()
	outcome, err := s.pass(parent, members...)
	var actions []string
	for _, result := range outcome.Results {
		if result.Action == "" {
			result.Action = "Failed"
		}
		actions = append(actions, string(result.Action))
	}
	if got := strings.Join(actions, " "); got != want || (err != nil) != strings.Contains(want, "Failed") {
		s.Fatalf("got %q, %v, want %q", outcome.Results, err, want)
	}
	return outcome
}

// conditions checks how each of the outcome's conditions starts, spelt as "status reason: message" with no namespace.
func (s *scene) conditions(outcome drift.Outcome, synced, ready string) {
	s.Helper()
	all := outcome.Conditions()
	for i, want := range []string{"Synced " + synced, "Ready " + ready} {
		got := strings.ReplaceAll(fmt.Sprintf("%s %s %s: %s", all[i].Type, all[i].Status, all[i].Reason, all[i].Message), s.namespace+"/", "")
		if !strings.HasPrefix(got, want) {
			s.Errorf("got the condition %q, want %q", got, want)
		}
		all[i].LastTransitionTime = metav1.Now()
	}
	if errs := metav1validation.ValidateConditions(all, nil); len(errs) > 0 {
		s.Errorf("a server would refuse the conditions: %v", errs)
	}
}

// daemons returns a workload that no controller of the test cluster runs, so that only rollOut makes it ready.
func (s *scene) daemons(name, image string) *appsv1.DaemonSet {
	like := s.deployment(name, image)
	return &appsv1.DaemonSet{ObjectMeta: like.ObjectMeta, Spec: appsv1.DaemonSetSpec{Selector: like.Spec.Selector, Template: like.Spec.Template}}
}

// rollOut reports that this many of a DaemonSet's two pods are ready.
func (s *scene) rollOut(name string, ready int) {
	s.Helper()
	daemons := s.daemons(name, "")
	status := fmt.Appendf(nil, `{"status": {"observedGeneration": %d, "desiredNumberScheduled": 2, "currentNumberScheduled": 2,
		"updatedNumberScheduled": 2, "numberAvailable": %d, "numberReady": %[2]d}}`, s.live(daemons).GetGeneration(), ready)
	must(s, cluster.Admin.Status().Patch(s.ctx, daemons, client.RawPatch(types.MergePatchType, status)))
}

// failWrites restarts the operator with a client whose writes find the server unavailable if the test says so.
func (s *scene) failWrites(when func(*http.Request) bool) {
	var err error
	s.client, err = client.New(testcluster.Intercept(cluster.Config, func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
		if r.Method != http.MethodGet && when(r) {
			return testcluster.FailWith(http.StatusServiceUnavailable, "ServiceUnavailable", "injected")(r, next)
		}
		return next.RoundTrip(r)
	}), client.Options{Scheme: cluster.Scheme, Mapper: cluster.Admin.RESTMapper()})
	must(s, err)
	s.restart()
}

// invalid returns a ConfigMap that the server refuses.
func (s *scene) invalid(name string) *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: s.meta(name), Data: map[string]string{"no spaces": "allowed"}}
}

func TestSetTiesAndPrunesItsChildren(t *testing.T) {
	s := newScene(t)
	parent, a, b := s.parent("parent"), s.configMap("a", "1"), s.configMap("b", "1")
	parent.Generation = 7
	outcome := s.passWith("Created Created", parent, with(a), with(b))
	s.conditions(outcome, "True Settled", "True Ready")
	s.expect(b, map[string]string{"/metadata/ownerReferences/0/uid": string(parent.UID)})
	if !outcome.Settled || !outcome.Ready || outcome.RequeueAfter != 0 || outcome.Conditions()[0].ObservedGeneration != 7 {
		t.Errorf("got %+v", outcome)
	}

	s.conditions(s.passWith("Unchanged Pruned", parent, with(a)), "True Settled", "True Ready")
	s.gone(b)
	s.passWith("", s.parent("another"))
	s.passWith("Pruned", parent)
}

func TestSetPrunesNothingWhileAChildFailsOrWaits(t *testing.T) {
	s := newScene(t)
	parent, old, kept, db := s.parent("parent"), s.configMap("old", "1"), s.configMap("kept", "1"), s.daemons("db", "db:1")
	s.passWith("Created Created Created", parent, with(old), with(kept), with(db))

	s.passWith("Failed Unchanged Waiting", parent, with(s.invalid("kept")), with(db))
	s.passWith("Failed Unchanged Waiting", parent, with(kept, drift.Ignore("data[")), with(db))
	s.passWith("Failed Unchanged", parent, with(nil), with(db)) // which may stand for any child, so none is called unwanted
	s.passWith("Unchanged Waiting Waiting", parent, with(db), with(s.configMap("kept", "2"), drift.After(db)))
	s.tracker.For(parent).Ensure(s.ctx, db) // and an early return, with no Finish
	for _, child := range []client.Object{old, kept} {
		s.expect(child, map[string]string{"/data/key": "1"})
	}

	s.rollOut("db", 2)
	s.passWith("Unchanged Updated Pruned", parent, with(db), with(s.configMap("kept", "2"), drift.After(db)))
}

func TestAfterHoldsCreationAndChangeButNoRepair(t *testing.T) {
	s := newScene(t)
	parent, db, last := s.parent("parent"), s.daemons("db", "db:1"), s.configMap("last", "1")
	chain := func(value string) []member {
		next := s.configMap("next", value)
		return []member{with(db), with(next, drift.After(db)), with(last, drift.After(next))}
	}
	outcome := s.passWith("Created Waiting Waiting", parent, chain("1")...)
	s.conditions(outcome, "False Waiting: Waiting ConfigMap next (DaemonSet db is not ready), Waiting ConfigMap last (ConfigMap next is not ready)",
		"False NotReady: Not ready: DaemonSet db (not all of its pods are up to date and ready), ConfigMap next (it does not exist), ConfigMap last (it does not exist)")
	if outcome.Settled || outcome.Ready || outcome.RequeueAfter == 0 || s.live(last) != nil {
		t.Errorf("got %+v", outcome)
	}
	s.rollOut("db", 2)
	s.passWith("Unchanged Created Created", parent, chain("1")...)

	s.rollOut("db", 1)
	s.conditions(s.passWith("Unchanged Unchanged Unchanged", parent, chain("1")...), "True", "False NotReady: Not ready: DaemonSet db")
	for _, restart := range []bool{false, true} {
		s.edit(s.configMap("next", ""), "kubectl-edit", pointer.Changes{"/data/key": "edited"})
		if restart {
			s.restart()
		}
		s.passWith("Unchanged Repaired Unchanged", parent, chain("1")...)
	}
	s.passWith("Unchanged Waiting Unchanged", parent, chain("2")...)
	s.expect(s.configMap("next", ""), map[string]string{"/data/key": "1"})
	s.rollOut("db", 2)
	s.passWith("Unchanged Updated Unchanged", parent, chain("2")...)
}

// The old pods are ready, but they are not those that the next child needs.
func TestAfterWaitsForAChildThatIsReadyButNotAsDesired(t *testing.T) {
	s := newScene(t)
	parent, db := s.parent("parent"), s.daemons("db", "db:1")
	s.passWith("Created", parent, with(db))
	s.rollOut("db", 2)
	next := with(s.configMap("next", "1"), drift.After(db))
	s.passWith("Failed Waiting", parent, with(s.daemons("db", "")), next)
	s.passWith("Updated Waiting", parent, with(s.daemons("db", "db:2")), next)
}

func TestSetOptionsInTheWrongPlace(t *testing.T) {
	s := newScene(t)
	parent, a, b := s.parent("parent"), s.configMap("a", "1"), s.configMap("b", "1")
	errorOf := func(_ any, err error) error { return err }
	for want, err := range map[string]error{
		"has not been ensured earlier": errorOf(s.pass(parent, with(a, drift.After(b)))),
		"is not for a Set":             errorOf(s.pass(parent, with(a, drift.ControlledBy(b)))),
		"the function is nil":          errorOf(s.pass(parent, with(a, drift.ReadyWhen(nil)))),
		"the parent: ":                 errorOf(s.pass(nil, with(a))),
		"are for a Set":                errorOf(s.tracker.Ensure(s.ctx, a, drift.After(b))),
		"for one call only":            errorOf(drift.New(s.client, owner, drift.After(b))),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
	if s.live(a) != nil {
		t.Error("the child was created")
	}
	outcome, _ := s.pass(nil, with(a))
	s.conditions(outcome, "False Failed", "False NotReady")
}

func TestRequeueAfterIsTheSoonestAndZeroWithAnError(t *testing.T) {
	s := newScene(t)
	parent, db, held := s.parent("parent"), s.daemons("db", "db:1"), s.configMap("held", "1")
	s.passWith("Created Created", parent, with(db), with(held))
	s.edit(held, "other", pointer.Changes{"/metadata/finalizers": []any{"example.com/hold"}})
	must(t, cluster.Admin.Delete(s.ctx, held))
	waiting := with(s.configMap("next", "1"), drift.After(db))

	for actions, members := range map[string][]member{
		"Unchanged Waiting Terminating": {with(db), waiting, with(held)},
		"Terminating Unchanged Waiting": {with(held), with(db), waiting},
	} {
		outcome := s.passWith(actions, parent, members...)
		var delays []time.Duration
		for _, result := range outcome.Results {
			delays = append(delays, result.RequeueAfter)
		}
		if slices.Sort(delays); delays[1] == 0 || delays[1] == delays[2] || outcome.RequeueAfter != delays[1] {
			t.Errorf("got %s of %s", outcome.RequeueAfter, delays)
		}
	}
	if outcome := s.passWith("Unchanged Waiting Failed Terminating", parent, with(db), waiting, with(s.invalid("bad"))); outcome.RequeueAfter != 0 {
		t.Errorf("got %s with an error", outcome.RequeueAfter)
	}
}

func TestFinishJoinsTheErrors(t *testing.T) {
	s := newScene(t)
	veto := errors.New("not now")
	parent, a := s.parent("parent"), s.configMap("a", "1")
	s.passWith("Created", parent, with(a))
	outcome, err := s.pass(parent, with(a, drift.FromLive(func(_, _ client.Object) error { return veto })), with(s.invalid("b")), with(s.configMap("c", "1")))
	if !errors.Is(err, veto) || !apierrors.IsInvalid(err) || outcome.Results[0].Settled() || outcome.Results[2].Action != drift.Created {
		t.Errorf("got %q, %v", outcome.Results, err)
	}
	s.conditions(outcome, "False Failed: ConfigMap a: not now, ConfigMap b: ", "False NotReady: Not ready: ConfigMap b")
}

// A message that changed would be written to the parent's status, which starts the next Reconcile.
func TestConditionMessagesAreStable(t *testing.T) {
	s := newScene(t)
	parent, db, fought, paused := s.parent("parent"), s.daemons("db", "db:1"), s.configMap("fought", "1"), s.configMap("paused", "1")
	s.passWith("Created Created Created", parent, with(db), with(fought), with(paused))
	for _, want := range []drift.Action{drift.Repaired, drift.Repaired, drift.BackedOff} {
		s.edit(fought, "rival", pointer.Changes{"/data/key": "theirs"})
		s.ensure(want, fought, drift.ControlledBy(parent))
	}
	s.edit(paused, "kubectl-label", pointer.Changes{pauseLabel: "why", "/data/key": "edited"})
	moved := s.daemons("db", "db:1")
	moved.Spec.Selector.MatchLabels["app"], moved.Spec.Template.Labels["app"] = "moved", "moved"

	for _, test := range []struct {
		actions, synced string
		members         []member
	}{
		{"BackedOff Skipped Unchanged Waiting", "False BackedOff: BackedOff ConfigMap fought in a fight with rival, Skipped ConfigMap paused (paused: why), Waiting",
			[]member{with(fought), with(paused), with(db), with(s.configMap("next", "1"), drift.After(db))}},
		{"Failed Failed Waiting Skipped", "False Failed: DaemonSet db: cannot change spec.selector", []member{with(moved), with(s.invalid("bad"))}},
	} {
		first := s.passWith(test.actions, parent, test.members...)
		s.conditions(first, test.synced, "False NotReady")
		for ready := range 2 {
			s.rollOut("db", ready)
			s.edit(paused, "kubectl-edit", pointer.Changes{"/data/key": fmt.Sprint("edit ", ready)})
			if again := s.passWith(test.actions, parent, test.members...); !reflect.DeepEqual(again.Conditions(), first.Conditions()) {
				t.Errorf("the conditions went from\n%v to\n%v", first.Conditions(), again.Conditions())
			}
		}
	}
}

func TestFailedWriteGetsAnEventWithNoValue(t *testing.T) {
	const value = "hunter2"
	s := newScene(t)
	s.manage(ctrl.Options{})
	parent, vetoed := s.parent("parent"), s.configMap("vetoed", "1")
	s.passWith("Created Created", parent, with(s.daemons("db", "db:1")), with(vetoed))
	s.cached(s.daemons("db", ""))
	s.cached(vetoed)
	s.edit(vetoed, "kubectl-edit", pointer.Changes{"/data/key": value})

	created, changed := s.daemons("new", "db:1"), s.daemons("db", "db:1")
	created.Spec.Template.Spec.DNSPolicy, changed.Spec.Template.Spec.DNSPolicy = value, value
	secret := &corev1.Secret{ObjectMeta: s.meta("tls"), Type: corev1.SecretTypeDockerConfigJson, StringData: map[string]string{corev1.DockerConfigJsonKey: value}}
	looks := 0
	veto := drift.FromLive(func(live, _ client.Object) error {
		if looks++; looks > 1 { // The second look is at the server's copy, on the way to a write.
			return fmt.Errorf("cannot parse %q", live.(*corev1.ConfigMap).Data["key"])
		}
		return nil
	})
	s.passWith("Failed Failed Failed Failed", parent, with(created), with(changed), with(secret), with(s.configMap("vetoed", "2"), veto))

	all := s.events(
		"Warning Failed on parent about new: Failed DaemonSet new: the server answered 422 Invalid: FieldValueNotSupported spec.template.spec.dnsPolicy",
		"Warning Failed on parent about db: Failed DaemonSet db: the server answered 422 Invalid: FieldValueNotSupported spec.template.spec.dnsPolicy",
		"Warning Failed on parent about tls: Failed Secret tls: the server answered 422",
		"Warning Failed on parent about vetoed",
	)
	if strings.Contains(all, value) {
		t.Errorf("an event has the value:\n%s", all)
	}
}

func TestSettledSetMakesNoCall(t *testing.T) {
	s := newScene(t)
	parent, config, db := s.parent("parent"), s.configMap("config", "1"), s.daemons("db", "db:1")
	secret, users := s.secret("secret", "1"), s.secret("users", "1")
	must(t, cluster.Admin.Create(s.ctx, users))
	members := []member{
		with(config), with(secret), with(db, drift.RollOn(config, secret, users)),
		with(s.configMap("next", "1"), drift.After(db), drift.ReadyWhen(func(client.Object) bool { return true })),
		with(&testcluster.Widget{ObjectMeta: s.meta("widget")}, drift.IfServed()),
	}
	s.passWith("Created Created Created Waiting Created", parent, members...)
	s.rollOut("db", 2)
	s.passWith("Unchanged Unchanged Unchanged Created Unchanged", parent, members...)

	s.manage(ctrl.Options{})
	for _, m := range members {
		s.cached(m.Object)
	}
	s.traffic.Take()
	for range 3 {
		if outcome := s.passWith("Unchanged Unchanged Unchanged Unchanged Unchanged", parent, members...); !outcome.Ready {
			t.Errorf("got %v", outcome.Conditions())
		}
	}
	// The Widget has no status. If it is still under 30 seconds old, discovery has to say that its kind never gets one.
	requests := slices.DeleteFunc(s.traffic.Take(), func(r string) bool { return strings.HasPrefix(r, "WATCH ") })
	if len(requests) > 0 && !slices.Equal(requests, []string{"GET /apis/conformance.test/v1"}) {
		t.Errorf("after a restart it sent %q", requests)
	}
}
