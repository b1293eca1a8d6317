// Package decide answers "does this object need a write, and which?".
//
// [Decide] is one pure function of the desired object, the observed one, memory and the
// time. Ensure calls it until it has an answer, and Check calls it once with no memory.
package decide

import (
	"cmp"
	"slices"
	"time"

	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
)

// Decide says what to do about one object.
func Decide(in *Input) (Decision, error) {
	switch {
	case in.Live == nil:
		return in.whenMissing(), nil
	case in.ReadFrom == Cache && in.Memory.IsAhead(in.Live):
		return in.whenCacheLags(), nil
	case in.Live.GetDeletionTimestamp() != nil:
		return Decision{Verb: WaitForDeletion, NothingNew: true}, nil
	case in.ReadFrom == Cache && in.Memory.HasDeleted(in.Live):
		return Decision{Verb: ReadServer}, nil
	}
	if d, ok := in.recall(); ok {
		return d, nil
	}
	if whole := in.refusedCopy(); whole != nil {
		return in.examine(whole, Server)
	}
	if in.ReadFrom == Cache && in.cacheMayStrip() {
		return Decision{Verb: ReadServer}, nil
	}
	return in.examine(in.Live, in.ReadFrom)
}

// cacheMayStrip tells whether the copy lacks managedFields that the server may have. The record says if it keeps none.
func (in *Input) cacheMayStrip() bool {
	if !ownership.Stripped(in.Live) {
		return false
	}
	o, err := stamp.Decode(in.Live, in.Target.GVK, in.Target.Owner)
	return err != nil || o.Record == nil || !o.Record.Untracked()
}

// whenMissing trusts a cache's miss only if the create would show it to be wrong.
func (in *Input) whenMissing() Decision {
	reason := in.reasonToSkip()
	wasPostponed := in.Memory.Conclusion == memory.Postponed && in.Memory.Seen.UID == "" && in.sameTarget()
	switch {
	case in.ReadFrom == Cache && in.MissedBefore:
		return Decision{Verb: ReadServer}
	case wasPostponed && in.skipStands():
		return Decision{Verb: Skip, Reason: reason, NothingNew: true}
	case in.Pause != "":
		return Decision{Verb: Skip, Reason: reason}
	case in.Waits && !in.ReportOnly:
		return Decision{Verb: WaitForOthers, NothingNew: wasPostponed && in.Memory.Pending.Why == memory.Waiting}
	case in.ReadFrom == Cache && (in.ReportOnly || !in.Exclusive):
		return Decision{Verb: ReadServer}
	case in.ReportOnly:
		return Decision{Verb: Rehearse, Reason: reason}
	}
	return Decision{Verb: Create}
}

// whenCacheLags is for a copy that is older than one we have seen, which is most often our own write.
func (in *Input) whenCacheLags() Decision {
	if in.Memory.Conclusion == memory.InSync && in.sameTarget() && in.Memory.IsRecent(in.Now) {
		return Decision{Verb: Keep, NothingNew: true}
	}
	return Decision{Verb: ReadServer}
}

// examine judges a copy, and says what follows if it needs a write.
func (in *Input) examine(obj object.Object, from ReadFrom) (Decision, error) {
	live, err := stamp.Read(obj, in.Target.GVK, in.Target.Owner)
	if err != nil {
		return Decision{}, err
	}
	mayLackFields := from == Cache && !object.IsUnstructured(obj)
	if mayLackFields && live.WasAppliedForOtherDesired(in.Target) {
		return in.whenCachedCopyIsOutdated(&live)
	}
	if mayLackFields && live.ShowsAPlainEdit(in.Target) {
		return Decision{Verb: ReadServer}, nil // A repair is planned from the server's copy, so only that is judged.
	}
	cause, a, err := in.cause(&live, from)
	switch {
	case err != nil:
		return Decision{}, err
	case cause == None:
		return in.whenInSync(&live)
	case mayLackFields:
		return Decision{Verb: ReadServer}, nil
	}
	return in.whenWriteIsNeeded(&live, a, cause)
}

// whenCachedCopyIsOutdated is for a Go struct whose stamp is for another desired object. A change that only
// sets fields of ours, such as a new image, is planned from it. Any other needs the server's copy, which has every field.
func (in *Input) whenCachedCopyIsOutdated(live *stamp.Live) (Decision, error) {
	readServer := Decision{Verb: ReadServer}
	if in.Memory.Conclusion == memory.Refused || !live.ShowsAllThatWasWritten() {
		return readServer, nil
	}
	cause, a, err := in.cause(live, Cache)
	if err != nil || cause.IsRepair() {
		return readServer, err
	}
	d, err := in.whenWriteIsNeeded(live, a, cause)
	if d.Verb != Write || !d.Plan.RestsOnOurFieldsAlone() {
		return readServer, err
	}
	return d, nil
}

func (in *Input) whenWriteIsNeeded(live *stamp.Live, a stamp.Assessment, cause Cause) (d Decision, err error) {
	d = Decision{Verb: Write, Cause: cause, Reason: in.reasonToSkip(), Fight: in.Memory.Fight}
	if cause == InDoubt {
		d.Doubt = a.ReasonToWrite()
	}
	d.Plan, err = in.plan(live, a, cause)
	if err != nil {
		return Decision{}, err
	}
	switch {
	case in.pause() != "":
		d.Verb = Skip
	case in.ReportOnly:
		d.Verb = Rehearse
	case in.Waits && !cause.OnlyRepairs():
		d.Verb = WaitForOthers
	case cause.IsRepair():
		return in.paced(d), nil
	}
	return d, nil
}

// plan works out the write, from as much as the assessment has already found.
func (in *Input) plan(live *stamp.Live, a stamp.Assessment, cause Cause) (p plan.Plan, err error) {
	scope := plan.Everything
	if cause.leavesTheStamp() {
		scope = plan.WatchedFields
	}
	if a.Root != nil {
		return plan.UpdateFrom(in.Target, a.Live, a.Root, scope)
	}
	if a.Live == nil {
		a.Live, err = live.Decode()
		if err != nil {
			return p, err
		}
	}
	return plan.Update(in.Target, a.Live.WithRecordOf(in.Memory.LostStamp), scope)
}

// pause says why the object is paused, if it is.
func (in *Input) pause() string {
	if in.Live == nil {
		return in.Pause
	}
	return cmp.Or(object.DescribePause(in.Live, in.Target.Owner), in.Pause)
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

// retryInterval is how often values that the server did not store are tried again. A feature gate may have been turned on.
const retryInterval = 24 * time.Hour

func (in *Input) retryIsDue() bool {
	dropped := in.Memory.NotStored
	return dropped != nil && in.Now.Sub(dropped.TriedAt) > retryInterval && in.reasonToSkip() == ""
}

// whenInSync looks for values that the server did not store, and that this tracker has not tried lately.
func (in *Input) whenInSync(live *stamp.Live) (Decision, error) {
	triedLately := in.Memory.NotStored != nil && !in.retryIsDue()
	mayRetry := in.ReadFrom != Caller && in.reasonToSkip() == ""
	if len(live.Stamp.Absent) == 0 || triedLately || !mayRetry {
		return Decision{Verb: Keep}, nil
	}
	decoded, err := live.Decode()
	if err != nil {
		return Decision{}, err
	}
	p, err := plan.Update(in.Target, decoded, plan.WatchedFields)
	if err != nil {
		return Decision{}, err
	}
	dropped := slices.DeleteFunc(stamp.NotStored(p.Root), func(f *diff.Field) bool {
		return !slices.Contains(live.Stamp.Absent, f.Path().String())
	})
	if len(dropped) == 0 {
		return Decision{Verb: Keep}, nil
	}
	return Decision{Verb: RetryNotStored, Plan: p, NotStored: dropped}, nil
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
	case d.Cause == Edited && onlyZerosLost(d.Plan):
		d.Verb = Restamp
	default:
		d.Verb = BackOff
	}
	return d
}

func rivalOf(p plan.Plan, changes []diff.Change) string {
	if manager := diff.LatestManager(changes); manager != "" {
		return manager
	}
	if stamper := p.Live.StampEntry(); stamper != nil && p.Live.LostOurStamp() {
		return stamper.Manager
	}
	return ""
}

// onlyZerosLost tells whether all that is wrong is that zeros are missing from a custom resource, as when a
// controller with omitempty fields has updated it. Its Go type cannot store them, and means the same by their absence.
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
