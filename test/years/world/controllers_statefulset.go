package world

import (
	"cmp"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
)

func (s State) workOnStatefulSet(set *appsv1.StatefulSet) string {
	if set.Status.ObservedGeneration < set.Generation {
		return "is not observed"
	}
	if Get[*appsv1.ControllerRevision](s, set.Status.UpdateRevision) == nil {
		return "has a revision that the watch has yet to show"
	}
	pods := s.PodsOf(set)
	for _, pod := range All[*corev1.Pod](s) {
		isOrphan := len(pod.OwnerReferences) == 0 && !IsTerminating(pod)
		if isOrphan && pod.Name == podName(set, Ordinal(pod)) {
			return "has yet to adopt " + pod.Name
		}
	}
	return cmp.Or(workOnStatus(set, pods), s.workOnReplicas(set, pods))
}

func podName(set *appsv1.StatefulSet, ordinal int32) string {
	return fmt.Sprint(set.Name, "-", ordinal)
}

// ClaimOf returns the claim of one replica, or nil.
func (s State) ClaimOf(set *appsv1.StatefulSet, ordinal int32) *corev1.PersistentVolumeClaim {
	return Get[*corev1.PersistentVolumeClaim](s, set.Spec.VolumeClaimTemplates[0].Name+"-"+podName(set, ordinal))
}

func workOnStatus(set *appsv1.StatefulSet, pods []*corev1.Pod) string {
	status, total, ready := set.Status, int32(len(pods)), Count(pods, IsReady)
	isUpdated := func(pod *corev1.Pod) bool { return IsActive(pod) && revisionOf(pod) == status.UpdateRevision }
	updated := Count(pods, isUpdated)
	got := [...]int32{status.Replicas, status.ReadyReplicas, status.AvailableReplicas, status.UpdatedReplicas}
	if want := [...]int32{total, ready, ready, updated}; got != want {
		return fmt.Sprintf("counts %v pods, and has %v", got, want)
	}
	want := *set.Spec.Replicas
	isComplete := [...]int32{total, ready, updated} == [...]int32{want, want, want}
	if isComplete && status.CurrentRevision != status.UpdateRevision {
		return "has yet to complete its roll"
	}
	return ""
}

// workOnReplicas goes in the controller's order, which stops at the first pod that does not serve.
func (s State) workOnReplicas(set *appsv1.StatefulSet, pods []*corev1.Pod) string {
	for ordinal := range *set.Spec.Replicas {
		pod, claim := Get[*corev1.Pod](s, podName(set, ordinal)), s.ClaimOf(set, ordinal)
		switch {
		case claim != nil && IsTerminating(claim):
			return ""
		case pod == nil, claim == nil:
			return "lacks a pod or its claim"
		case !Serves(pod), !IsOwnedBy(pod, set.UID):
			return ""
		case IsOwnedBy(claim, set.UID) != DeletesClaims(set):
			return "has yet to apply its policy to " + claim.Name
		}
	}
	isWanted := func(pod *corev1.Pod) bool { return Ordinal(pod) < *set.Spec.Replicas }
	if surplus := slices.DeleteFunc(slices.Clone(pods), isWanted); len(surplus) > 0 {
		return workOnSurplus(surplus)
	}
	if slices.ContainsFunc(pods, func(pod *corev1.Pod) bool { return IsOutdated(pod, set) }) {
		return "has yet to delete an outdated pod"
	}
	return ""
}

// workOnSurplus is for pods in the order of their ordinals. The last goes first,
// unless both it and an earlier one are not ready.
func workOnSurplus(surplus []*corev1.Pod) string {
	last, earlier := surplus[len(surplus)-1], surplus[:len(surplus)-1]
	othersServe := Count(earlier, Serves) == int32(len(earlier))
	if IsActive(last) && (IsReady(last) || othersServe) {
		return "has yet to delete " + last.Name
	}
	return ""
}

// DeletesClaims tells whether the StatefulSet's policy has its claims go with it.
func DeletesClaims(set *appsv1.StatefulSet) bool {
	policy := set.Spec.PersistentVolumeClaimRetentionPolicy
	return policy.WhenDeleted == appsv1.DeletePersistentVolumeClaimRetentionPolicyType
}
