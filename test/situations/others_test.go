package situations_test

import (
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
)

// This file has what people and other programs do to an object.

// create stores a copy of obj by a plain Create, and returns what was stored.
func (s *scene) create(obj *object, manager string) *object {
	s.Helper()
	stored := obj.DeepCopy()
	must(s, s.cluster.Admin.Create(s.Context(), stored, client.FieldOwner(manager)))
	return stored
}

// parent creates an object that can be the controller of others.
func (s *scene) parent() *object {
	s.Helper()
	return s.create(s.configMap(`{}`), "user")
}

// childOf gives obj the controller reference that controllerutil would, and returns it.
func (s *scene) childOf(parent, obj *object) *object {
	s.Helper()
	must(s, controllerutil.SetControllerReference(parent, obj, s.cluster.Scheme))
	return obj
}

// edit changes the stored object by an Update. It tries again if a controller has written meanwhile.
func (s *scene) edit(obj *object, manager string, changes fields) {
	s.Helper()
	must(s, retry.RetryOnConflict(retry.DefaultBackoff, func() error {
		return s.cluster.Admin.Update(s.Context(), s.set(s.live(obj), changes), client.FieldOwner(manager))
	}))
}

// editStatus replaces the stored object's status.
func (s *scene) editStatus(obj *object, manager, status string) {
	s.Helper()
	must(s, s.cluster.Admin.Status().Update(s.Context(), s.set(s.live(obj), fields{"/status": status}), client.FieldOwner(manager)))
}

// apply has a manager apply these fields of obj, and no others.
func (s *scene) apply(obj *object, manager string, part fields) {
	s.Helper()
	config := client.ApplyConfigurationFromUnstructured(s.set(blank(obj), part))
	must(s, s.cluster.Admin.Apply(s.Context(), config, client.FieldOwner(manager), client.ForceOwnership))
}

// restore deletes an object and creates it again from a changed copy, which has no uid and no managedFields.
func (s *scene) restore(obj *object, manager string, changes fields) {
	s.Helper()
	saved := s.live(obj)
	must(s, s.cluster.Admin.Delete(s.Context(), blank(obj), client.PropagationPolicy(background)))
	saved.SetUID("")
	saved.SetResourceVersion("")
	saved.SetManagedFields(nil)
	s.create(s.set(saved, changes), manager)
}

// undo puts back a workload's earlier pod template, as kubectl rollout undo does. A Deployment also gets the annotations of that time.
func (s *scene) undo(earlier *object) {
	s.Helper()
	changes := fields{"/spec/template": s.spell(pointer.Get(earlier.Object, "/spec/template"))}
	if earlier.GetKind() == "Deployment" {
		changes["/metadata/annotations"] = s.spell(earlier.GetAnnotations())
	}
	s.edit(earlier, "kubectl", changes)
}
