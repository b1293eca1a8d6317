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
	reason string
	// onlyRoll is set if all but the pod template may land.
	onlyRoll bool
	// restLands is set if the target for meanwhile has all of that.
	restLands bool
	// isInQueue is set if it waits for a place under MaxRolling.
	isInQueue bool
	// changes are what waits, and of is the fingerprint of the target that they lead to.
	changes []Change
	rolls   bool
	of      hash.Sum
	poll    time.Duration
}

// holdBack finds out whether the target brings a change that has to wait. If so, it sets c.held, and the target for meanwhile.
func (c *call) holdBack(ctx context.Context, live client.Object) error {
	c.held, c.waitsToRoll, c.in.Waits = nil, false, c.waitsFor != ""
	if live == nil {
		return nil
	}
	reason := cmp.Or(c.waitsFor, c.heldBackConfig, c.configUpdate.Obstacle)
	c.in.Waits = reason != ""
	if !c.in.Waits && !c.hasGate() {
		return nil
	}
	p, isPending, err := c.pendingChange(live)
	if !isPending {
		return err
	}
	h := &hold{reason: reason, changes: p.Changes(), rolls: p.MayRoll(), of: c.in.Fingerprint.WithoutIgnored, poll: waitingPoll}
	if reason == "" {
		if err := c.askGates(ctx, p, h); h.reason == "" {
			return err
		}
	}
	c.held, c.waitsToRoll, c.in.Waits = h, h.onlyRoll, true
	return c.setTargetForMeanwhile(p)
}

// pendingChange plans the write, if there is one to be made that is more than a repair.
func (c *call) pendingChange(live client.Object) (p plan.Plan, isPending bool, err error) {
	if c.mayNotWrite(live) || c.in.Fingerprint.WithoutIgnored == c.notes.LastInSync {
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
	if err == nil {
		p, err = plan.Update(&c.target, decoded, plan.Everything)
	}
	return p, err == nil, err
}

// mayNotWrite is true of a call that reports all that it would write, whether or not that would have to wait.
func (c *call) mayNotWrite(live client.Object) bool {
	_, isPaused := object.PauseOf(live, c.owner)
	return isPaused || c.reportOnly || c.in.ParentPause != ""
}

// setTargetForMeanwhile leaves the target as it is if our last write is not known. Then the whole write waits.
func (c *call) setTargetForMeanwhile(p plan.Plan) (err error) {
	last, isKnown := p.Live.LastWrite(p.Root.Desired.(map[string]any))
	if !isKnown {
		return nil
	}
	var withOldTemplate object.Object
	if c.held.onlyRoll {
		if withOldTemplate, err = c.configUpdate.WithoutRestart(p, last); err != nil {
			return err
		}
	}
	if withOldTemplate != nil {
		c.target, c.held.restLands = c.target.With(withOldTemplate), true
	} else {
		c.target = last.AsTarget(p.Live, &c.target)
		c.held.noteUnknownEdits(last.Unknown)
	}
	c.in.Waits = false
	c.in.Fingerprint, err = c.target.Fingerprint(c.notes.Target)
	return err
}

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
	if c.in.Waits { // The target is still desired itself, and has turned out to need no more than a repair.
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
	waiting := Result{Action: Waiting, Reason: cmp.Or(c.waitsFor, c.heldBackConfig, c.configUpdate.Obstacle), RequeueAfter: waitingPoll}
	if c.held != nil {
		waiting.Reason, waiting.RequeueAfter = c.held.reason, c.held.poll
	}
	return c.postpone(d, memory.Waiting, waiting)
}
