package workload

import (
	"fmt"
	"reflect"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// WhyNotTakeOver says why a new workload could not go on with the pods and claims that the old one leaves as orphans. It is empty if it could.
func (w *Workload) WhyNotTakeOver(old *Workload) string {
	hasPods := old.kind == "DaemonSet" || old.Replicas() > 0 || old.count("replicas") > 0
	sizes := old.claimSizes()
	for _, template := range object.Items(w.Object, "spec", "volumeClaimTemplates") {
		name, size := claimTemplate(template)
		switch was, existed := sizes[name]; {
		case existed && size.Cmp(was) < 0:
			return fmt.Sprintf("the claims of the template %q cannot shrink from %s to %s", name, &was, &size)
		case !existed && hasPods: // The controller would try to add the volume to each running pod, which the server refuses.
			return fmt.Sprintf("its running pods cannot be given the new claim template %q", name)
		}
	}
	if !hasPods {
		return ""
	}
	return w.whyNotAdopt(old)
}

func (w *Workload) whyNotAdopt(old *Workload) string {
	at := fieldpath.Of("spec", "selector")
	if at.Find(w.Object) == nil || reflect.DeepEqual(at.Find(w.Object), at.Find(old.Object)) {
		return ""
	}
	selector, err := w.Selector()
	if err != nil {
		return "its new selector cannot be read: " + err.Error()
	}
	// Of the pods of an earlier template, all that is known is that the old selector chose them.
	known, whose := []string{"spec", "template", "metadata", "labels"}, "its pods"
	if old.MayHaveEarlierPods() {
		known, whose = []string{"spec", "selector", "matchLabels"}, "its pods of an earlier template, until the rollout is complete"
	}
	if podLabels, _, _ := unstructured.NestedStringMap(old.Object, known...); !selector.Matches(labels.Set(podLabels)) {
		return fmt.Sprintf("the new selector %q would not adopt %s", selector, whose)
	}
	return ""
}

// Selector returns what chooses the workload's pods.
func (w *Workload) Selector() (labels.Selector, error) {
	fields, _ := fieldpath.Of("spec", "selector").Find(w.Object).(map[string]any)
	if fields["matchLabels"] == nil && fields["matchExpressions"] == nil { // as in a ReplicationController
		fields = map[string]any{"matchLabels": fields}
	}
	var selector metav1.LabelSelector
	if err := runtime.DefaultUnstructuredConverter.FromUnstructured(fields, &selector); err != nil {
		return nil, err
	}
	return metav1.LabelSelectorAsSelector(&selector)
}

func (w *Workload) claimSizes() map[string]resource.Quantity {
	sizes := map[string]resource.Quantity{}
	for _, template := range object.Items(w.Object, "spec", "volumeClaimTemplates") {
		name, size := claimTemplate(template)
		sizes[name] = size
	}
	return sizes
}

// claimTemplate gives a size of zero where there is none that parses, which the server refuses by itself.
func claimTemplate(template map[string]any) (name string, size resource.Quantity) {
	size, _ = resource.ParseQuantity(fieldpath.Text(fieldpath.Of("spec", "resources", "requests", "storage").Find(template)))
	return object.Text(template, "metadata", "name"), size
}
