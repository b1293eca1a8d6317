package test_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
	"github.com/hashdrift/hashdrift/test/conformance"
)

func TestPredicate(t *testing.T) {
	s := newScene(t)
	service := func(port int32) *corev1.Service {
		return &corev1.Service{ObjectMeta: s.meta("a"), Spec: corev1.ServiceSpec{Type: "LoadBalancer", Ports: []corev1.ServicePort{{Port: port}}}}
	}
	secret := &corev1.Secret{ObjectMeta: s.meta("a"), StringData: map[string]string{"a": "b"}}
	s.ensure(drift.Created, secret)
	s.ensure(drift.Created, service(80))
	p := s.tracker.Predicate()
	if p.Create(event.CreateEvent{Object: s.live(secret)}) || !p.Create(event.CreateEvent{Object: s.parent("someone-elses")}) {
		t.Error("of creations, it must drop our own, and only those")
	}

	edit := func(obj client.Object, changes pointer.Changes) func() {
		return func() { s.edit(obj, "other", changes) }
	}
	paused := "/metadata/annotations/" + owner + "~1paused"
	for _, step := range []struct {
		what           string
		obj            client.Object
		do             func()
		pass, stripped bool
	}{
		{"our update", service(0), func() { s.ensure(drift.Updated, service(81)) }, false, false},
		{"status", service(0), func() {
			must(t, cluster.Admin.Status().Patch(s.ctx, service(0), client.RawPatch(types.MergePatchType, []byte(`{"status":{"loadBalancer":{"ingress":[{"hostname":"a"}]}}}`))))
		}, false, false},
		{"an addition", service(0), edit(service(0), pointer.Changes{"/metadata/labels/team": "a"}), false, true},
		{"an edit", service(0), edit(service(0), pointer.Changes{"/metadata/labels/app": "b"}), true, true},
		{"our repair", service(0), func() { s.ensure(drift.Repaired, service(81)) }, false, false},
		{"pausing", service(0), edit(service(0), pointer.Changes{paused: ""}), true, true},
		{"unpausing", service(0), edit(service(0), pointer.Changes{paused: nil}), true, true},
		{"another replica's write", service(0), func() {
			other, err := drift.New(s.client, owner)
			must(t, err)
			_, err = other.Ensure(s.ctx, service(82))
			must(t, err)
		}, true, true},
		{"a Secret's new key", secret, edit(secret, pointer.Changes{"/data/c": "ZA=="}), false, true},
		{"a Secret's value, applied under our name", secret, func() {
			forged := conformance.AsUnstructured(secret)
			forged.SetAnnotations(s.live(secret).GetAnnotations())
			pointer.Changes{"/stringData": nil, "/data/a": "eA=="}.ApplyTo(forged.Object)
			must(t, cluster.Admin.Apply(s.ctx, client.ApplyConfigurationFromUnstructured(forged), client.FieldOwner(owner)))
		}, true, true},
		{"a finalizer", secret, edit(secret, pointer.Changes{"/metadata/finalizers": []any{"example.com/a"}}), false, true},
		{"the start of a deletion", secret, func() { must(t, cluster.Admin.Delete(s.ctx, secret)) }, true, true},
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
