package write

import (
	"context"
	"errors"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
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

// The rest says whether a refused change may be made by replacing the object.

// Replaceable says for which immutable changes the caller would replace the object. The zero value is for none.
type Replaceable struct {
	Paths       fieldpath.Set
	Propagation metav1.DeletionPropagation
	// Harm says what a replacement by that plan would destroy or break. It is empty if nothing.
	Harm func(context.Context, plan.Plan) (string, error)
}

// Orphans tells whether the old object's dependents are left running.
func (r Replaceable) Orphans() bool { return r.Propagation == metav1.DeletePropagationOrphan }

// tryReplacement asks whether the server would create our own part of the replacement, were the live object not there.
func (w *Writer) tryReplacement(ctx context.Context, p plan.Plan) answer {
	return w.probe(toDecide).create(ctx, w.trialReplacement(p))
}

func (w *Writer) trialReplacement(p plan.Plan) *unstructured.Unstructured {
	return w.besideLive(p, p.Replacement().Body())
}

// besideLive returns a copy of the content, less what no object could have beside the live one.
func (w *Writer) besideLive(p plan.Plan, content map[string]any) *unstructured.Unstructured {
	trial := w.Server.Named(runtime.DeepCopyJSON(content))
	if dropAllocated := p.Facts().DropAllocated; dropAllocated != nil {
		dropAllocated(trial.Object, p.Live.Content)
	}
	return trial
}

// allowReplacement sets MayReplace in the refusal if the immutable change lies under the paths and nowhere else, and
// the object is safe to replace.
func (r *refused) allowReplacement(ctx context.Context, changed []*diff.Field, named []string) error {
	if !slices.ContainsFunc(changed, func(f *diff.Field) bool { return len(f.Follow(r.Replaceable.Paths)) > 0 }) {
		return nil
	}
	if harm, err := r.Replaceable.Harm(ctx, r.Plan); err != nil {
		return fmt.Errorf("it is not recreated: %w", err)
	} else if harm != "" {
		r.refusal.Err = fmt.Errorf("it is not recreated, as %s: %w", harm, r.refusal.Err)
		return nil
	}
	// A refusal can name all of spec. If it stands with the paths left as they are, its cause lies elsewhere.
	var underPaths []*diff.Field
	r.Plan.Root.Walk(func(f *diff.Field) bool {
		paths := f.Follow(r.Replaceable.Paths)
		if paths.Covers() {
			underPaths = append(underPaths, f)
		}
		return len(paths) > 0 && !paths.Covers()
	})
	trial := r.try(ctx, toDecide, slices.Concat(r.kept, plan.Keeping(underPaths)))
	namesOnlyOtherFields := len(server.NamedFields(trial.refusal)) > 0 && !namesAny(trial.refusal, named)
	if !trial.accepted() && !namesOnlyOtherFields {
		return trial.err
	}
	return r.allowIfSuccessorIsValid(ctx, r.Plan, r.refusal)
}

// allowIfSuccessorIsValid is asked once our own part of the replacement is known to be valid.
func (w *Writer) allowIfSuccessorIsValid(ctx context.Context, p plan.Plan, refusal *plan.Refusal) (err error) {
	if len(p.OwnedByOthers()) > 0 {
		_, err = withoutClashes(p, func(content map[string]any) error {
			return w.probe(toDecide).create(ctx, w.besideLive(p, content)).failure()
		})
	}
	if server.IsRefusal(err) {
		refusal.Err = fmt.Errorf("it is not recreated, as the server refuses a new object with what others have added (%s): %w",
			err.Error(), refusal.Err)
		return nil
	}
	refusal.MayReplace = err == nil
	return err
}

// refuseKeptValue is the refusal that the server would not give: it would take the update, and keep the old value.
func (w *Writer) refuseKeptValue(ctx context.Context, u Update, kept *diff.Field) error {
	r := &plan.Refusal{Err: errors.New("the server would accept the update and keep the old value"), Immutable: []string{kept.Path().String()}}
	if len(kept.Follow(u.Replaceable.Paths)) == 0 {
		return r
	}
	if err := w.tryReplacement(ctx, u.Plan).failure(); err != nil {
		return unlessRefused(err, &plan.Refusal{Err: err})
	}
	if err := w.allowIfSuccessorIsValid(ctx, u.Plan, r); err != nil {
		return err
	}
	return r
}
