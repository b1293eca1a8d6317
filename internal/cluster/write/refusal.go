package write

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
)

// afterRefusal tells three outcomes apart by dry runs. It returns the plan that was written, if one was.
//
//   - A clash. The server takes our change once some value that desired lacks is gone. The least is removed.
//   - An immutable change. The server takes the object as it is, and would create desired, but refuses the change.
//   - A plain no, which is anything else.
func (w *Writer) afterRefusal(ctx context.Context, u Update, s stamp.Prediction, err error) (plan.Plan, Written, error) {
	r := &refused{Writer: w, Update: u, stamp: s, refusal: &plan.Refusal{Err: err, Answer: err.Error()}}
	// The rules are asked in this order, until one writes the object or returns an error. A new rule goes here.
	for _, rule := range []func(context.Context) error{
		r.stopIfRefusedAsBefore,
		r.stopIfNoAdjustmentCanHelp,
		r.writeWithoutUnstorableNulls,
		r.writeIfPatchIsAccepted,
		r.searchForAdjustments,
		r.stopIfLiveIsRefusedToo,
		r.stopIfLiveBreaksTheSameRule,
		r.findImmutableFields,
		r.writeIfRefusalHasEnded,
		r.writeAdjusted,
		r.writeAllButImmutableEdits,
	} {
		if err := rule(ctx); err != nil || r.out.Stored != nil {
			return r.Plan, r.out, err
		}
	}
	return r.Plan, Written{}, r.refusal
}

// refused is a write that the server has refused, with what the rules have found out about it so far.
type refused struct {
	*Writer
	Update
	stamp stamp.Prediction
	// refusal is what the caller gets unless a rule finds a way to write the plan.
	refusal *plan.Refusal
	// patchRefusal is how the server refused a dry run of the plan as one patch.
	patchRefusal error
	// kept leaves the values that the server chose as they are. The search starts from that.
	kept []plan.Adjustment
	// adjustments get the plan accepted. If the search found none that do, lastRefusal is set instead.
	adjustments []plan.Adjustment
	lastRefusal error
	// out is what a rule has written.
	out Written
}

// stopIfRefusedAsBefore saves the dry runs when there is nothing new to find out.
func (r *refused) stopIfRefusedAsBefore(ctx context.Context) error {
	before := r.RefusedBefore
	if before == nil || before.Answer != r.refusal.Answer {
		return nil
	}
	if before.ReplacementAnswer != "" { // A quota that refused the replacement may have been raised.
		if err := r.tryReplacement(ctx, r.Plan).failure(); err == nil || err.Error() != before.ReplacementAnswer {
			return nil
		}
	}
	return before
}

// stopIfNoAdjustmentCanHelp keeps others from losing their values to a size limit, or to our own lack of rights.
func (r *refused) stopIfNoAdjustmentCanHelp(context.Context) error {
	if server.IsTooLarge(r.refusal) || server.LacksRights(r.refusal) {
		return r.refusal
	}
	return nil
}

// writeWithoutUnstorableNulls starts over without the nulls that the refusal names.
func (r *refused) writeWithoutUnstorableNulls(ctx context.Context) (err error) {
	if nulls := r.Plan.UnstorableNulls(server.NamedFields(r.refusal)); len(nulls) > 0 {
		r.Plan = r.Plan.With(nulls)
		r.Plan, r.out, err = r.sendOrResolve(ctx, r.Update, r.stamp)
	}
	return err
}

// writeIfPatchIsAccepted sends the plan as a patch if a dry run of that passes. Then either only the
// apply is refused, or dry runs cannot see what is wrong, as with a node port that is out of range.
func (r *refused) writeIfPatchIsAccepted(ctx context.Context) (err error) {
	trial := r.try(ctx, toDecide, nil)
	if !trial.accepted() {
		r.patchRefusal = trial.refusal
		return trial.err
	}
	r.out, err = r.sendByPatch(ctx, r.Plan, r.stamp, false)
	return unlessRefused(err, r.refusal)
}

// searchForAdjustments sets either adjustments or lastRefusal, for the rules after it.
func (r *refused) searchForAdjustments(ctx context.Context) (err error) {
	r.kept, err = r.keepingServersValues(ctx, r.Plan)
	if err != nil {
		return err
	}
	r.adjustments, err = r.search(ctx)
	if errors.Is(err, server.ErrNoDryRunsLeft) {
		r.refusal.Err = fmt.Errorf("%w (%w before it was known what is in the way)", r.refusal.Err, err)
		return r.refusal
	}
	if server.IsRefusal(err) {
		r.lastRefusal, err = err, nil
	}
	return err
}

// stopIfLiveIsRefusedToo recognises a new policy that refuses the object even with no change.
// Then no value is in the way of our change, and nothing is immutable.
func (r *refused) stopIfLiveIsRefusedToo(ctx context.Context) error {
	if r.foundAdjustments() && !r.costsSomeone() {
		return nil
	}
	return unlessRefused(r.probe(toDecide).patch(ctx, types.MergePatchType, map[string]any{}).failure(), r.refusal)
}

// stopIfLiveBreaksTheSameRule does the same for a new rule of a CRD. The server lets a stored value
// break such a rule until something around it changes, so only a create of the live content shows that.
func (r *refused) stopIfLiveBreaksTheSameRule(ctx context.Context) error {
	named := server.NamedFields(r.patchRefusal)
	mayBeRuleOfCRD := !r.Plan.Target.IsBuiltIn() && len(named) > 0
	if !mayBeRuleOfCRD || !r.costsSomeone() {
		return nil
	}
	trial := r.probe(toDecide).create(ctx, r.Server.Named(r.Plan.Live.Content))
	if namesAny(trial.refusal, named) {
		return r.refusal
	}
	return trial.err
}

// writeIfRefusalHasEnded asks again before any value is removed, or the object is replaced. A refusal can end
// by itself, as when the replicas of a webhook disagree, and whatever was tried next then seems to have cured it.
func (r *refused) writeIfRefusalHasEnded(ctx context.Context) (err error) {
	if !slices.ContainsFunc(r.adjustments, isRemoval) && !r.refusal.MayReplace {
		return nil
	}
	var harmless []plan.Adjustment
	trial := r.try(ctx, toDecide, nil)
	if trial.refusal != nil { // The adjustments that cost nobody a value may be needed all the same.
		if harmless = slices.DeleteFunc(slices.Clone(r.adjustments), removesSomeonesValue); len(harmless) > 0 {
			trial = r.try(ctx, toDecide, harmless)
		}
	}
	if !trial.accepted() {
		return trial.err
	}
	r.Plan, r.refusal.Immutable, r.refusal.MayReplace = r.Plan.With(harmless), nil, false
	r.out, err = r.send(ctx, r.Plan, r.stamp)
	if server.IsRefusal(err) && r.out.Stored == nil {
		r.out, err = r.sendByPatch(ctx, r.Plan, r.stamp, false) // The dry run has only shown that a patch is accepted.
	}
	return unlessRefused(err, r.refusal)
}

// writeAdjusted resolves a clash.
func (r *refused) writeAdjusted(ctx context.Context) (err error) {
	if !r.foundAdjustments() {
		return nil
	}
	r.Plan = r.Plan.With(r.adjustments)
	r.out, err = r.send(ctx, r.Plan, r.stamp)
	return unlessRefused(err, r.refusal)
}

func (r *refused) foundAdjustments() bool { return r.lastRefusal == nil }

func (r *refused) costsSomeone() bool {
	return slices.ContainsFunc(r.adjustments, removesSomeonesValue)
}

// removesSomeonesValue is false for the removal of a default, such as rollingUpdate when the strategy becomes Recreate.
func removesSomeonesValue(a plan.Adjustment) bool {
	mayHaveManager := a.Field.HasManager() || !a.Field.HasManagedFields()
	return a.Remove && (mayHaveManager || a.Field.Any((*diff.Field).IsItem))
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
