package workload

import (
	"cmp"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hashdrift/hashdrift/internal/model/object"
)

// OnceKey returns the key of the annotation that marks a Job which was ensured with the option Once.
func OnceKey(owner string) string { return owner + "/runs-once" }

// RunsOnce tells whether an object has that mark.
func RunsOnce(obj metav1.Object, owner string) bool {
	_, isMarked := object.Annotation(obj, OnceKey(owner))
	return isMarked
}

// MayStillRun tells whether a Job has pods that work, or will have.
//
// From Kubernetes 1.31 on, a Job first gets FailureTarget, and has finished only once its pods have stopped. Before, it
// has failed while they still stop, and its count of those is frozen at that moment. So they get their grace period.
func (w *Workload) MayStillRun(now time.Time) bool {
	ended := w.trueCondition("Failed", "Complete")
	if ended == nil {
		return true
	}
	mayHideItsPods := ended["type"] == "Failed" && w.trueCondition("FailureTarget") == nil
	endedAt, err := time.Parse(time.RFC3339, object.Text(ended, "lastTransitionTime"))
	isStopping := w.count("terminating") > 0
	if mayHavePods := isStopping || mayHideItsPods; err != nil || !mayHavePods {
		return isStopping
	}
	const kubeletsDelay = 5 * time.Second
	grace := cmp.Or(object.Number(w.pod, "terminationGracePeriodSeconds"), corev1.DefaultTerminationGracePeriodSeconds)
	return now.Sub(endedAt).Seconds() < float64(grace)+kubeletsDelay.Seconds()
}

// HoldsUpOthers tells whether anything has to wait for a Job that runs once. While its parent is being deleted, that
// takes a ready pod: with a misspelt image, it would otherwise block the deletion.
func (w *Workload) HoldsUpOthers(parentIsBeingDeleted bool, now time.Time) bool {
	return w.MayStillRun(now) && (!parentIsBeingDeleted || w.HasReadyPods())
}

// IfItNeverStarts ends a reason to wait for a Job, unless that has started. Its status cannot show that it never will.
func (w *Workload) IfItNeverStarts() string {
	if w == nil || w.HasReadyPods() || w.HasFinished() {
		return ""
	}
	return ": if it can never start, delete it"
}
