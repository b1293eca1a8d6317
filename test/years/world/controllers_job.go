package world

import (
	"fmt"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"
)

// PastDeadline is the value of activeDeadlineSeconds with which a history has a Job's time run out.
const PastDeadline = 1

// HasFinished tells whether a Job is complete or has failed.
func HasFinished(job *batchv1.Job) bool {
	return hasCondition(job, batchv1.JobComplete) || HasFailed(job)
}

// HasFailed tells whether a Job has the condition Failed.
func HasFailed(job *batchv1.Job) bool { return hasCondition(job, batchv1.JobFailed) }

func hasCondition(job *batchv1.Job, condition batchv1.JobConditionType) bool {
	return slices.ContainsFunc(job.Status.Conditions, func(c batchv1.JobCondition) bool {
		return c.Type == condition && c.Status == corev1.ConditionTrue
	})
}

// workOnJob knows a Job of one pod, with no retry.
func (s State) workOnJob(job *batchv1.Job) string {
	pods := s.PodsOf(job)
	active, serving := Count(pods, IsActive), Count(pods, Serves)
	isStopping := func(pod *corev1.Pod) bool { return IsTerminating(pod) && !hasEnded(pod) }
	switch {
	case HasFinished(job) && active > 0:
		return "has a pod whose end the watch has yet to show"
	case HasFinished(job):
		return ""
	case hasCondition(job, batchv1.JobFailureTarget) && slices.ContainsFunc(pods, isStopping):
		return ""
	case *job.Spec.ActiveDeadlineSeconds == PastDeadline:
		return "has yet to fail"
	case active == 0:
		return "has yet to start or to finish"
	}
	got := [...]int32{job.Status.Active, ptr.Deref(job.Status.Ready, 0)}
	if want := [...]int32{active, serving}; got != want {
		return fmt.Sprintf("counts %v pods, and has %v", got, want)
	}
	return ""
}

func (s State) workOnJobsPod(pod *corev1.Pod) string {
	if !controllerutil.ContainsFinalizer(pod, batchv1.JobTrackingFinalizer) {
		return ""
	}
	if job := metav1.GetControllerOf(pod); job == nil || s.WithUID(job.UID) == nil || hasEnded(pod) {
		return "has yet to be counted"
	}
	return ""
}
