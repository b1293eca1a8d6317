package write

import (
	"context"
	"errors"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/plan"
)

// try makes a dry run of the plan with the adjustments.
func (r *refused) try(ctx context.Context, purpose reserve, adjustments []plan.Adjustment) answer {
	return r.probe(purpose).patchToPlan(ctx, r.Plan.With(adjustments), r.stamp)
}

// search returns the fewest adjustments that get the plan accepted. If there are none,
// the error is the last refusal. It starts near the fields that the refusal names, and then looks wider.
func (r *refused) search(ctx context.Context) ([]plan.Adjustment, error) {
	found, err := r.widen(ctx, r.kept)
	if !server.IsRefusal(err) {
		return found, err
	}
	var wider []plan.Adjustment
	switch base, named := r.Plan.With(r.kept), r.Plan.Locate(server.NamedFields(r.patchRefusal)); {
	case len(named) == 0:
		wider = base.ClashesBeside()
	case slices.ContainsFunc(named, func(f *diff.Field) bool { return !f.InMetadata() }):
		wider = base.ClashesAnywhere()
	}
	if len(wider) == 0 {
		return nil, err
	}
	if found, widerErr := r.widen(ctx, slices.Concat(r.kept, wider)); !server.IsRefusal(widerErr) {
		return found, widerErr
	}
	return nil, err
}

// widen adds, to the given adjustments, the clashes near each field that the server names, until it accepts.
func (r *refused) widen(ctx context.Context, adjustments []plan.Adjustment) ([]plan.Adjustment, error) {
	for refusal := r.patchRefusal; ; {
		if len(adjustments) > 0 {
			trial := r.try(ctx, toSearch, adjustments)
			if trial.accepted() {
				return r.fewest(ctx, withEffect(adjustments, trial.object))
			}
			if refusal = trial.refusal; trial.err != nil || server.IsTooLarge(refusal) {
				return nil, trial.failure()
			}
		}
		p := r.Plan.With(adjustments)
		more := p.ClashesNear(p.Locate(server.NamedFields(refusal)))
		if len(more) == 0 {
			return nil, refusal
		}
		adjustments = slices.Concat(adjustments, more)
	}
}

// withEffect leaves out the removals that made no difference to an accepted trial:
// those of defaults, which came back, and those inside a larger removal.
func withEffect(adjustments []plan.Adjustment, trial *unstructured.Unstructured) []plan.Adjustment {
	after := diff.In(trial.Object)
	return slices.DeleteFunc(slices.Clone(adjustments), func(a plan.Adjustment) bool {
		insideAnother := slices.ContainsFunc(adjustments, func(other plan.Adjustment) bool {
			return other.Remove && other.Field != a.Field && a.Field.Within(other.Field)
		})
		return insideAnother || (a.Remove && after.HasLiveValueOf(a.Field))
	})
}

// fewest narrows accepted adjustments down to those that are needed, and each of those to the parts of it that are.
func (r *refused) fewest(ctx context.Context, accepted []plan.Adjustment) ([]plan.Adjustment, error) {
	needed, err := r.needed(ctx, nil, accepted)
	if errors.Is(err, server.ErrNoDryRunsLeft) && !slices.ContainsFunc(accepted, isRemoval) {
		return accepted, nil // to leave too much as it is destroys nothing
	}
	for unsplit := slices.Clone(needed); err == nil && len(unsplit) > 0; unsplit = unsplit[1:] {
		parts := r.Plan.Parts(unsplit[0])
		if len(parts) == 0 {
			continue
		}
		others := slices.DeleteFunc(slices.Clone(needed), func(other plan.Adjustment) bool { return other == unsplit[0] })
		trial := r.try(ctx, toSearch, slices.Concat(others, parts))
		if err = trial.err; trial.accepted() {
			parts, err = r.needed(ctx, others, parts)
			needed, unsplit = slices.Concat(others, parts), append(unsplit, parts...)
		}
	}
	return needed, err
}

func isRemoval(a plan.Adjustment) bool { return a.Remove }

// needed returns the candidates that the server needs besides the base. It is known to accept
// the base with all of them, and to refuse it with none. Earlier candidates are preferred.
func (r *refused) needed(ctx context.Context, base, candidates []plan.Adjustment) ([]plan.Adjustment, error) {
	if len(candidates) < 2 {
		return candidates, nil
	}
	first, second := candidates[:len(candidates)/2], candidates[len(candidates)/2:]
	for _, half := range [][]plan.Adjustment{first, second} {
		if trial := r.try(ctx, toSearch, slices.Concat(base, half)); trial.err != nil {
			return nil, trial.err
		} else if trial.accepted() {
			return r.needed(ctx, base, half)
		}
	}
	second, err := r.needed(ctx, slices.Concat(base, first), second)
	if err != nil {
		return nil, err
	}
	first, err = r.needed(ctx, slices.Concat(base, second), first)
	return slices.Concat(first, second), err
}
