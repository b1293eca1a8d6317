package drift

import (
	"cmp"
	"context"
	"errors"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/core/decide"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// A change that waits must not leave the object unprotected. So the call goes on with
// another target: what we last wrote or, if only a roll waits, desired with the old pod template.

// hold is a change that waits.
type hold struct {
	reason string
	// meanwhile is the target that the call goes on with.
	meanwhile meanwhile
	// isInQueue is set if it waits for a place under MaxRolling.
	isInQueue bool
	// changes are what waits, and of is the fingerprint of the target that they lead to.
	changes []Change
	rolls   bool
	of      hash.Sum
	poll    time.Duration
}

// meanwhile says what is written while a change waits.
type meanwhile uint8

const (
	// nothing is written, because our last write is not known.
	nothing meanwhile = iota
	// lastWrite puts back edits.
	lastWrite
	// allButTheTemplate also lets the rest of desired land.
	allButTheTemplate
)

// reasonToWait is why any change to the object has to wait, whatever the gates say. It is empty if none has to.
func (c *call) reasonToWait() string {
	return cmp.Or(c.waitsFor, c.heldBackConfig, c.configUpdate.Obstacle)
}

// holdBack finds out whether the target brings a change that has to wait. If so, it sets c.held, and the target for meanwhile.
func (c *call) holdBack(ctx context.Context, live client.Object) error {
	c.held, c.waitsToRoll, c.in.Waits = nil, false, c.waitsFor != ""
	if live == nil {
		return nil
	}
	c.in.Waits = c.reasonToWait() != ""
	if !c.in.Waits && !c.hasGate() {
		return nil
	}
	p, isPending, err := c.pendingChange(live)
	if !isPending {
		return err
	}
	h := &hold{reason: c.reasonToWait(), changes: p.Changes(), rolls: p.MayRoll(), of: c.in.Fingerprint.WithoutIgnored, poll: waitingPoll}
	if h.reason == "" {
		if err := c.askGates(ctx, p, h); h.reason == "" {
			return err
		}
		c.waitsToRoll = true
	}
	c.held = h
	err = c.setTargetForMeanwhile(p)
	c.in.Waits = h.meanwhile == nothing
	return err
}

// pendingChange plans the write, if there is one to be made that is more than a repair.
func (c *call) pendingChange(live client.Object) (p plan.Plan, isPending bool, err error) {
	wasInSync := c.in.Fingerprint.WithoutIgnored == c.notes.LastInSync
	isNothingNewer := c.notes.HasSeen(live) || c.cacheLags()
	if c.mayNotWrite(live) || (wasInSync && isNothingNewer) {
		return p, false, nil
	}
	read, err := stamp.Read(live, c.source.GVK, c.owner)
	if err != nil {
		return p, false, err
	}
	if isForTarget, err := read.IsFor(&c.target); isForTarget || err != nil {
		return p, false, err
	}
	decoded, err := read.Decode()
	if err != nil {
		return p, false, err
	}
	if wasInSync && !read.AppliedWithStamp() { // Someone has replaced our stamp, as an undo does.
		return p, false, nil
	}
	p, err = plan.Update(&c.target, decoded, plan.Everything)
	return p, err == nil, err
}

// mayNotWrite is true of a call that reports all that it would write, whether or not that would have to wait.
func (c *call) mayNotWrite(live client.Object) bool {
	_, isPaused := object.PauseOf(live, c.owner)
	return isPaused || c.reportOnly || c.in.ParentPause != ""
}

// setTargetForMeanwhile leaves the target as it is if our last write is not known. Then the whole write waits.
func (c *call) setTargetForMeanwhile(p plan.Plan) (err error) {
	h := c.held
	last, isKnown := p.Live.LastWrite(p.Root.Desired.(map[string]any))
	var withOldTemplate object.Object
	if isKnown && c.waitsToRoll && c.notes.LandsOnlyWhole != h.of {
		if withOldTemplate, err = c.configUpdate.WithoutRestart(p, last); err != nil {
			return err
		}
	}
	if c.waitsToRoll && withOldTemplate == nil {
		h.reason += ", and the rest of the change cannot land without that"
	}
	switch {
	case withOldTemplate != nil:
		h.meanwhile, c.target = allButTheTemplate, c.target.With(withOldTemplate)
	case isKnown:
		h.meanwhile, c.target = lastWrite, last.AsTarget(p.Live, &c.target)
		h.noteUnknownEdits(last.Unknown)
	case p.Live.LostOurStamp():
		h.reason += "; edits stay meanwhile, as someone has replaced the stamp"
	}
	c.in.Fingerprint, err = c.target.Fingerprint(c.notes.Target)
	return err
}

// mustWaitWhole tells whether a refusal shows that the change can land only in one piece, which restarts the pods. The server
// may refuse the rest without the new template, as it does a new selector. Or only Recreate can make the change, and deletes the pods.
func (c *call) mustWaitWhole(d decide.Decision, refusal *plan.Refusal) bool {
	if c.held != nil {
		return c.held.meanwhile == allButTheTemplate && !d.IsRepair
	}
	deletesPods := refusal.Recreate && !c.recreate.Orphans()
	gatesKnowOfIt := c.gatesHaveAgreed || c.notes.LandsOnlyWhole == c.in.Fingerprint.WithoutIgnored
	if !c.hasGate() || gatesKnowOfIt {
		return false
	}
	return deletesPods && !d.IsRepair
}

// landsOnlyWhole remembers that of the change at hand, and returns [errLandsOnlyWhole].
func (c *call) landsOnlyWhole() error {
	c.notes.LandsOnlyWhole = c.in.Fingerprint.WithoutIgnored
	if c.held != nil {
		c.notes.LandsOnlyWhole = c.held.of
	}
	return cmp.Or(c.remember(memory.Unknown, nil), errLandsOnlyWhole)
}

// errLandsOnlyWhole has the loop decide again, knowing that the gates have to allow the whole change.
var errLandsOnlyWhole = errors.New("the change cannot land without restarting the pods")

func (h *hold) noteUnknownEdits(edits []*diff.Field) {
	if len(edits) > 0 {
		h.reason += "; the edit to " + object.Enumerate(diff.Paths(diff.Changes(edits)), 3) + " stays meanwhile, as its old value is not known"
	}
}

// whileHeld announces what the call has written meanwhile, and returns the result for the change that waits.
func (c *call) whileHeld(ctx context.Context, meanwhile Result) Result {
	h := c.held
	if h == nil || !meanwhile.Settled() {
		return meanwhile
	}
	if h.meanwhile == nothing { // The target is still desired itself, and has turned out to need no more than a repair.
		c.held, c.waitsToRoll = nil, false
		return meanwhile
	}
	if meanwhile.Action != Unchanged {
		c.announce(ctx, &c.child, c.in.Live, meanwhile)
		c.warnings = nil
	}
	c.repeated = c.notes.HeldFor == h.of
	waiting := Result{Action: Waiting, Reason: h.reason, Changes: c.withoutBookkeeping(h.changes), Rolls: h.rolls, RequeueAfter: h.poll}
	return c.named(waiting, nil)
}

// waitForOthers reports a whole write that waits.
func (c *call) waitForOthers(d decide.Decision) (Result, error) {
	waiting := Result{Action: Waiting, Reason: c.reasonToWait(), RequeueAfter: waitingPoll}
	if c.held != nil {
		waiting.Reason, waiting.RequeueAfter = c.held.reason, c.held.poll
	}
	return c.postpone(d, memory.Waiting, waiting)
}
