package families

import (
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const (
	owner = "families.lab.test"
	// The parents are in the namespace home, and each has one child in the namespace elsewhere.
	home, elsewhere = "home", "elsewhere"
	// familyLabel has the parent's name on each of its children, so that the game finds them however they are tied.
	familyLabel = "family"
)

// A parent chooses 0 or 1 for each of these. The first three choose content, and the others the name of a child.
const (
	settings = "settings"
	password = "password"
	image    = "image"
	files    = "files"
	account  = "account"
	claim    = "claim"
	far      = "far"
	web      = "web"
)

var choices = []string{settings, password, image, files, account, claim, far, web}

// parent is a copy of a Widget. Its spec and its annotations each have a switch for every choice.
type parent = unstructured.Unstructured

func newParent() *parent {
	return &parent{Object: map[string]any{
		"apiVersion": "conformance.test/v1", "kind": "Widget",
		"metadata": map[string]any{"namespace": home, "generateName": "family-"},
	}}
}

// The places of the switches.
var (
	inSpec        = []string{"spec", "values"}
	inAnnotations = []string{"metadata", "annotations"}
)

func isOn(p *parent, place []string, choice string) bool {
	switches, _, _ := unstructured.NestedStringMap(p.Object, place...)
	return switches[choice] == "true"
}

// flip turns one switch over, which always changes the choice.
func flip(p *parent, place []string, choice string) {
	must(unstructured.SetNestedField(p.Object, fmt.Sprint(!isOn(p, place, choice)), append(place[:len(place):len(place)], choice)...))
}

func chosen(p *parent, choice string) string {
	if isOn(p, inSpec, choice) == isOn(p, inAnnotations, choice) {
		return "0"
	}
	return "1"
}

// children are the desired objects for one copy of a parent.
type children struct {
	settings, files, far *corev1.ConfigMap
	password             *corev1.Secret
	account              *corev1.ServiceAccount
	claim                *corev1.PersistentVolumeClaim
	web                  *appsv1.Deployment
}

// all returns the children in the order in which the operator ensures them.
func (c children) all() []client.Object {
	return []client.Object{c.settings, c.password, c.files, c.account, c.claim, c.far, c.web}
}

func (c children) include(name string) bool {
	for _, child := range c.all() {
		if child.GetName() == name {
			return true
		}
	}
	return false
}

// childrenOf gives each child a name that no object of another kind or family has.
func childrenOf(p *parent) children {
	named := func(role string) metav1.ObjectMeta {
		return metav1.ObjectMeta{Namespace: home, Name: p.GetName() + "-" + role, Labels: map[string]string{familyLabel: p.GetName()}}
	}
	renamed := func(role string) metav1.ObjectMeta { return named(role + chosen(p, role)) }
	c := children{
		settings: &corev1.ConfigMap{ObjectMeta: named(settings), Data: map[string]string{"v": chosen(p, settings)}},
		password: &corev1.Secret{ObjectMeta: named(password), StringData: map[string]string{"v": chosen(p, password)}},
		files:    &corev1.ConfigMap{ObjectMeta: renamed(files), Data: map[string]string{"a": "b"}},
		far:      &corev1.ConfigMap{ObjectMeta: renamed(far), Data: map[string]string{"a": "b"}},
		account:  &corev1.ServiceAccount{ObjectMeta: renamed(account)},
		claim: &corev1.PersistentVolumeClaim{ObjectMeta: renamed(claim), Spec: corev1.PersistentVolumeClaimSpec{
			AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
			Resources:   corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("1Gi")}},
		}},
	}
	c.far.Namespace = elsewhere

	reference := func(obj client.Object) corev1.LocalObjectReference {
		return corev1.LocalObjectReference{Name: obj.GetName()}
	}
	podLabels := map[string]string{"app": renamed(web).Name}
	c.web = &appsv1.Deployment{ObjectMeta: renamed(web), Spec: appsv1.DeploymentSpec{
		Selector: &metav1.LabelSelector{MatchLabels: podLabels},
		Template: corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: podLabels}, Spec: corev1.PodSpec{
			ServiceAccountName: c.account.Name,
			Containers: []corev1.Container{{Name: "app", Image: "web:" + chosen(p, image), EnvFrom: []corev1.EnvFromSource{
				{ConfigMapRef: &corev1.ConfigMapEnvSource{LocalObjectReference: reference(c.settings)}},
				{SecretRef: &corev1.SecretEnvSource{LocalObjectReference: reference(c.password)}},
			}}},
			Volumes: []corev1.Volume{{Name: files, VolumeSource: corev1.VolumeSource{
				ConfigMap: &corev1.ConfigMapVolumeSource{LocalObjectReference: reference(c.files)},
			}}},
		}},
	}}
	return c
}

// namedBy returns the names of the children without which a pod of that template cannot start.
func namedBy(template corev1.PodTemplateSpec) []string {
	pod := template.Spec
	sources := pod.Containers[0].EnvFrom
	return []string{pod.ServiceAccountName, pod.Volumes[0].ConfigMap.Name, sources[0].ConfigMapRef.Name, sources[1].SecretRef.Name}
}
