package situations_test

import (
	"fmt"
	"slices"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/test/conformance"
)

// RollWhen holds back a new pod template, and nothing else.

var (
	gateShut = drift.RollWhen(func(drift.Roll) bool { return false })
	gateOpen = drift.RollWhen(func(drift.Roll) bool { return true })

	// upgradeAndScale is a change of which one half restarts the pods.
	upgradeAndScale = fields{"$c/image": "web:2", "/spec/replicas": "3"}
)

// configuredWeb returns a Deployment with a number, an image and a text. The record has only the first two.
func (s *scene) configuredWeb() *object {
	return s.set(s.deployment(), fields{"/spec/replicas": "1", "$c/env": `[{name: MODE, value: careful}, ` + nodeName + `]`})
}

// cachedInBothForms is cached for an operator that may read obj as unstructured, which has an informer of its own.
func (s *scene) cachedInBothForms(obj *object) {
	s.Helper()
	s.cached(obj)
	testcluster.Eventually(s, patience, func() error {
		seen := blank(obj)
		must(s, client.IgnoreNotFound(s.manager.GetCache().Get(s.Context(), client.ObjectKeyFromObject(obj), seen)))
		if seen.GetResourceVersion() != s.live(obj).GetResourceVersion() {
			return fmt.Errorf("the cache lags on %s", obj.GetName())
		}
		return nil
	})
}

// holdsRoll makes a pass that must wait, and leave the pod template as it is.
func (s *scene) holdsRoll(web *object, opts ...drift.Option) {
	s.Helper()
	s.wantRoll(false, web, func() {
		s.Helper()
		if result := s.landsAs(drift.Waiting, web, opts...); !result.Rolls || result.RequeueAfter == 0 {
			s.Errorf("got %s, want it to foretell a roll and to ask for another pass", result)
		}
	})
}

// A maintenance window may be a week away. Until then the workload has to scale, be protected, and cost the server nothing.
func TestRollWhenHoldsOnlyTheRoll(t *testing.T) {
	t.Parallel()
	for _, typed := range []bool{true, false} {
		t.Run(fmt.Sprint("typed=", typed), func(t *testing.T) {
			s := newScene(t)
			s.manage()
			web := s.configuredWeb()
			s.landsAs(drift.Created, conformance.InForm(web, typed), gateShut)
			template := s.stored(web, "/spec/template")
			desired := conformance.InForm(s.set(web, upgradeAndScale), typed)
			for _, edit := range []fields{nil, {"$c/image": "hotfix"}, {"$c/env/0/value": "reckless"}} {
				s.edit(web, "kubectl-edit", edit)
				s.cachedInBothForms(web)
				s.restart()
				s.landsAs(drift.Waiting, desired, gateShut)
				s.want(web, fields{"/spec/replicas": "3", "/spec/template": template})
				s.wantState(web, drift.Intact)
				s.cachedInBothForms(web)
				s.eachLife(func() {
					if requests := s.objectRequestsOf(func() { s.landsAs(drift.Waiting, desired, gateShut) }); len(requests) > 0 {
						t.Errorf("waiting after the edit %v costs %q", edit, requests)
					}
				})
			}
			s.rolls(drift.Updated, desired, gateOpen)
			s.want(web, fields{"$c/image": "web:2"})
			s.rests(desired, gateShut)
		})
	}
}

// A gate is there to spare running pods. It must not keep a deleted workload away, or let an edit stand.
func TestRollWhenIsNotAskedAboutACreationOrARepair(t *testing.T) {
	s := newScene(t, drift.RollWhen(func(roll drift.Roll) bool {
		t.Errorf("it was asked about %+v", roll)
		return false
	}))
	web := s.configuredWeb()
	s.landsAs(drift.Created, web)
	s.edit(web, "kubectl-set", fields{"$c/image": "hotfix"})
	s.restart()
	s.rolls(drift.Repaired, web)
	s.edit(web, "kubectl-set", fields{"$c/image": "hotfix"})
	s.landsAs(drift.Updated, s.set(web, newLabel))
	s.want(web, fields{"$c/image": "web:1"})
	must(t, s.cluster.Admin.Delete(s.Context(), blank(web)))
	s.landsAs(drift.Created, s.set(web, upgradeAndScale))
}

// A gate that lets a user's change pass and holds a new sidecar has to be told what would restart the pods, and only that.
func TestRollNamesTheChangesAndTheConfigs(t *testing.T) {
	s := newScene(t)
	changed, same, web := s.configMap(`{a: "1"}`), s.secret(`{a: "1"}`), s.configuredWeb()
	var roll drift.Roll
	opts := []drift.Option{drift.RollOn(changed, same), gateOpen, drift.RollWhen(func(r drift.Roll) bool { roll = r; return false })}
	s.lands(changed)
	s.lands(same)
	s.lands(web, opts...)
	s.lands(s.set(changed, fields{"/data/a": `"2"`}))
	asksAbout := func(paths ...string) {
		t.Helper()
		s.holdsRoll(web, opts...)
		if roll.Kind != "Deployment" || roll.Key.Name != web.GetName() || !sameSet(pathsOf(roll.Changes), paths) {
			t.Errorf("got %+v, want the changes %q", roll, paths)
		}
		if !slices.Equal(roll.Configs, []string{"ConfigMap/" + changed.GetName()}) {
			t.Errorf("the configs are %q", roll.Configs)
		}
	}
	asksAbout()
	s.set(web, upgradeAndScale)
	asksAbout(app + ".image")

	// The scale-up has written the workload, and must not have noted the new config as if the pods had it.
	s.restart()
	s.set(web, fields{"$c/image": "web:1"})
	asksAbout()
	s.rolls(drift.Updated, web, drift.RollOn(changed, same))
}

// A wait of a week has thousands of passes. The test is serial, because the gauge belongs to the process.
func TestHeldRollRaisesOneEventAndShowsInTheGauge(t *testing.T) {
	s := newSerialScene(t)
	raised := s.countEvents()
	parent, web, before := drift.ControlledBy(s.parent()), s.configuredWeb(), gauged(t, "Deployment.apps")["waiting_to_roll"]
	wantWaiting := func(want float64) {
		t.Helper()
		if got := gauged(t, "Deployment.apps")["waiting_to_roll"] - before; got != want {
			t.Errorf("the gauge is up by %v, want %v", got, want)
		}
	}
	s.lands(web, parent)
	s.set(web, upgradeAndScale)
	for range 4 {
		s.holdsRoll(web, parent, gateShut)
		wantWaiting(1)
	}
	if n := raised["Waiting "+web.GetName()]; n != 1 {
		t.Errorf("the wait raised %d events, want 1", n)
	}
	s.rolls(drift.Updated, web, parent, gateOpen)
	wantWaiting(0)
}

// The template for meanwhile comes from our last write. That of a stale copy would roll the pods back.
func TestRollWhenWithAStaleCache(t *testing.T) {
	s := newScene(t)
	web := s.configuredWeb()
	s.lands(web)
	stale := s.live(web)
	s.lands(s.set(web, fields{"$c/image": "web:2"}))
	s.freezeTyped(stale)
	s.set(web, fields{"$c/image": "web:3", "/spec/replicas": "3"})
	s.wantRoll(false, web, func() {
		s.eachLife(func() { s.landsAs(drift.Waiting, s.typed(web), gateShut) })
	})
	s.want(web, fields{"/spec/replicas": "3"})
}

// A stale parent and a pause each stop the whole write. When they end, the gate must still be asked.
func TestRollWhenWithAStaleOrPausedParent(t *testing.T) {
	s := newScene(t, gateShut)
	parent, web := s.create(s.deployment(), "user"), s.configuredWeb()
	s.finishesAs("Created", parent, with(web))
	s.set(web, upgradeAndScale)
	s.wantRoll(false, web, func() {
		s.edit(parent, "user", fields{"/spec/replicas": "2"})
		s.finishesAs("Waiting", parent, with(web))
		s.edit(parent, "user", fields{pauseLabelAt: "freeze"})
		s.finishesAs("Skipped", s.live(parent), with(web))
		s.want(web, fields{"/spec/replicas": "1"})
		s.edit(parent, "user", fields{pauseLabelAt: "null"})
		s.finishesAs("Waiting", s.live(parent), with(web))
		s.want(web, fields{"/spec/replicas": "3"})

		s.edit(web, "user", fields{pauseLabelAt: "freeze"})
		s.finishesAs("Skipped", s.live(parent), with(web))
		s.edit(web, "user", fields{pauseLabelAt: "null"})
		s.finishesAs("Waiting", s.live(parent), with(web))
	})
}

// A write that was cut off leaves a stamp that is not confirmed. That must neither let the roll through nor keep the scale-up from landing.
func TestFaultsWhileARollIsHeld(t *testing.T) {
	atEveryRequest(t, func(tr *trial) {
		web := tr.configuredWeb()
		tr.lands(web)
		template := tr.stored(web, "/spec/template")
		tr.stumble(tr.set(web, upgradeAndScale), gateShut)
		tr.holdsRoll(web, gateShut)
		tr.want(web, fields{"/spec/replicas": "3", "/spec/template": template})
		tr.edit(web, "kubectl-set", fields{"$c/image": "hotfix"})
		tr.landsAs(drift.Waiting, web, gateShut)
		tr.want(web, fields{"/spec/template": template})
		tr.rolls(drift.Updated, web, gateOpen)
		tr.rests(web, gateShut)
	})
}

// The write for meanwhile is built from the record, and must not bring back a count that an autoscaler has changed since.
func TestRollWhenLeavesIgnoredReplicasAlone(t *testing.T) {
	s := newScene(t, drift.Ignore("spec.replicas"))
	web := s.configuredWeb()
	s.lands(web)
	s.edit(web, "autoscaler", fields{"/spec/replicas": "7", "$c/image": "hotfix"})
	s.landsAs(drift.Waiting, s.set(s.set(web, upgradeAndScale), newLabel), gateShut)
	s.want(web, fields{"/spec/replicas": "7", "$c/image": "web:1", "/metadata/labels/tier": "a"})
	s.rolls(drift.Updated, web, gateOpen)
	s.want(web, fields{"/spec/replicas": "7", "$c/image": "web:2"})
}

// If the stored image were sent again, the webhook would prefix it twice, and the pods would restart on an image that does not exist.
func TestRollWhenUnderAWebhookThatRewritesTheImage(t *testing.T) {
	s := newScene(t)
	web := s.mutate(s.configuredWeb(), prefixImage)
	s.lands(web)
	s.set(web, upgradeAndScale)
	s.eachLife(func() { s.holdsRoll(web, gateShut) })
	s.want(web, fields{"/spec/replicas": "3", "$c/image": "mirror/web:1"})
	s.edit(web, "kubectl-set", fields{"$c/image": "hotfix"})
	s.landsAs(drift.Waiting, web, gateShut)
	s.want(web, fields{"$c/image": "mirror/web:1"})
	s.rolls(drift.Updated, web, gateOpen)
	s.want(web, fields{"$c/image": "mirror/web:2"})
}

// Recreate is for a change that the server refuses. One that only waits is no reason to delete the workload.
func TestRollWhenWithRecreate(t *testing.T) {
	s := newScene(t)
	db, recreate := s.workload("StatefulSet"), drift.Recreate(background, "spec")
	s.lands(db, recreate)
	uid := s.stored(db, "/metadata/uid")
	s.holdsRoll(s.set(db, upgradeAndScale), recreate, gateShut)
	s.rolls(drift.Updated, db, recreate, gateOpen)
	s.want(db, fields{"/metadata/uid": uid})
}

// A tracker's gate meets every kind of child. On one call for a kind with no pods, it can only be a mistake.
func TestGatesOnAKindThatDoesNotRoll(t *testing.T) {
	s := newScene(t)
	for _, gate := range []drift.Option{gateShut, drift.MaxRolling(1, patience)} {
		s.upgrade(gate)
		config := s.configMap(`{a: "1"}`)
		s.landsAs(drift.Created, config)
		s.landsAs(drift.Updated, s.set(config, fields{"/data/a": `"2"`}))
		s.wantMention(s.refused(s.set(config, fields{"/data/a": `"3"`}), gate).err, "not a ConfigMap")
	}
}
