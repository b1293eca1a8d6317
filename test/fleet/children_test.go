//go:build unix

package fleet

import (
	"crypto/rand"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/examples/operator/api/v1alpha1"
)

const owner = "apps.example.com"

// emptyChildren returns one object of each kind that an App owns.
func emptyChildren() []client.Object {
	return []client.Object{
		&corev1.ConfigMap{}, &corev1.Secret{}, &corev1.PersistentVolumeClaim{},
		&appsv1.Deployment{}, &corev1.Service{}, &networkingv1.Ingress{},
	}
}

func labels(app *v1alpha1.App) map[string]string {
	return map[string]string{
		"app.kubernetes.io/name": "web", "app.kubernetes.io/instance": app.Name, "app.kubernetes.io/managed-by": owner,
	}
}

func childOf(app *v1alpha1.App) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: app.Namespace, Name: app.Name, Labels: labels(app)}
}

func settings(app *v1alpha1.App) *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: childOf(app), Data: app.Spec.Settings}
}

// credentials has a new password each time, which keepPassword replaces with the stored one.
func credentials(app *v1alpha1.App) *corev1.Secret {
	return &corev1.Secret{ObjectMeta: childOf(app), Data: map[string][]byte{"PASSWORD": []byte(rand.Text())}}
}

func keepPassword(live, desired client.Object) error {
	if stored, ok := live.(*corev1.Secret).Data["PASSWORD"]; ok {
		desired.(*corev1.Secret).Data["PASSWORD"] = stored
	}
	return nil
}

func claim(app *v1alpha1.App) *corev1.PersistentVolumeClaim {
	return &corev1.PersistentVolumeClaim{ObjectMeta: childOf(app), Spec: corev1.PersistentVolumeClaimSpec{
		AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteMany},
		Resources:   corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{"storage": app.Spec.Storage}},
	}}
}

// deployment has the probes and the limits of a real workload, because the cost of a write grows with its fields.
// It states the server's defaults within lists, so that CreateOrUpdate can assign those lists and stay quiet.
func deployment(app *v1alpha1.App) *appsv1.Deployment {
	own := corev1.LocalObjectReference{Name: app.Name}
	size := corev1.ResourceList{"cpu": resource.MustParse("250m"), "memory": resource.MustParse("128Mi")}
	health := &corev1.HTTPGetAction{Path: "/healthz", Port: intstr.FromString("http"), Scheme: corev1.URISchemeHTTP}
	probe := &corev1.Probe{
		ProbeHandler:  corev1.ProbeHandler{HTTPGet: health},
		PeriodSeconds: 5, TimeoutSeconds: 1, SuccessThreshold: 1, FailureThreshold: 3,
	}
	mounts := []corev1.VolumeMount{{Name: "data", MountPath: "/data"}, {Name: "settings", MountPath: "/settings"}}
	container := corev1.Container{
		Name: "web", Image: app.Spec.Image, ImagePullPolicy: corev1.PullIfNotPresent,
		Args:            []string{"serve", "--settings=/settings"},
		Ports:           []corev1.ContainerPort{{Name: "http", ContainerPort: 8080, Protocol: corev1.ProtocolTCP}},
		Env:             []corev1.EnvVar{{Name: "DATA_DIR", Value: "/data"}, {Name: "HOST", Value: app.Spec.Host}},
		EnvFrom:         []corev1.EnvFromSource{{SecretRef: &corev1.SecretEnvSource{LocalObjectReference: own}}},
		VolumeMounts:    mounts,
		Resources:       corev1.ResourceRequirements{Requests: size, Limits: size},
		SecurityContext: &corev1.SecurityContext{RunAsNonRoot: new(true), ReadOnlyRootFilesystem: new(true)},
		LivenessProbe:   probe, ReadinessProbe: probe,
		TerminationMessagePath: "/dev/termination-log", TerminationMessagePolicy: corev1.TerminationMessageReadFile,
	}
	data := &corev1.PersistentVolumeClaimVolumeSource{ClaimName: app.Name}
	files := &corev1.ConfigMapVolumeSource{LocalObjectReference: own, DefaultMode: new(int32(0o644))}
	return &appsv1.Deployment{ObjectMeta: childOf(app), Spec: appsv1.DeploymentSpec{
		Replicas: app.Spec.Replicas,
		Selector: &metav1.LabelSelector{MatchLabels: labels(app)},
		Template: corev1.PodTemplateSpec{
			ObjectMeta: metav1.ObjectMeta{Labels: labels(app)},
			Spec: corev1.PodSpec{Containers: []corev1.Container{container}, Volumes: []corev1.Volume{
				{Name: "data", VolumeSource: corev1.VolumeSource{PersistentVolumeClaim: data}},
				{Name: "settings", VolumeSource: corev1.VolumeSource{ConfigMap: files}},
			}},
		},
	}}
}

func service(app *v1alpha1.App) *corev1.Service {
	port := corev1.ServicePort{Port: 80, TargetPort: intstr.FromString("http"), Protocol: corev1.ProtocolTCP}
	spec := corev1.ServiceSpec{Selector: labels(app), Ports: []corev1.ServicePort{port}}
	return &corev1.Service{ObjectMeta: childOf(app), Spec: spec}
}

func ingress(app *v1alpha1.App) *networkingv1.Ingress {
	path := networkingv1.HTTPIngressPath{Path: "/", PathType: new(networkingv1.PathTypePrefix)}
	path.Backend.Service = &networkingv1.IngressServiceBackend{Name: app.Name}
	path.Backend.Service.Port.Number = 80
	rule := networkingv1.IngressRule{Host: app.Spec.Host}
	rule.HTTP = &networkingv1.HTTPIngressRuleValue{Paths: []networkingv1.HTTPIngressPath{path}}
	spec := networkingv1.IngressSpec{Rules: []networkingv1.IngressRule{rule}}
	return &networkingv1.Ingress{ObjectMeta: childOf(app), Spec: spec}
}
