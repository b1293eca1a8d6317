package situations_test

import (
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/hashdrift/hashdrift/drift"
)

// A change may wait for days. Meanwhile the object is held to our last write, as far as that is known.

// wait is a reason for a workload's change to wait. Each function returns the set's children, of which the workload is the last.
type wait struct{ before, during, after func() []member }

var waits = map[string]func(s *scene, web *object) wait{
	"After": func(s *scene, web *object) wait {
		db := s.typedDaemonSet("db", "db:1")
		pods := func(ready int) func() []member {
			return func() []member {
				s.readyPods("db", ready)
				return []member{with(db), with(web, drift.After(db))}
			}
		}
		return wait{func() []member { return []member{with(db), with(web)} }, pods(0), pods(2)}
	},
	"a failed config": func(s *scene, web *object) wait {
		config := s.typedConfigMap("config", "1")
		valid := func() []member { return []member{with(config), with(web, drift.RollOn(config))} }
		return wait{valid, func() []member { return []member{with(s.invalidConfigMap("config")), valid()[1]} }, valid}
	},
	"a missing config": func(s *scene, web *object) wait {
		config := s.configMap(`{a: "1"}`)
		children := []member{with(web, drift.RollOn(config))}
		comes := func() []member {
			s.create(config, "user")
			return children
		}
		return wait{comes, func() []member {
			must(s, s.cluster.Admin.Delete(s.Context(), blank(config)))
			return children
		}, comes}
	},
}

// duringEachWait plays a story about a workload whose new image, new variable and dropped arguments wait. Then it ends the wait, and checks that they land.
func duringEachWait(t *testing.T, story func(s *scene, web *object, waitingPass func() drift.Result)) {
	t.Parallel()
	for name, start := range waits {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			parent, web := s.parent(), s.set(s.configuredWeb(), fields{"$c/args": "[old]", "$c/workingDir": "/srv"})
			w := start(s, web)
			s.finishes(parent, eachMember(w.before()...))
			change := fields{"$c/image": "web:2", "$c/env/0/value": "quick", "$c/args": "null", "/spec/replicas": "3"}
			s.set(web, change)
			children := w.during()
			story(s, web, func() drift.Result {
				s.Helper()
				result := s.finishMembers(parent, children...).resultOf(web)
				if result.Action != drift.Waiting || result.Err() != nil {
					s.Fatalf("got %s, %v, want it to wait", result, result.Err())
				}
				return result
			})
			s.finishes(parent, eachMember(w.after()...))
			s.want(web, change)
			s.want(web, fields{"/metadata/ownerReferences/0/name": parent.GetName()})
			s.wantState(web, drift.Intact)
		})
	}
}

// The record has the number and the image, and today's desired still has the directory. No part of the change may land with them.
func TestKnownEditsArePutBackWhileAChangeWaits(t *testing.T) {
	duringEachWait(t, func(s *scene, web *object, waitingPass func() drift.Result) {
		spec := s.stored(web, "/spec")
		s.edit(web, "kubectl-edit", fields{"/spec/replicas": "0", "$c/image": "hotfix", "$c/workingDir": "/tmp"})
		s.restart()
		waitingPass()
		s.want(web, fields{"/spec": spec})
		s.wantState(web, drift.Intact)
		repaired := s.live(web)
		s.eachLife(func() { waitingPass() })
		s.untouchedSince(repaired)
	})
}

// The variable's old text is nowhere to be found. A repair of other fields must not make the edit pass for ours.
func TestUnknownEditIsReportedWhileAChangeWaits(t *testing.T) {
	duringEachWait(t, func(s *scene, web *object, waitingPass func() drift.Result) {
		const variable = app + ".env[name=MODE].value"
		s.edit(web, "kubectl-edit", fields{"/spec/replicas": "0", "$c/env/0/value": "reckless"})
		s.eachLife(func() {
			if reason := waitingPass().Reason; !strings.Contains(reason, variable) {
				s.Errorf("the reason %q does not name the edit", reason)
			}
			s.want(web, fields{"/spec/replicas": "1", "$c/env/0/value": "reckless"})
			s.wantEdited(web, variable)
		})
	})
}

// A restore drops owner references. With none, the parent's deletion would leave the workload running.
func TestOwnerReferenceIsPutBackWhileAChangeWaits(t *testing.T) {
	duringEachWait(t, func(s *scene, web *object, waitingPass func() drift.Result) {
		owners := s.stored(web, "/metadata/ownerReferences")
		s.edit(web, "kubectl-edit", fields{"/spec/replicas": "0", "/metadata/ownerReferences": "null"})
		s.wantRoll(false, web, func() { waitingPass() })
		s.want(web, fields{"/spec/replicas": "1", "/metadata/ownerReferences": owners})
		tied := s.live(web)
		s.eachLife(func() { waitingPass() })
		s.untouchedSince(tied)
	})
}

// The reference has gone because the parent orphans its children. To bring it back would get the child collected.
func TestStaleParentPutsNoOwnerReferenceBackWhileAChangeWaits(t *testing.T) {
	for name, meanwhile := range map[string]func(*scene, *object){"orphaning": (*scene).deleteOrphaning, "paused": (*scene).pauseByLabel} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			stale, web := s.parent(), s.deployment()
			s.finishes(stale, each(web))
			s.rolledOut(web)
			meanwhile(s, stale)
			s.edit(web, "garbage-collector", fields{"/metadata/ownerReferences": "null"})
			s.set(web, fields{"$c/image": "web:2"})
			s.eachLife(func() { s.finish(stale, eachWith(gateShut, web)) })
			s.want(web, fields{"/metadata/ownerReferences": "null"})
		})
	}
}

// The server refuses the new selector each time. That must not leave the workload unprotected.
func TestEditsAndTheTieArePutBackWhileAChangeIsRefused(t *testing.T) {
	s := newScene(t)
	parent, web := s.parent(), s.set(s.deployment(), fields{"/spec/replicas": "2"})
	s.finishes(parent, each(web))
	s.set(web, fields{"/spec/selector/matchLabels/app": "new", "/spec/template/metadata/labels/app": "new"})
	s.edit(web, "kubectl-edit", fields{"/spec/replicas": "0", "/metadata/ownerReferences": "null"})
	s.eachLife(func() {
		if p := s.finish(parent, each(web)); !isImmutable(p.err) {
			t.Errorf("got %v, want the refusal", p.err)
		}
	})
	s.want(web, fields{"/spec/replicas": "2", "/metadata/ownerReferences/0/name": parent.GetName()})
}

// The runbook says to pause, to fix by hand, to move the fix into the spec and to resume.
func TestHotfixThatDesiredHasTakenOverStaysWhileAChangeWaits(t *testing.T) {
	duringEachWait(t, func(s *scene, web *object, waitingPass func() drift.Result) {
		s.edit(web, "kubectl-set", fields{"$c/image": "web:2", "$c/args": "null"})
		s.wantRoll(false, web, func() { s.eachLife(func() { waitingPass() }) })

		s.set(web, fields{"$c/image": "web:3", "$c/args": "[new]"}) // Now only the record knows that the fix is wanted.
		s.wantRoll(false, web, func() { s.eachLife(func() { waitingPass() }) })
		s.wantState(web, drift.Intact)
		s.set(web, fields{"$c/image": "web:2", "$c/args": "null"})
	})
}

func TestHotfixStaysBehindAShutGateWithACrashAtAnyRequest(t *testing.T) {
	s := newScene(t)
	for requests, crashed := 0, true; crashed; requests++ {
		parent, db := s.parent(), s.workload("StatefulSet")
		s.finishes(parent, eachWith(gateShut, db))
		s.observe(db, `replicas: 1, readyReplicas: 1, updatedReplicas: 1`)
		s.pauseByLabel(parent)
		s.edit(db, "kubectl-set", fields{"$c/image": "web:fixed"})
		s.set(db, fields{"$c/image": "web:fixed", "$pod/containers/-": `{name: exporter, image: "exporter:1"}`})
		pass := func() { s.finish(s.live(parent), eachWith(gateShut, db)) }
		s.wantRoll(false, db, func() {
			pass()
			s.edit(parent, "kubectl-drift", fields{"/metadata/labels": "null"})
			crashed = s.crashAfter(requests, pass)
			pass()
			s.set(db, fields{"$c/image": "web:2"})
			s.eachLife(pass)
		})
	}
}

// A migration that has failed stays so until a person acts. They have to be told, and the database has to keep running until then.
func TestDatabaseBehindAFailedMigration(t *testing.T) {
	s := newScene(t)
	parent, migration, db := s.parent(), s.job(), s.set(s.workload("StatefulSet"), fields{"/spec/replicas": "3"})
	s.finishes(parent, each(db))
	s.set(db, fields{"$c/image": "web:2"})
	s.finishes(parent, inOrder(migration, db))
	s.editStatus(migration, controllerManager, `{failed: 1, startTime: "2026-05-04T03:02:01Z", conditions: [
		{type: FailureTarget, status: "True", reason: DeadlineExceeded}, {type: Failed, status: "True", reason: DeadlineExceeded}]}`)
	s.edit(db, "kubectl-scale", fields{"/spec/replicas": "0"})
	ready := meta.FindStatusCondition(s.finish(parent, inOrder(migration, db)).Conditions(), "Ready")
	if !strings.Contains(strings.ToLower(ready.Reason+ready.Message), "failed") {
		t.Errorf("the condition does not tell of the failure: %+v", ready)
	}
	s.want(db, fields{"/spec/replicas": "3", "$c/image": "web:1"})
}
