package sets

import (
	"context"
	"errors"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/hashdrift/hashdrift/internal/cluster/read"
	"github.com/hashdrift/hashdrift/internal/core/family"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/core/readiness"
	"github.com/hashdrift/hashdrift/internal/engine"
)

// Call is one call of Ensure, as the sets see it.
type Call struct {
	// Set is nil for a call outside one, and Parent for a call with no parent.
	Set     *Set
	Parent  *family.Parent
	Key     memory.Key
	Source  *read.Source
	Desired client.Object
	Rule    ReadinessRule
	// IsPreview is set for a rehearsal that says nothing about what the operator wants.
	IsPreview bool
	// Wait is what it waits for in its set.
	Wait Wait

	children *Children
	row      row
}

// Begin comes before the object is read. From then on, a change in the readiness of a set's child matters to the
// predicate. It tells whether the call needs a current copy, as it has no verdict that can stand in for one.
func (c *Call) Begin(children *Children) (needsCurrentCopy bool) {
	c.children, c.row = children, children.rows.Load(c.Key)
	if c.Set == nil {
		return false
	}
	if last, isCallers := &c.row.readiness, c.Rule.ReadyWhen != nil; !last.isAsked || last.isCallers != isCallers {
		*last = lastReadiness{isAsked: true, isCallers: isCallers}
		children.rows.Store(c.Key, c.Source, c.row)
	}
	return c.row.readiness.verdictOn(children.known.Load(c.Key).Seen) == nil
}

// End keeps what pruning has to know about the call, and returns the child as a set has it. A verdict that is not nil
// replaces that of the rules. HasNewlyFailed is true once for each time that a child fails.
func (c *Call) End(ctx context.Context, out *engine.Outcome, verdict *readiness.Verdict) (m Member, hasNewlyFailed bool) {
	was, r := c.row, &c.row
	r.found, r.heldBack = found{}, isHeldBack(out)
	r.waitsForItsTurn = out.Err == nil && (out.IsForItsTurn || (c.Wait.IsForTurns && out.Action == engine.Waiting))
	if c.children.withInventory && !c.isAnothersChild(out) {
		r.membership = c.membership(out.Live)
	}
	if !out.IsUncached {
		r.inFlight = ""
	} else if out.Live != nil {
		r.inFlight = family.TieOf(out.Live, c.Source.Owner())
	}
	if c.Set != nil {
		if verdict == nil {
			verdict = c.judge(ctx, out)
		}
		hasNewlyFailed = r.readiness.isNewFailure(verdict, out.Live)
	}
	if *r != was {
		c.children.rows.Store(c.Key, c.Source, *r)
	}
	return Member{
		Key: c.Key, Source: c.Source, Live: out.Live, Read: MayBeStale, IsFromServer: !out.IsCached,
		Rule: c.Rule, Verdict: verdict,
		Settled: out.Err == nil && out.Settled(), HeldBack: r.heldBack, WaitsForItsTurn: r.waitsForItsTurn,
	}, hasNewlyFailed
}

// isHeldBack is false if all that the call has left undone is a repair.
func isHeldBack(out *engine.Outcome) bool {
	if out.Err == nil && (out.Action == engine.Skipped || out.Action == engine.BackedOff) {
		return !out.OnlyRepairs || out.Held != nil
	}
	return out.Err != nil || !out.Settled()
}

// membership says whether the object is now its set's, or is wanted outside it. Pruning goes by that as well as by
// the inventory.
func (c *Call) membership(live client.Object) membership {
	switch {
	case c.IsPreview:
	case c.Set == nil:
		return membership{outsideASet: true}
	case live != nil && c.Parent.Has(live):
		return membership{inSetOf: c.Parent.ID()}
	}
	return c.row.membership
}

func isAlreadyOwned(err error) bool {
	_, isOwned := errors.AsType[*controllerutil.AlreadyOwnedError](err)
	return isOwned
}

// isAnothersChild also looks at the object itself, since the call may have failed before it came to the parent.
func (c *Call) isAnothersChild(out *engine.Outcome) bool {
	if isAlreadyOwned(out.Err) {
		return true
	}
	return out.Live != nil && family.CheckParent(c.Parent, c.Desired, out.Live, c.Source.GVK, c.Source.Owner()) != nil
}
