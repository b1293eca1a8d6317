package test_test

import (
	"fmt"
	"strings"
	"testing"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
	"github.com/hashdrift/hashdrift/test/conformance"
)

// The operator keeps its own Create and Update, and applies nothing.
func TestSetAndCheck(t *testing.T) {
	s := newScene(t)
	reconcile := func(desired client.Object, want string) {
		t.Helper()
		must(t, annotate.Set(desired, owner))
		live := conformance.EmptyLike(desired)
		if s.client.Get(s.ctx, client.ObjectKeyFromObject(desired), live) != nil {
			must(t, s.client.Create(s.ctx, desired))
			return
		}
		report, err := drift.Check(desired, live, owner)
		if must(t, err); !strings.HasPrefix(report.String(), want) {
			t.Fatalf("got %s, want %s", report, want)
		}
		if !report.InSync() {
			must(t, s.client.Update(s.ctx, desired))
		}
	}
	web := func(env ...corev1.EnvVar) client.Object {
		d := s.deployment("web", "web:1", env...)
		d.Spec.Template.Spec.Containers[0].Resources.Requests = corev1.ResourceList{"cpu": resource.MustParse("0.2")}
		d.Spec.Template.Spec.NodeSelector = map[string]string{"disk": "ssd"}
		return d
	}
	reconcile(web(nodeName), "")
	reconcile(web(nodeName), "in sync")
	s.edit(web(), "injector", pointer.Changes{"$pod/containers/-": map[string]any{"name": "proxy", "image": "proxy"}})
	reconcile(web(nodeName), "in sync")
	s.edit(web(), "kubectl-edit", pointer.Changes{"$c/image": "other"})
	reconcile(web(nodeName), `edited out of band: spec.template.spec.containers[name=app].image: "other" -> "web:1" (set by kubectl-edit)`)
	s.edit(web(), "kubectl-edit", pointer.Changes{"$pod/nodeSelector/zone": "a"})
	reconcile(web(nodeName), "edited out of band: spec.template.spec.nodeSelector.zone")
	reconcile(web(), "desired has changed")
	reconcile(web(), "in sync")

	secret := func(password string) client.Object {
		return &corev1.Secret{ObjectMeta: s.meta("db"), StringData: map[string]string{"password": password}}
	}
	reconcile(secret("one"), "")
	reconcile(secret("one"), "in sync")
	reconcile(secret("two"), "the Secret's values differ: data.password: (hidden) -> (hidden)")

	// Moving on to a Tracker costs no write, and the first change leaves nothing stuck.
	reconcile(web(nodeName), "desired has changed")
	if writes := testcluster.Writes(s.calls(func() { s.ensure(drift.Unchanged, web(nodeName)) })); len(writes) > 0 {
		t.Errorf("switching over wrote %q", writes)
	}
	s.ensure(drift.Updated, web())
	s.expect(web(), map[string]string{"$c/env": "<nil>"})
}

func TestTypedCustomResourceThatLacksAField(t *testing.T) {
	s := newScene(t)
	desired := &testcluster.Widget{ObjectMeta: s.meta("w"), Spec: testcluster.WidgetSpec{Balancer: &testcluster.Balancer{}, Rules: []testcluster.Rule{{Host: "a"}}}}
	s.ensure(drift.Created, desired)
	s.expect(desired, map[string]string{"/spec/rules": "[map[host:a weight:1]]", "/spec/size": "0"})

	s.restart()
	if calls := s.calls(func() { s.ensure(drift.Unchanged, desired) }); len(calls) != 1 {
		t.Errorf("got %q, want only the read that a cache would answer", calls)
	}
	typed := &testcluster.Widget{}
	must(t, s.client.Get(s.ctx, client.ObjectKeyFromObject(desired), typed))
	for _, live := range []client.Object{typed, s.live(desired)} {
		verdict, verifyErr := drift.Verify(live, owner)
		report, checkErr := drift.Check(desired, live, owner)
		if verdict.State != drift.Intact || !report.InSync() {
			t.Errorf("%T: got %s, %v, and %s, %v", live, verdict, verifyErr, report, checkErr)
		}
	}
	s.edit(desired, "kubectl-edit", pointer.Changes{"/spec/rules/0/weight": int64(9)})
	s.ensure(drift.Repaired, desired)
	s.expect(desired, map[string]string{"/spec/rules/0/weight": "1"})

	// Written as unstructured, it has a field that the Go type cannot show.
	wider := s.object(`{apiVersion: conformance.test/v1, kind: Widget, metadata: {name: wider}, spec: {size: 1, version: "2"}}`, nil)
	s.ensure(drift.Created, wider)
	must(t, s.client.Get(s.ctx, client.ObjectKeyFromObject(wider), typed))
	if verdict, _ := drift.Verify(typed, owner); verdict.State != drift.Unverifiable {
		t.Errorf("got %s", verdict)
	}
}

func TestVerdictNamesWhoDidWhat(t *testing.T) {
	s := newScene(t)
	desired := s.deployment("web", "web:1", corev1.EnvVar{Name: "A", Value: "a"})
	s.ensure(drift.Created, desired)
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
	s.edit(desired, "injector", pointer.Changes{"$pod/containers/-": map[string]any{"name": "proxy", "image": "proxy"}})
	verify("Intact", sidecar)
	s.edit(desired, "kubectl-edit", pointer.Changes{"$c/env": nil})
	verify("Edited: spec.template.spec.containers[name=app].env[name=A]", sidecar)
	s.ensure(drift.Repaired, desired)
	s.edit(desired, "kubectl-set", pointer.Changes{"$c/image": "other"})
	verify("Edited: spec.template.spec.containers[name=app].image (set by kubectl-set)", sidecar)

	s.ensure(drift.Repaired, desired)
	s.ensure(drift.Updated, s.deployment("web", "web:2"))
	stamp, err := annotate.Get(s.live(desired), owner)
	if must(t, err); stamp.Repair.Manager != "kubectl-set" || fmt.Sprint(stamp.Repair.Paths) != "[spec.template.spec.containers[name=app].image]" {
		t.Errorf("the evidence is %+v", stamp.Repair)
	}
}

func TestVerdictOnWhatKubectlDoes(t *testing.T) {
	s := newScene(t)
	desired := s.deployment("web", "web:1")
	must(t, cluster.Admin.Create(s.ctx, desired.DeepCopy(), client.FieldOwner("kubectl-create")))
	s.ensure(drift.Stamped, desired)
	for _, command := range []string{"rollout restart deployment/web", "scale deployment/web --replicas=1"} {
		_, err := cluster.Kubectl(nil, strings.Fields(command+" -n "+s.namespace)...)
		must(t, err)
	}
	// The scale's entry has no time, the restart is no edit, and nobody added the creator's defaults.
	verdict, err := drift.Verify(s.live(desired), owner)
	if must(t, err); verdict.String() != "Edited: spec.replicas (set by kubectl)" || len(verdict.Added) != 1 || verdict.Added[0].Manager != "kubectl-rollout" {
		t.Errorf("got %s, added %v", verdict, verdict.Added)
	}
}

func TestAnotherAPIVersionIsUnverifiable(t *testing.T) {
	s := newScene(t)
	desired := s.object(`{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: h}, spec: {maxReplicas: 3, scaleTargetRef: {kind: Deployment, name: a, apiVersion: apps/v1}}}`, nil)
	s.ensure(drift.Created, desired)
	if verdict, _ := drift.Verify(s.live(&autoscalingv1.HorizontalPodAutoscaler{ObjectMeta: s.meta("h")}), owner); verdict.State != drift.Unverifiable {
		t.Errorf("got %s", verdict)
	}
}

func TestMoreExplicitZerosThanTheAnnotationHolds(t *testing.T) {
	s := newScene(t)
	desired := conformance.AsUnstructured(s.deployment("web", "web:1"))
	var env []any
	for i := range 400 {
		env = append(env, map[string]any{"name": fmt.Sprintf("V%03d", i), "value": ""})
	}
	pointer.Set(desired.Object, "$c/env", env)
	s.ensure(drift.Created, desired)
	s.restart()
	s.ensure(drift.Unchanged, desired)
	s.edit(desired, "kubectl-edit", pointer.Changes{"$c/env/399/value": "x"})
	s.ensure(drift.Repaired, desired)
	s.expect(desired, map[string]string{"$c/env/399": "map[name:V399]"})
}

func TestFightNamesTheRivalAndDelaysNoChange(t *testing.T) {
	s := newScene(t)
	s.ensure(drift.Created, s.configMap("c", "ours"))
	var result drift.Result
	for _, want := range []drift.Action{drift.Repaired, drift.Repaired, drift.BackedOff} {
		s.edit(s.configMap("c", ""), "rival", pointer.Changes{"/data/key": "theirs"})
		result = s.ensure(want, s.configMap("c", "ours"))
	}
	if result.Rival != "rival" || result.RequeueAfter <= 0 || len(result.Changes) != 1 {
		t.Errorf("got %s", result)
	}
	s.ensure(drift.Updated, s.configMap("c", "new"))
}
