package audit

import (
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/drift"
)

// Parent is an object's controller, or the parent that its annotation names.
type Parent struct {
	Group string `json:"group,omitempty"`
	Kind  string `json:"kind"`
	// Namespace is set only for a parent in another namespace than its child.
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
	// Gone tells that the child has outlived this parent.
	Gone bool `json:"gone,omitempty"`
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

// ParentGone tells whether the object has outlived its parent.
func (f *Finding) ParentGone() bool { return f.Parent != nil && f.Parent.Gone }

// markOrphan says in a finding that its parent is gone. No operator looks after the object any longer.
func (f *Finding) markOrphan(why string) {
	f.Parent.Gone, f.Reason = true, strings.TrimSuffix(why+"; "+f.Reason, "; ")
	if f.State == drift.Intact {
		f.State = Orphaned
	}
}

// possibleParents returns what the object's parent may be, since an owner reference does not say whether it is cluster-scoped.
func (f *Finding) possibleParents() []reference {
	if f.Parent == nil {
		return nil
	}
	kind := f.Parent.groupKind()
	return []reference{newReference(kind, f.ParentNamespace(), f.Parent.Name, f.Owner), newReference(kind, "", f.Parent.Name, f.Owner)}
}

func parentOf(obj *unstructured.Unstructured, owner string) *Parent {
	if ref := metav1.GetControllerOfNoCopy(obj); ref != nil {
		return parentByReference(ref.APIVersion, ref.Kind, ref.Name)
	}
	return parentByAnnotation(annotation(obj, annotate.ParentKey(owner)))
}

func parentByReference(apiVersion, kind, name string) *Parent {
	return &Parent{Group: schema.FromAPIVersionAndKind(apiVersion, kind).Group, Kind: kind, Name: name}
}

// parentByAnnotation reads Kind.group/namespace/name. It returns nil for any other text.
func parentByAnnotation(text string) *Parent {
	parts := strings.SplitN(text, "/", 3)
	if len(parts) != 3 {
		return nil
	}
	kind := schema.ParseGroupKind(parts[0])
	return &Parent{Group: kind.Group, Kind: kind.Kind, Namespace: parts[1], Name: parts[2]}
}

// asParentOf spells the object as the parent of a child in that namespace.
func (r reference) asParentOf(namespace string) *Parent {
	parent := &Parent{Group: r.Group, Kind: r.Kind, Name: r.Name}
	if r.Namespace != namespace {
		parent.Namespace = r.Namespace
	}
	return parent
}
