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

// refuse tells an immutable change from a plain no. If it is immutable, and the object is not to be replaced, the rest lands.
func (s search) refuse(ctx context.Context, option Recreate, kept []plan.Adjustment, r *plan.Refusal, named []string) (Written, error) {
	switch err := s.vetReplacement(ctx, s.plan); {
	case err == nil:
		changed := changesAbout(s.plan.With(kept), named)
		r.Immutable = diff.Paths(diff.Changes(changed))
		if err := s.allowRecreate(ctx, option, kept, changed, named, r); err != nil {
			return Written{}, err
		}
	case !server.IsRefusal(err):
		return Written{}, errors.Join(r.Err, err)
	case len(server.NamedFields(err)) == 0 && err.Error() != r.Answer: // as by a full quota, which would otherwise go unsaid
		r.Err = fmt.Errorf("%w; a new object would be refused too: %s", r.Err, err.Error())
		if option.Paths != nil {
			r.ReplacementAnswer = err.Error()
		}
	}
	if r.Recreate || len(r.Immutable) == 0 {
		return Written{}, r
	}
	out, err := s.landTheRest(ctx, kept)
	if err != nil {
		return out, errors.Join(r.Err, err)
	}
	return out, r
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

// landTheRest writes all of desired but the edits that the server will not let us put back, such as a claim that
// someone has grown. The stamp is that of the whole plan, so those edits go on showing.
func (s search) landTheRest(ctx context.Context, kept []plan.Adjustment) (Written, error) {
	repairs := s.plan.With(kept).Repairs()
	nothingElse := len(repairs) == 1 && s.plan.StampIsForTarget() && len(s.plan.With(repairs).Differences()) == 0
	if len(repairs) == 0 || nothingElse {
		return Written{}, nil
	}
	all := slices.Concat(kept, repairs)
	if _, err := s.dryRun(ctx, all); server.IsRefusal(err) {
		return Written{}, nil
	} else if err != nil {
		return Written{}, err
	}
	needed, err := s.fewest(ctx, all)
	if err != nil {
		return Written{}, err
	}
	rest := s.plan.With(needed)
	if rest.StampIsForTarget() && len(rest.Differences()) == 0 {
		return Written{}, nil
	}
	return s.send(ctx, rest, s.stamp)
}
