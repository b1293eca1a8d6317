package stamp

import (
	"slices"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
)

// Controllers copy annotations from one object to another, so a stamp alone does not make an object ours.

// IsOwnStamp tells whether the stamp is known to have been made by the owner, for this very object.
// The adopted managers are the names under which the operator's earlier code wrote.
func (o *Decoded) IsOwnStamp(adopted []string) bool {
	stamper := o.StampEntry()
	switch {
	case o.RecordNamesAnotherObject():
		return false
	case o.Applied != nil:
		return o.Stamped
	case !o.Stamped || o.IsCopy():
		return false
	case o.isOurs(stamper), o.Confirmed():
		return true
	case o.Record != nil: // annotate.Set made it, which the operator may also call on what it manages by hand
		return stamper != nil && slices.Contains(adopted, stamper.Manager)
	}
	return o.HashstructureWriter() != nil
}

// IsCopy tells whether the stamp is known to have been made for another object.
func (o *Decoded) IsCopy() bool {
	return o.inherited() || o.copiedFromAnotherName()
}

// copiedFromAnotherName tells whether we have never written this object, and its record is for another name or namespace.
func (o *Decoded) copiedFromAnotherName() bool {
	return o.RecordNamesAnotherObject() && !o.HasOwnEntry()
}

// RecordNamesAnotherObject tells whether Ensure made the record for another name or namespace.
// It is all that shows a copy for what it is if a tool has put managedFields back too, as Velero does.
func (o *Decoded) RecordNamesAnotherObject() bool {
	key := types.NamespacedName{Namespace: o.Object.GetNamespace(), Name: o.Object.GetName()}
	return o.Confirmed() && !o.Record.IsFor(key)
}

// inherited tells whether a controller copied the stamp to an object that it derives from ours.
func (o *Decoded) inherited() bool {
	if o.Applied != nil {
		return false
	}
	if parent := metav1.GetControllerOfNoCopy(o.Object); parent != nil && slices.Contains(kinds.OfKind(o.GVK).CopiedFrom, parent.Kind) {
		return true
	}
	if o.Record != nil && o.Record.GVK().Kind != o.GVK.Kind {
		return true
	}
	if o.copiedFromAnotherName() && o.hasAnotherController() { // as Flagger's <name>-primary has
		return true
	}
	stamper := o.StampEntry()
	if stamper == nil || o.isOurs(stamper) {
		return false
	}
	// An operator that passes its parent's annotations on to a child has two stamps: its own, and that copy.
	return stamper.Manager == "kube-controller-manager" || stamper.OwnsAnnotation(annotate.HashKey(stamper.Manager))
}

// hasAnotherController tells whether the object has a controller to which the record has no owner reference.
// It goes by kind and name, since a parent that was restored together with its child has a new uid.
func (o *Decoded) hasAnotherController() bool {
	controller := metav1.GetControllerOfNoCopy(o.Object)
	return controller != nil && !o.LastWriteHasOwner(controller.Kind, controller.Name)
}

// HashstructureWriter returns the entry of the operator's earlier code, if that left its decimal digest in our annotation.
func (o *Decoded) HashstructureWriter() *ownership.Entry {
	stamper := o.StampEntry()
	if _, err := strconv.ParseUint(o.Stamp.Foreign, 10, 64); err != nil || o.Applied != nil {
		return nil
	}
	if stamper == nil || stamper.OnlyCopies() {
		return nil
	}
	return stamper
}
