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
	"github.com/hashdrift/hashdrift/internal/diff"
	"github.com/hashdrift/hashdrift/internal/plan"
	"github.com/hashdrift/hashdrift/internal/server"
)

// A refusal has one of three outcomes, which dry runs tell apart:
//
//   - A clash. The server takes our change once some value that desired lacks is gone. The least is removed.
//   - An immutable change. The server takes the object as it is, and would create desired, but refuses the change.
//   - A plain no, which is anything else.

// Refusal is a write that the server will not take, whatever is conceded.
type Refusal struct {
	// Err is the server's answer, with anything that explains it.
	Err error
	// Immutable lists the changed fields that only a new object could have. It is empty for a plain no.
	Immutable []string
	// Recreate is set if the caller allows the object to be replaced for them.
	Recreate bool

	answer string // as the server first gave it
	// replacementAnswer is how it refused a new object, if that is all that kept Recreate from being tried.
	replacementAnswer string
}

func (r *Refusal) Error() string { return r.Err.Error() }

func (r *Refusal) Unwrap() error { return r.Err }

// afterRefusal finds out what kind of refusal it is, and returns the plan that was written, if one was.
func (w *Writer) afterRefusal(ctx context.Context, u Update, s annotate.Stamp, answer error) (plan.Plan, Outcome, error) {
	p, plainNo := u.Plan, &Refusal{Err: answer, answer: answer.Error()}
	switch {
	case w.isRefusedAsBefore(ctx, u, answer):
		return p, Outcome{}, u.RefusedBefore
	case server.IsTooLarge(answer):
		return p, Outcome{}, plainNo
	}
	if nulls := p.UnstorableNulls(server.NamedFields(answer)); len(nulls) > 0 {
		u.Plan = p.With(nulls)
		return w.sendOrResolve(ctx, u, s)
	}
	// The search is by dry runs of a patch. If one with no concession passes, either only the
	// apply is refused, or dry runs cannot see what is wrong, as with a node port that is out of range.
	search := search{w, p, s}
	switch _, err := search.dryRun(ctx, nil); {
	case err == nil:
		out, err := w.sendByPatch(ctx, p, s, false)
		return p, out, unlessRefused(err, plainNo)
	case server.IsRefusal(err):
		return search.resolve(ctx, u.Recreate, err, plainNo)
	default:
		return p, Outcome{}, err
	}
}

// isRefusedAsBefore tells whether there is nothing new to find out. A quota that refused the replacement may have been raised.
func (w *Writer) isRefusedAsBefore(ctx context.Context, u Update, answer error) bool {
	before := u.RefusedBefore
	if before == nil || before.answer != answer.Error() {
		return false
	}
	if before.replacementAnswer == "" {
		return true
	}
	err := w.vetReplacement(ctx, u.Plan)
	return err != nil && err.Error() == before.replacementAnswer
}

// resolve writes the plan with the concessions that get it past a refusal. If there are none, it completes and returns r.
func (s search) resolve(ctx context.Context, option Recreate, refusal error, r *Refusal) (plan.Plan, Outcome, error) {
	harmless, err := s.harmless(ctx, s.plan)
	if err != nil {
		return s.plan, Outcome{}, err
	}
	concessions, lastRefusal := s.find(ctx, harmless, refusal)
	switch {
	case errors.Is(lastRefusal, server.ErrNoDryRunsLeft):
		r.Err = fmt.Errorf("%w (%w before it was known what is in the way)", r.Err, lastRefusal)
		return s.plan, Outcome{}, r
	case lastRefusal != nil && !server.IsRefusal(lastRefusal):
		return s.plan, Outcome{}, lastRefusal
	}
	// A new policy may refuse the object whatever we do. Then nothing is in *our* way, and nothing is immutable.
	if lastRefusal != nil || slices.ContainsFunc(concessions, costsSomeone) {
		if err := s.tryNoChange(ctx); err != nil {
			return s.plan, Outcome{}, unlessRefused(err, r)
		}
	}
	if slices.ContainsFunc(concessions, costsSomeone) {
		if broken, err := s.alreadyBreaksTheRule(ctx, refusal); broken || err != nil {
			return s.plan, Outcome{}, cmp.Or(err, error(r))
		}
	}
	if lastRefusal != nil {
		out, err := s.refuse(ctx, option, harmless, r, lastingFields(r.Err, lastRefusal))
		return s.plan, out, err
	}
	conceding := s.plan.With(concessions)
	out, err := s.send(ctx, conceding, s.stamp)
	return conceding, out, unlessRefused(err, r)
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

func unlessRefused(err error, refusal *Refusal) error {
	if server.IsRefusal(err) {
		return refusal
	}
	return err
}

// costsSomeone is false for the removal of a default, such as rollingUpdate when the strategy becomes Recreate.
func costsSomeone(c plan.Concession) bool {
	f := c.Field
	return c.Remove && (f.HasManager() || !f.HasManagedFields() || f.Any((*diff.Field).IsItem))
}

// lastingFields returns the fields that the first refusal names and that no concession got past.
func lastingFields(first, last error) []string {
	stillNamed := server.NamedFields(last)
	lasting := slices.DeleteFunc(server.NamedFields(first), func(field string) bool { return !slices.Contains(stillNamed, field) })
	if len(lasting) == 0 {
		return server.NamedFields(first)
	}
	return lasting
}

// refuse tells an immutable change from a plain no. If it is immutable, and the object is not to be replaced, the rest lands.
func (s search) refuse(ctx context.Context, option Recreate, harmless []plan.Concession, r *Refusal, named []string) (Outcome, error) {
	switch err := s.vetReplacement(ctx, s.plan); {
	case err == nil:
		changed := changesAbout(s.plan.With(harmless), named)
		r.Immutable = diff.Paths(diff.Changes(changed))
		if err := s.allowRecreate(ctx, option, harmless, changed, named, r); err != nil {
			return Outcome{}, err
		}
	case !server.IsRefusal(err):
		return Outcome{}, errors.Join(r.Err, err)
	case len(server.NamedFields(err)) == 0 && err.Error() != r.answer: // as by a full quota, which would otherwise go unsaid
		r.Err = fmt.Errorf("%w; a new object would be refused too: %s", r.Err, err.Error())
		if option.Paths != nil {
			r.replacementAnswer = err.Error()
		}
	}
	if r.Recreate || len(r.Immutable) == 0 {
		return Outcome{}, r
	}
	out, err := s.landTheRest(ctx, harmless)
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
func (s search) landTheRest(ctx context.Context, harmless []plan.Concession) (Outcome, error) {
	repairs := s.plan.With(harmless).Repairs()
	nothingElse := len(repairs) == 1 && s.plan.StampIsForTarget() && len(s.plan.With(repairs).Differences()) == 0
	if len(repairs) == 0 || nothingElse {
		return Outcome{}, nil
	}
	all := slices.Concat(harmless, repairs)
	if _, err := s.dryRun(ctx, all); server.IsRefusal(err) {
		return Outcome{}, nil
	} else if err != nil {
		return Outcome{}, err
	}
	needed, err := s.fewest(ctx, all)
	if err != nil {
		return Outcome{}, err
	}
	rest := s.plan.With(needed)
	if rest.StampIsForTarget() && len(rest.Differences()) == 0 {
		return Outcome{}, nil
	}
	return s.send(ctx, rest, s.stamp)
}
