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

var failedConditions = []corev1.PersistentVolumeClaimConditionType{corev1.PersistentVolumeClaimControllerResizeError, corev1.PersistentVolumeClaimNodeResizeError}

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

// ChangeMatters tells whether a change to a claim can change what [Claims.Examine] says, or let the claim grow at last.
func ChangeMatters(before, after client.Object) bool {
	was, errBefore := as[corev1.PersistentVolumeClaim](before, ClaimKind)
	is, errAfter := as[corev1.PersistentVolumeClaim](after, ClaimKind)
	if errBefore != nil || errAfter != nil {
		return true
	}
	hasShrunk := is.Spec.Resources.Requests.Storage().Cmp(*was.Spec.Resources.Requests.Storage()) < 0
	return hasShrunk || was.Status.Phase != is.Status.Phase || failureOf(was) != failureOf(is)
}
