package decide

import (
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// This file has the decisions that memory gives by itself, because nothing has changed since they were reached.
// Memory also bears on a fresh decision: see cause.

// recall returns last time's decision, if that stands.
func (in *Input) recall() (d Decision, ok bool) {
	m := in.Memory
	switch {
	case !in.sameTarget() || in.NowStorable:
		return d, false
	case m.Conclusion == memory.InSync && !in.retryIsDue():
		// A new version is stored, so that its content need not be digested again.
		return Decision{Verb: Keep, NothingNew: m.HasSeen(in.Live)}, in.unchangedButForStatus()
	case m.Conclusion != memory.Postponed:
		return d, false
	case in.skipStands():
		return Decision{Verb: Skip, Reason: in.reasonToSkip(), NothingNew: true}, in.unchangedButForStatus()
	case m.Pending.Why == memory.BackedOff && m.Fight.Wait(in.Now) > 0 && in.reasonToSkip() == "":
		return Decision{Verb: BackOff, Fight: m.Fight, NothingNew: true}, in.unchangedButForStatus()
	case in.Waits && m.Pending.Why == memory.Waiting && in.reasonToSkip() == "":
		return Decision{Verb: WaitForOthers, NothingNew: true}, in.unchangedButForStatus()
	}
	return d, false
}

// skipStands tells whether a write that was skipped would be again, with the same report.
// A rehearsal that was refused is made again after a while, since rights and policies change.
func (in *Input) skipStands() bool {
	pending := in.Memory.Pending
	if in.pause() != "" {
		return pending.Why == memory.Paused
	}
	isCurrent := pending.Err == nil || in.Memory.IsRecent(in.Now)
	sameCall := in.ReportOnly && pending.Terms == in.Terms
	return pending.Why == memory.Rehearsed && sameCall && isCurrent
}

// refusedCopy returns the whole copy that the server last refused this write for, if that is still current. It saves a read.
func (in *Input) refusedCopy() object.Object {
	if in.WasRefusedAlike() {
		return in.Memory.Pending.Live
	}
	return nil
}

// WasRefusedAlike tells whether the server's last refusal was of the same desired object, against the same live version.
func (in *Input) WasRefusedAlike() bool {
	m := in.Memory
	if m.Conclusion != memory.Refused {
		return false
	}
	sameWrite := in.sameTarget() && m.HasSeen(in.Live)
	return sameWrite && m.Pending.Terms == in.Terms
}

func (in *Input) sameTarget() bool {
	return in.Fingerprint.WithoutIgnored == in.Memory.Target.WithoutIgnored
}

// wasInSync tells whether the object has been in sync with this target.
func (in *Input) wasInSync() bool {
	return in.ReadFrom != Caller && in.Fingerprint.WithoutIgnored == in.Memory.LastInSync
}

// unchangedButForStatus tells whether the object is the copy that was judged, or a new version with the same content and a new status.
// It is false if only the version is new: managedFields must have changed then, even if the cache does not show them.
func (in *Input) unchangedButForStatus() bool {
	if in.Memory.HasSeen(in.Live) {
		return true
	}
	if in.Memory.Seen.UID == "" {
		return false
	}
	current, err := memory.CopyOf(in.Live, in.Target)
	return err == nil && current.Content == in.Memory.Seen.Content && current.Status != in.Memory.Seen.Status
}
