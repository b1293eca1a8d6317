package write

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/plan"
)

// This file deals with a refusal that no adjustment gets past.

// lastingFields returns the fields that the first refusal names and that no adjustment got past.
func lastingFields(first, last error) []string {
	stillNamed := server.NamedFields(last)
	lasting := slices.DeleteFunc(server.NamedFields(first), func(field string) bool { return !slices.Contains(stillNamed, field) })
	if len(lasting) == 0 {
		return server.NamedFields(first)
	}
	return lasting
}

// findImmutableFields tells an immutable change from a plain no, by whether the server would create desired.
func (r *refused) findImmutableFields(ctx context.Context) error {
	if r.foundAdjustments() {
		return nil
	}
	trial := r.tryReplacement(ctx, r.Plan)
	if trial.err != nil {
		return errors.Join(r.refusal.Err, trial.err)
	}
	if trial.accepted() {
		named := lastingFields(r.refusal, r.lastRefusal)
		changed := changesAbout(r.Plan.With(r.kept), named)
		r.refusal.Immutable = diff.Paths(diff.Changes(changed))
		return r.allowReplacement(ctx, changed, named)
	}
	// A reason that is not in the object, such as a full quota, would otherwise go unsaid.
	if reason := trial.refusal.Error(); len(server.NamedFields(trial.refusal)) == 0 && reason != r.refusal.Answer {
		r.refusal.Err = fmt.Errorf("%w; a new object would be refused too: %s", r.refusal.Err, reason)
		if r.Replaceable.Paths != nil {
			r.refusal.ReplacementAnswer = reason
		}
	}
	return r.refusal
}

// changesAbout returns the changed fields that a refusal is about. If the server names none
// of them, as when it names a field that it derives from ours, that may be any.
func changesAbout(p plan.Plan, named []string) []*diff.Field {
	located := p.Locate(named)
	about := slices.DeleteFunc(p.Differences(), func(f *diff.Field) bool {
		return !slices.ContainsFunc(located, func(cause *diff.Field) bool { return f.Within(cause) || cause.Within(f) })
	})
	if len(about) == 0 {
		return p.Differences()
	}
	return about
}

// writeAllButImmutableEdits writes all of desired but the edits that the server will not let us put back, such as a
// claim that someone has grown. The stamp is that of the whole plan, so those edits go on showing, as does the refusal.
func (r *refused) writeAllButImmutableEdits(ctx context.Context) error {
	if r.refusal.MayReplace || len(r.refusal.Immutable) == 0 {
		return nil
	}
	repairs := r.Plan.With(r.kept).Repairs()
	nothingElse := len(repairs) == 1 && writesNothing(r.Plan.With(repairs))
	if len(repairs) == 0 || nothingElse {
		return nil
	}
	needed := slices.Concat(r.kept, repairs)
	trial := r.try(ctx, toDecide, needed)
	err := trial.err
	if trial.accepted() {
		needed, err = r.fewest(ctx, needed)
		if rest := r.Plan.With(needed); err == nil && !writesNothing(rest) {
			r.out, err = r.send(ctx, rest, r.stamp)
		}
	}
	if err != nil {
		return errors.Join(r.refusal.Err, err)
	}
	return r.refusal
}

func writesNothing(p plan.Plan) bool { return p.StampIsForTarget() && len(p.Differences()) == 0 }
