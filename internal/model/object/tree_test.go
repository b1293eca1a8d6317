package object_test

import (
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hashdrift/hashdrift/internal/model/object"
)

// The object may be the cache's own, which every worker shares.
func TestWithStatusLeavesTheObjectAlone(t *testing.T) {
	stored := &appsv1.Deployment{Status: appsv1.DeploymentStatus{ReadyReplicas: 2}}
	stored.ManagedFields = []metav1.ManagedFieldsEntry{{Manager: "kubectl"}}
	whole, err := object.WithStatus(stored, appsv1.SchemeGroupVersion.WithKind("Deployment"))
	if err != nil {
		t.Fatal(err)
	}
	if ready := object.Number(whole.Object, "status", "readyReplicas"); ready != 2 || whole.GetKind() != "Deployment" {
		t.Errorf("got %v, want a Deployment with two ready replicas", whole.Object)
	}
	if len(stored.ManagedFields) != 1 || stored.Kind != "" {
		t.Errorf("the object was changed to %v", stored)
	}
}
