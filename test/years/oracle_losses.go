package years

// No claim, password or autoscaled count is lost, and nothing is deleted that running pods use.

import (
	"bytes"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/test/years/operator"
	"github.com/hashdrift/hashdrift/test/years/world"
)

func (g *game) judgeLostClaim(claim *corev1.PersistentVolumeClaim) {
	ownerIsGivenUp := func(r metav1.OwnerReference) bool { return g.givenUp[r.UID] }
	switch {
	case g.givenUp[claim.UID]:
	case !slices.ContainsFunc(claim.OwnerReferences, ownerIsGivenUp):
		g.blame("loss: a claim was deleted", "%s", claim.Name)
	default:
		g.allow(goesWithItsParent)
	}
}

func (g *game) judgePassword(db *database, secret *corev1.Secret) {
	if isCopy(secret) || g.givenUp[secret.UID] || secret.Name != g.desired(db).Password.Name {
		return
	}
	if known := db.facts.password; known != nil && !bytes.Equal(passwordIn(known), passwordIn(secret)) {
		g.blame("loss: a password has changed", "%s", secret.Name)
	}
	db.facts.password = secret
}

func passwordIn(secret *corev1.Secret) []byte { return secret.Data[operator.PasswordKey] }

func (g *game) judgeCount(db *database, proxy *appsv1.Deployment) {
	if want, got := db.facts.count, *proxy.Spec.Replicas; want != 0 && got != want {
		g.blame("loss: an autoscaled count has changed", "%s has %d replicas, and had %d", proxy.Name, got, want)
	}
}

// judgeCreation is called once the garbage collector has had its look at what the operator has created.
func (g *game) judgeCreation(write world.Write, stored client.Object) {
	if stored == nil || world.IsTerminating(stored) {
		g.blame("deletion: created a child whose owner is gone, so that it was collected", "%s", write.Name)
	}
}

// judgeDeletion is called with what the operator has just deleted.
func (g *game) judgeDeletion(db *database, gone client.Object, before world.State) {
	g.Count(judgedDeletions)
	desired := g.wanted(db, gone)
	switch {
	case isCopy(gone):
	case db.wasOrphaned:
		g.blame("deletion: deleted a child that the user had orphaned", "%s", world.NameOf(gone))
	case desired == nil:
		g.judgePruning(db, gone, before)
	case differsImmutably(gone, desired):
		g.judgeReplacement(gone, before)
	default:
		g.blame("deletion: deleted a child that the parent wants", "%s", world.NameOf(gone))
	}
}

func differsImmutably(stored, desired client.Object) bool {
	switch desired := desired.(type) {
	case *corev1.Secret:
		return stored.(*corev1.Secret).Type != desired.Type
	case *appsv1.Deployment:
		return !equality.Semantic.DeepEqual(stored.(*appsv1.Deployment).Spec.Selector, desired.Spec.Selector)
	case *appsv1.StatefulSet:
		return !diskSizeOf(stored.(*appsv1.StatefulSet)).Equal(diskSizeOf(desired))
	}
	return false
}

func diskSizeOf(servers *appsv1.StatefulSet) resource.Quantity {
	return *servers.Spec.VolumeClaimTemplates[0].Spec.Resources.Requests.Storage()
}

func (g *game) judgePruning(db *database, gone client.Object, before world.State) {
	parentIsDeleted := g.livingParentOf(db) == nil
	if job, isJob := gone.(*batchv1.Job); isJob {
		g.judgePrunedMigration(job, before, parentIsDeleted)
	}
	for _, pod := range before.PodsOf(gone) {
		delete(g.survivors, pod.Name)
	}
	for _, pod := range world.All[*corev1.Pod](before) {
		switch {
		case !world.IsActive(pod), !world.Uses(pod, gone):
		case parentIsDeleted:
			g.allow(keepsNothingUnderADeletedParent)
			return
		case g.straysReasonFor(pod, before) != exception{}:
			g.allow(g.straysReasonFor(pod, before))
		default:
			g.blame("deletion: deleted a "+world.KindOf(gone)+" that pods use", "%s uses %s", pod.Name, gone.GetName())
		}
	}
}

// straysReasonFor returns why the operator may not know the pod's workload. It is zero if it must know that.
func (g *game) straysReasonFor(pod *corev1.Pod, s world.State) exception {
	var top client.Object = pod
	for isMadeByAController(top) && metav1.GetControllerOf(top) != nil {
		if top = s.WithUID(metav1.GetControllerOf(top).UID); top == nil {
			return exception{}
		}
	}
	if reason := g.strays[top.GetUID()]; reason != lostItsOwnerInARestore {
		return reason
	}
	return exception{}
}
