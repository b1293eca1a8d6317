package situations_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
)

// Finish gives Reconcile one error, one delay and conditions that it can store.

// Reconcile returns one delay for all children, and controller-runtime warns about a delay that comes with an error.
func TestRequeueAfterIsTheSoonestAndZeroWithAnError(t *testing.T) {
	s := newScene(t)
	parent, db, held := s.typedParent("parent"), s.typedDaemonSet("db", "db:1"), s.typedConfigMap("held", "1")
	s.finishesAs("Created Created", parent, with(db), with(held))
	s.edit(blank(held), "other", fields{"/metadata/finalizers": "[example.com/hold]"})
	must(t, s.cluster.Admin.Delete(s.Context(), held))
	waiting := with(s.typedConfigMap("next", "1"), drift.After(db))

	for actions, children := range map[string][]member{
		"Unchanged Waiting Terminating": {with(db), waiting, with(held)},
		"Terminating Unchanged Waiting": {with(held), with(db), waiting},
	} {
		outcome := s.finishesAs(actions, parent, children...)
		var delays []time.Duration
		for _, result := range outcome.Results {
			delays = append(delays, result.RequeueAfter)
		}
		if slices.Sort(delays); delays[1] == 0 || delays[1] == delays[2] || outcome.RequeueAfter != delays[1] {
			t.Errorf("got %s of %s", outcome.RequeueAfter, delays)
		}
	}
	if outcome := s.finishesAs("Unchanged Waiting Failed Terminating", parent, with(db), waiting, with(s.invalidConfigMap("bad"))); outcome.RequeueAfter != 0 {
		t.Errorf("got %s with an error", outcome.RequeueAfter)
	}
}

// One child's failure must not stop the others, and the caller has to be able to recognize each error.
func TestFinishJoinsTheErrors(t *testing.T) {
	s := newScene(t)
	veto := errors.New("not now")
	parent, a := s.typedParent("parent"), s.typedConfigMap("a", "1")
	s.finishesAs("Created", parent, with(a))
	p := s.finishMembers(parent, with(a, drift.FromLive(func(_, _ client.Object) error { return veto })), with(s.invalidConfigMap("b")), with(s.typedConfigMap("c", "1")))
	outcome, err := p.Outcome, p.err
	if !errors.Is(err, veto) || !apierrors.IsInvalid(err) || outcome.Results[0].Settled() || outcome.Results[2].Action != drift.Created {
		t.Errorf("got %q, %v", outcome.Results, err)
	}
	s.wantConditions(outcome, "False Failed: ConfigMap a: not now, ConfigMap b: ", "False NotReady: Not ready: ConfigMap b")
}

// A message that changed would be written to the parent's status, which starts the next Reconcile.
// The test is serial, because its passes have to fit into the first back-off of a fight.
func TestConditionMessagesAreStable(t *testing.T) {
	s := newSerialScene(t)
	parent, db, fought, paused := s.typedParent("parent"), s.typedDaemonSet("db", "db:1"), s.typedConfigMap("fought", "1"), s.typedConfigMap("paused", "1")
	s.finishesAs("Created Created Created", parent, with(db), with(fought), with(paused))
	for _, want := range []drift.Action{drift.Repaired, drift.Repaired, drift.BackedOff} {
		s.edit(blank(fought), "rival", fields{"/data/key": "theirs"})
		s.landsAs(want, fought, drift.ControlledBy(parent))
	}
	s.edit(blank(paused), "kubectl-label", fields{pauseLabelAt: "why", "/data/key": "edited"})
	moved := s.typedDaemonSet("db", "db:1")
	moved.Spec.Selector.MatchLabels["app"], moved.Spec.Template.Labels["app"] = "moved", "moved"

	for _, test := range []struct {
		actions, synced string
		children        []member
	}{
		{"BackedOff Skipped Unchanged Waiting", "False BackedOff: BackedOff ConfigMap fought in a fight with rival, Skipped ConfigMap paused (paused: why), Waiting",
			[]member{with(fought), with(paused), with(db), with(s.typedConfigMap("next", "1"), drift.After(db))}},
		{"Failed Failed Waiting Skipped", "False Failed: DaemonSet db: cannot change spec.selector", []member{with(moved), with(s.invalidConfigMap("bad"))}},
	} {
		first := s.finishesAs(test.actions, parent, test.children...)
		s.wantConditions(first, test.synced, "False NotReady")
		for ready := range 2 {
			s.readyPods("db", ready)
			s.edit(blank(paused), "kubectl-edit", fields{"/data/key": fmt.Sprint("edit ", ready)})
			if again := s.finishesAs(test.actions, parent, test.children...); !reflect.DeepEqual(again.Conditions(), first.Conditions()) {
				t.Errorf("the conditions went from\n%v to\n%v", first.Conditions(), again.Conditions())
			}
		}
	}
}
