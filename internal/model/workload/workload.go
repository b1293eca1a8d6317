// Package workload reads what an object that runs pods says about them: what they use, and how far their rollout is. It does no I/O.
package workload

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// Workload is a Pod, or an object with a pod template.
type Workload struct {
	*unstructured.Unstructured
	// kind is empty for a custom resource.
	kind string
	// template is the pod template, or a Pod itself, and pod is its spec.
	template, pod map[string]any
}

// IsBuiltIn tells whether a kind is one of Kubernetes' own workloads.
func IsBuiltIn(gvk schema.GroupVersionKind) bool {
	return isPod(gvk) || kinds.OfKind(gvk).PodTemplate != nil
}

// MayBe tells whether an object of this kind can be a workload. Of a custom resource, only the object itself can say.
func MayBe(gvk schema.GroupVersionKind) bool { return IsBuiltIn(gvk) || kinds.IsCustom(gvk) }

func isPod(gvk schema.GroupVersionKind) bool { return gvk.Group == "" && gvk.Kind == "Pod" }

// Of returns obj as a workload, or nil if it is none. A custom resource is one
// if it has containers where a Deployment has them, as an Argo Rollout does.
func Of(obj *unstructured.Unstructured, gvk schema.GroupVersionKind) *Workload {
	switch {
	case IsBuiltIn(gvk):
		return withTemplateAt(obj, gvk.Kind, kinds.OfKind(gvk).PodTemplate...)
	case kinds.IsCustom(gvk):
		if w := withTemplateAt(obj, "", "spec", "template"); w.pod["containers"] != nil {
			return w
		}
	}
	return nil
}

func withTemplateAt(obj *unstructured.Unstructured, kind string, path ...string) *Workload {
	value, _, _ := unstructured.NestedFieldNoCopy(obj.Object, path...)
	template, _ := value.(map[string]any)
	pod, _ := template["spec"].(map[string]any)
	return &Workload{obj, kind, template, pod}
}

// Replicas returns how many pods the spec asks for.
func (w *Workload) Replicas() int64 {
	if replicas, isSet, _ := unstructured.NestedInt64(w.Object, "spec", "replicas"); isSet {
		return replicas
	}
	return 1
}

// IsOnDelete tells whether the pods take a new template only when someone deletes them.
func (w *Workload) IsOnDelete() bool {
	return object.Text(w.Object, "spec", "updateStrategy", "type") == "OnDelete"
}

// RestartsPods tells whether a new pod template restarts the pods of that kind. A CronJob's is only for later Jobs.
func RestartsPods(gvk schema.GroupVersionKind) bool {
	return kinds.OfKind(gvk).Rolls && gvk.Kind != "CronJob"
}
