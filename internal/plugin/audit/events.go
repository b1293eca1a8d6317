package audit

import (
	"cmp"
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Event is an event about an object.
type Event struct {
	// Time is when it last happened.
	Time    time.Time `json:"time,omitzero"`
	Type    string    `json:"type"`
	Reason  string    `json:"reason"`
	Message string    `json:"message"`
}

const mostEvents = 10

var eventsResource = Resource{corev1.SchemeGroupVersion.WithResource("events"), "Event", true}

// addEvents gives a finding the latest events about its object, the oldest first, if the scan asks for them. They include
// those that an operator records on the parent, with the object as related.
func (c *Cluster) addEvents(ctx context.Context, f *Finding) {
	if !c.WithEvents {
		return
	}
	var events []Event
	collect := func(obj *unstructured.Unstructured) {
		var event corev1.Event
		if runtime.DefaultUnstructuredConverter.FromUnstructured(obj.Object, &event) == nil && f.isSubjectOf(&event) {
			events = append(events, Event{lastSeen(&event), event.Type, event.Reason, event.Message})
		}
	}
	err := c.each(ctx, eventsOf(f.Kind, f.Namespace, f.Name), collect)
	if f.Parent != nil && err == nil {
		namespace := f.ParentNamespace()
		if r, err := ResourceOf(c.Mapper, f.Parent.groupKind()); err == nil && !r.Namespaced {
			namespace = ""
		}
		err = c.each(ctx, eventsOf(f.Parent.Kind, namespace, f.Parent.Name), collect)
	}
	slices.SortStableFunc(events, func(a, b Event) int { return a.Time.Compare(b.Time) })
	f.Events = events[max(0, len(events)-mostEvents):]
	if err != nil {
		c.Sink.Remark("Events are missing, because they could not be read: " + err.Error())
	}
}

// eventsOf asks for one object's events. Those of a cluster-scoped object are in the default namespace.
func eventsOf(kind, namespace, name string) query {
	return query{
		Resource: eventsResource, namespace: cmp.Or(namespace, metav1.NamespaceDefault), accept: whole,
		fields: fields.Set{"involvedObject.kind": kind, "involvedObject.name": name}.AsSelector().String(),
	}
}

func (f *Finding) isSubjectOf(event *corev1.Event) bool {
	return f.is(&event.InvolvedObject) || f.is(event.Related)
}

func (f *Finding) is(ref *corev1.ObjectReference) bool {
	if ref == nil || ref.Namespace != f.Namespace {
		return false
	}
	return nameOf(schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind).GroupKind(), ref.Name) == f.Resource()
}

// lastSeen reads the time from whichever of the two Event APIs wrote it.
func lastSeen(event *corev1.Event) time.Time {
	if event.Series != nil {
		return event.Series.LastObservedTime.UTC()
	}
	return cmp.Or(event.LastTimestamp.UTC(), event.EventTime.UTC(), event.CreationTimestamp.UTC())
}
