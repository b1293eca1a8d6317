package situations_test

import (
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// This file builds objects as most operators do: in their Go types, with no apiVersion and no kind, and under names of their choice.

// meta names an object in the scene's namespace, and gives it the label app.
func (s *scene) meta(name string) metav1.ObjectMeta {
	return metav1.ObjectMeta{Namespace: s.namespace, Name: name, Labels: map[string]string{"app": name}}
}

// typedParent creates a ConfigMap that can be the controller of others.
func (s *scene) typedParent(name string) *corev1.ConfigMap {
	parent := &corev1.ConfigMap{ObjectMeta: s.meta(name)}
	must(s, s.cluster.Admin.Create(s.Context(), parent))
	return parent
}

// typedConfigMap has one value, under "key".
func (s *scene) typedConfigMap(name, value string) *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: s.meta(name), Data: map[string]string{"key": value}}
}

// invalidConfigMap returns a ConfigMap that the server refuses.
func (s *scene) invalidConfigMap(name string) *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: s.meta(name), Data: map[string]string{"no spaces": "allowed"}}
}

// typedSecret has one value, under "password".
func (s *scene) typedSecret(name, password string) *corev1.Secret {
	return &corev1.Secret{ObjectMeta: s.meta(name), StringData: map[string]string{"password": password}}
}

// typedNodeName is nodeName in its Go type.
var typedNodeName = corev1.EnvVar{Name: "NODE", ValueFrom: &corev1.EnvVarSource{FieldRef: &corev1.ObjectFieldSelector{FieldPath: "spec.nodeName"}}}

// typedDeployment has no replicas, so that a real controller makes no pods for it.
func (s *scene) typedDeployment(name, image string, env ...corev1.EnvVar) *appsv1.Deployment {
	return &appsv1.Deployment{ObjectMeta: s.meta(name), Spec: appsv1.DeploymentSpec{
		Replicas: new(int32(0)),
		Selector: &metav1.LabelSelector{MatchLabels: s.meta(name).Labels},
		Template: corev1.PodTemplateSpec{
			ObjectMeta: metav1.ObjectMeta{Labels: s.meta(name).Labels},
			Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "app", Image: image, Env: env}}},
		},
	}}
}

// typedDaemonSet returns a workload that neither cluster has a controller for, so that only readyPods makes it ready.
func (s *scene) typedDaemonSet(name, image string) *appsv1.DaemonSet {
	like := s.typedDeployment(name, image)
	return &appsv1.DaemonSet{ObjectMeta: like.ObjectMeta, Spec: appsv1.DaemonSetSpec{Selector: like.Spec.Selector, Template: like.Spec.Template}}
}

// typedWorkloads returns one object of each kind that RollOn is for.
func (s *scene) typedWorkloads() []client.Object {
	web := s.typedDeployment("web", "web:1")
	web.Spec.Template.Annotations = map[string]string{"team": "a"}
	once := *web.Spec.Template.DeepCopy()
	once.Spec.RestartPolicy = corev1.RestartPolicyNever
	return []client.Object{
		web, s.typedDaemonSet("web", "web:1"),
		&appsv1.StatefulSet{ObjectMeta: s.meta("web"), Spec: appsv1.StatefulSetSpec{Replicas: new(int32(0)), Selector: web.Spec.Selector, Template: web.Spec.Template}},
		&batchv1.CronJob{ObjectMeta: s.meta("web"), Spec: batchv1.CronJobSpec{Schedule: "@daily", JobTemplate: batchv1.JobTemplateSpec{Spec: batchv1.JobSpec{Template: once}}}},
	}
}
