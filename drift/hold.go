package drift

import (
	"cmp"
	"context"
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
	reason  string
	standIn standIn
	// isInQueue is set if it waits for a place under MaxRolling.
	isInQueue bool
	// changes are what waits, and of is the fingerprint of the target that they lead to.
	changes []Change
	rolls   bool
	of      hash.Sum
	poll    time.Duration
	// desired is the object of that target, and fields are those in which live differs from it.
	desired client.Object
	fields  []*diff.Field
}

// standIn is the target that a call goes on with while a change waits.
type standIn uint8

const (
	// noStandIn means that our last write is not known. The target stays desired, and the whole write waits.
	noStandIn standIn = iota
	// lastWrite puts back edits.
	lastWrite
	// allButTheTemplate also lets the rest of desired land.
	allButTheTemplate
)

// reasonToWait is why any change to the object has to wait, whatever the gates say. It is empty if none has to.
func (c *call) reasonToWait() string {
	return cmp.Or(c.waitsFor, c.heldBackConfig, c.configUpdate.Obstacle)
}

// holdBack finds out whether the target brings a change that has to wait. If so, it sets c.held, and makes a stand-in the target.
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
	h := &hold{reason: c.reasonToWait(), changes: p.Changes(), rolls: p.MayRoll(), of: c.in.Fingerprint.WithoutIgnored, poll: waitingPoll, desired: c.target.Object, fields: p.Differences()}
	if h.reason == "" {
		if err := c.askGates(ctx, p, h); h.reason == "" {
			return err
		}
		c.waitsToRoll = true
	}
	if c.notes.LastInSync == h.of { // Another process has written since, so to write this target again is no repair.
		c.notes.LastInSync = hash.Sum{}
	}
	c.held = h
	err = c.setStandIn(p)
	c.in.Waits = h.standIn == noStandIn
	return err
}

// pendingChange plans the write, if there is one to be made that is more than a repair.
func (c *call) pendingChange(live client.Object) (p plan.Plan, isPending bool, err error) {
	wasInSync := c.in.Fingerprint.WithoutIgnored == c.notes.LastInSync
	if c.mayNotWrite(live) || (wasInSync && c.nothingHasHappenedTo(live)) {
		return p, false, nil
	}
	read, err := stamp.Read(live, c.source.GVK, c.owner)
	if err != nil {
		return p, false, err
	}
	isForTarget, err := read.IsFor(&c.target)
	if hasLanded := isForTarget && !plan.AdoptionDue(&c.target, &read); hasLanded || err != nil {
		return p, false, err
	}
	if wasInSync && !read.AppliedWithStamp() { // Someone has replaced our stamp, as an undo does.
		return p, false, nil
	}
	decoded, err := read.Decode()
	if err == nil {
		p, err = plan.Update(&c.target, decoded, plan.Everything)
	}
	return p, err == nil, err
}

// nothingHasHappenedTo tells whether a copy is no newer than the one that was last found in sync.
func (c *call) nothingHasHappenedTo(live client.Object) bool {
	isNoNewer := c.notes.HasSeen(live) || c.cacheLags()
	return isNoNewer && c.notes.Conclusion == memory.InSync
}

// mayNotWrite is true of a call that reports all that it would write, whether or not that would have to wait.
func (c *call) mayNotWrite(live client.Object) bool {
	_, isPaused := object.PauseOf(live, c.owner)
	return isPaused || c.reportOnly || c.in.ParentPause != ""
}

// setStandIn chooses the stand-in that lets most land, and adds to the reason what even that leaves undone.
func (c *call) setStandIn(p plan.Plan) (err error) {
	h := c.held
	last, isKnown := p.Live.LastWrite(p.Root.Desired.(map[string]any))
	if !isKnown {
		if c.waitsToRoll || p.Live.LostOurStamp() {
			h.reason += "; the whole write waits and edits stay meanwhile, as our last write is not known"
		}
		return nil
	}
	withOldTemplate, err := c.withOldTemplate(p, last)
	if withOldTemplate != nil {
		h.standIn, c.target = allButTheTemplate, c.target.With(withOldTemplate)
	} else {
		h.standIn, c.target = lastWrite, last.AsTarget(p.Live, &c.target, p.Root.IndexesToKeys(c.target.Rules))
		h.noteUnknownEdits(last.Unknown)
	}
	if err == nil {
		c.in.Fingerprint, err = c.target.Fingerprint(c.notes.Target)
	}
	return err
}

// withOldTemplate returns desired with the pod template of our last write, or nil if more than the template has to wait.
func (c *call) withOldTemplate(p plan.Plan, last stamp.LastWrite) (object.Object, error) {
	switch {
	case !c.waitsToRoll:
		return nil, nil
	case c.notes.LandsOnlyWhole == c.held.of:
		c.held.reason += "; the whole change waits, as the server takes it only with a restart"
		return nil, nil
	}
	desired, err := c.configUpdate.WithoutRestart(p, last)
	if desired == nil {
		c.held.reason += "; the whole change waits, as the old pod template cannot be written again without a restart"
	} else if exists := c.in.Live != nil; exists && err == nil && c.growClaims {
		keepClaimTemplates(desired, last)
	}
	return desired, err
}

func (h *hold) noteUnknownEdits(edits []*diff.Field) {
	if len(edits) > 0 {
		h.reason += "; the edit to " + object.Enumerate(diff.Paths(diff.Changes(edits)), 3) + " stays meanwhile, as its old value is not known"
	}
}

// whileHeld announces what the call has written for the stand-in, and returns the result for the change that waits.
func (c *call) whileHeld(ctx context.Context, written Result) Result {
	h := c.held
	if h == nil || !written.Settled() {
		return written
	}
	if h.standIn == noStandIn { // The object has turned out to need no change, as with a hash that another tool has left.
		c.held, c.waitsToRoll = nil, false
		return written
	}
	if written.Action != Unchanged {
		c.announce(ctx, &c.child, c.in.Live, written)
		c.warnings = nil
	}
	c.repeated = c.notes.HeldFor == h.of
	waiting := Result{Action: Waiting, Reason: h.reason, Changes: c.withoutBookkeeping(h.changes), Rolls: h.rolls, RequeueAfter: h.poll}
	return c.named(waiting, nil)
}

// waitForOthers reports a whole write that waits.
func (c *call) waitForOthers(d decide.Decision) (Result, error) {
	waiting := Result{Action: Waiting, Reason: c.reasonToWait(), RequeueAfter: waitingPoll}
	if c.held == nil {
		return c.postpone(d, memory.Waiting, waiting)
	}
	waiting.Reason, waiting.RequeueAfter = c.held.reason, c.held.poll
	result, err := c.postpone(d, memory.Waiting, waiting)
	result.Rolls = result.Rolls || c.held.rolls // The plan does not show a restart that only the server's answer has.
	return result, err
}
