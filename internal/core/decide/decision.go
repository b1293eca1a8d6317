package decide

import (
	"time"

	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/core/target"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// ReadFrom is where a copy of an object came from.
type ReadFrom uint8

const (
	// Cache is the operator's. Its copy may be stale, lack managedFields, or be seen through a Go type that lacks a field.
	Cache ReadFrom = iota
	// Server gives the whole object.
	Server
	// Caller is that of Check. There is no other copy to be had.
	Caller
)

// Input is all that a decision depends on.
type Input struct {
	Target      *target.Target
	Fingerprint target.Fingerprint
	// Live is nil if the source has no such object.
	Live     object.Object
	ReadFrom ReadFrom
	// MissedBefore is set if the cache did not show the object last time either, when it did exist.
	MissedBefore bool
	Memory       *memory.Known
	Now          time.Time

	// Pause is a reason to skip any write, beside a pause of the object itself.
	Pause      string
	ReportOnly bool
	// Waits is set if the object may be repaired, but not yet created or changed.
	Waits bool
	// IsLastWrite is set if the target has nothing that is not live or in our last write, whatever the stamp says.
	IsLastWrite bool
	// Exclusive is set if a create would fail, were the object there after all.
	Exclusive bool
	// NowStorable is set once the server has shown that it would store a value which it used to drop.
	NowStorable bool
	// Terms spells all else that the answer to a write depends on. A refusal or a rehearsal stands while they do.
	Terms string
}

// Verb is what to do about an object.
type Verb uint8

const (
	// Keep the object as it is.
	Keep Verb = iota
	// ReadServer and decide again, because the copy at hand does not settle it.
	ReadServer
	// Create the object.
	Create
	// Write the plan.
	Write
	// Rehearse the create or the plan by a dry run, and report it.
	Rehearse
	// RetryNotStored sends, by a dry run, the values that the server did not store last time.
	RetryNotStored
	// Restamp the object as it is, because a rival drops our zeros and means the same by their absence.
	Restamp
	// Skip a write that is needed, because the object is paused or the call only reports.
	Skip
	// BackOff from a repair, because a rival keeps undoing it.
	BackOff
	// WaitForDeletion of an object that is terminating.
	WaitForDeletion
	// WaitForOthers to be ready, or for its turn.
	WaitForOthers
	// WriteBeside the object, to something that goes with it. No decision has this verb: a layer asks with it.
	WriteBeside
)

// Writes tells whether the verb changes the object.
func (v Verb) Writes() bool { return v == Create || v == Write || v == Restamp }

// Decision is what to do, and why.
type Decision struct {
	Verb Verb
	// NothingNew is set if there is nothing to store in memory. Either memory gave the answer, or the
	// object's metadata alone does, as for one that is terminating.
	NothingNew bool
	// Cause says why a write is due, and Plan what it would be. Reason says why it is skipped.
	Cause  Cause
	Plan   plan.Plan
	Reason string
	// Doubt says what only a write can settle, if the cause is InDoubt.
	Doubt string
	// Fight is the object's, as of now.
	Fight memory.Fight
	// NotStored are the values to try again.
	NotStored []*diff.Field
}
