package controller

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	webv1 "github.com/hashdrift/hashdrift/examples/walkthrough/api/v1"
)

func podLabels(site *webv1.Website) map[string]string {
	return map[string]string{"website": site.Name}
}

func deployment(site *webv1.Website) *appsv1.Deployment {
	return &appsv1.Deployment{
		ObjectMeta: metav1.ObjectMeta{Namespace: site.Namespace, Name: site.Name},
		Spec: appsv1.DeploymentSpec{
			Replicas: new(int32(2)),
			Selector: &metav1.LabelSelector{MatchLabels: podLabels(site)},
			Template: corev1.PodTemplateSpec{
				ObjectMeta: metav1.ObjectMeta{Labels: podLabels(site)},
				Spec: corev1.PodSpec{
					Containers: []corev1.Container{{Name: "web", Image: site.Spec.Image}},
				},
			},
		},
	}
}

func service(site *webv1.Website) *corev1.Service {
	return &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Namespace: site.Namespace, Name: site.Name},
		Spec: corev1.ServiceSpec{
			Selector: podLabels(site),
			Ports:    []corev1.ServicePort{{Port: 80}},
		},
	}
}
