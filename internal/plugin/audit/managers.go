package audit

import (
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/drift"
)

// handTools are the field managers of programs that a person runs.
var handTools = []string{"kubectl", "oc", "k9s", "curl", "dashboard", "headlamp", "node-fetch", "mozilla"}

// controlPlane are the field managers of Kubernetes itself. k3s and MicroK8s run it all as one program.
var controlPlane = []string{
	"kube-apiserver", "kube-controller-manager", "kube-scheduler", "kubelet", "cloud-controller-manager",
	"clusterrole-aggregation-controller", "k3s", "kubelite",
}

func isByHand(change drift.Change) bool {
	name := strings.TrimSuffix(strings.ToLower(change.Manager), ".exe")
	return strings.HasPrefix(name, "kubectl-") || slices.Contains(handTools, name)
}

// bookkeeping are the annotations that kubectl and Kubernetes keep, whichever manager has copied them.
var bookkeeping = []string{
	metadataPath("annotations", corev1.LastAppliedConfigAnnotation),
	metadataPath("annotations", revisionKey),
}

// isRoutine tells whether an addition is the work of Kubernetes itself.
func (f *Finding) isRoutine(change drift.Change) bool {
	return slices.Contains(controlPlane, change.Manager) || slices.Contains(bookkeeping, change.Path) || f.isServerDefault(change)
}

// entry is one element of managedFields. It is read in place, since a copy takes longer than a whole check.
type entry map[string]any

// entriesOf returns the entries for the object itself, without those for its status or its scale.
func entriesOf(obj *unstructured.Unstructured) (entries []entry) {
	items, _ := metadataField(obj, "managedFields").([]any)
	for _, item := range items {
		if e, ok := item.(map[string]any); ok && entry(e).text("subresource") == "" {
			entries = append(entries, e)
		}
	}
	return entries
}

// ownersEntry returns owner's Apply entry, or else its Update entry, or nil.
func ownersEntry(obj *unstructured.Unstructured, owner string) (found entry) {
	for _, e := range entriesOf(obj) {
		if e.manager() == owner && !found.applied() {
			found = e
		}
	}
	return found
}

func (e entry) text(key string) string {
	text, _ := e[key].(string)
	return text
}

func (e entry) manager() string { return e.text("manager") }

func (e entry) applied() bool { return e.text("operation") == "Apply" }

func (e entry) time() time.Time {
	when, _ := time.Parse(time.RFC3339, e.text("time")) // the time is optional
	return when
}

func (e entry) holdsAnnotation(key string) bool {
	_, held, _ := unstructured.NestedFieldNoCopy(e, "fieldsV1", "f:metadata", "f:annotations", "f:"+key)
	return held
}

// holdsOnlyFinalizers tells whether the entry is no more than what an operator leaves on a parent.
func (e entry) holdsOnlyFinalizers() bool {
	fields, _ := e["fieldsV1"].(map[string]any)
	metadata, _ := fields["f:metadata"].(map[string]any)
	return len(fields) == 1 && len(metadata) == 1 && metadata["f:finalizers"] != nil
}
