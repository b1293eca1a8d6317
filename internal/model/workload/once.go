package workload

import (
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

// MayStillRun tells whether a Job has pods that work, or will have. Before Kubernetes 1.31, one is called failed while its pods still stop.
func (w *Workload) MayStillRun() bool { return !w.HasFinished() || w.count("terminating") > 0 }
