package controller

import (
	"crypto/rand"
	"net/url"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/examples/operator/api/v1alpha1"
)

func labels(app *v1alpha1.App) map[string]string {
	return map[string]string{"app.kubernetes.io/name": app.Name, "app.kubernetes.io/managed-by": Owner}
}

func childOf(app *v1alpha1.App) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: app.Namespace, Name: app.Name, Labels: labels(app)}
}

func settings(app *v1alpha1.App) *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: childOf(app), Data: app.Spec.Settings}
}

// credentials has a new password each time. keepPassword discards it if there is one already.
func credentials(app *v1alpha1.App) *corev1.Secret {
	secret := &corev1.Secret{ObjectMeta: childOf(app)}
	setPassword(secret, rand.Text())
	return secret
}

func keepPassword(live, desired client.Object) error {
	if password := live.(*corev1.Secret).Data["PASSWORD"]; len(password) > 0 {
		setPassword(desired.(*corev1.Secret), string(password))
	}
	return nil
}

func setPassword(secret *corev1.Secret, password string) {
	database := url.URL{Scheme: "postgres", User: url.UserPassword(secret.Name, password), Host: "db", Path: secret.Name}
	secret.StringData = map[string]string{"PASSWORD": password, "DATABASE_URL": database.String()}
}

func claim(app *v1alpha1.App) *corev1.PersistentVolumeClaim {
	return &corev1.PersistentVolumeClaim{ObjectMeta: childOf(app), Spec: corev1.PersistentVolumeClaimSpec{
		AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
		Resources:   corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceStorage: app.Spec.Storage}},
	}}
}

func deployment(app *v1alpha1.App) *appsv1.Deployment {
	own := corev1.LocalObjectReference{Name: app.Name}
	return &appsv1.Deployment{ObjectMeta: childOf(app), Spec: appsv1.DeploymentSpec{
		Replicas: app.Spec.Replicas,
		Selector: &metav1.LabelSelector{MatchLabels: labels(app)},
		Template: corev1.PodTemplateSpec{
			ObjectMeta: metav1.ObjectMeta{Labels: labels(app)},
			Spec: corev1.PodSpec{
				Containers: []corev1.Container{{
					Name:  "app",
					Image: app.Spec.Image,
					Ports: []corev1.ContainerPort{{Name: "http", ContainerPort: 8080}},
					Env:   []corev1.EnvVar{{Name: "DATA_DIR", Value: "/data"}},
					EnvFrom: []corev1.EnvFromSource{
						{ConfigMapRef: &corev1.ConfigMapEnvSource{LocalObjectReference: own}},
						{SecretRef: &corev1.SecretEnvSource{LocalObjectReference: own}},
					},
					VolumeMounts: []corev1.VolumeMount{{Name: "data", MountPath: "/data"}},
				}},
				Volumes: []corev1.Volume{{Name: "data", VolumeSource: corev1.VolumeSource{
					PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: app.Name},
				}}},
			},
		},
	}}
}

func service(app *v1alpha1.App) *corev1.Service {
	return &corev1.Service{ObjectMeta: childOf(app), Spec: corev1.ServiceSpec{
		Selector: labels(app),
		Ports:    []corev1.ServicePort{{Name: "http", Port: 80, TargetPort: intstr.FromString("http")}},
	}}
}

func ingress(app *v1alpha1.App) *networkingv1.Ingress {
	backend := networkingv1.IngressBackend{Service: &networkingv1.IngressServiceBackend{Name: app.Name, Port: networkingv1.ServiceBackendPort{Name: "http"}}}
	return &networkingv1.Ingress{ObjectMeta: childOf(app), Spec: networkingv1.IngressSpec{
		Rules: []networkingv1.IngressRule{{Host: app.Spec.Host, IngressRuleValue: networkingv1.IngressRuleValue{
			HTTP: &networkingv1.HTTPIngressRuleValue{Paths: []networkingv1.HTTPIngressPath{
				{Path: "/", PathType: new(networkingv1.PathTypePrefix), Backend: backend},
			}},
		}}},
	}}
}

// monitor is of the Prometheus operator's kind, which not every cluster has.
func monitor(app *v1alpha1.App) *unstructured.Unstructured {
	m := &unstructured.Unstructured{}
	m.SetAPIVersion("monitoring.coreos.com/v1")
	m.SetKind("ServiceMonitor")
	m.SetNamespace(app.Namespace)
	m.SetName(app.Name)
	m.SetLabels(labels(app))
	m.Object["spec"] = map[string]any{
		"selector":  map[string]any{"matchLabels": labels(app)},
		"endpoints": []any{map[string]any{"port": "http"}},
	}
	return m
}
