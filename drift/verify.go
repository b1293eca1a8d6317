package drift

import (
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/decide"
	"github.com/hashdrift/hashdrift/internal/object"
	"github.com/hashdrift/hashdrift/internal/show"
)

// State is what a live object says about itself.
type State string

const (
	// Intact means that the owner's fields are as its last write left them.
	Intact State = "Intact"
	// Edited means that someone has changed or deleted one of them.
	Edited State = "Edited"
	// Unstamped means that the object has no hash annotation of this owner.
	Unstamped State = "Unstamped"
	// Inherited means that a controller copied the annotation, as from a Deployment to its ReplicaSets.
	Inherited State = "Inherited"
	// Foreign means that the annotation is in another tool's format.
	Foreign State = "Foreign"
	// Unverifiable means that there is no telling, for the verdict's reason.
	Unverifiable State = "Unverifiable"
)

// Verdict is the outcome of [Verify].
type Verdict struct {
	State State
	// Reason explains the states that are not plain.
	Reason string
	// Suspects are, if the state is Edited, the fields that other managers have written since the
	// owner did and that could be the edit. Old values are not recorded, so one may be a harmless
	// addition. A deleted field leaves no trace, and is not among them.
	Suspects []Change
	// Added are the other fields that other managers wrote. They are not drift.
	Added []Change
}

// String describes the verdict on one line.
func (v Verdict) String() string {
	text := string(v.State)
	switch {
	case v.Reason != "":
		text += " (" + show.Text(v.Reason) + ")"
	case v.State == Edited && len(v.Suspects) == 0:
		text += " (a field was deleted or reordered, which leaves no manager)"
	}
	return text + listed(v.Suspects, Change.place)
}

// Verify tells from live alone whether it was edited since owner wrote it. It
// does no I/O. The object must have its managedFields, and be read at the API
// version at which it was written. A Secret's edits show by ownership only.
//
// An error is for bad arguments. What is wrong with the object is a verdict.
func Verify(live client.Object, owner string) (Verdict, error) {
	if err := annotate.ValidateOwner(owner); err != nil {
		return Verdict{}, err
	}
	if err := object.Usable(live); err != nil {
		return Verdict{}, err
	}
	if _, ok := object.Annotation(live, annotate.HashKey(owner)); !ok {
		return Verdict{State: Unstamped}, nil
	}
	gvk, err := liveKind(live, owner)
	if err != nil {
		return Verdict{}, err
	}
	verdict := decide.Verify(live, gvk, owner)
	suspects, added := verdict.Fields()
	return Verdict{State(verdict.State), verdict.Reason, exported(suspects), exported(added)}, nil
}
