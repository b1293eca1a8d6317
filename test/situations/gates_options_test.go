package situations_test

import (
	"testing"

	"github.com/hashdrift/hashdrift/drift"
)

// Exact, Adopt and Watch can have a write restart pods although desired has the template that it had. The gates are asked about just those writes.

// Only the new option calls for the removal, so it is a change and no repair.
func TestGateHoldsWhatANewOptionRemoves(t *testing.T) {
	for name, option := range map[string]drift.Option{"Exact": drift.Exact(app + ".env"), "Adopt": drift.Adopt("manager")} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			web := s.set(s.deployment(), fields{"$c/env": "[{name: A, value: a}]"})
			s.lands(web)
			s.edit(web, "manager", fields{"$c/env": "[{name: A, value: a}, {name: B, value: b}]"})
			s.eachLife(func() { s.holdsRoll(web, option, gateShut) })
			s.rolls(drift.Updated, web, option, gateOpen)
		})
	}
}

// The old code holds the server's defaults as well as what it has set. To remove the first restarts nothing, so no gate is asked about them.
func TestGateHoldsAnAdoptionOnlyIfItRestartsThePods(t *testing.T) {
	s := newScene(t, drift.Adopt("manager"), gateShut)
	s.manage()
	plain, withLeftover := s.deployment(), s.deployment()
	s.create(plain.DeepCopy(), "manager")
	s.create(s.set(withLeftover.DeepCopy(), fields{"$c/workingDir": "/old"}), "manager")
	s.rolls(drift.Stamped, plain)
	s.cachedInBothForms(withLeftover)
	s.eachLife(func() {
		s.holdsRoll(withLeftover)
		if requests := s.objectRequestsOf(func() { s.landsAs(drift.Waiting, withLeftover) }); len(requests) > 0 {
			t.Errorf("waiting costs %q", requests)
		}
	})
	s.upgrade(drift.Adopt("manager"), gateOpen)
	s.rolls(drift.Updated, withLeftover)
	s.want(withLeftover, fields{"$c/workingDir": "null"})
}

// Any change writes all of desired, and so puts back an edit that no repair would. That restarts the pods too.
func TestGateHoldsAChangeThatUndoesAnUnwatchedEdit(t *testing.T) {
	for name, change := range map[string]fields{"a scale-up": {"/spec/replicas": "3"}, "a scale-up and a new image": upgradeAndScale} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, drift.Watch("metadata.labels"))
			web := s.configuredWeb()
			s.lands(web)
			s.edit(web, "kubectl-set", fields{"$c/image": "web:9"})
			s.eachLife(func() { s.holdsRoll(s.set(web, change), gateShut) })
			s.rolls(drift.Updated, web, gateOpen)
		})
	}
}

// Nobody has edited the template, although it differs from what we sent and is not watched.
func TestScaleUpLandsBesideAnUnwatchedWebhook(t *testing.T) {
	s := newScene(t, drift.Watch("spec.replicas"), gateShut)
	web := s.mutate(s.set(s.configuredWeb(), fields{"$pod/tolerations": `[` + ourToleration + `]`}), appendToleration)
	s.lands(web)
	s.holdsRoll(s.set(web, upgradeAndScale))
	s.want(web, fields{"/spec/replicas": "3"})
}

// The repair restarts the pods, and the adoption would not. So nothing waits.
func TestRepairIsNotTakenForAnAdoptionsRoll(t *testing.T) {
	s := newScene(t)
	web := s.configuredWeb()
	s.create(web.DeepCopy(), "manager")
	s.lands(web)
	s.edit(web, "kubectl-set", fields{"$c/image": "hotfix:1"})
	s.upgrade(drift.Adopt("manager"), gateShut)
	s.landsAs(drift.Updated, s.set(web, fields{"/spec/replicas": "3"}))
	s.want(web, fields{"$c/image": "web:1", "/spec/replicas": "3"})
}

// The look at the adoption must leave the dry runs that the search for the immutable field needs, and is not made again for the same refusal.
func TestAdoptionUnderAGateWithAnImmutableChange(t *testing.T) {
	s := newScene(t, drift.Adopt("manager"), gateOpen)
	db := s.object(statefulManifest)
	s.create(db.DeepCopy(), "manager")
	s.refused(s.set(db, fields{"/spec/serviceName": "other"}))
	if p := s.refused(db); len(p.calls) > 1 {
		t.Errorf("the same refusal costs %q", p.calls)
	}
	s.landsAs(drift.Recreated, db, drift.Recreate(background, "spec.serviceName"))
}
