package drift

import (
	"context"
	"errors"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/cluster/write"
	"github.com/hashdrift/hashdrift/internal/core/decide"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/core/plan"
)

// postpone reports a write that is needed and not made, with what it would change.
func (c *call) postpone(d decide.Decision, why memory.Postponement, result Result) (Result, error) {
	if d.NothingNew {
		c.repeated = true
		return withPending(result, c.notes.Pending)
	}
	pending := &memory.Pending{Why: why, OnlyRepairs: d.OnlyRepairs}
	if c.in.Live != nil {
		pending.Changes, pending.Rolls = d.Plan.Changes(), d.Plan.MayRoll()
	}
	if err := c.remember(memory.Postponed, pending); err != nil {
		return Result{}, err
	}
	return withPending(result, pending)
}

// wasWaitingToBeCreated tells whether the last call has said so.
func (c *call) wasWaitingToBeCreated() bool {
	wasWaiting := c.notes.Conclusion == memory.Postponed && c.notes.Pending.Why == memory.Waiting
	return wasWaiting && c.notes.Seen.UID == ""
}

func withPending(result Result, pending *memory.Pending) (Result, error) {
	result.Changes, result.Rolls, result.Dropped = slices.Clone(pending.Changes), pending.Rolls, slices.Clone(pending.NotStored)
	if pending.Recreates {
		result.Reason += ": it would be recreated"
	}
	return result, pending.Err
}

// rehearse makes the write as a dry run, and remembers what that showed.
func (c *call) rehearse(ctx context.Context, d decide.Decision) (Result, error) {
	pending := &memory.Pending{Why: memory.Rehearsed, OnlyRepairs: d.OnlyRepairs, Recreate: c.in.Recreate}
	w := &write.Writer{Server: c.server(), Rehearse: true, Now: c.in.Now}
	var out write.Written
	var err error
	switch live := c.in.Live; {
	case live == nil:
		var p plan.Plan
		if p, err = plan.Create(&c.target); err == nil {
			out, err = w.Create(ctx, p, false)
		}
		if apierrors.IsNotFound(err) { // its namespace may be a child too, and was only reported
			err = nil
		}
	case live.GetUID() == "": // the fake client answers no dry run
		out.Changes, out.Rolls = d.Plan.Changes(), d.Plan.MayRoll()
	default:
		out, err = w.Update(ctx, write.Update{Plan: d.Plan, IsRepair: d.IsRepair, Recreate: c.recreate})
	}
	pending.Changes, pending.Rolls, pending.NotStored = out.Changes, out.Rolls, out.Dropped
	refusal, refused := errors.AsType[*plan.Refusal](err)
	switch {
	case refused && refusal.Recreate:
		pending.Changes, pending.Rolls, pending.Recreates = d.Plan.Changes(), d.Plan.MayRoll(), true
	case refused:
		pending.Changes, pending.Err = d.Plan.Changes(), publicError(refusal)
	case server.IsRefusal(err):
		pending.Err = err
	case err != nil:
		return Result{}, err
	}
	if err := c.remember(memory.Postponed, pending); err != nil {
		return Result{}, err
	}
	return withPending(Result{Action: Skipped, Reason: d.Reason}, pending)
}
