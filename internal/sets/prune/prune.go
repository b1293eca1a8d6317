// Package prune says what becomes of the children that a parent no longer wants. It does no I/O.
//
// [Decide] looks at the whole family at once, because an old child may still do the work of a new one,
// or be what another child's pods run on. rules.go has the rules, in the order in which they are asked.
package prune

import (
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/hashdrift/hashdrift/internal/model/object"
)

// Child is any child of the parent.
type Child struct {
	GVK schema.GroupVersionKind
	Key types.NamespacedName
	// Live is nil if the child does not exist. It must have its spec and status if [NeedsContent] says so.
	Live object.Object
}

func (c Child) String() string { return object.Name(c.GVK.Kind, c.Key) }

// Wanted is a child that the parent is to have.
type Wanted struct {
	Child
	// HeldBack is set if its creation or a change to it has failed, or has not been made yet.
	HeldBack bool
	// WaitsForItsTurn is set if all that holds it back is a gate or CreateWhen.
	WaitsForItsTurn bool
	Ready           bool
}

// Surplus is a child of ours that the parent no longer wants.
type Surplus struct {
	Child
	// Disposable is what its stamp says.
	Disposable bool
	// OwnedClaim names a claim that would go with it, once that has been looked for.
	OwnedClaim string
	// HasLostItsTie is set if it is no longer tied to the parent, although we had tied it.
	HasLostItsTie bool
	// RunsOnce is set if it is a Job that was ensured with Once.
	RunsOnce bool
	// Terminating is set once it has been deleted, and until it is gone.
	Terminating bool
	// Skip says why it must not be written, if it or its parent is paused, or the tracker only reports.
	Skip string
	// Delay is how long its deletion must wait, because it keeps coming back.
	Delay time.Duration
}

// Content is an object with our stamp that would go with a surplus child, and is neither wanted nor surplus itself.
type Content struct {
	Child
	// IsTied tells whether it is this parent's child. If not, it is another parent's, or was ensured with Retain or with no parent.
	IsTied, Disposable, Paused bool
}

// Family is all that the verdicts depend on.
type Family struct {
	// Owner is the tracker's, whose stamps the children have.
	Owner  string
	Now    time.Time
	Parent Child
	// ParentIsBeingDeleted is set if the parent waits for the outcome to lift its finalizer.
	ParentIsBeingDeleted bool
	// Doubt says why this pass may not know what the parent wants, if it may not.
	Doubt string

	Wanted  []Wanted
	Surplus []Surplus
	// OtherWorkloads are the parent's other workloads, such as those of a kind that this pass does not prune.
	OtherWorkloads []Child
	// UntiedWorkloads have our stamp and no parent, as under Retain. No pass will prune them.
	UntiedWorkloads []Child
	// OrphanedWorkloads were deleted around their pods, or are about to be, and will get no successor. Live may be nil.
	OrphanedWorkloads []Child
	Contents          []Content
	// Unlisted are the kinds that could not be listed, so that children may be missing above.
	Unlisted []schema.GroupVersionKind
}

// Fate is what becomes of a surplus child in this pass.
type Fate uint8

const (
	// Delete it now.
	Delete Fate = iota
	// Wait for as long as it is needed, or may be.
	Wait
	// Retain it for good, because it has data.
	Retain
	// Skip it, because of a pause or because the tracker only reports.
	Skip
	// BackOff for a while, because someone keeps creating it.
	BackOff
	// AwaitDeletion that has begun.
	AwaitDeletion
	// Orphan it, because the parent's deletion asks for that. No rule gives this fate, since it is that of all children alike.
	Orphan
)

// Verdict is a fate with its reason. No rule gives a reason to [Delete].
type Verdict struct {
	Fate   Fate
	Reason string
}

// Decide returns a verdict for each of the family's surplus children. A child that waits for another
// surplus child may be free once that is gone, so the caller asks again after it has deleted some.
func Decide(f Family) []Verdict {
	s := newSurvey(f)
	verdicts := make([]Verdict, len(f.Surplus))
	for i, child := range f.Surplus {
		for _, rule := range rules {
			if reason := rule.applies(s, child); reason != "" {
				verdicts[i] = Verdict{rule.fate, reason}
				break
			}
		}
	}
	return verdicts
}
