package situations_test

import (
	"testing"

	"github.com/hashdrift/hashdrift/drift"
)

// CreateWhen holds back the creation of a child, which is wanted all the same.

var notYet = drift.CreateWhen(false, "the window is shut")

func TestCreateWhenHoldsBackOnlyTheCreation(t *testing.T) {
	s := newScene(t)
	s.manage()
	parent, config, web := s.parent(), s.configMap(`{a: "1"}`), s.deployment()
	children := []member{with(config, notYet), with(web, drift.After(config))}
	s.eachLife(func() {
		p := s.finishMembers(parent, children...)
		s.wantHeldBack(p, config)
		s.wantHeldBack(p, web)
		if reason := p.resultOf(config).Reason; reason != "the window is shut" {
			t.Errorf("the reason is %q", reason)
		}
	})
	if requests := s.objectRequestsOf(func() { s.finishMembers(parent, children...) }); len(requests) > 0 {
		t.Errorf("the wait costs the requests %q", requests)
	}

	s.finishesAs("Created", parent, with(config, drift.CreateWhen(true, "the window is shut")))
	s.finishesAs("Updated", parent, with(s.set(config, fields{"/data/a": `"2"`}), notYet))
	s.edit(config, "kubectl-edit", fields{"/data/a": "edited"})
	s.caughtUp(config)
	s.finishesAs("Repaired", parent, with(config, notYet))
}

func TestCreateWhenAddsUp(t *testing.T) {
	s := newScene(t)
	now := drift.CreateWhen(true, "it is too early")
	s.landsAs(drift.Waiting, s.job(), notYet, now)
	s.landsAs(drift.Waiting, s.job(), now, notYet)
	s.landsAs(drift.Created, s.job(), now, now)
}

// A cache that has yet to show the child must not make it count as missing for good.
func TestChildUnderCreateWhenIsNotPruned(t *testing.T) {
	s := newScene(t, drift.Inventory())
	parent, config := s.parent(), s.configMap(`{a: "1"}`)
	s.finishes(parent, each(config))
	s.freeze(parent)
	s.eachLife(func() { s.finishMembers(s.live(parent), with(config, notYet)) })
	s.wantKept(config)
	s.wantListed(parent, config)
}

// No pod of the workload that waits can need either, and the window may be a week away.
func TestWithdrawnChildrenGoWhileOthersWaitForTheirTurn(t *testing.T) {
	s := newScene(t, drift.Inventory())
	parent, db, beside := s.parent(), s.workload("StatefulSet"), s.configMap(`{a: "1"}`)
	credentials := s.elsewhere(s.secret(`{password: p}`))
	backup := s.object(`{apiVersion: batch/v1, kind: CronJob, spec: {schedule: "@daily", jobTemplate: {spec: {` + jobTemplate + `}}}}`)
	s.finishes(parent, each(db, beside, credentials, backup))
	s.observe(db, `replicas: 1, readyReplicas: 1, updatedReplicas: 1`)

	p := s.finishes(s.live(parent), eachMember(with(s.migration(1), notYet), with(s.set(db, fields{"$c/image": "web:2"}), gateShut)))
	s.wantAction(p, drift.Pruned, credentials, backup)
	s.wantAction(p, drift.Waiting, db, beside)
}

// The workload has no gate and no After of its own. It waits only because its config does.
func TestWithdrawnChildrenGoWhileAWorkloadsConfigWaitsForItsTurn(t *testing.T) {
	s := newScene(t, drift.Inventory())
	parent, config, db := s.parent(), s.configMap(`{a: "1"}`), s.workload("StatefulSet")
	credentials, migration := s.elsewhere(s.secret(`{password: p}`)), s.migration(1)
	s.finishMembers(parent, with(config), with(db, drift.RollOn(config)), with(credentials))
	s.observe(db, `replicas: 1, readyReplicas: 1, updatedReplicas: 1`)
	s.set(db, fields{"$c/image": "web:2"})

	refused := with(s.set(config.DeepCopy(), fields{"/data/a b": `"2"`}))
	p := s.finish(s.live(parent), eachMember(refused, with(db, drift.RollOn(config))))
	s.wantAction(p, drift.Waiting, db, credentials)

	waiting := with(s.set(config, fields{"/data/a": `"2"`}), drift.After(migration))
	p = s.finishMembers(s.live(parent), with(migration, notYet), waiting, with(db, drift.RollOn(config)))
	s.wantAction(p, drift.Waiting, config, db)
	s.wantAction(p, drift.Pruned, credentials)
}

// The first shard is ready, and only its roll waits.
func TestAfterSaysThatTheEarlierChildWaits(t *testing.T) {
	s := newScene(t)
	parent, first, second := s.parent(), s.deployment(), s.deployment()
	s.finishes(parent, each(first, second))
	for _, shard := range []*object{first, second} {
		s.rolledOut(shard)
		s.set(shard, fields{"$c/image": "web:2"})
	}
	outcome := s.finishesAs("Waiting Waiting", parent, with(first, gateShut), with(second, drift.After(first)))
	want := "Deployment " + s.namespace + "/" + first.GetName() + " is not as desired yet"
	if got := outcome.Results[1].Reason; got != want {
		t.Errorf("the reason is %q, want %q", got, want)
	}
}

// A surplus custom resource waits for the window too, even one that would be retained. It must not pass that wait on.
func TestWithdrawnChildrenGoWhileACustomResourceWaitsForTheWindow(t *testing.T) {
	s := newScene(t, drift.Inventory())
	s.defineOpen()
	parent, db, shard := s.parent(), s.workload("StatefulSet"), s.thing(`{size: 1}`)
	credentials := s.elsewhere(s.secret(`{password: p}`))
	backup := s.object(`{apiVersion: batch/v1, kind: CronJob, spec: {schedule: "@daily", jobTemplate: {spec: {` + jobTemplate + `}}}}`)
	s.finishes(parent, each(db, shard, credentials, backup))
	s.ownedBy(shard, s.claim())

	p := s.finishes(s.live(parent), eachWith(gateShut, s.set(db, fields{"$c/image": "web:2"})))
	s.wantAction(p, drift.Pruned, credentials, backup)
	s.wantStanding(shard)
}

// Two budgets for one pod forbid every eviction, so no node could be drained until the window opens.
func TestRenamedBudgetDoesNotWaitForTheWindow(t *testing.T) {
	s := newScene(t, drift.Inventory())
	budgetFor := func(app string) *object {
		return s.object(`{apiVersion: policy/v1, kind: PodDisruptionBudget,
			spec: {maxUnavailable: 1, selector: {matchLabels: {app: ` + app + `}}}}`)
	}
	parent, db, old, withdrawn := s.parent(), s.workload("StatefulSet"), budgetFor("web"), budgetFor("proxy")
	s.finishes(parent, each(db, old, withdrawn))
	p := s.finishMembers(s.live(parent), with(budgetFor("web")), with(s.set(db, fields{"$c/image": "web:2"}), gateShut))
	s.wantAction(p, drift.Pruned, old)
	s.wantAction(p, drift.Waiting, withdrawn)
}
