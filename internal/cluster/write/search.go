package write

import (
	"context"
	"errors"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
)

// search looks, by dry runs alone, for the fewest adjustments that a refused plan needs.
type search struct {
	*Writer
	plan  plan.Plan
	stamp annotate.Stamp
}

// keptForTheVerdict are the dry runs that the search leaves for telling an immutable change from a plain no.
const keptForTheVerdict = 4

// try makes a dry run of the plan with the adjustments.
func (s search) try(ctx context.Context, adjustments []plan.Adjustment) (*unstructured.Unstructured, error) {
	if s.Server.DryRunsLeft() <= keptForTheVerdict {
		return nil, server.ErrNoDryRunsLeft
	}
	return s.dryRun(ctx, adjustments)
}

func (s search) dryRun(ctx context.Context, adjustments []plan.Adjustment) (*unstructured.Unstructured, error) {
	return s.patchToPlan(ctx, s.plan.With(adjustments), s.stamp, ownership.Edits{}, server.How{DryRun: true})
}

// find returns the fewest adjustments that get the plan accepted. If there are none,
// the error is the last refusal. It starts near the fields that the refusal names, and then looks wider.
func (s search) find(ctx context.Context, kept []plan.Adjustment, refusal error) ([]plan.Adjustment, error) {
	found, err := s.widen(ctx, kept, refusal)
	if !server.IsRefusal(err) {
		return found, err
	}
	var wider []plan.Adjustment
	switch base, named := s.plan.With(kept), s.plan.Locate(server.NamedFields(refusal)); {
	case len(named) == 0:
		wider = base.ClashesBeside()
	case slices.ContainsFunc(named, func(f *diff.Field) bool { return !f.InMetadata() }):
		wider = base.ClashesAnywhere()
	}
	if len(wider) == 0 {
		return nil, err
	}
	if found, widerErr := s.widen(ctx, slices.Concat(kept, wider), refusal); !server.IsRefusal(widerErr) {
		return found, widerErr
	}
	return nil, err
}

// widen adds, to the given adjustments, the clashes near each field that the server names, until it accepts.
func (s search) widen(ctx context.Context, adjustments []plan.Adjustment, refusal error) ([]plan.Adjustment, error) {
	for {
		if len(adjustments) > 0 {
			trial, err := s.try(ctx, adjustments)
			if err == nil {
				return s.fewest(ctx, withEffect(adjustments, trial))
			}
			if refusal = err; !server.IsRefusal(err) || server.IsTooLarge(err) {
				return nil, err
			}
		}
		p := s.plan.With(adjustments)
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
func (s search) fewest(ctx context.Context, accepted []plan.Adjustment) ([]plan.Adjustment, error) {
	needed, err := s.needed(ctx, nil, accepted)
	if errors.Is(err, server.ErrNoDryRunsLeft) && !slices.ContainsFunc(accepted, isRemoval) {
		return accepted, nil // to leave too much as it is destroys nothing
	}
	for unsplit := slices.Clone(needed); err == nil && len(unsplit) > 0; unsplit = unsplit[1:] {
		parts := s.plan.Parts(unsplit[0])
		if len(parts) == 0 {
			continue
		}
		others := slices.DeleteFunc(slices.Clone(needed), func(other plan.Adjustment) bool { return other == unsplit[0] })
		var ok bool
		if ok, err = s.accepts(ctx, others, parts); ok {
			parts, err = s.needed(ctx, others, parts)
			needed, unsplit = slices.Concat(others, parts), append(unsplit, parts...)
		}
	}
	return needed, err
}

func isRemoval(a plan.Adjustment) bool { return a.Remove }

// needed returns the candidates that the server needs besides the base. It is known to accept
// the base with all of them, and to refuse it with none. Earlier candidates are preferred.
func (s search) needed(ctx context.Context, base, candidates []plan.Adjustment) ([]plan.Adjustment, error) {
	if len(candidates) < 2 {
		return candidates, nil
	}
	first, second := candidates[:len(candidates)/2], candidates[len(candidates)/2:]
	for _, half := range [][]plan.Adjustment{first, second} {
		if ok, err := s.accepts(ctx, base, half); err != nil {
			return nil, err
		} else if ok {
			return s.needed(ctx, base, half)
		}
	}
	second, err := s.needed(ctx, slices.Concat(base, first), second)
	if err != nil {
		return nil, err
	}
	first, err = s.needed(ctx, slices.Concat(base, second), first)
	return slices.Concat(first, second), err
}

func (s search) accepts(ctx context.Context, base, more []plan.Adjustment) (bool, error) {
	_, err := s.try(ctx, slices.Concat(base, more))
	if server.IsRefusal(err) {
		return false, nil
	}
	return err == nil, err
}
