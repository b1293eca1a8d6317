package years

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/hashdrift/hashdrift/test/years/operator"
	"github.com/hashdrift/hashdrift/test/years/world"
)

// backup is one database at one moment, with what the user and the oracle knew of it then.
type backup struct {
	objects  []client.Object
	manifest manifest
	facts    facts
}

func (g *game) backUp(db *database) {
	if g.livingParentOf(db) == nil {
		return
	}
	saved := slices.DeleteFunc(g.objectsAtHome(db), isLeftOutOfBackups)
	db.backup = &backup{saved, db.manifest, db.facts.clone()}
}

// isLeftOutOfBackups has what Velero passes over, and what a workload's controller makes again.
func isLeftOutOfBackups(obj client.Object) bool {
	job, isJob := obj.(*batchv1.Job)
	return world.IsTerminating(obj) || isMadeByAController(obj) || isJob && job.Status.CompletionTime != nil
}

// restore loses all that the database has in its namespace, and brings back the last backup, or one made just now.
// The operator makes no pass meanwhile.
func (g *game) restore(db *database) {
	if db.backup == nil {
		g.backUp(db)
	}
	if db.backup == nil {
		return
	}
	g.destroy(db)
	db.manifest, db.facts, db.wasOrphaned = db.backup.manifest, db.backup.facts.clone(), false
	// The claims go first, as in Velero, or a StatefulSet would make empty ones.
	for _, wantsClaims := range []bool{true, false} {
		for _, saved := range db.backup.objects {
			if _, isClaim := saved.(*corev1.PersistentVolumeClaim); isClaim == wantsClaims {
				g.restoreObject(saved)
			}
		}
		g.settle()
	}
	g.expectRestored(db)
	g.Count(restores)
}

func (g *game) destroy(db *database) {
	db.facts = newFacts()
	g.forgetRolls(db)
	if parent := g.parentOf(db); parent != nil {
		world.Change(g.world, "kubectl-edit", parent, func(p *operator.Database) {
			controllerutil.RemoveFinalizer(p, operator.Finalizer)
		})
	}
	for left := g.objectsAtHome(db); len(left) > 0; left = g.objectsAtHome(db) {
		for _, obj := range left {
			g.givenUp[obj.GetUID()] = true
			isTheCollectors := isMadeByAController(obj) && len(obj.GetOwnerReferences()) > 0
			if !isTheCollectors && !world.IsTerminating(obj) {
				g.world.Delete(obj)
			}
		}
		g.settle()
		g.runNode()
	}
}

// restoreObject does what Velero does. It drops the owner references, creates the object,
// and then puts back its managedFields.
func (g *game) restoreObject(saved client.Object) {
	obj := saved.DeepCopyObject().(client.Object)
	obj.SetUID("")
	obj.SetResourceVersion("")
	obj.SetOwnerReferences(nil)
	obj.SetManagedFields(nil)
	dropWhatTheServerChose(obj)
	world.Must(g.world.Client.Create(g.ctx, obj, client.FieldOwner("velero")))
	g.restored[obj.GetUID()] = true
	world.Change(g.world, "velero", obj, func(obj client.Object) { obj.SetManagedFields(saved.GetManagedFields()) })
}

func dropWhatTheServerChose(obj client.Object) {
	switch obj := obj.(type) {
	case *corev1.Service:
		if obj.Spec.ClusterIP != corev1.ClusterIPNone {
			obj.Spec.ClusterIP, obj.Spec.ClusterIPs = "", nil
		}
	case *batchv1.Job:
		obj.Spec.Selector = nil
		delete(obj.Spec.Template.Labels, batchv1.ControllerUidLabel)
		delete(obj.Spec.Template.Labels, "controller-uid")
	}
}

// isMadeByAController is true for a pod, a ReplicaSet and a StatefulSet's revision, and not for a replacement's copy.
func isMadeByAController(obj client.Object) bool {
	switch obj.(type) {
	case *corev1.Pod, *appsv1.ReplicaSet, *appsv1.ControllerRevision:
		return !isCopy(obj)
	}
	return false
}
