package drift

import (
	"context"
	"errors"
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/cluster/write"
	"github.com/hashdrift/hashdrift/internal/core/decide"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
)

// recreateObject deletes the object and creates its successor, as the option Recreate allows.
func (c *call) recreateObject(ctx context.Context, d decide.Decision, old *unstructured.Unstructured) (Result, error) {
	c.notes.Replacement = &memory.Replacement{Old: old, At: c.in.Now, Orphans: c.recreate.Orphans()}
	if err := c.remember(memory.Unknown, nil); err != nil { // the response may be lost
		return Result{}, err
	}
	if err := c.server().Delete(ctx, old, c.recreate.Propagation); client.IgnoreNotFound(err) != nil {
		return Result{}, err
	}
	if d.IsRepair {
		c.notes.Fight = c.notes.Fight.Repaired(diff.Paths(d.Plan.Changes()), c.in.Now)
	}
	// While finalizers hold the old object this is a conflict, and the next round finds it terminating.
	result, err := c.createSuccessor(ctx, old)
	if c.in.Live == old && !server.IsRace(err) {
		c.in.Live = nil // The old object is gone and has no successor, so nothing is ready.
	}
	if result.Action != "" {
		result.Changes, result.Rolls = d.Plan.Changes(), d.Plan.MayRoll()
	}
	return result, err
}

// createSuccessor carries values over from the object that Recreate deleted, unless they keep the new
// one from being made. If that cannot be made at all, which a dry run does not always show, the old one comes back.
func (c *call) createSuccessor(ctx context.Context, old *unstructured.Unstructured) (Result, error) {
	isOurs := c.checkParentOf(old) == nil
	if isOurs && c.setTarget(old) == nil {
		result, err := c.createFrom(ctx, old)
		if !server.IsRefusal(err) || result.Action != "" {
			return result, err
		}
	}
	failed := c.in.Fingerprint.WithoutIgnored
	if err := c.setTarget(nil); err != nil {
		return Result{}, err
	}
	result, err := c.createAfresh(ctx, Recreated, true)
	if !server.IsRefusal(err) || result.Action != "" || !isOurs {
		return result, err
	}
	restored, restoreErr := c.writer().Restore(ctx, old)
	if restoreErr != nil {
		return Result{}, fmt.Errorf("its replacement was refused: %w; and the old object could not be created again: %s", err, restoreErr.Error())
	}
	c.in.Live, c.notes.Replacement = restored, &memory.Replacement{Failed: failed, Err: err}
	return Result{}, errors.Join(fmt.Errorf("its replacement was refused, so the old object was created again: %w", err), c.remember(memory.Unknown, nil))
}

func (c *call) createFrom(ctx context.Context, old *unstructured.Unstructured) (Result, error) {
	decoded, err := stamp.Decode(old, c.source.GVK, c.owner)
	if err != nil {
		return Result{}, err
	}
	p, err := plan.Update(&c.target, decoded, plan.Everything)
	if err != nil {
		return Result{}, err
	}
	orphans := c.notes.Replacement.Orphans
	out, err := c.write(func(w *write.Writer) (write.Written, error) { return w.Replace(ctx, p, orphans) })
	return c.created(Recreated, out, err)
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
