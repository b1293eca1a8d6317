package family

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// Neighbour is an object in the parent's namespace.
type Neighbour struct {
	object.Object
	GVK schema.GroupVersionKind
	// IsListed is set if the parent's inventory has it.
	IsListed bool
}

// MayHaveOrphaned tells whether the parent is being deleted, and not in the foreground. That deletes the children which
// would show an orphaning to be none.
func (p *Parent) MayHaveOrphaned() bool {
	return p.IsBeingDeleted() && !p.hasFinalizer(metav1.FinalizerDeleteDependents)
}

// HasOrphaned tells whether the garbage collector has orphaned the children of a parent that is being deleted.
//
// The finalizer "orphan" may come and go between two looks at the parent, and leaves no trace there. The children
// do show it: their records name an owner reference that they no longer have. A person may remove one
// reference too, but the garbage collector removes them all, so none may be left from before the deletion.
func (p *Parent) HasOrphaned(neighbours []Neighbour) bool {
	if !p.MayHaveOrphaned() {
		return false
	}
	someWereReleased := false
	for _, n := range neighbours {
		if TieOf(n, p.owner) != refTie(p.ref) {
			someWereReleased = someWereReleased || p.wasTiedByReference(n)
		} else if created := n.GetCreationTimestamp(); created.Before(p.Object.GetDeletionTimestamp()) {
			return false
		}
	}
	return someWereReleased
}

func (p *Parent) wasTiedByReference(n Neighbour) bool {
	if _, stamped := object.Annotation(n.Object, annotate.HashKey(p.owner)); !stamped || TieOf(n, p.owner) != "" {
		return false
	}
	o, err := stamp.Decode(n.Object, n.GVK, p.owner)
	if err != nil || !o.Confirmed() {
		return false
	}
	// After a restore the record has the parent's old uid, and any deletion leaves the child alone. It is then not known
	// what was asked for, so the other children stay too. The inventory tells that from what a namesake has left.
	wasRestored := n.IsListed && o.LastWriteHasOwner(p.ref.Kind, p.ref.Name)
	return !o.RecordNamesAnotherObject() && (o.Record.NamesOwner(p.ref.UID) || wasRestored)
}

// HasLost tells whether an object has no tie, although its record says that we gave it an owner reference to a parent
// of this name. A restore leaves that, and so does a person who releases the object.
func (p *Parent) HasLost(obj object.Object, gvk schema.GroupVersionKind) bool {
	mayBeANamesakes := !p.mayControl(obj.GetNamespace()) // An owner reference has no namespace.
	if mayBeANamesakes || TieOf(obj, p.owner) != "" || obj.GetDeletionTimestamp() != nil || p.IsBeingDeleted() {
		return false
	}
	o, err := stamp.Decode(obj, gvk, p.owner)
	return err == nil && o.Confirmed() && !o.RecordNamesAnotherObject() && o.LastWriteHasOwner(p.ref.Kind, p.ref.Name)
}
