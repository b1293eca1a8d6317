package write

import (
	"context"
	"errors"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/diff"
	"github.com/hashdrift/hashdrift/internal/ownership"
	"github.com/hashdrift/hashdrift/internal/plan"
	"github.com/hashdrift/hashdrift/internal/server"
)

// search looks, by dry runs alone, for the least that a refused plan must concede.
type search struct {
	*Writer
	plan  plan.Plan
	stamp annotate.Stamp
}

// keptForTheVerdict are the dry runs that the search leaves for telling an immutable change from a plain no.
const keptForTheVerdict = 4

// try makes a dry run of the plan with the concessions.
func (s search) try(ctx context.Context, concessions []plan.Concession) (*unstructured.Unstructured, error) {
	if s.Server.DryRunsLeft() <= keptForTheVerdict {
		return nil, server.ErrNoDryRunsLeft
	}
	return s.dryRun(ctx, concessions)
}

func (s search) dryRun(ctx context.Context, concessions []plan.Concession) (*unstructured.Unstructured, error) {
	return s.patchToPlan(ctx, s.plan.With(concessions), s.stamp, ownership.Edits{}, server.How{DryRun: true})
}

// find returns the fewest concessions that get the plan accepted. If there are none,
// the error is the last refusal. It starts near the fields that the refusal names, and then looks wider.
func (s search) find(ctx context.Context, harmless []plan.Concession, refusal error) ([]plan.Concession, error) {
	found, err := s.widen(ctx, harmless, refusal)
	if !server.IsRefusal(err) {
		return found, err
	}
	var wider []plan.Concession
	switch base, named := s.plan.With(harmless), s.plan.Locate(server.NamedFields(refusal)); {
	case len(named) == 0:
		wider = base.ClashesBeside()
	case slices.ContainsFunc(named, func(f *diff.Field) bool { return !f.InMetadata() }):
		wider = base.ClashesAnywhere()
	}
	if len(wider) == 0 {
		return nil, err
	}
	if found, widerErr := s.widen(ctx, slices.Concat(harmless, wider), refusal); !server.IsRefusal(widerErr) {
		return found, widerErr
	}
	return nil, err
}

// widen adds, to the given concessions, the clashes near each field that the server names, until it accepts.
func (s search) widen(ctx context.Context, conceded []plan.Concession, refusal error) ([]plan.Concession, error) {
	for {
		if len(conceded) > 0 {
			trial, err := s.try(ctx, conceded)
			if err == nil {
				return s.fewest(ctx, withEffect(conceded, trial))
			}
			if refusal = err; !server.IsRefusal(err) || server.IsTooLarge(err) {
				return nil, err
			}
		}
		p := s.plan.With(conceded)
		more := p.ClashesNear(p.Locate(server.NamedFields(refusal)))
		if len(more) == 0 {
			return nil, refusal
		}
		conceded = slices.Concat(conceded, more)
	}
}

// withEffect leaves out the removals that made no difference to an accepted trial:
// those of defaults, which came back, and those inside a larger removal.
func withEffect(conceded []plan.Concession, trial *unstructured.Unstructured) []plan.Concession {
	after := diff.In(trial.Object)
	return slices.DeleteFunc(slices.Clone(conceded), func(c plan.Concession) bool {
		insideAnother := slices.ContainsFunc(conceded, func(other plan.Concession) bool {
			return other.Remove && other.Field != c.Field && c.Field.Within(other.Field)
		})
		return insideAnother || (c.Remove && after.HasLiveValueOf(c.Field))
	})
}

// fewest narrows accepted concessions down to those that are needed, and each of those to the parts of it that are.
func (s search) fewest(ctx context.Context, accepted []plan.Concession) ([]plan.Concession, error) {
	needed, err := s.needed(ctx, nil, accepted)
	if errors.Is(err, server.ErrNoDryRunsLeft) && !slices.ContainsFunc(accepted, isRemoval) {
		return accepted, nil // to leave too much as it is destroys nothing
	}
	for unsplit := slices.Clone(needed); err == nil && len(unsplit) > 0; unsplit = unsplit[1:] {
		parts := s.plan.Parts(unsplit[0])
		if len(parts) == 0 {
			continue
		}
		others := slices.DeleteFunc(slices.Clone(needed), func(other plan.Concession) bool { return other == unsplit[0] })
		var ok bool
		if ok, err = s.accepts(ctx, others, parts); ok {
			parts, err = s.needed(ctx, others, parts)
			needed, unsplit = slices.Concat(others, parts), append(unsplit, parts...)
		}
	}
	return needed, err
}

func isRemoval(c plan.Concession) bool { return c.Remove }

// needed returns the candidates that the server needs besides the base. It is known to accept
// the base with all of them, and to refuse it with none. Earlier candidates are preferred.
func (s search) needed(ctx context.Context, base, candidates []plan.Concession) ([]plan.Concession, error) {
	if len(candidates) < 2 {
		return candidates, nil
	}
	first, second := candidates[:len(candidates)/2], candidates[len(candidates)/2:]
	for _, half := range [][]plan.Concession{first, second} {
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

func (s search) accepts(ctx context.Context, base, more []plan.Concession) (bool, error) {
	_, err := s.try(ctx, slices.Concat(base, more))
	if server.IsRefusal(err) {
		return false, nil
	}
	return err == nil, err
}
