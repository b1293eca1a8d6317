package situations_test

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hashdrift/hashdrift/drift"
)

// A shut gate must keep every pod running, whatever other options the call has and whoever else has written.

// Recreate stops every pod at once, which is the last thing that may happen while the gate is shut.
func TestRollWhenHoldsBackARecreate(t *testing.T) {
	t.Parallel()
	for name, change := range map[string]fields{
		"a new selector": {"/spec/selector/matchLabels/app": "other", "/spec/template/metadata/labels/app": "other"},
		"a new service":  {"/spec/serviceName": "other", "$c/image": "web:2"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			db, recreate := s.workload("StatefulSet"), drift.Recreate(background, "spec")
			s.lands(db, recreate)
			before := s.live(db)
			s.holdsRoll(s.set(db, change), recreate, gateShut)
			s.untouchedSince(before)
			s.landsAs(drift.Recreated, db, recreate, gateOpen)
			s.want(db, change)
		})
	}
}

// The pods go with the old object, although the new one has the same template.
func TestRollWhenHoldsBackARecreateThatKeepsTheTemplate(t *testing.T) {
	s := newScene(t)
	db, recreate := s.workload("StatefulSet"), drift.Recreate(background, "spec")
	s.lands(db, recreate)
	s.landsAs(drift.Waiting, s.set(db, fields{"/spec/serviceName": "other"}), recreate, gateShut)
}

// A mark would be a new template, and would restart the orphaned pods.
func TestRecreateOverOrphansAddsNoMark(t *testing.T) {
	s := newScene(t)
	config, db := s.configMap(`{a: b}`), s.workload("StatefulSet")
	s.lands(config)
	s.lands(db)
	s.rolls(drift.Stamped, db, drift.RollOn(config))
	s.wantRoll(false, db, func() {
		s.set(db, fields{"/spec/podManagementPolicy": "Parallel"})
		s.lands(db, drift.RollOn(config), drift.Recreate("Orphan", "spec.podManagementPolicy"))
		s.edit(db, "gc", fields{"/metadata/finalizers": "null"})
		s.lands(db, drift.RollOn(config), drift.Recreate("Orphan", "spec.podManagementPolicy"))
	})
}

// An addition under Exact is an edit like any other.
func TestExactRemovesAnAdditionWhileARollIsHeld(t *testing.T) {
	s := newScene(t)
	web := s.configuredWeb()
	s.lands(web, drift.Exact("spec.template"))
	s.edit(web, "kubectl", fields{"$c/workingDir": "/x"})
	s.restart()
	s.lands(s.set(web, newLabel), drift.Exact("spec.template"), gateShut)
	s.want(web, fields{"$c/workingDir": "null"})
}

// Someone has already set the new image by hand, but the new arguments would restart the pods once more.
func TestHotfixOfOneFieldOpensNoGate(t *testing.T) {
	s := newScene(t)
	web := s.configuredWeb()
	s.lands(web)
	s.set(web, fields{"$c/image": "web:2", "$c/args": "[x]"})
	s.edit(web, "kubectl", fields{"$c/image": "web:2"})
	s.lands(web, gateShut)
	s.want(web, fields{"$c/args": "null"})
}

// The record lacks an ignored field, which must not make the old template unknown.
func TestScaleUpLandsBesideAnIgnoredImage(t *testing.T) {
	s := newScene(t, drift.Ignore(app+".image"))
	web := s.configuredWeb()
	s.lands(web)
	s.edit(web, "updater", fields{"$c/image": "web:9"})
	s.holdsRoll(s.set(web, fields{"$c/args": "[x]", "/spec/replicas": "3"}), gateShut)
	s.want(web, fields{"/spec/replicas": "3"})
}

// A release that hands the count to an autoscaler may wait for weeks, and must not fight it meanwhile.
func TestNewIgnoreAppliesWhileAChangeWaits(t *testing.T) {
	s := newScene(t)
	web := s.configuredWeb()
	s.lands(web)
	s.edit(web, "autoscaler", fields{"/spec/replicas": "7"})
	s.holdsRoll(s.set(web, fields{"$c/image": "web:2"}), gateShut, drift.Ignore("spec.replicas"))
	s.want(web, fields{"/spec/replicas": "7"})
}

// The last write has no value for a field that was ignored, so its template cannot be sent again without that rule.
func TestWholeChangeWaitsIfTheTemplateIsIgnoredOtherwise(t *testing.T) {
	s := newScene(t)
	web := s.configuredWeb()
	s.lands(web, drift.Ignore(app+".image"))
	s.edit(web, "updater", fields{"$c/image": "web:9"})
	s.holdsRoll(s.set(web, fields{"/spec/replicas": "3"}), gateShut)
	s.want(web, fields{"/spec/replicas": "1", "$c/image": "web:9"})
}

// Two releases may run side by side for a moment. To undo what the other wrote is a roll, and no repair.
func TestWriteOfAnotherProcessIsNoEdit(t *testing.T) {
	s := newScene(t)
	web := s.configuredWeb()
	s.lands(web)
	other, err := drift.New(s.client, owner)
	must(t, err)
	_, err = other.Ensure(s.reconcile(), s.set(web.DeepCopy(), fields{"$c/image": "web:2"}))
	must(t, err)
	s.holdsRoll(web, gateShut)
}

// Without managedFields, nothing says that the workload is only taking up our own write. It must not pass for broken.
func TestQueuedWorkloadThatScalesUpCostsNoRead(t *testing.T) {
	s := newScene(t, drift.MaxRolling(1, time.Hour))
	fleet := s.fleet(2)
	s.manage(stripManagedFields)
	s.landsAs(drift.Updated, s.typed(fleet[0]))
	g := s.set(fleet[1], fields{"/spec/replicas": "2"})
	s.landsAs(drift.Waiting, s.typed(g))
	s.observe(g, `replicas: 2, updatedReplicas: 2, readyReplicas: 1, availableReplicas: 1`)
	s.cached(g)
	for range 3 {
		if r := s.objectRequestsOf(func() { s.landsAs(drift.Waiting, s.typed(g)) }); len(r) > 0 {
			t.Errorf("costs %q", r)
		}
	}
}

// The old stamp is back, so nothing says what we last wrote. The caller has to learn that the object is unprotected.
func TestHeldRollTellsOfAnUndo(t *testing.T) {
	s := newScene(t)
	web := s.configuredWeb()
	s.lands(web)
	first := s.live(web)
	s.lands(s.set(web, fields{"$c/image": "web:2"}))
	s.holdsRoll(s.set(web, fields{"$c/image": "web:3"}), gateShut)
	s.undo(first)
	if result := s.landsAs(drift.Waiting, web, gateShut); !strings.Contains(result.Reason, "edits stay meanwhile") {
		t.Errorf("got %s", result)
	}
}

// The old pods are gone once the deletion has begun, so a gate that shuts meanwhile must not bring back the old spec.
func TestSuccessorIsNotHeldByAGateThatHasShut(t *testing.T) {
	s := newScene(t)
	db, recreate := s.workload("StatefulSet"), drift.Recreate(metav1.DeletePropagationForeground, "spec")
	s.lands(db, recreate)
	change := fields{"/spec/serviceName": "other", "$c/image": "web:2"}
	s.landsAs(drift.Terminating, s.set(db, change), recreate, gateOpen)
	s.edit(db, "kube-controller-manager", fields{"/metadata/finalizers": "null"})
	s.landsAs(drift.Recreated, db, recreate, gateShut)
	s.want(db, change)
}

// Only a refusal that is about the old template makes the rest wait. Any other is the caller's to hear of.
func TestRefusalOfTheRestIsAnErrorAndIsTriedAgain(t *testing.T) {
	s := newScene(t)
	var refuses atomic.Bool
	web := s.guard(s.configuredWeb(), http.StatusForbidden, func(_, _ map[string]any) bool { return refuses.Load() })
	s.lands(web)
	refuses.Store(true)
	s.refused(s.set(web, fields{"$c/image": "web:2", "/spec/replicas": "3"}), gateShut)
	refuses.Store(false)
	s.landsAs(drift.Waiting, web, gateShut)
	s.want(web, fields{"/spec/replicas": "3", "$c/image": "web:1"})
}

// With no stamp, the write passes for a repair, although it brings a change that deletes the pods.
func TestRollWhenHoldsBackARecreateOfAnObjectThatLostItsStamp(t *testing.T) {
	s := newScene(t)
	db, recreate := s.workload("StatefulSet"), drift.Recreate(background, "spec")
	s.lands(db, recreate)
	s.edit(db, "kubectl-annotate", fields{"/metadata/annotations": "null"})
	s.restart()
	before := s.live(db)
	s.landsAs(drift.Waiting, s.set(db, fields{"/spec/serviceName": "other"}), recreate, gateShut)
	s.untouchedSince(before)
}

// Someone restarts the pods on the new data while its roll is held, and the data then changes back.
func TestHeldRollSurvivesAChangeBackAfterARestartByHand(t *testing.T) {
	s := newScene(t)
	config, web := s.create(s.configMap(`{a: "1"}`), "user"), s.deployment()
	s.lands(web, drift.RollOn(config))
	s.edit(config, "user", fields{"/data/a": `"2"`})
	s.edit(web, "kubectl-rollout", fields{"/spec/template/metadata/annotations/restartedAt": "now"})
	s.landsAs(drift.Waiting, web, drift.RollOn(config), gateShut)
	s.edit(config, "user", fields{"/data/a": `"1"`})
	s.restart()
	s.rolls(drift.Updated, web, drift.RollOn(config), gateOpen)
}
