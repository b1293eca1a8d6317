package workload

import (
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// Selector returns what chooses the workload's pods.
func (w *Workload) Selector() (labels.Selector, error) {
	return SelectorAt(w.Object, "spec", "selector")
}

// SelectorAt reads a label selector, or a plain map of labels as a Service or a ReplicationController has.
func SelectorAt(tree map[string]any, path ...string) (labels.Selector, error) {
	fields, _ := fieldpath.Of(path...).Find(tree).(map[string]any)
	if fields["matchLabels"] == nil && fields["matchExpressions"] == nil {
		fields = map[string]any{"matchLabels": fields}
	}
	var selector metav1.LabelSelector
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(fields, &selector); err != nil {
		return nil, err
	}
	return metav1.LabelSelectorAsSelector(&selector)
}

// PodLabels returns those of the pods of the current template.
func (w *Workload) PodLabels() labels.Set {
	all, _, _ := unstructured.NestedStringMap(w.template, "metadata", "labels")
	return all
}

// ServiceName returns the Service that gives a StatefulSet's pods their names.
func (w *Workload) ServiceName() string { return object.Text(w.Object, "spec", "serviceName") }

// Partition returns the ordinal below which a StatefulSet's pods stay on their revision.
func (w *Workload) Partition() int64 {
	return object.Number(w.Object, "spec", "updateStrategy", "rollingUpdate", "partition")
}

// ClaimTemplate is one of a StatefulSet's. Its size is zero if it has none that parses, which the server refuses.
type ClaimTemplate struct {
	Name string
	Size resource.Quantity
}

// ClaimTemplates returns those of a StatefulSet.
func (w *Workload) ClaimTemplates() (all []ClaimTemplate) {
	for _, template := range object.Items(w.Object, "spec", "volumeClaimTemplates") {
		size, _ := resource.ParseQuantity(fieldpath.Text(fieldpath.Of("spec", "resources", "requests", "storage").Find(template)))
		all = append(all, ClaimTemplate{object.Text(template, "metadata", "name"), size})
	}
	return all
}

// ClaimTemplate returns the one with that name.
func (w *Workload) ClaimTemplate(name string) (_ ClaimTemplate, exists bool) {
	for _, template := range w.ClaimTemplates() {
		if template.Name == name {
			return template, true
		}
	}
	return ClaimTemplate{}, false
}
