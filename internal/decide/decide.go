// Package decide answers "does this object need a write, and which?".
//
// [Decide] is one pure function of the desired object, the observed one, memory and the
// time. Ensure calls it until it has an answer, and Check calls it once with no memory.
package decide

import (
	"fmt"
	"time"

	"github.com/hashdrift/hashdrift/internal/diff"
	"github.com/hashdrift/hashdrift/internal/memory"
	"github.com/hashdrift/hashdrift/internal/object"
	"github.com/hashdrift/hashdrift/internal/ownership"
	"github.com/hashdrift/hashdrift/internal/pause"
	"github.com/hashdrift/hashdrift/internal/plan"
	"github.com/hashdrift/hashdrift/internal/stamp"
	"github.com/hashdrift/hashdrift/internal/target"
)

// Source is where a copy of an object came from.
type Source uint8

const (
	// Cache is the operator's. Its copy may be stale, lack managedFields, or be seen through a Go type that lacks a field.
	Cache Source = iota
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
	Live   object.Object
	Source Source
	// MissedBefore is set if the cache did not show the object last time either, when it did exist.
	MissedBefore bool
	Memory       *memory.Entry
	Now          time.Time

	// ParentPause is why the parent is paused, if it is.
	ParentPause string
	ReportOnly  bool
	// Waits is set if the object may be repaired, but not yet created or changed.
	Waits bool
	// Exclusive is set if a create would fail, were the object there after all.
	Exclusive bool
	// NowStorable is set once the server has shown that it would store a value which it used to drop.
	NowStorable bool
	// Recreate spells the option of that name.
	Recreate string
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
	// Offer the server, by a dry run, the values that it dropped.
	Offer
	// Accept that a rival drops our zeros, and make the stamp say so.
	Accept
	// Skip a write that is needed, because the object is paused or the call only reports.
	Skip
	// BackOff from a repair, because a rival keeps undoing it.
	BackOff
	// WaitForDeletion of an object that is terminating.
	WaitForDeletion
	// WaitForOthers to be ready.
	WaitForOthers
	// Delete a child that is no longer wanted.
	Delete
)

// Decision is what to do, and why.
type Decision struct {
	Verb Verb
	// Remembered is set if memory gave the answer. Nothing is new then, and nothing is to be stored.
	Remembered bool
	// Need says why a write is needed, and Plan what it would be. Reason says why it is skipped.
	Need   Need
	Plan   plan.Plan
	Reason string
	// IsRepair is set if the write puts back what someone else has changed. Fight is the object's, as of now.
	IsRepair bool
	Fight    memory.Fight
	// Dropped are the values to offer.
	Dropped []*diff.Field
}

// Decide says what to do about one object.
func Decide(in *Input) (Decision, error) {
	switch {
	case in.Live == nil:
		return in.whenMissing(), nil
	case in.Source == Cache && in.Memory.IsAhead(in.Live):
		return in.whenCacheLags(), nil
	case in.Live.GetDeletionTimestamp() != nil:
		return Decision{Verb: WaitForDeletion, Remembered: true}, nil
	}
	if d, ok := in.recall(); ok {
		return d, nil
	}
	if whole := in.refusedCopy(); whole != nil {
		return in.examine(whole, Server)
	}
	if in.Source == Cache && in.cacheMayStrip() {
		return Decision{Verb: ReadServer}, nil
	}
	return in.examine(in.Live, in.Source)
}

// cacheMayStrip tells whether the copy lacks managedFields that the server may have. The record says if it keeps none.
func (in *Input) cacheMayStrip() bool {
	if !ownership.Stripped(in.Live) {
		return false
	}
	o, err := stamp.Open(in.Live, in.Target.GVK, in.Target.Owner)
	return err != nil || o.Record == nil || !o.Record.Untracked()
}

// whenMissing trusts a cache's miss only if the create would show it to be wrong.
func (in *Input) whenMissing() Decision {
	reason := in.reasonToSkip()
	wasPostponed := in.Memory.State == memory.Postponed && in.Memory.Seen.UID == "" && in.sameTarget()
	switch {
	case in.Source == Cache && in.MissedBefore:
		return Decision{Verb: ReadServer}
	case wasPostponed && in.skipStands():
		return Decision{Verb: Skip, Reason: reason, Remembered: true}
	case in.ParentPause != "":
		return Decision{Verb: Skip, Reason: reason}
	case in.Waits && !in.ReportOnly:
		return Decision{Verb: WaitForOthers, Remembered: wasPostponed && in.Memory.Pending.Why == memory.Waiting}
	case in.Source == Cache && (in.ReportOnly || !in.Exclusive):
		return Decision{Verb: ReadServer}
	case in.ReportOnly:
		return Decision{Verb: Rehearse, Reason: reason}
	}
	return Decision{Verb: Create}
}

// whenCacheLags is for a copy that is older than one we have seen, which is most often our own write.
func (in *Input) whenCacheLags() Decision {
	if in.Memory.State == memory.InSync && in.sameTarget() && in.Memory.IsRecent(in.Now) {
		return Decision{Verb: Keep, Remembered: true}
	}
	return Decision{Verb: ReadServer}
}

// examine judges a copy, and says what follows if it needs a write.
func (in *Input) examine(obj object.Object, source Source) (Decision, error) {
	need, live, err := in.need(obj, source)
	switch {
	case err != nil:
		return Decision{}, err
	case need == None:
		return in.whenInSync(live)
	case source == Cache && !object.IsUnstructured(obj):
		return Decision{Verb: ReadServer}, nil // only a whole copy leads to a plan
	}
	opened, err := live.Open()
	if err != nil {
		return Decision{}, err
	}
	scope := plan.Everything
	if need == Edited {
		scope = plan.WatchedFields
	}
	d := Decision{Verb: Write, Need: need, Reason: in.reasonToSkip(), IsRepair: in.isRepair(need), Fight: in.Memory.Fight}
	if d.Plan, err = plan.Update(in.Target, opened.WithRecordOf(in.Memory.LostStamp), scope); err != nil {
		return Decision{}, err
	}
	switch {
	case in.pause() != "":
		d.Verb = Skip
	case in.ReportOnly:
		d.Verb = Rehearse
	case d.IsRepair:
		return in.paced(d), nil
	case in.Waits:
		d.Verb = WaitForOthers
	}
	return d, nil
}

// isRepair tells whether someone else is the cause. If the object has been in sync with this very target, that is so whatever it shows.
func (in *Input) isRepair(need Need) bool {
	if in.NowStorable {
		return false
	}
	return need == Edited || need == Tampered || in.landedBefore()
}

// paced holds back a repair that a rival keeps undoing.
func (in *Input) paced(d Decision) Decision {
	changes := d.Plan.Changes()
	fight, wait := in.Memory.Fight.Admit(diff.Paths(changes), in.Now)
	if rival := rivalOf(d.Plan, changes); rival != "" {
		fight.Rival = rival
	}
	d.Fight = fight
	switch {
	case wait == 0:
	case d.Need == Edited && onlyZerosLost(d.Plan):
		d.Verb = Accept
	default:
		d.Verb = BackOff
	}
	return d
}

func rivalOf(p plan.Plan, changes []diff.Change) string {
	if manager := diff.LatestManager(changes); manager != "" {
		return manager
	}
	if holder := p.Live.Holder(); holder != nil && p.Live.Displaced() {
		return holder.Manager
	}
	return ""
}

// onlyZerosLost tells whether all that is wrong is that zeros are missing from a custom resource, as when a
// controller with omitempty fields has updated it. Its Go type cannot hold them, and means the same by their absence.
func onlyZerosLost(p plan.Plan) bool {
	if p.Target.IsBuiltIn() || !p.Live.Confirmed() {
		return false
	}
	edits := p.Live.Edits(p.Root)
	for _, f := range edits {
		isLostZero := f.Live == nil && f.Desired != nil && diff.Blank(f.Desired)
		if !isLostZero || f.IsItem() {
			return false
		}
	}
	return len(edits) > 0
}

// pause says why the object is paused, if it is.
func (in *Input) pause() string {
	if in.Live != nil {
		if why, paused := pause.Of(in.Live, in.Target.Owner); paused {
			return fmt.Sprintf("paused: %.200s", why)
		}
	}
	return in.ParentPause
}

func (in *Input) reasonToSkip() string {
	switch reason := in.pause(); {
	case reason != "" || !in.ReportOnly:
		return reason
	case in.Live == nil:
		return "report only: it would be created"
	}
	return "report only"
}
