package workload

import (
	"fmt"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// Orphans is what a workload leaves behind when it is deleted around its pods. A parent's note stores it, so docs/format.md has its fields.
type Orphans struct {
	HasPods bool `json:"hasPods,omitempty"`
	// Selector has chosen the pods, and Labels are those that all of them are known to have.
	Selector string            `json:"selector,omitempty"`
	Labels   map[string]string `json:"labels,omitempty"`
	// AreRolling is set if some are of an earlier template. All that is known of their labels is then what the selector asks for.
	AreRolling bool `json:"areRolling,omitempty"`
	// ClaimSizes has, for each claim template, the least size that a successor may give it.
	ClaimSizes map[string]resource.Quantity `json:"claimSizes,omitempty"`
}

// Orphans returns what the workload would leave behind. If its claims fit a smaller template, the successor may have that.
func (w *Workload) Orphans(claimsFit bool) *Orphans {
	o := &Orphans{HasPods: w.kind == "DaemonSet" || w.Replicas() > 0 || w.count("replicas") > 0, AreRolling: w.MayHaveEarlierPods(), ClaimSizes: map[string]resource.Quantity{}}
	if selector, err := w.Selector(); err == nil {
		o.Selector = selector.String()
	}
	if o.AreRolling {
		o.Labels, _, _ = unstructured.NestedStringMap(w.Object, "spec", "selector", "matchLabels")
	} else {
		o.Labels, _, _ = unstructured.NestedStringMap(w.Object, "spec", "template", "metadata", "labels")
	}
	for _, template := range object.Items(w.Object, "spec", "volumeClaimTemplates") {
		name, size := claimTemplate(template)
		if claimsFit {
			size = resource.Quantity{}
		}
		o.ClaimSizes[name] = size
	}
	return o
}

// WhyNotTakeOver says why a new workload could not go on with the orphaned pods and their claims. It is empty if it could.
func (w *Workload) WhyNotTakeOver(o *Orphans) string {
	for _, template := range object.Items(w.Object, "spec", "volumeClaimTemplates") {
		name, size := claimTemplate(template)
		switch least, existed := o.ClaimSizes[name]; {
		case existed && size.Cmp(least) < 0:
			return fmt.Sprintf("the claims of the template %q cannot shrink from %s to %s", name, &least, &size)
		case !existed && o.HasPods: // The controller would try to add the volume to each running pod, which the server refuses.
			return fmt.Sprintf("its running pods cannot be given the new claim template %q", name)
		}
	}
	// A selector that cannot be read is for the server to refuse.
	selector, err := w.Selector()
	switch {
	case !o.HasPods, err != nil, selector.String() == o.Selector, selector.Matches(labels.Set(o.Labels)):
		return ""
	case o.AreRolling:
		return fmt.Sprintf("the new selector %q may not adopt its pods of an earlier template, until the rollout is complete", selector)
	}
	return fmt.Sprintf("the new selector %q would not adopt its pods", selector)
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

// claimTemplate gives a size of zero where there is none that parses, which the server refuses by itself.
func claimTemplate(template map[string]any) (name string, size resource.Quantity) {
	size, _ = resource.ParseQuantity(fieldpath.Text(fieldpath.Of("spec", "resources", "requests", "storage").Find(template)))
	return object.Text(template, "metadata", "name"), size
}
