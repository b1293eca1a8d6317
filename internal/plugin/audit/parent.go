package audit

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// Parent is an object's controller, or the parent that its annotation names.
type Parent struct {
	Group string `json:"group,omitempty"`
	Kind  string `json:"kind"`
	// Namespace is set only for a parent in another namespace than its child.
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
	Pause
}

// Resource names the parent as kubectl takes it.
func (p *Parent) Resource() string { return nameOf(p.groupKind(), p.Name) }

func (p *Parent) groupKind() schema.GroupKind { return schema.GroupKind{Group: p.Group, Kind: p.Kind} }

// ParentNamespace returns the namespace of the object's parent, unless that is cluster-scoped.
func (f *Finding) ParentNamespace() string {
	if f.Parent != nil && f.Parent.Namespace != "" {
		return f.Parent.Namespace
	}
	return f.Namespace
}

func parentOf(obj *unstructured.Unstructured, owner string) *Parent {
	if ref := metav1.GetControllerOfNoCopy(obj); ref != nil {
		return &Parent{Group: schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind).Group, Kind: ref.Kind, Name: ref.Name}
	}
	if parts := strings.SplitN(annotation(obj, annotate.ParentKey(owner)), "/", 3); len(parts) == 3 {
		kind := schema.ParseGroupKind(parts[0])
		return &Parent{Group: kind.Group, Kind: kind.Kind, Namespace: parts[1], Name: parts[2]}
	}
	return nil
}

// pauses holds the reason of each paused object that a scan has seen, since it may be a parent.
type pauses map[pausedObject]string

type pausedObject struct {
	kind                   schema.GroupKind
	namespace, name, owner string
}

func (p pauses) learn(obj *unstructured.Unstructured) {
	for _, owner := range slices.Concat(ownersIn(labelsOf(obj), object.PauseKey), ownersIn(annotationsOf(obj), object.PauseKey)) {
		if reason, paused := object.PauseOf(obj, owner); paused {
			p[pausedObject{obj.GroupVersionKind().GroupKind(), obj.GetNamespace(), obj.GetName(), owner}] = reason
		}
	}
}

// mark notes in a finding that its parent is paused, if it is.
func (p pauses) mark(f *Finding) {
	if f.Parent == nil {
		return
	}
	// An owner reference does not say whether the parent is cluster-scoped.
	for _, namespace := range []string{f.ParentNamespace(), ""} {
		if reason, paused := p[pausedObject{f.Parent.groupKind(), namespace, f.Parent.Name, f.Owner}]; paused {
			f.Parent.Pause = Pause{Paused: true, PauseReason: reason}
		}
	}
}

// PausedByPlugin returns the owners for which kubectl drift pause left a reason on obj.
func PausedByPlugin(obj *unstructured.Unstructured) []string {
	return ownersIn(annotationsOf(obj), object.PauseReasonKey)
}
