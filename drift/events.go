package drift

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// summary is what a pass has done or held back. It makes one Normal event, as one for each child would nearly double
// the requests of a creation. A warning is an event of its own.
type summary []summaryItem

type summaryItem struct {
	subject
	action  Action
	details string
}

// longestMessage is in bytes. The server refuses an event with a longer one.
const longestMessage = 1024

// summarizeInAnEvent sends the summary, unless it is empty, and empties it.
func (t *Tracker) summarizeInAnEvent(items *summary) {
	if len(*items) > 0 {
		reason, message := items.describe()
		t.event(&(*items)[0].subject, corev1.EventTypeNormal, reason, message)
	}
	*items = nil
}

// describe names each child with its details. If that is too long, it counts the actions, and names what fits.
func (items summary) describe() (reason, message string) {
	var detailed, named, counted []string
	counts := map[Action]int{}
	for _, item := range items {
		line := string(item.action) + " " + item.name()
		named, detailed = append(named, line), append(detailed, line+item.details)
		counts[item.action]++
	}
	reason, message = string(items[0].action), strings.Join(detailed, "; ")
	if len(counts) > 1 {
		reason = "Reconciled"
	}
	if len(message) <= longestMessage || len(items) == 1 {
		return reason, message
	}
	for _, action := range slices.Sorted(maps.Keys(counts)) {
		counted = append(counted, fmt.Sprint(counts[action], " ", action))
	}
	return reason, strings.Join(counted, ", ") + ": " + strings.Join(named, "; ")
}

// event is about the parent, with the child as its related object, or else about the child.
func (t *Tracker) event(s *subject, severity, reason, message string) {
	if t.recorder == nil {
		return
	}
	var regarding, related runtime.Object = reference(s.source.GVK, s.key.NamespacedName, s.live), nil
	if parent := s.parent; parent != nil {
		regarding, related = reference(parent.GVK, parent.Key(), parent.Object), regarding
	}
	message = object.Shorten(strings.ToValidUTF8(message, ""), longestMessage)
	t.recorder.Eventf(regarding, related, severity, reason, "Reconcile", "%s", message)
}

func reference(gvk schema.GroupVersionKind, key client.ObjectKey, live client.Object) *corev1.ObjectReference {
	ref := &corev1.ObjectReference{APIVersion: gvk.GroupVersion().String(), Kind: gvk.Kind, Namespace: key.Namespace, Name: key.Name}
	if live == nil {
		return ref
	}
	// Without the version, the recorder would fold two different repairs into one event.
	ref.ResourceVersion = live.GetResourceVersion()
	// A Secret's uid is the key of the digest that RollOn puts on a workload.
	if !kinds.IsSecret(gvk) {
		ref.UID = live.GetUID()
	}
	return ref
}
