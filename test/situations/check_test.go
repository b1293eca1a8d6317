package situations_test

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/test/conformance"
)

// Check compares desired with a live object and makes no request, for an operator that does its own writes.

// An operator may keep its own Create and Update, and apply nothing. Check must then tell it when to write, and why.
func TestSetAndCheck(t *testing.T) {
	s := newScene(t)
	reconcile := func(desired client.Object, want string) {
		t.Helper()
		must(t, annotate.Set(desired, owner))
		live := conformance.EmptyLike(desired)
		if s.client.Get(s.Context(), client.ObjectKeyFromObject(desired), live) != nil {
			must(t, s.client.Create(s.Context(), desired))
			return
		}
		report, err := drift.Check(desired, live, owner)
		if must(t, err); !strings.HasPrefix(report.String(), want) {
			t.Fatalf("got %s, want %s", report, want)
		}
		if !report.InSync() {
			must(t, s.client.Update(s.Context(), desired))
		}
	}
	web := func(env ...corev1.EnvVar) client.Object {
		d := s.typedDeployment("web", "web:1", env...)
		d.Spec.Template.Spec.Containers[0].Resources.Requests = corev1.ResourceList{"cpu": resource.MustParse("0.2")}
		d.Spec.Template.Spec.NodeSelector = map[string]string{"disk": "ssd"}
		return d
	}
	reconcile(web(typedNodeName), "")
	reconcile(web(typedNodeName), "in sync")
	s.edit(blank(web()), "injector", fields{"$pod/containers/-": `{name: proxy, image: proxy}`})
	reconcile(web(typedNodeName), "in sync")
	s.edit(blank(web()), "kubectl-edit", fields{"$c/image": "other"})
	reconcile(web(typedNodeName), `edited out of band: spec.template.spec.containers[name=app].image: "other" -> "web:1" (set by kubectl-edit)`)
	s.edit(blank(web()), "kubectl-edit", fields{"$pod/nodeSelector/zone": "a"})
	reconcile(web(typedNodeName), "edited out of band: spec.template.spec.nodeSelector.zone")
	reconcile(web(), "desired has changed")
	reconcile(web(), "in sync")

	secret := func(password string) client.Object {
		return &corev1.Secret{ObjectMeta: s.meta("db"), StringData: map[string]string{"password": password}}
	}
	reconcile(secret("one"), "")
	reconcile(secret("one"), "in sync")
	reconcile(secret("two"), "the Secret's values differ: data.password: (hidden) -> (hidden)")

	// Moving on to a Tracker costs no write, and the first change leaves nothing stuck.
	reconcile(web(typedNodeName), "desired has changed")
	if writes := testcluster.Writes(s.objectRequestsOf(func() { s.landsAs(drift.Unchanged, web(typedNodeName)) })); len(writes) > 0 {
		t.Errorf("switching over wrote %q", writes)
	}
	s.landsAs(drift.Updated, web())
	s.want(web(), fields{"$c/env": "null"})
}

// The server defaults a field that the Go type lacks. Its absence from a typed copy is no edit, and a real edit of it is still
// repaired.
func TestTypedCustomResourceThatLacksAField(t *testing.T) {
	s := newScene(t)
	desired := &testcluster.Widget{ObjectMeta: s.meta("w"), Spec: testcluster.WidgetSpec{Balancer: &testcluster.Balancer{}, Rules: []testcluster.Rule{{Host: "a"}}}}
	s.landsAs(drift.Created, desired)
	s.want(desired, fields{"/spec/rules": `[{host: a, weight: 1}]`, "/spec/size": "0"})

	s.restart()
	if calls := s.objectRequestsOf(func() { s.landsAs(drift.Unchanged, desired) }); len(calls) != 1 {
		t.Errorf("got %q, want only the read that a cache would answer", calls)
	}
	typed := &testcluster.Widget{}
	must(t, s.client.Get(s.Context(), client.ObjectKeyFromObject(desired), typed))
	for _, live := range []client.Object{typed, s.live(desired)} {
		verdict, verifyErr := drift.Verify(live, owner)
		report, checkErr := drift.Check(desired, live, owner)
		if verdict.State != drift.Intact || !report.InSync() {
			t.Errorf("%T: got %s, %v, and %s, %v", live, verdict, verifyErr, report, checkErr)
		}
	}
	s.edit(blank(desired), "kubectl-edit", fields{"/spec/rules/0/weight": "9"})
	s.landsAs(drift.Repaired, desired)
	s.want(desired, fields{"/spec/rules/0/weight": "1"})

	// Written as unstructured, it has a field that the Go type cannot show.
	wider := s.object(`{apiVersion: conformance.test/v1, kind: Widget, metadata: {name: wider}, spec: {size: 1, version: "2"}}`)
	s.landsAs(drift.Created, wider)
	must(t, s.client.Get(s.Context(), client.ObjectKeyFromObject(wider), typed))
	if verdict, _ := drift.Verify(typed, owner); verdict.State != drift.Unverifiable {
		t.Errorf("got %s", verdict)
	}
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

// annotate.Set takes its digest with no options, so that digest says nothing about an addition under Exact.
func TestExactSeesAnAdditionBesideAStampOfSet(t *testing.T) {
	s := newScene(t)
	desired := s.configMap(`{a: "1"}`)
	stamped := desired.DeepCopy()
	must(t, annotate.Set(stamped, owner))
	must(t, s.cluster.Admin.Apply(t.Context(), client.ApplyConfigurationFromUnstructured(stamped), client.FieldOwner(owner)))
	s.edit(desired, "kubectl-edit", fields{"/data/extra": "x"})
	s.lands(desired, drift.Exact("data"))
	s.want(desired, fields{"/data/extra": "null"})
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

// An operator that keeps its own Update writes whenever Check says so, and these defaults come back each time.
func TestCheckOfALimitRangeComesToRest(t *testing.T) {
	s := newScene(t)
	desired := s.object(transitions["LimitRange"].manifest)
	stamped := desired.DeepCopy()
	must(s, annotate.Set(stamped, owner))
	report, err := drift.Check(desired, s.create(stamped, oldCode), owner)
	must(s, err)
	if !report.InSync() {
		t.Errorf("right after the create, Check says %s", report)
	}
}
