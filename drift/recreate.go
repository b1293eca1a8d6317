package drift

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/cluster/write"
	"github.com/hashdrift/hashdrift/internal/core/decide"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/rollout"
)

// Recreate deletes and creates the object when a change under these paths is immutable, once a dry run has shown the
// replacement to be valid. If finalizers hold the old object, the action is [Terminating] until it is gone. If the server
// refuses the new one after all, the old one is created again. A path that is also ignored is an error.
//
// The new object keeps ignored values, and what other managers had added, such as an autoscaler's replica count. So that
// those outlive a restart, they are first noted on the parent, for which the operator needs the verb patch on it. More than labels,
// annotations and a count goes into a Secret, as does anything of a Secret. With no parent, they are kept in memory only.
//
// It never deletes a PersistentVolumeClaim, PersistentVolume, Namespace or CustomResourceDefinition, or a StatefulSet
// whose claims would go with it. With Orphan, it refuses a replacement that could not take over the old pods.
func Recreate(propagation metav1.DeletionPropagation, paths ...string) Option {
	parsed, err := fieldpath.ParseAll(paths)
	return option("Recreate", func(o *options) error {
		switch propagation {
		case metav1.DeletePropagationBackground, metav1.DeletePropagationForeground, metav1.DeletePropagationOrphan:
		default:
			return fmt.Errorf("propagation %q is not Background, Foreground or Orphan", propagation)
		}
		if len(paths) > 0 {
			o.recreate = write.Recreate{Propagation: propagation, Paths: slices.Concat(o.recreate.Paths, parsed)}
		}
		return err
	})
}

// checkRecreate returns an error if the option could never act, because no change under one of its paths is looked at.
func (c *call) checkRecreate() error {
	for _, path := range c.recreate.Paths {
		if c.given.Rules.Ignore.CoversPath(path) {
			return fmt.Errorf("a change to %s is to replace the object, but that path is also ignored", path)
		}
	}
	return nil
}

// timeToReplace is how long a replacement may go on after the caller's context has ended. It is within the 30 seconds that a manager waits at a shutdown.
const timeToReplace = 20 * time.Second

// recreateObject deletes the object and creates its successor.
func (c *call) recreateObject(ctx context.Context, d decide.Decision, old *unstructured.Unstructured) (Result, error) {
	r := &memory.Replacement{Old: old, At: c.in.Now, Orphans: c.recreate.OrphansOf(old, c.source.GVK), Template: rollout.TemplateDigest(&c.target)}
	if err := c.beginReplacement(ctx, d.Plan, r); err != nil {
		return Result{}, err
	}
	c.notes.Replacement = r
	if err := errors.Join(ctx.Err(), c.remember(memory.Unknown, nil)); err != nil { // the response may be lost
		return Result{}, err
	}
	ctx, cancel := outlasting(ctx, timeToReplace)
	defer cancel()
	if err := c.writer().Delete(ctx, d.Plan, c.recreate.Propagation); err != nil {
		if server.IsRace(err) { // It has not been deleted.
			c.notes.Replacement = nil
			c.storeAsOf(c.in.Now)
		}
		return Result{}, err
	}
	if d.IsRepair {
		c.notes.Fight = c.notes.Fight.Repaired(diff.Paths(d.Plan.Changes()), c.in.Now)
	}
	if err := c.lendPods(ctx, old); err != nil { // Its controller may have made another since.
		return Result{}, err
	}
	// While finalizers hold the old object this is a conflict, and the next round finds it terminating.
	result, err := c.createSuccessor(ctx, r)
	if server.IsRace(err) && c.deletionWasADryRun(ctx, old) {
		c.notes.Replacement = nil
		result, err = Result{Action: Recreated}, c.remember(memory.Unknown, nil)
	} else if c.in.Live == old && !server.IsRace(err) {
		c.in.Live = nil // The old object is gone and has no successor, so nothing is ready.
	}
	if result.Action != "" {
		result.Changes, result.Rolls = d.Plan.Changes(), d.Plan.MayRoll()
	}
	return result, err
}

// outlasting returns a context that ends only that long after ctx does.
func outlasting(ctx context.Context, by time.Duration) (context.Context, context.CancelFunc) {
	longer, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(by, cancel) })
	return longer, func() { stop(); cancel() }
}

// deletionWasADryRun tells whether an object is still there and not terminating, although the server has accepted its deletion.
func (c *call) deletionWasADryRun(ctx context.Context, old *unstructured.Unstructured) bool {
	live, _ := c.server().Fresh(ctx, server.NoNewerThan(old.GetResourceVersion())) // The next round reports a read that fails.
	return live != nil && live.GetUID() == old.GetUID() && live.GetDeletionTimestamp() == nil
}
