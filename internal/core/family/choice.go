package family

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// Tie is the way in which a child names its parent.
type Tie uint8

const (
	// Untied is for a child that is neither pruned nor deleted with its parent.
	Untied Tie = iota
	// ByReference is a controller reference, which the garbage collector follows.
	ByReference
	// ByLabel is a label and an annotation, which only pruning follows.
	ByLabel
)

// Dependent is an object that is to have the parent as its owner, with all that the choice of a tie depends on.
type Dependent struct {
	GVK       schema.GroupVersionKind
	Namespace string
	// Live is nil if the child does not exist, or has not been read yet.
	Desired, Live object.Object
	// Retain and Disposable are the options of those names.
	Retain, Disposable bool
}

// TieFor says how a child is to be tied to the parent.
func (p *Parent) TieFor(c Dependent) Tie {
	switch {
	case c.Retain:
		return Untied
	case !p.mayControl(c.Namespace):
		return ByLabel
	case !p.mayBeSomeoneElsesData(c):
		return ByReference
	case c.Disposable:
		return ByLabel // It may be pruned, and is still not for the garbage collector to take.
	}
	return Untied
}

// mayControl tells whether Kubernetes allows an owner reference to the parent from that namespace.
func (p *Parent) mayControl(namespace string) bool {
	return p.Object.GetNamespace() == "" || p.Object.GetNamespace() == namespace
}

// mayBeSomeoneElsesData tells whether a child has data and exists without an owner reference,
// as a claim does that a StatefulSet has made. With one, the parent's deletion would take that data.
func (p *Parent) mayBeSomeoneElsesData(c Dependent) bool {
	if c.Live == nil || kinds.OfKind(c.GVK).DataLost == nil {
		return false
	}
	decidesItsFate := func(ref metav1.OwnerReference) bool { return isController(ref) || sameName(ref, p.ref) }
	if slices.ContainsFunc(c.Live.GetOwnerReferences(), decidesItsFate) {
		return false
	}
	return DataOf(c.Live, c.GVK) != "" || DataOf(c.Desired, c.GVK) != ""
}

// DataOf says what would be lost with an object, such as "the data of its volume". It is empty if nothing would.
func DataOf(obj object.Object, gvk schema.GroupVersionKind) string {
	dataLost := kinds.OfKind(gvk).DataLost
	if dataLost == nil {
		return ""
	}
	content, err := object.Content(obj, gvk, "")
	if err != nil {
		return "whatever it contains"
	}
	return dataLost(content, false)
}

// LeavesAlone says why nothing is to be done about a child, whatever it needs. It is empty for all but a parent that is being deleted.
func (p *Parent) LeavesAlone(c Dependent) string {
	switch {
	case !p.IsBeingDeleted():
		return ""
	case p.IsOrphaning():
		return "the parent is being deleted, and its children are orphaned"
	case c.Live == nil, c.Retain, p.Has(c.Live):
		return ""
	}
	// It may have been orphaned, and the garbage collector would delete it if it were tied again.
	return "the parent is being deleted, and this object is not tied to it"
}
