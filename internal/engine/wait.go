package engine

import (
	"cmp"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/core/decide"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/core/target"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// A change that waits must not leave the object unprotected. So the call goes on with an interim target: what we last
// wrote, or as much of desired as the layer lets land.

// How soon to look again. Not every object is watched, and the events of a parent may be filtered.
const (
	// CatchUpPoll is for what takes only a moment, as for a cache to show a write, or for discovery to show a new kind.
	CatchUpPoll     = 2 * time.Second
	TerminationPoll = 5 * time.Second
	WaitingPoll     = 10 * time.Second
)

// Wait holds back a creation or a change, and never a repair. The zero value holds back nothing.
type Wait struct {
	Reason string
	// Poll is how soon to look again. The default is [WaitingPoll].
	Poll time.Duration
	// ForItsTurn is set if nothing is amiss, and the caller has only chosen a later time.
	ForItsTurn bool
	// Restarts are then the changes that wait, as they would restart pods.
	Restarts []diff.Change
	// Meanwhile, if set, is desired without those changes.
	Meanwhile client.Object
}

// WaitFor holds back the creation or the change, unless an outer layer has done so. An empty reason does nothing.
func (w *Want) WaitFor(reason string) { w.Wait.Reason = cmp.Or(w.Wait.Reason, reason) }

// Held is a change that waits.
type Held struct {
	Wait
	// Target and Fingerprint are those of the change. Change plans it, and gives nil if it turns out to be none.
	Target      *target.Target
	Fingerprint hash.Sum
	Change      func() (*Change, error)
	Interim     Interim
}

// Interim is the target that a call goes on with while a change waits.
type Interim uint8

const (
	// NoInterim means that our last write is not known. The target stays desired, and the whole write waits.
	NoInterim Interim = iota
	// LastWrite only puts back edits.
	LastWrite
	// Partial is [Wait.Meanwhile].
	Partial
)

// Held returns the change that waits, or nil. A layer may add to its reason.
func (o *Object) Held() *Held { return o.want.held }

// waitsWhole tells whether any write but a repair has to wait.
func (w *Want) waitsWhole() bool {
	if w.held != nil {
		return w.held.Interim == NoInterim
	}
	return w.Wait.Reason != ""
}

// holdBack finds out whether there is a change to hold back. If so, it makes an interim target the target.
func (w *Want) holdBack() error {
	if !w.MayWait {
		w.Wait = Wait{}
	}
	if w.Wait.Reason == "" {
		return nil
	}
	held := &Held{Wait: w.Wait, Target: new(w.target)}
	var interim target.Target
	if w.Wait.Meanwhile != nil {
		held.Interim, interim = Partial, w.target.With(w.Wait.Meanwhile)
	} else {
		change, err := w.Change()
		if change == nil {
			return err
		}
		if wasMadeByHand := !change.MayChangeContent() && !w.Wait.ForItsTurn; wasMadeByHand {
			w.Wait = Wait{}
			return nil
		}
		var undone string
		held.Interim, interim, undone = lastWriteOf(change, w.Wait)
		held.Reason += undone
	}
	fingerprint, err := w.Fingerprint()
	if known := &w.o.known; known.LastInSync == fingerprint {
		known.LastInSync = hash.Sum{} // Another process has written since, so to write this target again is no repair.
	}
	beforeTheWait := *w
	held.Fingerprint, held.Change, w.held = fingerprint, beforeTheWait.Change, held
	w.Retarget(interim)
	return err
}

// lastWriteOf returns our last write as the interim target, or else desired. It says what that leaves undone.
func lastWriteOf(change *Change, wait Wait) (_ Interim, _ target.Target, undone string) {
	last, isKnown := change.LastWrite()
	switch {
	case !isKnown && (wait.ForItsTurn || change.Live.LostOurStamp()):
		return NoInterim, *change.Target, "; the whole write waits and edits stay meanwhile, as our last write is not known"
	case !isKnown:
		return NoInterim, *change.Target, ""
	case len(last.Unknown) > 0:
		paths := object.Enumerate(diff.Paths(diff.Changes(last.Unknown)), 3)
		undone = "; the edit to " + paths + " stays meanwhile, as its old value is not known"
	}
	return LastWrite, last.AsTarget(change.Live, change.Target, change.Root.IndexesToKeys(change.Target.Rules)), undone
}

// leavesAnEdit tells whether a change that was refused would also have put back an edit whose old value is known.
func (s Step) leavesAnEdit() bool {
	if s.Verb != decide.Write || s.Cause.OnlyRepairs() || s.Want.o.Live() != s.Plan.Live.Object {
		return false
	}
	last, isKnown := s.Plan.Live.LastWrite(s.Plan.Root.Desired.(map[string]any))
	return isKnown && (last.PutsBackAnEdit || last.IsAmended)
}

// result reports the change.
func (h *Held) result() Result {
	r := h.Wait.result()
	r.Changes, r.Rolls = h.Restarts, true
	if !h.ForItsTurn {
		change, _ := h.Change() // It was planned when it was held back.
		r.Changes, r.Rolls = change.Changes(), change.MayRoll()
	}
	return r
}

func (w Wait) result() Result {
	return Result{Action: Waiting, Reason: w.Reason, RequeueAfter: cmp.Or(w.Poll, WaitingPoll), IsForItsTurn: w.ForItsTurn}
}

// waitWhole reports a whole write that waits.
func (o *Object) waitWhole(d decide.Decision) (Result, error) {
	held := o.want.held
	if held == nil {
		return o.postpone(d, memory.Waiting, o.want.Wait.result())
	}
	r, err := o.postpone(d, memory.Waiting, held.Wait.result())
	r.Rolls = r.Rolls || held.result().Rolls // The plan does not show a restart that only the server's answer has.
	return r, err
}

// WaitToCreate reports a creation that a layer has found, at the last moment, to have to wait.
func (o *Object) WaitToCreate(w Wait) (Result, error) {
	wasWaiting := o.known.WasPostponed(memory.Waiting) && o.known.Seen.UID == ""
	return o.postpone(decide.Decision{NothingNew: wasWaiting}, memory.Waiting, w.result())
}

// Outdated reports a step that is not taken, because desired may have been built from something out of date. Nothing is
// concluded, since the next pass will have another desired object.
func (s Step) Outdated(reason string) Result {
	r := Result{Action: Waiting, Reason: reason, RequeueAfter: CatchUpPoll, isOutdated: true}
	if s.Plan.Live != nil {
		r.Changes, r.Rolls = s.Plan.Changes(), s.Plan.MayRoll()
	}
	return r
}
