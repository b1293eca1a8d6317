package drift

import (
	"cmp"
	"context"
	"fmt"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/core/decide"
	"github.com/hashdrift/hashdrift/internal/core/family"
	"github.com/hashdrift/hashdrift/internal/core/target"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

func (t *Tracker) parentOf(given client.Object) (*family.Parent, error) {
	gvk, err := t.sources.KindOf(given)
	if err != nil {
		return nil, fmt.Errorf("the parent: %w", err)
	}
	parent, err := family.NewParent(given, gvk, t.owner)
	if err == nil && given == t.defaults.controlledBy {
		parent.OnlyOwns(&t.ownParent)
	}
	return parent, err
}

// tying is what a call knows about the object's tie to its parent.
type tying struct {
	// tieIfNew is the tie that the object would be created with, and tie is that for the copy at hand.
	tieIfNew, tie family.Tie
	// confirmedFor is the resourceVersion of the copy that was at hand when this call last read the parent.
	confirmedFor string
	// waitsForParent is set if a write was not made because the caller's copy of the parent is out of date.
	waitsForParent bool
}

// findParent sets the parent, if there is one.
func (c *call) findParent() (err error) {
	switch {
	case c.parent != nil:
	case c.set != nil:
		c.parent = c.set.parent
	case c.controlledBy != nil:
		c.parent, err = c.parentOf(c.controlledBy)
	}
	return err
}

// tieToParent ties desired to the parent, if there is one, as for a creation.
func (c *call) tieToParent() (err error) {
	if err := c.findParent(); err != nil || c.parent == nil {
		return err
	}
	c.in.ParentPause = c.parent.Pause()
	if c.retain {
		c.given.UntiedFrom = c.parent.Object.GetUID()
	}
	c.tieIfNew = c.parent.TieFor(c.asChild(nil))
	c.source.NoteTie(c.tieIfNew == family.ByLabel)
	c.given.Object, err = c.parent.Tied(c.given.Given, c.key.Namespace, c.tieIfNew)
	return err
}

func (c *call) asChild(live client.Object) family.Child {
	return family.Child{GVK: c.source.GVK, Namespace: c.key.Namespace, Desired: c.given.Given, Live: live, Retain: c.retain, Disposable: c.disposable}
}

// tiedFor returns the target with the tie that suits the live object, which may be nil.
func (c *call) tiedFor(live client.Object) (target.Target, error) {
	if c.parent == nil {
		return c.given, nil
	}
	if c.tie = c.parent.TieFor(c.asChild(live)); c.tie == c.tieIfNew {
		return c.given, nil
	}
	desired, err := c.parent.Tied(c.given.Given, c.key.Namespace, c.tie)
	return c.given.With(desired), err
}

// whyUntied tells the caller of an object that has not been given the owner reference which a new one would get.
func (c *call) whyUntied() string {
	if c.tie == c.tieIfNew {
		return ""
	}
	return "it holds data and had no owner reference, so it outlives its parent"
}

// checkParentOf returns an error if live belongs to another parent.
func (c *call) checkParentOf(live client.Object) error {
	if c.parent == nil {
		return family.SameParent(cmp.Or[object.Object](c.target.Object, c.desired), live, c.source.GVK, c.owner)
	}
	return c.parent.MayWrite(live, c.source.GVK)
}

func (c *call) reasonToLeaveAlone() string {
	if c.parent == nil {
		return ""
	}
	return c.parent.LeavesAlone(c.asChild(c.in.Live))
}

// confirmParent returns the decision as it stands once the server's copy of the parent is known. Only a write needs that.
func (c *call) confirmParent(ctx context.Context, d decide.Decision) (decide.Decision, error) {
	if c.parent == nil || !d.Verb.Writes() {
		return d, nil
	}
	if c.parent.Standing() == family.Unconfirmed || c.mustConfirmAgain() {
		if err := c.sources.Confirm(ctx, c.parent); err != nil {
			return d, err
		}
		if c.in.Live != nil {
			c.confirmedFor = c.in.Live.GetResourceVersion()
		}
	}
	if standing := c.parent.Standing(); !standing.AllowsWrites() {
		d.Verb, d.Reason = decide.WaitForParent, standing.Doubt()
		return d, nil
	}
	if c.in.ParentPause = c.parent.Pause(); c.in.ParentPause != "" || c.parent.IsOrphaning() {
		return c.decide(ctx)
	}
	return d, nil
}

// mayWriteBeside tells whether the call may write to what goes with the object, such as its claims. It reads the parent if it has yet to.
// If a later pass may, the result asks for one.
func (c *call) mayWriteBeside(ctx context.Context, result *Result) (bool, error) {
	if c.mayNotWrite(c.in.Live) || c.in.Live.GetDeletionTimestamp() != nil {
		return false, nil
	}
	if c.parent == nil {
		return true, nil
	}
	if err := c.sources.ConfirmOnce(ctx, c.parent); err != nil {
		return false, err
	}
	if !c.parent.AllowsWritesNow() {
		result.requeueWithin(catchUpPoll)
	}
	return c.parent.AllowsWritesNow(), nil
}

// mustConfirmAgain tells whether the write would put back an owner reference that was removed, and the parent was read
// before the object. The garbage collector may have orphaned the object in between, and would delete it if it were tied again.
func (c *call) mustConfirmAgain() bool {
	live := c.in.Live
	if live == nil || c.tie != family.ByReference || family.TieOf(live, c.owner) != "" {
		return false
	}
	_, wasOurs := object.Annotation(live, annotate.HashKey(c.owner))
	mayStillWrite := c.parent.CanBeConfirmed() && c.parent.Standing().AllowsWrites()
	return wasOurs && mayStillWrite && c.confirmedFor != live.GetResourceVersion()
}

// waitForParent reports a write that is not made. Nothing is concluded, since the next pass will have another parent.
func (c *call) waitForParent(d decide.Decision) Result {
	c.waitsForParent = true
	result := Result{Action: Waiting, Reason: d.Reason, RequeueAfter: catchUpPoll}
	if c.in.Live != nil {
		result.Changes, result.Rolls = d.Plan.Changes(), d.Plan.MayRoll()
	}
	return result
}
