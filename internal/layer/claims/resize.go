package claims

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// Failure is how the resize of a claim has failed. It is zero if none has.
type Failure struct {
	// Kind is Kubernetes' word for it, and Message is what the storage driver has said.
	Kind, Message string
}

// failedStates are those of status.allocatedResourceStatuses. Kubernetes 1.31 has renamed the first two to the last two.
var failedStates = []corev1.ClaimResourceStatus{
	"ControllerResizeFailed", "NodeResizeFailed",
	corev1.PersistentVolumeClaimControllerResizeInfeasible, corev1.PersistentVolumeClaimNodeResizeInfeasible,
}

var failedConditions = []corev1.PersistentVolumeClaimConditionType{
	corev1.PersistentVolumeClaimControllerResizeError, corev1.PersistentVolumeClaimNodeResizeError,
}

func failureOf(claim *corev1.PersistentVolumeClaim) Failure {
	for _, condition := range claim.Status.Conditions {
		if condition.Status == corev1.ConditionTrue && slices.Contains(failedConditions, condition.Type) {
			return Failure{string(condition.Type), condition.Message}
		}
	}
	if state := claim.Status.AllocatedResourceStatuses[corev1.ResourceStorage]; slices.Contains(failedStates, state) {
		return Failure{Kind: string(state)}
	}
	return Failure{}
}

// progressOf says that a claim has less capacity than it asks for, and what it waits for. It is empty if it has not.
func progressOf(claim *corev1.PersistentVolumeClaim) string {
	if capacity := claim.Status.Capacity.Storage(); capacity.IsZero() || capacity.Cmp(*requestOf(claim)) >= 0 {
		return ""
	}
	for _, c := range claim.Status.Conditions {
		if c.Type == corev1.PersistentVolumeClaimFileSystemResizePending && c.Status == corev1.ConditionTrue {
			return "the file system of its claim " + claim.Name + " has yet to be resized: if that stays so, restart its pod"
		}
	}
	return "its claim " + claim.Name + " is being resized"
}

// ChangeMatters tells whether a change to a claim can change what the layer reports, or let the claim grow at last.
func ChangeMatters(before, after client.Object) bool {
	was, errBefore := as[corev1.PersistentVolumeClaim](before, ClaimKind)
	is, errAfter := as[corev1.PersistentVolumeClaim](after, ClaimKind)
	if errBefore != nil || errAfter != nil {
		return true
	}
	hasShrunk := requestOf(is).Cmp(*requestOf(was)) < 0
	hasNews := failureOf(was) != failureOf(is) || progressOf(was) != progressOf(is)
	return hasShrunk || hasNews || was.Status.Phase != is.Status.Phase
}
