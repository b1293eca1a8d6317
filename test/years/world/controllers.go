package world

// The functions in the files controllers*.go say what kube-controller-manager has yet to do, or nothing if it is at
// rest. They only decide how long to wait, and write nothing. They know just the fields that the operator uses.

import (
	"cmp"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

func (s State) controllersWork() string {
	byUID := make(map[types.UID]client.Object, len(s))
	for _, obj := range s {
		byUID[obj.GetUID()] = obj
	}
	for _, obj := range s {
		if work := cmp.Or(s.collectorsWork(obj, byUID), s.workOn(obj)); work != "" {
			return NameOf(obj) + " " + work
		}
	}
	return ""
}

func (s State) workOn(obj client.Object) string {
	switch obj := obj.(type) {
	case *corev1.PersistentVolumeClaim:
		return s.workOnClaim(obj)
	case *corev1.Pod:
		return s.workOnJobsPod(obj)
	}
	if IsTerminating(obj) {
		return ""
	}
	switch obj := obj.(type) {
	case *appsv1.StatefulSet:
		return s.workOnStatefulSet(obj)
	case *appsv1.Deployment:
		return s.workOnDeployment(obj)
	case *appsv1.ReplicaSet:
		return s.workOnReplicaSet(obj)
	case *batchv1.Job:
		return s.workOnJob(obj)
	}
	return ""
}

func (s State) collectorsWork(obj client.Object, byUID map[types.UID]client.Object) string {
	isWaitedFor := func(r metav1.OwnerReference) bool { return byUID[r.UID] == nil || waitsForDependents(byUID[r.UID]) }
	switch {
	case s.isRevisionInUse(obj):
	case !IsTerminating(obj) && slices.ContainsFunc(obj.GetOwnerReferences(), isWaitedFor):
		return "is to go with its owner"
	case IsTerminating(obj) && controllerutil.ContainsFinalizer(obj, metav1.FinalizerOrphanDependents):
		return "has yet to orphan its dependents"
	case waitsForDependents(obj) && !s.hasBlockingDependent(obj):
		return "has no dependent left to wait for"
	}
	return ""
}

// isRevisionInUse is for a StatefulSet that is deleted in the foreground. Its controller makes the revision again
// whenever a pod changes, and the collector does not look at the new one until a pod goes.
func (s State) isRevisionInUse(obj client.Object) bool {
	_, isRevision := obj.(*appsv1.ControllerRevision)
	if !isRevision || len(obj.GetOwnerReferences()) == 0 {
		return false
	}
	set, isSets := s.WithUID(obj.GetOwnerReferences()[0].UID).(*appsv1.StatefulSet)
	return isSets && len(s.PodsOf(set)) > 0
}

func waitsForDependents(obj client.Object) bool {
	return IsTerminating(obj) && controllerutil.ContainsFinalizer(obj, metav1.FinalizerDeleteDependents)
}

func (s State) hasBlockingDependent(owner client.Object) bool {
	blocks := func(r metav1.OwnerReference) bool {
		return r.UID == owner.GetUID() && r.BlockOwnerDeletion != nil && *r.BlockOwnerDeletion
	}
	return slices.ContainsFunc(Owned[client.Object](s, owner), func(dependent client.Object) bool {
		return slices.ContainsFunc(dependent.GetOwnerReferences(), blocks)
	})
}

func (s State) workOnClaim(claim *corev1.PersistentVolumeClaim) string {
	usesIt := func(pod *corev1.Pod) bool { return Uses(pod, claim) }
	if IsTerminating(claim) && !slices.ContainsFunc(All[*corev1.Pod](s), usesIt) {
		return "is no longer in use"
	}
	return ""
}
