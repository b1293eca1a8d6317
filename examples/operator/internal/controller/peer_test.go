package controller

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/hashdrift/hashdrift/examples/operator/api/v1alpha1"
)

// children are the six built-in children of an App, as desired.
type children struct {
	app     *v1alpha1.App
	config  *corev1.ConfigMap
	secret  *corev1.Secret
	claim   *corev1.PersistentVolumeClaim
	web     *appsv1.Deployment
	service *corev1.Service
	ingress *networkingv1.Ingress
}

func childrenOf(app *v1alpha1.App) children {
	return children{app, settings(app), credentials(app), claim(app), deployment(app), service(app), ingress(app)}
}

// peer keeps the children with controllerutil.CreateOrUpdate. It is careful: it sets only its own
// fields and leaves the server's defaults, so it is quiet. It neither prunes nor reads readiness.
type peer struct {
	client.Client
	children
	// rolls has it keep the stored password, and put a checksum of the configs into the pod template.
	rolls bool
}

// reconcile returns an error unless every child was settled.
func (p peer) reconcile(ctx context.Context) (err error) {
	keep := func(live client.Object, desired metav1.Object, mutate func()) {
		live.SetNamespace(desired.GetNamespace())
		live.SetName(desired.GetName())
		result, failed := controllerutil.CreateOrUpdate(ctx, p.Client, live, func() error {
			live.SetLabels(merged(live.GetLabels(), desired.GetLabels()))
			mutate()
			return controllerutil.SetControllerReference(p.app, live, p.Scheme())
		})
		if failed != nil {
			err = failed
		} else if result != controllerutil.OperationResultNone {
			err = fmt.Errorf("a %T was %s", live, result)
		}
	}
	config, secret, claim := &corev1.ConfigMap{}, &corev1.Secret{}, &corev1.PersistentVolumeClaim{}
	web, service, ingress := &appsv1.Deployment{}, &corev1.Service{}, &networkingv1.Ingress{}
	keep(config, p.config, func() { config.Data = p.config.Data })
	keep(secret, p.secret, func() { p.mutateSecret(secret) })
	keep(claim, p.claim, func() {
		claim.Spec.AccessModes, claim.Spec.Resources = p.claim.Spec.AccessModes, p.claim.Spec.Resources
	})
	keep(web, p.web, func() {
		p.mutateDeployment(web)
		if p.rolls {
			text, _ := json.Marshal([]any{config.Data, secret.Data})
			sum := sha256.Sum256(text)
			metav1.SetMetaDataAnnotation(&web.Spec.Template.ObjectMeta, "checksum", hex.EncodeToString(sum[:]))
		}
	})
	keep(service, p.service, func() {
		service.Spec.Selector, service.Spec.Ports = p.service.Spec.Selector, append(service.Spec.Ports[:0], p.service.Spec.Ports...)
		service.Spec.Ports[0].Protocol = corev1.ProtocolTCP
	})
	keep(ingress, p.ingress, func() { ingress.Spec.Rules = p.ingress.Spec.Rules })
	return err
}

func (p peer) mutateSecret(live *corev1.Secret) {
	desired := p.secret
	if p.rolls {
		desired = &corev1.Secret{ObjectMeta: p.secret.ObjectMeta, StringData: p.secret.StringData}
		_ = keepPassword(live, desired) // which never fails
	}
	if live.Data == nil {
		live.Data = map[string][]byte{}
	}
	for key, value := range desired.StringData {
		live.Data[key] = []byte(value)
	}
}

func (p peer) mutateDeployment(live *appsv1.Deployment) {
	live.Spec.Replicas, live.Spec.Selector = p.web.Spec.Replicas, p.web.Spec.Selector
	live.Spec.Template.Labels = merged(live.Spec.Template.Labels, p.web.Spec.Template.Labels)
	pod, wanted := &live.Spec.Template.Spec, p.web.Spec.Template.Spec
	if len(pod.Containers) == 0 {
		pod.Containers = make([]corev1.Container, 1)
	}
	app, wantedApp := &pod.Containers[0], wanted.Containers[0]
	app.Name, app.Image, app.Env, app.EnvFrom, app.VolumeMounts = wantedApp.Name, wantedApp.Image, wantedApp.Env, wantedApp.EnvFrom, wantedApp.VolumeMounts
	app.Ports = append(app.Ports[:0], wantedApp.Ports...)
	app.Ports[0].Protocol = corev1.ProtocolTCP
	pod.Volumes = wanted.Volumes
}

func merged(live, desired map[string]string) map[string]string {
	if live == nil {
		return maps.Clone(desired)
	}
	maps.Copy(live, desired)
	return live
}
