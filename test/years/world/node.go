package world

// This file stands in for the kubelet.

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// An image with one of these endings does not work.
const (
	// Mistyped is not in the registry, so its pods never start.
	Mistyped = "-typo"
	// Crashing migrates well, but its servers never become ready.
	Crashing = "-bad"
)

// Node is what decides, beside its image, what becomes of a pod.
type Node struct {
	// Cordoned are the ordinals whose disks are on a node that is being drained. Those replicas cannot start.
	Cordoned []int32
	// Stranded are the names of the pods whose own node is down.
	Stranded []string
	// FailsMigration has the next migration end in an error.
	FailsMigration bool
}

// Image returns that of a pod's main container.
func Image(pod *corev1.PodSpec) string { return pod.Containers[0].Image }

// IsMigration tells whether the pod is a Job's.
func IsMigration(pod *corev1.Pod) bool { return pod.Spec.RestartPolicy == corev1.RestartPolicyNever }

// RunPods takes each pod one stage further: it starts, it ends if it is a migration, or it stops after its deletion.
// The starts come first, so that two pods which could overlap do.
func (w *World) RunPods() {
	pods := All[*corev1.Pod](w.State)
	for _, pod := range pods {
		if pod.Status.Phase == corev1.PodPending && w.canStart(pod) {
			crashes := strings.HasSuffix(Image(&pod.Spec), Crashing) && !IsMigration(pod)
			w.report(pod, corev1.PodRunning, !crashes)
		}
	}
	for _, pod := range pods {
		switch {
		case IsTerminating(pod):
			w.stop(pod)
		case IsMigration(pod) && pod.Status.Phase == corev1.PodRunning:
			w.endMigration(pod)
		}
	}
}

func (w *World) canStart(pod *corev1.Pod) bool {
	isMissing := func(mounted client.Object) bool {
		claim, isClaim := w.State.Like(mounted).(*corev1.PersistentVolumeClaim)
		if isClaim {
			return claim.Status.Phase != corev1.ClaimBound
		}
		return w.State.Like(mounted) == nil
	}
	switch {
	case IsTerminating(pod), strings.HasSuffix(Image(&pod.Spec), Mistyped):
		return false
	case slices.Contains(w.Node.Cordoned, Ordinal(pod)), slices.Contains(w.Node.Stranded, pod.Name):
		return false
	}
	return !slices.ContainsFunc(Mounted(&pod.Spec), isMissing)
}

func (w *World) endMigration(pod *corev1.Pod) {
	phase := corev1.PodSucceeded
	if w.Node.FailsMigration {
		phase, w.Node.FailsMigration = corev1.PodFailed, false
	}
	w.report(pod, phase, false)
}

func (w *World) stop(pod *corev1.Pod) {
	if IsMigration(pod) && !hasEnded(pod) { // Only a Job's controller waits for the last phase.
		w.report(pod, corev1.PodFailed, false)
	}
	w.Delete(pod, client.GracePeriodSeconds(0), client.Preconditions{UID: &pod.UID})
}

func (w *World) report(pod *corev1.Pod, phase corev1.PodPhase, isReady bool) {
	changed := pod.DeepCopy()
	changed.Status.Phase, changed.Status.Conditions = phase, nil
	if isReady {
		changed.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}
	}
	err := w.Client.Status().Patch(w.ctx, changed, client.MergeFrom(pod), client.FieldOwner("kubelet"))
	Must(client.IgnoreNotFound(err))
}
