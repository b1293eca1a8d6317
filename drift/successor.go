package drift

import (
	"context"
	"errors"
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/cluster/write"
	"github.com/hashdrift/hashdrift/internal/core/decide"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
	"github.com/hashdrift/hashdrift/internal/rollout"
)

// createSuccessor creates the object with what it gets from the one that was deleted.
// If the server refuses that, which a dry run does not always foretell, the old one comes back.
func (c *call) createSuccessor(ctx context.Context, r *memory.Replacement) (Result, error) {
	if c.checkParentOf(r.Old) != nil {
		return c.createAfresh(ctx, Recreated, true)
	}
	if r.IsExcerpt { // FromLive had changed nothing, and an excerpt is no object to show it.
		c.fromLive = nil
	}
	if err := c.setTarget(r.Old); err != nil {
		return Result{}, err
	}
	if mustWait, err := c.holdSuccessor(ctx, r); err != nil {
		return Result{}, err
	} else if mustWait {
		return c.waitForOthers(decide.Decision{NothingNew: c.wasWaitingToBeCreated()})
	}
	p, err := c.planSuccessor(ctx, r)
	if err != nil {
		return Result{}, err
	}
	if harm := p.WhyNotTakeOver(r.Orphans); harm != "" { // Desired has changed since the deletion.
		return Result{}, c.restore(ctx, r, c.in.Fingerprint.WithoutIgnored, errors.New(harm))
	}
	out, err := c.write(func(w *write.Writer) (write.Written, error) { return w.Replace(ctx, p) })
	if server.IsRefusal(err) && out.Stored == nil {
		return c.createWithoutOldValues(ctx, r, err)
	}
	return c.created(Recreated, out, err)
}

// holdSuccessor asks the gates if desired has got another pod template since the deletion, for the successor would restart the orphaned pods.
// If they say no, the successor gets the old template. Where that is not known, it has to wait.
func (c *call) holdSuccessor(ctx context.Context, r *memory.Replacement) (mustWait bool, err error) {
	if r.Orphans == nil || !c.hasGate() || r.Template == rollout.TemplateDigest(&c.target) {
		return false, nil
	}
	if err := c.holdBack(ctx, r.Old); err != nil || c.held == nil {
		return false, err
	}
	if r.IsExcerpt || c.held.standIn == noStandIn {
		c.held.reason = "its pod template has changed while it was being replaced, and a new one would restart the orphaned pods now"
		return true, nil
	}
	return false, nil
}

func (c *call) planSuccessor(ctx context.Context, r *memory.Replacement) (plan.Plan, error) {
	p, err := c.planOver(r.Old)
	if err != nil || !c.leavesPodsThatRoll(r) || r.IsExcerpt {
		return p, err
	}
	return c.writer().KeepingThePodTemplate(ctx, p)
}

func (c *call) planOver(old *unstructured.Unstructured) (plan.Plan, error) {
	decoded, err := stamp.Decode(old, c.source.GVK, c.owner)
	if err != nil {
		return plan.Plan{}, err
	}
	return plan.Update(&c.target, decoded, plan.Everything)
}

// leavesPodsThatRoll tells whether the successor will delete or restart orphaned pods that do not suit its count and its template.
func (c *call) leavesPodsThatRoll(r *memory.Replacement) bool {
	return r.Orphans != nil && restartsPods(c.source.GVK)
}

// createWithoutOldValues is for when those keep the successor from being made, as the cause says.
func (c *call) createWithoutOldValues(ctx context.Context, r *memory.Replacement, cause error) (Result, error) {
	failed := c.in.Fingerprint.WithoutIgnored
	if c.leavesPodsThatRoll(r) {
		return Result{}, c.restore(ctx, r, failed, cause)
	}
	if err := c.setTarget(nil); err != nil {
		return Result{}, err
	}
	result, err := c.createAfresh(ctx, Recreated, true)
	if result.Action != "" {
		c.warnOfLostValues("it could not be created with them")
	} else if server.IsRefusal(err) {
		err = c.restore(ctx, r, failed, err)
	}
	return result, err
}

func (c *call) warnOfLostValues(because string) {
	c.warnings = append(c.warnings, warning{"ValuesNotCarriedOver", "the new object lacks values that the old one had, as " + because})
}

// restore creates the old object again, and remembers the target whose replacement has failed. It always returns an error.
func (c *call) restore(ctx context.Context, r *memory.Replacement, failed hash.Sum, refusal error) error {
	if r.IsExcerpt {
		return fmt.Errorf("its replacement was refused, and too little is known of the old object to create that again: %w", refusal)
	}
	restored, err := c.writer().Restore(ctx, r.Old)
	if err != nil {
		return fmt.Errorf("its replacement was refused: %w; and the old object could not be created again: %s", refusal, err.Error())
	}
	c.in.Live, c.notes.Replacement = restored, &memory.Replacement{Failed: failed, Err: refusal}
	return errors.Join(fmt.Errorf("its replacement was refused, so the old object was created again: %w", refusal), c.remember(memory.Unknown, nil))
}

// failedReplacement returns how the server refused this target's replacement, if Recreate has tried it.
func (c *call) failedReplacement() error {
	if r := c.notes.Replacement; r != nil && r.Failed == c.in.Fingerprint.WithoutIgnored {
		return r.Err
	}
	return nil
}

func withCause(err, failedReplacement error) error {
	if failedReplacement == nil {
		return err
	}
	return fmt.Errorf("%w; it is not recreated again, as its replacement was refused: %s", err, failedReplacement.Error())
}
