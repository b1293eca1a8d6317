package drift_test

import (
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

const owner = "widgets.example.com"

var must = testcluster.Must

func named(name string) metav1.ObjectMeta { return metav1.ObjectMeta{Namespace: "shop", Name: name} }

func settings(mode string) *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: named("settings"), Data: map[string]string{"mode": mode}}
}

func web(image string, env ...corev1.EnvVar) *appsv1.Deployment {
	labels := map[string]string{"app": "web"}
	return &appsv1.Deployment{ObjectMeta: named("web"), Spec: appsv1.DeploymentSpec{
		Replicas: new(int32(2)),
		Selector: &metav1.LabelSelector{MatchLabels: labels},
		Template: corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: labels}, Spec: corev1.PodSpec{
			ServiceAccountName: "web",
			Containers:         []corev1.Container{{Name: "app", Image: image, Env: env, Ports: []corev1.ContainerPort{{ContainerPort: 80}}}},
		}},
	}}
}

func newTracker(t testing.TB, c client.Client, opts ...drift.Option) *drift.Tracker {
	t.Helper()
	tracker, err := drift.New(c, owner, opts...)
	must(t, err)
	return tracker
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want one with %q", err, want)
	}
}
