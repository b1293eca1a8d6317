package situations_test

import (
	"fmt"
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/event"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/test/conformance"
)

// RollOn's note says which configs the pods started on. Where it may have become untrue, the pods roll, and otherwise they stay.

// restartByHand does what kubectl rollout restart does.
func (s *scene) restartByHand(workload *object) {
	s.Helper()
	s.edit(workload, "kubectl-rollout", fields{"/spec/template/metadata/annotations/kubectl.kubernetes.io~1restartedAt": `"2026-05-04T03:02:01Z"`})
}

// wantRoll checks whether f changes the workload's stored pod template.
func (s *scene) wantRoll(want bool, workload *object, f func()) {
	s.Helper()
	before := s.storedTemplate(workload)
	f()
	if after := s.storedTemplate(workload); (after != before) != want {
		s.Errorf("a roll is wanted: %t, and the template went from\n%s to\n%s", want, before, after)
	}
}

// Any pod that started during a pause has read the hotfix, and would keep it long after the config is put back.
func TestRollOnWhenAPauseEndsAHotfix(t *testing.T) {
	t.Parallel()
	for _, byHand := range []bool{true, false} {
		t.Run(fmt.Sprint("restarted by hand=", byHand), func(t *testing.T) {
			s := newScene(t)
			parent, config, web := s.parent(), s.configMap(`{tls: required}`), s.deployment()
			children := []member{with(config), with(web, drift.RollOn(config))}
			s.finishesAs("Created Created", parent, children...)
			s.edit(parent, "kubectl-label", fields{pauseLabelAt: "incident"})
			s.edit(config, "kubectl-edit", fields{"/data/tls": "optional"})
			if byHand {
				s.restartByHand(web)
			}
			s.wantRoll(false, web, func() { s.finishes(s.live(parent), eachMember(children...)) })

			s.edit(parent, "kubectl-label", fields{pauseLabelAt: "null"})
			s.wantRoll(true, web, func() { s.finishesAs("Repaired Updated", s.live(parent), children...) })
			s.want(config, fields{"/data/tls": "required"})
			s.eachLife(func() { s.finishesAs("Unchanged Unchanged", s.live(parent), children...) })
		})
	}
}

// Once the edit is put back, only the config's stamp can tell a new process that the pods were restarted on it.
func TestRollOnAfterACrashBetweenTheRepairAndTheRoll(t *testing.T) {
	t.Parallel()
	for name, option := range map[string]func(*object) drift.Option{
		"RollOn": func(config *object) drift.Option { return drift.RollOn(config) }, "RollOnPart": rollOnListen,
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			config, web := s.configMap(`{listen: a}`), s.deployment()
			s.lands(config)
			s.lands(web, option(config))
			s.edit(config, "kubectl-edit", fields{"/data/listen": "b"})
			s.restartByHand(web)
			s.landsAs(drift.Repaired, config)
			s.restart()
			s.rolls(drift.Updated, web, option(config))
			s.rests(web, option(config))
		})
	}
}

// There is no note to compare with yet, but the set knows that the pods started on other data than it has just written.
func TestRollOnIsAddedTogetherWithAChangeToItsConfig(t *testing.T) {
	s := newScene(t)
	parent, config, web := s.parent(), s.configMap(`{level: info}`), s.deployment()
	s.finishesAs("Created Created", parent, with(config), with(web))
	s.restart()
	children := []member{with(s.set(config, fields{"/data/level": "debug"})), with(web, drift.RollOn(config))}
	s.wantRoll(true, web, func() { s.finishesAs("Updated Updated", parent, children...) })
	s.finishesAs("Unchanged Unchanged", parent, children...)
}

// The Secret keeps our stamp after an issuer has taken it over. Its new values look like edits, but no repair will ever come.
func TestRollOnASecretThatTheSetNoLongerEnsures(t *testing.T) {
	s := newScene(t)
	parent, cert, web := s.parent(), s.secret(`{cert: ours}`), s.deployment()
	s.finishesAs("Created Created", parent, with(cert), with(web, drift.RollOn(cert)))
	for _, issued := range []string{"YQ==", "Yg=="} {
		s.edit(cert, "issuer", fields{"/data/cert": issued})
		s.wantRoll(true, web, func() { s.finishes(parent, eachMember(with(web, drift.RollOn(cert)))) })
	}
}

// A StatefulSet restarts the orphans that it adopts unless its template is theirs, mark included.
func TestRollOnGivesAWorkloadThatIsCreatedAgainItsOldTemplate(t *testing.T) {
	s := newScene(t)
	config, db := s.configMap(`{}`), s.workload("StatefulSet")
	for _, level := range []string{"info", "debug", "info"} {
		s.lands(s.set(config, fields{"/data/level": level}))
		s.lands(db, drift.RollOn(config))
		s.wantRoll(false, db, func() {
			must(t, s.cluster.Admin.Delete(s.Context(), blank(db)))
			s.restart()
			s.landsAs(drift.Created, db, drift.RollOn(config))
		})
	}
}

// The event of our own write is all that wakes another parent whose workload rolls on the config.
func TestPredicatePassesOurOwnChangeToASharedConfig(t *testing.T) {
	s := newScene(t)
	platform, tenant, bundle, web := s.parent(), s.parent(), s.configMap(`{roots: a}`), s.deployment()
	s.finishesAs("Created", platform, with(bundle))
	s.finishesAs("Created", tenant, with(web, drift.RollOn(bundle)))
	for want, change := range map[bool]fields{true: {"/data/roots": "b"}, false: newLabel} {
		before := s.live(bundle)
		s.finishesAs("Updated", platform, with(s.set(bundle, change)))
		for _, typed := range []bool{true, false} {
			update := event.UpdateEvent{ObjectOld: conformance.InForm(before, typed), ObjectNew: conformance.InForm(s.live(bundle), typed)}
			if got := s.tracker.Predicate().Update(update); got != want {
				t.Errorf("the change %v passes: %t, want %t", change, got, want)
			}
		}
		s.wantRoll(want, web, func() { s.finishes(tenant, eachMember(with(web, drift.RollOn(bundle)))) })
	}
}

// Pods that started with a new host and its predecessor's token could not log in, and would have to restart a second time.
func TestRollOnWaitsForBothHalvesOfAChange(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct{ refused, after bool }{
		"nothing is refused": {}, "one half is refused": {refused: true}, "After names both": {refused: true, after: true},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			parent, config, secret, web := s.parent(), s.configMap(`{host: a}`), s.secret(`{token: a}`), s.deployment()
			opts := []drift.Option{drift.RollOn(config, secret)}
			if test.after {
				opts = append(opts, drift.After(config, secret))
			}
			children := []member{with(config), with(secret), with(web, opts...)}
			s.finishesAs("Created Created Created", parent, children...)
			s.set(config, fields{"/data/host": "b"})
			s.set(secret, fields{"/stringData/token": "b"})
			if test.refused {
				s.set(secret, fields{"/type": "lab.test/other"})
				s.wantRoll(false, web, func() { s.finishesAs("Updated Failed Waiting", parent, children...) })
				s.set(secret, fields{"/type": "null"})
			}
			s.wantRoll(true, web, func() { s.finishes(parent, eachMember(children...)) })
			s.finishesAs("Unchanged Unchanged Unchanged", parent, children...)
		})
	}
}

// Some CSI drivers make a Secret only when a pod mounts their volume. To wait for it would be a deadlock, and the pods start on its first data.
func TestRollOnAConfigThatComesAfterTheWorkload(t *testing.T) {
	s := newScene(t)
	secret := s.secret(`{token: a}`)
	web := s.set(s.deployment(), fields{"$c/envFrom": `[{secretRef: {name: ` + secret.GetName() + `}}]`})
	s.landsAs(drift.Created, web, drift.RollOn(secret))
	s.create(secret, "driver")
	s.rolls(drift.Stamped, web, drift.RollOn(secret))
	s.edit(secret, "driver", fields{"/data/token": "Yg=="})
	s.rolls(drift.Updated, web, drift.RollOn(secret))
}

// Pods start without an optional config, so its absence holds nothing back, and they have to restart when it comes or goes.
func TestRollOnCountsAMissingOptionalConfigAsEmpty(t *testing.T) {
	s := newScene(t)
	config := s.configMap(`{}`)
	web := s.set(s.deployment(), fields{"$c/envFrom": `[{configMapRef: {optional: true, name: ` + config.GetName() + `}}]`})
	rollOn := drift.RollOn(config)
	s.landsAs(drift.Created, web, rollOn)
	s.rolls(drift.Updated, s.set(web, fields{"$c/image": "web:2"}), rollOn)
	s.create(config, "user")
	s.rolls(drift.Unchanged, web, rollOn)
	s.edit(config, "user", fields{"/data/level": "debug"})
	s.rolls(drift.Updated, web, rollOn)
	must(t, s.cluster.Admin.Delete(s.Context(), config))
	s.rolls(drift.Updated, web, rollOn)
}

// People rehearse an upgrade to learn what it will restart. A rehearsal stores no config, so the stored data cannot tell them.
func TestReportOnlySaysThatPodsWouldRollForAConfig(t *testing.T) {
	s := newScene(t)
	parent, config, web := s.parent(), s.configMap(`{level: info}`), s.deployment()
	children := []member{with(config), with(web, drift.RollOn(config))}
	s.finishesAs("Created Created", parent, children...)
	before := s.live(web)
	s.manage()
	s.upgrade(drift.ReportOnly())
	s.set(config, fields{"/data/level": "debug"})
	if result := s.finishesAs("Skipped Skipped", parent, children...).Results[1]; !result.Rolls || len(result.Changes) > 0 {
		t.Errorf("got %s, want a roll and no changes", result)
	}
	if !strings.Contains(s.logs(), "its pods would roll") {
		t.Errorf("the log foretells no roll:\n%s", s.logs())
	}
	s.awaitEvents("its pods would roll")
	s.untouchedSince(before)
}

// The operator was rolled back to its old code, which changed the config. To the stamp that is an edit, but nothing puts it back.
func TestReportOnlySaysThatPodsWouldRollForWhatTheOldCodeWrote(t *testing.T) {
	s := newScene(t)
	parent, config, web := s.parent(), s.configMap(`{level: info}`), s.deployment()
	children := []member{with(config), with(web, drift.RollOn(config))}
	s.finishesAs("Created Created", parent, children...)
	s.edit(config, oldCode, fields{"/data/level": "debug"})
	s.set(config, fields{"/data/level": "debug"})
	s.upgrade(drift.ReportOnly())
	if result := s.finishesAs("Skipped Skipped", parent, children...).Results[1]; !result.Rolls {
		t.Errorf("got %s, want a roll", result)
	}
	s.upgrade()
	s.wantRoll(true, web, func() { s.finishesAs("Stamped Updated", parent, children...) })
}

// A migration is safe when its rehearsal shows no changes. It could never get there if our own annotations counted.
func TestReportOnlyLeavesOurAnnotationsOutOfTheChanges(t *testing.T) {
	s := newScene(t, adopt, drift.ReportOnly())
	parent := s.parent()
	config, web := s.configMap(`{level: info}`), s.deployment()
	s.create(s.childOf(parent, config.DeepCopy()), oldCode)
	s.create(s.childOf(parent, web.DeepCopy()), oldCode)
	for _, result := range s.finishes(parent, eachMember(with(config), with(web, drift.RollOn(config)))).Results {
		if result.Rolls || len(result.Changes) > 0 {
			t.Errorf("got %s, want no roll and no changes", result)
		}
	}
}

// The log has to say why pods restart, although the write also changes a field that restarts none.
func TestRollForAConfigIsToldBesideAScaleUp(t *testing.T) {
	s := newScene(t)
	config, web := s.create(s.configMap(`{a: one}`), "user"), s.deployment()
	s.lands(web, drift.RollOn(config))
	s.edit(config, "user", fields{"/data/a": "two"})
	s.landsAs(drift.Updated, s.set(web, fields{"/spec/replicas": "7"}), drift.RollOn(config))
	if want := "its pods roll for a config: spec.replicas"; !strings.Contains(s.logs(), want) {
		t.Errorf("the log lacks %q: %s", want, s.logs())
	}
}
