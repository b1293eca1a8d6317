package situations_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/test/conformance"
)

// The predicate drops only the events after which a Reconcile would have nothing to do.

// The predicate saves a Reconcile for each event that needs none, and must pass each that may. Without managedFields it cannot
// tell an addition from an edit.
func TestPredicate(t *testing.T) {
	s := newScene(t)
	service := func(port int32) *corev1.Service {
		return &corev1.Service{ObjectMeta: s.meta("a"), Spec: corev1.ServiceSpec{Type: "LoadBalancer", Ports: []corev1.ServicePort{{Port: port}}}}
	}
	secret := &corev1.Secret{ObjectMeta: s.meta("a"), StringData: map[string]string{"a": "b"}}
	s.landsAs(drift.Created, secret)
	s.landsAs(drift.Created, service(80))
	p := s.tracker.Predicate()
	if p.Create(event.CreateEvent{Object: s.live(secret)}) || !p.Create(event.CreateEvent{Object: s.typedParent("someone-elses")}) {
		t.Error("of creations, it must drop our own, and only those")
	}

	edit := func(obj client.Object, changes fields) func() {
		return func() { s.edit(blank(obj), "other", changes) }
	}
	for _, step := range []struct {
		what           string
		obj            client.Object
		do             func()
		pass, stripped bool
	}{
		{"our update", service(0), func() { s.landsAs(drift.Updated, service(81)) }, false, false},
		{"status", service(0), func() {
			must(t, s.cluster.Admin.Status().Patch(s.Context(), service(0), client.RawPatch(types.MergePatchType, []byte(`{"status":{"loadBalancer":{"ingress":[{"hostname":"a"}]}}}`))))
		}, false, false},
		{"an addition", service(0), edit(service(0), fields{"/metadata/labels/team": "a"}), false, true},
		{"an edit", service(0), edit(service(0), fields{"/metadata/labels/app": "b"}), true, true},
		{"our repair", service(0), func() { s.landsAs(drift.Repaired, service(81)) }, false, false},
		{"pausing", service(0), edit(service(0), fields{pausedAt: `""`}), true, true},
		{"unpausing", service(0), edit(service(0), fields{pausedAt: "null"}), true, true},
		{"another replica's write", service(0), func() {
			other, err := drift.New(s.client, owner)
			must(t, err)
			_, err = other.Ensure(s.reconcile(), service(82))
			must(t, err)
		}, true, true},
		{"a Secret's new key", secret, edit(secret, fields{"/data/c": "ZA=="}), false, true},
		{"a Secret's value, applied under our name", secret, func() {
			forged := conformance.AsUnstructured(secret)
			forged.SetAnnotations(s.live(secret).GetAnnotations())
			s.set(forged, fields{"/stringData": "null", "/data/a": "eA=="})
			must(t, s.cluster.Admin.Apply(s.Context(), client.ApplyConfigurationFromUnstructured(forged), client.FieldOwner(owner)))
		}, true, true},
		{"a finalizer", secret, edit(secret, fields{"/metadata/finalizers": "[example.com/a]"}), false, true},
		{"the start of a deletion", secret, func() { must(t, s.cluster.Admin.Delete(s.Context(), secret)) }, true, true},
	} {
		before := s.live(step.obj)
		step.do()
		for _, typed := range []bool{true, false} {
			e := event.UpdateEvent{ObjectOld: conformance.InForm(before, typed), ObjectNew: conformance.InForm(s.live(step.obj), typed)}
			pass := p.Update(e)
			e.ObjectOld.SetManagedFields(nil)
			e.ObjectNew.SetManagedFields(nil)
			if stripped := p.Update(e); pass != step.pass || stripped != step.stripped {
				t.Errorf("%s passes: %t, and %t without managedFields; want %t and %t", step.what, pass, stripped, step.pass, step.stripped)
			}
		}
	}
	if !p.Delete(event.DeleteEvent{Object: s.live(secret)}) || !p.Generic(event.GenericEvent{}) || !p.Update(event.UpdateEvent{}) {
		t.Error("it must pass a deletion, and what it cannot read")
	}
}

// An ignored or added value is no edit, but it changes what the pods read, so the operator has to wake up for it.
func TestPredicatePassesWhatRollsPods(t *testing.T) {
	s := newScene(t)
	secret := s.typedSecret("db", "1")
	s.landsAs(drift.Created, secret, drift.Ignore("data.password"))
	s.landsAs(drift.Created, s.typedDaemonSet("web", "web:1"), drift.RollOn(secret))
	for at, want := range map[string]bool{"/data/password": true, "/data/added": true, "/metadata/annotations/note": false} {
		before := s.live(secret)
		s.edit(blank(secret), "kubectl-edit", fields{at: "Mg=="})
		for _, typed := range []bool{true, false} {
			e := event.UpdateEvent{ObjectOld: conformance.InForm(before, typed), ObjectNew: conformance.InForm(s.live(secret), typed)}
			if pass := s.tracker.Predicate().Update(e); pass != want {
				t.Errorf("a change to %s passes: %t", at, pass)
			}
		}
	}
}

// A status is otherwise dropped, and a child that waits would never be created. Only the caller knows what its own rule looks
// at.
func TestPredicatePassesAChangeOfReadiness(t *testing.T) {
	s := newScene(t)
	parent := s.typedParent("parent")
	children := []member{with(s.typedDaemonSet("kstatus", "db:1")), with(s.typedDaemonSet("own-rule", "db:1"), anyPodReady)}
	s.landsAs(drift.Created, s.typedDaemonSet("no-set", "db:1"))
	s.finishesAs("Created Created", parent, children...)
	for _, step := range []struct {
		name string
		pods int
		pass bool
	}{
		{"kstatus", 0, false}, {"kstatus", 1, false}, {"kstatus", 2, true}, {"kstatus", 1, true},
		{"own-rule", 0, true}, {"own-rule", 1, true},
		{"no-set", 2, false},
	} {
		before := s.live(s.typedDaemonSet(step.name, ""))
		s.readyPods(step.name, step.pods)
		for _, typed := range []bool{true, false} {
			e := event.UpdateEvent{ObjectOld: conformance.InForm(before, typed), ObjectNew: conformance.InForm(s.live(before), typed)}
			if pass := s.tracker.Predicate().Update(e); pass != step.pass {
				t.Errorf("%s with %d ready pods passes: %t", step.name, step.pods, pass)
			}
		}
		s.finishesAs("Unchanged Unchanged", parent, children...)
	}
}
