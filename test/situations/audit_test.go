package situations_test

import (
	"strings"
	"testing"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/drift"
)

// Verify names the fields that differ from what the operator wrote: all of them, and no others.

// audited writes a Deployment with two replicas and two variables.
func (s *scene) audited() *object {
	s.Helper()
	desired := s.set(s.deployment(), fields{"/spec/replicas": "2", "$c/env": `[{name: A, value: a}, {name: B, value: b}]`})
	s.lands(desired)
	return desired
}

// A deleted field has no manager, and a label that was added meanwhile is not the edit.
func TestAuditNamesADeletionAndNoBystander(t *testing.T) {
	s := newScene(t)
	desired := s.audited()
	s.edit(desired, "kubectl-label", fields{"/metadata/labels/team": "a"})
	s.edit(desired, "kubectl-set", fields{"$c/env/1": "null"})
	s.wantEdited(desired, app+".env[name=B]")
}

// A number and an image cannot be credentials, so the record keeps them.
func TestAuditGivesTheOldValue(t *testing.T) {
	s := newScene(t)
	desired := s.audited()
	s.edit(desired, "kubectl-edit", fields{"$c/image": "web:hotfix", "/spec/replicas": "0"})
	s.wantOldValues(desired, map[string]any{app + ".image": "web:1", "spec.replicas": 2})
}

// Ownership that moved with no change of value is no edit, and hides none.
func TestAuditSeesThroughARestore(t *testing.T) {
	s := newScene(t)
	desired := s.audited()
	s.restore(desired, "kubectl-create", nil)
	s.wantState(desired, drift.Intact)
	s.restore(desired, "kubectl-replace", fields{"$c/image": "other:3"})
	s.wantEdited(desired, app+".image")
}

// An operator that keeps its own Create has no apply entry, so only the record tells its values from the defaults.
func TestAuditOfAnOperatorThatUpdates(t *testing.T) {
	s := newScene(t)
	desired := s.set(s.deployment(), fields{"$c/ports": `[{containerPort: 80}]`})
	must(t, annotate.Set(desired, owner))
	s.create(desired, "manager")
	s.wantState(desired, drift.Intact)
	s.edit(desired, "kubectl-set", fields{"$c/image": "other:3"})
	s.wantEdited(desired, app+".image")
}

// A CRD's new default changes the digest of an atomic list, although nobody has written to it.
func TestNewDefaultIsNoEdit(t *testing.T) {
	s := newScene(t)
	s.define(`{rules: {type: array, items: {type: object, properties: {host: {type: string}}}}}`)
	desired := s.thing(`{rules: [{host: a}]}`)
	s.lands(desired)
	s.define(`{rules: {type: array, items: {type: object, properties: {host: {type: string}, weight: {type: integer, default: 1}}}}}`)
	s.want(desired, fields{"/spec/rules/0/weight": "1"})
	s.restart()
	s.rests(desired)
}

// The manual's recipe writes whenever Check says so, and must not write to a paused object.
func TestCheckHonoursAPause(t *testing.T) {
	s := newScene(t)
	desired := s.configMap(`{a: "1"}`)
	s.lands(desired)
	s.edit(desired, "kubectl-edit", fields{"/data/a": `"2"`, pausedAt: "incident"})
	if report, err := drift.Check(desired, s.live(desired), owner); err != nil || !report.InSync() {
		t.Errorf("Check says %s, %v, want it in sync", report, err)
	}
}

// A quantity, a boolean and an enum are kept too, also of a field that was deleted.
func TestAuditGivesTheOldValueOfEachSafeType(t *testing.T) {
	s := newScene(t)
	desired := s.set(s.workload("DaemonSet"), fields{
		"$c/resources": `{limits: {cpu: "2"}}`, "$c/securityContext": `{runAsNonRoot: true, runAsUser: 7}`, "$c/imagePullPolicy": "Always",
	})
	s.lands(desired)
	s.edit(desired, "kubectl-edit", fields{"$c/resources/limits/cpu": `"8"`, "$c/securityContext/runAsNonRoot": "null", "$c/imagePullPolicy": "Never"})
	s.wantOldValues(desired, map[string]any{
		app + ".resources.limits.cpu": "2", app + ".securityContext.runAsNonRoot": true, app + ".imagePullPolicy": "Always",
	})
}

// Other text may be a credential. The auditor names the field, and cannot say what it held.
func TestAuditKeepsNoOldText(t *testing.T) {
	s := newScene(t)
	desired := s.configMap(`{edited: made-up-token, deleted: made-up-token, kept: x}`)
	s.lands(desired)
	s.edit(desired, "kubectl-edit", fields{"/data/edited": "other", "/data/deleted": "null", "/data/added": "x"})
	s.wantEdited(desired, "data.edited", "data.deleted")
	if verdict := s.spell(s.verify(desired)); strings.Contains(verdict, "made-up-token") {
		t.Errorf("the verdict has the old text: %s", verdict)
	}
}

// With no Go type and no entry of ours, an item is still named by its key, and another team's item is no edit.
func TestAuditOfARestoredCustomResource(t *testing.T) {
	s := newScene(t)
	s.define(keyedUsers)
	desired := s.thing(`{users: [{name: a, role: reader}, {name: b, role: reader}]}`)
	s.lands(desired)
	s.apply(desired, "another-team", fields{"/spec/users": `[{name: theirs}]`})
	s.restore(desired, "backup-tool", nil)
	s.wantState(desired, drift.Intact)
	s.edit(desired, "kubectl-edit", fields{"/spec/users/1/role": "admin"})
	s.wantEdited(desired, "spec.users[name=b].role")
}

// The server allocates and defaults much of a Service, and none of that is an edit. A deleted port is.
func TestAuditOfAServiceThatWasCreated(t *testing.T) {
	s := newScene(t)
	desired := s.service(`{type: NodePort, selector: {app: web}, ports: [{name: http, port: 80}, {name: admin, port: 81}]}`)
	must(t, annotate.Set(desired, owner))
	s.create(desired, "manager")
	s.wantState(desired, drift.Intact)
	s.edit(desired, "kubectl-edit", fields{"/spec/ports/1": "null"})
	if verdict := s.verify(desired); len(verdict.Suspects) != 1 || !namesPath(pathsOf(verdict.Suspects), "spec.ports[port=81") {
		t.Errorf("Verify says %s, want the port 81 alone", verdict)
	}
}

// An addition is an edit inside an atomic value and under Exact, and nowhere else.
func TestAuditNamesTheAdditionsThatCount(t *testing.T) {
	s := newScene(t, drift.Exact("metadata.labels"))
	desired := s.set(s.deployment(), fields{"/metadata/labels/ours": "x", "$pod/nodeSelector": `{arch: arm}`})
	s.lands(desired)
	s.edit(desired, "kubectl-edit", fields{"/metadata/labels/theirs": "x", "$pod/nodeSelector/pool": "spot", "$c/workingDir": "/theirs"})
	s.wantEdited(desired, "metadata.labels.theirs", "spec.template.spec.nodeSelector.pool")
}

// The list is still ours, so its new default is neither a suspect nor a cover for the edit beside it.
func TestNewDefaultHidesNoEdit(t *testing.T) {
	const size = `size: {type: integer}`
	s := newScene(t)
	s.define(`{` + size + `, rules: {type: array, items: {type: object, properties: {host: {type: string}}}}}`)
	desired := s.thing(`{size: 1, rules: [{host: a}]}`)
	s.lands(desired)
	s.define(`{` + size + `, rules: {type: array, items: {type: object, properties: {host: {type: string}, weight: {type: integer, default: 1}}}}}`)
	s.edit(desired, "kubectl-edit", fields{"/spec/size": "2"})
	s.wantOldValues(desired, map[string]any{"spec.size": 1})
}

// A pause holds back a new desired too, also for an operator that keeps its own Update, and ends with the annotation.
func TestCheckHonoursAPauseUntilItEnds(t *testing.T) {
	s := newScene(t)
	desired := s.configMap(`{a: "1"}`)
	must(t, annotate.Set(desired, owner))
	s.create(desired, "manager")
	must(t, annotate.Set(s.set(desired, fields{"/data/a": `"2"`}), owner))
	for _, pause := range []string{"incident", "null"} {
		s.edit(desired, "kubectl-annotate", fields{pausedAt: pause})
		if report, err := drift.Check(desired, s.live(desired), owner); err != nil || report.InSync() != (pause != "null") {
			t.Errorf("with the annotation %s, Check says %s, %v", pause, report, err)
		}
	}
}
