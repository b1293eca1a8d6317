package drift

import (
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/record"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// State is what a live object says about itself.
type State = stamp.State

const (
	// Intact means that the owner's fields are as its last write left them.
	Intact = stamp.Intact
	// Edited means that someone has changed or deleted one of them.
	Edited = stamp.Edited
	// Unstamped means that the object has no hash annotation of this owner.
	Unstamped = stamp.Unstamped
	// Inherited means that a controller copied the annotation, as from a Deployment to its ReplicaSets.
	Inherited = stamp.Inherited
	// Foreign means that the annotation is in another tool's format.
	Foreign = stamp.Foreign
	// Unverifiable means that there is no telling, for the verdict's reason.
	Unverifiable = stamp.Unverifiable
)

// NotRecorded stands, in a suspect's old value, for text of which the record keeps only a digest.
const NotRecorded = record.NotRecorded

// Verdict is the outcome of [Verify].
type Verdict struct {
	State State
	// Reason explains the states that are not plain.
	Reason string
	// Suspects are, if the state is Edited, the fields that differ from what the owner wrote, deleted ones too.
	// Desired is the old value. Text that might be a credential is not kept, and reads as [NotRecorded].
	//
	// An object that was last written before there was a record has no old values. Its suspects
	// are the fields that other managers have written since, so one may be a harmless addition.
	Suspects []Change
	// Added are the other fields that other managers wrote. They are not drift.
	Added []Change
}

// String describes the verdict on one line.
func (v Verdict) String() string {
	text := string(v.State)
	switch {
	case v.Reason != "":
		text += " (" + object.Escape(v.Reason) + ")"
	case v.State == Edited && len(v.Suspects) == 0:
		text += " (a field was deleted or reordered, which leaves no manager)"
	}
	return text + diff.Listed(v.Suspects, diff.WithoutValues)
}

// Verify tells from live alone whether it was edited since owner wrote it. It
// does no I/O. The object must be read at the API version at which it was written, and should have its
// managedFields: they name the managers, and a Secret's edits show by ownership only.
//
// An error is for bad arguments. What is wrong with the object is a verdict.
func Verify(live client.Object, owner string) (Verdict, error) {
	if err := annotate.ValidateOwner(owner); err != nil {
		return Verdict{}, err
	}
	live, err := object.Normalize(live)
	if err != nil {
		return Verdict{}, err
	}
	if _, ok := object.Annotation(live, annotate.HashKey(owner)); !ok {
		return Verdict{State: Unstamped}, nil
	}
	gvk, err := liveKind(live, owner)
	if err != nil {
		return Verdict{}, err
	}
	found := stamp.Verify(live, gvk, owner)
	return Verdict{State: found.State, Reason: found.Reason, Suspects: found.Edits, Added: found.Added}, nil
}
