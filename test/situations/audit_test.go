package situations_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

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

// An auditor has to tell an addition from an edit, and to know who made each. The evidence of a repair outlives the next
// change.
func TestVerdictNamesWhoDidWhat(t *testing.T) {
	s := newScene(t)
	desired := s.typedDeployment("web", "web:1", corev1.EnvVar{Name: "A", Value: "a"})
	s.landsAs(drift.Created, desired)
	verify := func(want, added string) {
		t.Helper()
		verdict, err := drift.Verify(s.live(desired), owner)
		var paths []string
		for _, change := range verdict.Added {
			paths = append(paths, change.Path+" by "+change.Manager)
		}
		if err != nil || verdict.String() != want || strings.Join(paths, ", ") != added {
			t.Errorf("got %s, added %q, %v; want %s, added %q", verdict, paths, err, want, added)
		}
	}
	const sidecar = "spec.template.spec.containers[name=proxy] by injector"
	s.edit(blank(desired), "injector", fields{"$pod/containers/-": `{name: proxy, image: proxy}`})
	verify("Intact", sidecar)
	s.edit(blank(desired), "kubectl-edit", fields{"$c/env": "null"})
	verify("Edited: spec.template.spec.containers[name=app].env[name=A]", sidecar)
	s.landsAs(drift.Repaired, desired)
	s.edit(blank(desired), "kubectl-set", fields{"$c/image": "other"})
	verify("Edited: spec.template.spec.containers[name=app].image (set by kubectl-set)", sidecar)

	s.landsAs(drift.Repaired, desired)
	s.landsAs(drift.Updated, s.typedDeployment("web", "web:2"))
	stamp, err := annotate.Get(s.live(desired), owner)
	if must(t, err); stamp.Repair.Manager != "kubectl-set" || fmt.Sprint(stamp.Repair.Paths) != "[spec.template.spec.containers[name=app].image]" {
		t.Errorf("the evidence is %+v", stamp.Repair)
	}
}

// The real kubectl leaves entries in managedFields that a plain Update does not, such as that of the scale subresource.
func TestVerdictOnWhatKubectlDoes(t *testing.T) {
	s := newScene(t)
	desired := s.typedDeployment("web", "web:1")
	must(t, s.cluster.Admin.Create(s.Context(), desired.DeepCopy(), client.FieldOwner("kubectl-create")))
	s.landsAs(drift.Stamped, desired)
	for _, command := range []string{"rollout restart deployment/web", "scale deployment/web --replicas=1"} {
		_, err := s.cluster.Kubectl(nil, strings.Fields(command+" -n "+s.namespace)...)
		must(t, err)
	}
	// The scale's entry has no time, the restart is no edit, and nobody added the creator's defaults.
	verdict, err := drift.Verify(s.live(desired), owner)
	if must(t, err); verdict.String() != "Edited: spec.replicas (set by kubectl)" || len(verdict.Added) != 1 || verdict.Added[0].Manager != "kubectl-rollout" {
		t.Errorf("got %s, added %v", verdict, verdict.Added)
	}
}

// The same content has other fields at another API version, so a different digest there shows no edit.
func TestAnotherAPIVersionIsUnverifiable(t *testing.T) {
	s := newScene(t)
	desired := s.object(`{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: h}, spec: {maxReplicas: 3, scaleTargetRef: {kind: Deployment, name: a, apiVersion: apps/v1}}}`)
	s.landsAs(drift.Created, desired)
	if verdict, _ := drift.Verify(s.live(&autoscalingv1.HorizontalPodAutoscaler{ObjectMeta: s.meta("h")}), owner); verdict.State != drift.Unverifiable {
		t.Errorf("got %s", verdict)
	}
}

func TestDeletionThatIsPutBackLeavesEvidence(t *testing.T) {
	deletion := func(s *scene, obj *object) time.Time {
		stamp, err := annotate.Get(s.live(obj), owner)
		must(s, err)
		if stamp.Repair == nil {
			return time.Time{}
		}
		return stamp.Repair.Deletion
	}
	t.Run("and keeps that of an earlier edit", func(t *testing.T) {
		s := newScene(t)
		config := s.configMap(`{a: "1"}`)
		s.lands(config)
		s.edit(config, "kubectl-edit", fields{"/data/a": "edited"})
		s.lands(config)
		if !deletion(s, config).IsZero() {
			t.Error("a first creation counts as a repair")
		}
		must(t, s.cluster.Admin.Delete(s.Context(), blank(config)))
		s.landsAs(drift.Created, config)
		s.wantEvidence(config, "kubectl-edit", "data.a")
		if deletion(s, config).IsZero() {
			t.Error("the deletion has left no evidence")
		}
	})
	t.Run("also if someone creates a changed copy", func(t *testing.T) {
		s := newScene(t)
		secret := s.secret(`{password: ours}`)
		s.lands(secret)
		s.restore(secret, "kubectl-create", fields{"/data/password": "dGhlaXJz"})
		s.lands(secret)
		s.want(secret, fields{"/data/password": "b3Vycw=="})
		if deletion(s, secret).IsZero() {
			t.Error("the deletion has left no evidence")
		}
	})
	t.Run("but not if we have pruned it", func(t *testing.T) {
		s := newScene(t)
		parent, config := s.parent(), s.configMap(`{a: "1"}`)
		s.finishesAs("Created", parent, with(config))
		s.finishesAs("Pruned", parent)
		s.finishesAs("Created", parent, with(config))
		if !deletion(s, config).IsZero() {
			t.Error("our own deletion counts as tampering")
		}
	})
}
