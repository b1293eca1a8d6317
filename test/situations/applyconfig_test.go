package situations_test

import (
	"testing"

	appsv1ac "k8s.io/client-go/applyconfigurations/apps/v1"
	corev1ac "k8s.io/client-go/applyconfigurations/core/v1"
	metav1ac "k8s.io/client-go/applyconfigurations/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
)

func (s *scene) fromConfig(config *appsv1ac.DeploymentApplyConfiguration) *object {
	s.Helper()
	desired, err := drift.Unstructured(config)
	must(s, err)
	return desired
}

// An apply configuration can say false, and can stop saying something, as a Go struct cannot always.
func TestApplyConfigurationIsADesiredObject(t *testing.T) {
	s := newScene(t)
	s.manage()
	labels := map[string]string{"app": "web"}
	pod := corev1ac.PodSpec().WithHostNetwork(false).WithTerminationGracePeriodSeconds(1 << 53).WithContainers(corev1ac.Container().WithName("web").WithImage("web:1"))
	config := appsv1ac.Deployment("web", s.namespace).WithSpec(appsv1ac.DeploymentSpec().WithMinReadySeconds(5).
		WithSelector(metav1ac.LabelSelector().WithMatchLabels(labels)).WithTemplate(corev1ac.PodTemplateSpec().WithLabels(labels).WithSpec(pod)))
	parent, desired := s.parent(), s.fromConfig(config)
	s.wantAction(s.finishes(parent, each(desired)), drift.Created, desired)
	s.want(desired, fields{"$pod/terminationGracePeriodSeconds": "9007199254740992"})
	s.caughtUp(desired)
	s.rests(desired, drift.ControlledBy(parent))

	s.edit(desired, "kubectl-edit", fields{"$pod/hostNetwork": "true"})
	s.caughtUp(desired)
	s.wantAction(s.finishes(parent, each(desired)), drift.Repaired, desired)
	config.Spec.MinReadySeconds = nil
	s.finishes(parent, each(s.fromConfig(config)))
	s.want(desired, fields{"$pod/hostNetwork": "null", "/spec/minReadySeconds": "null"})
}

func TestApplyConfigurationNeedsAKind(t *testing.T) {
	s := newScene(t)
	_, err := drift.Unstructured(&appsv1ac.DeploymentApplyConfiguration{})
	s.wantMention(err, "no kind")
	_, err = drift.Unstructured(nil)
	s.wantMention(err, "no kind")

	desired, err := drift.Unstructured(client.ApplyConfigurationFromUnstructured(s.configMap(`{a: b}`)))
	must(t, err)
	s.landsAs(drift.Created, desired)
}
