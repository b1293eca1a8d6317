package write

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/plan"
)

// A refusal has one of three outcomes, which dry runs tell apart:
//
//   - A clash. The server takes our change once some value that desired lacks is gone. The least is removed.
//   - An immutable change. The server takes the object as it is, and would create desired, but refuses the change.
//   - A plain no, which is anything else.

// afterRefusal finds out what kind of refusal it is, and returns the plan that was written, if one was.
func (w *Writer) afterRefusal(ctx context.Context, u Update, s annotate.Stamp, answer error) (plan.Plan, Written, error) {
	p, plainNo := u.Plan, &plan.Refusal{Err: answer, Answer: answer.Error()}
	switch {
	case w.isRefusedAsBefore(ctx, u, answer):
		return p, Written{}, u.RefusedBefore
	case server.IsTooLarge(answer), server.LacksRights(answer):
		return p, Written{}, plainNo
	}
	if nulls := p.UnstorableNulls(server.NamedFields(answer)); len(nulls) > 0 {
		u.Plan = p.With(nulls)
		return w.sendOrResolve(ctx, u, s)
	}
	// The search is by dry runs of a patch. If one with no adjustment passes, either only the
	// apply is refused, or dry runs cannot see what is wrong, as with a node port that is out of range.
	search := search{w, p, s}
	switch _, err := search.dryRun(ctx, nil); {
	case err == nil:
		out, err := w.sendByPatch(ctx, p, s, false)
		return p, out, unlessRefused(err, plainNo)
	case server.IsRefusal(err):
		return search.resolve(ctx, u.Recreate, err, plainNo)
	default:
		return p, Written{}, err
	}
}

// isRefusedAsBefore tells whether there is nothing new to find out. A quota that refused the replacement may have been raised.
func (w *Writer) isRefusedAsBefore(ctx context.Context, u Update, answer error) bool {
	before := u.RefusedBefore
	if before == nil || before.Answer != answer.Error() {
		return false
	}
	if before.ReplacementAnswer == "" {
		return true
	}
	err := w.vetReplacement(ctx, u.Plan)
	return err != nil && err.Error() == before.ReplacementAnswer
}

// resolve writes the plan with the adjustments that get it past a refusal. If there are none, it completes and returns r.
func (s search) resolve(ctx context.Context, option Recreate, refusal error, r *plan.Refusal) (plan.Plan, Written, error) {
	kept, err := s.keepingServersValues(ctx, s.plan)
	if err != nil {
		return s.plan, Written{}, err
	}
	adjustments, lastRefusal := s.find(ctx, kept, refusal)
	switch {
	case errors.Is(lastRefusal, server.ErrNoDryRunsLeft):
		r.Err = fmt.Errorf("%w (%w before it was known what is in the way)", r.Err, lastRefusal)
		return s.plan, Written{}, r
	case lastRefusal != nil && !server.IsRefusal(lastRefusal):
		return s.plan, Written{}, lastRefusal
	}
	// A new policy may refuse the object whatever we do. Then nothing is in *our* way, and nothing is immutable.
	if lastRefusal != nil || slices.ContainsFunc(adjustments, costsSomeone) {
		if err := s.tryNoChange(ctx); err != nil {
			return s.plan, Written{}, unlessRefused(err, r)
		}
	}
	if slices.ContainsFunc(adjustments, costsSomeone) {
		if broken, err := s.alreadyBreaksTheRule(ctx, refusal); broken || err != nil {
			return s.plan, Written{}, cmp.Or(err, error(r))
		}
	}
	if lastRefusal != nil {
		out, err := s.refuse(ctx, option, kept, r, lastingFields(r.Err, lastRefusal))
		return s.plan, out, err
	}
	adjusted := s.plan.With(adjustments)
	out, err := s.send(ctx, adjusted, s.stamp)
	return adjusted, out, unlessRefused(err, r)
}

// tryNoChange returns nil if the server takes the object as it is.
func (w *Writer) tryNoChange(ctx context.Context) error {
	_, err := w.Server.Patch(ctx, types.MergePatchType, map[string]any{}, server.How{DryRun: true})
	return err
}

// alreadyBreaksTheRule tells whether a custom resource breaks, as it is, the rule that has refused our change. The server
// lets a stored value break a new rule until something around it changes, so only a create of the same content shows that.
func (s search) alreadyBreaksTheRule(ctx context.Context, refusal error) (bool, error) {
	named := server.NamedFields(refusal)
	if s.plan.Target.IsBuiltIn() || len(named) == 0 {
		return false, nil
	}
	_, err := s.plainCreate(ctx, s.Server.Named(s.plan.Live.Content), server.How{DryRun: true})
	if !server.IsRefusal(err) {
		return false, client.IgnoreAlreadyExists(err)
	}
	return namesAny(err, named), nil
}

func namesAny(refusal error, fields []string) bool {
	return slices.ContainsFunc(server.NamedFields(refusal), func(field string) bool { return slices.Contains(fields, field) })
}

func unlessRefused(err error, refusal *plan.Refusal) error {
	if server.IsRefusal(err) {
		return refusal
	}
	return err
}

// costsSomeone is false for the removal of a default, such as rollingUpdate when the strategy becomes Recreate.
func costsSomeone(a plan.Adjustment) bool {
	f := a.Field
	return a.Remove && (f.HasManager() || !f.HasManagedFields() || f.Any((*diff.Field).IsItem))
}
