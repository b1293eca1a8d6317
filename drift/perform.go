package drift

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/cluster/write"
	"github.com/hashdrift/hashdrift/internal/core/decide"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/workload"
	"github.com/hashdrift/hashdrift/internal/rollout"
)

// How soon to look again. Not every child is watched, and the events of a parent may be filtered.
const (
	// catchUpPoll is for what takes only a moment, as for a cache to show the parent, or for discovery to show a new kind.
	catchUpPoll     = 2 * time.Second
	terminationPoll = 5 * time.Second
	waitingPoll     = 10 * time.Second
)

// perform carries out a decision, and remembers the outcome.
func (c *call) perform(ctx context.Context, d decide.Decision) (Result, error) {
	if d.Verb.Writes() && c.set != nil && c.set.inventory != nil {
		if err := c.set.inventory.Add(ctx, c.key, c.source.GVK.Version); err != nil {
			c.reachedServer = true
			return Result{}, err
		}
	}
	switch d.Verb {
	case decide.Keep:
		return c.keep(d.NothingNew)
	case decide.Create:
		return c.create(ctx)
	case decide.Write:
		return c.update(ctx, d)
	case decide.Rehearse:
		return c.rehearse(ctx, d)
	case decide.RetryNotStored:
		return c.retryNotStored(ctx, d)
	case decide.Restamp:
		return c.restamp(ctx, d)
	case decide.Skip:
		return c.postpone(d, memory.Paused, Result{Action: Skipped, Reason: d.Reason})
	case decide.BackOff:
		c.notes.Fight = d.Fight
		return c.postpone(d, memory.BackedOff, Result{Action: BackedOff, Rival: d.Fight.Rival, RequeueAfter: d.Fight.Wait(c.in.Now)})
	case decide.WaitForOthers:
		return c.waitForOthers(d)
	case decide.WaitForParent:
		return c.waitForParent(d), nil
	case decide.LeaveAlone:
		return Result{Action: Unchanged, Reason: d.Reason}, nil
	case decide.WaitForDeletion:
		c.repeated = true
		return Result{Action: Terminating, RequeueAfter: terminationPoll}, nil
	}
	return Result{}, fmt.Errorf("internal error: decision %d cannot be performed", d.Verb)
}

func (c *call) keep(nothingNew bool) (Result, error) {
	result := Result{Action: Unchanged}
	if c.notes.NotStored != nil && c.notes.LastInSync == c.in.Fingerprint.WithoutIgnored {
		result.Dropped = slices.Clone(c.notes.NotStored.Paths)
	}
	if nothingNew {
		return result, nil
	}
	return result, c.remember(memory.InSync, nil)
}

// errNowStorable has the loop decide again, knowing that a value which the server used to drop can be written.
var errNowStorable = errors.New("the server now stores a value that it dropped")

func (c *call) retryNotStored(ctx context.Context, d decide.Decision) (Result, error) {
	storable, err := c.writer().WouldNowStore(ctx, d.Plan, d.NotStored)
	if err != nil {
		return Result{}, err
	}
	if storable {
		c.in.NowStorable = true
		return Result{}, errNowStorable
	}
	c.notes.LastInSync = c.in.Fingerprint.WithoutIgnored
	c.notes.NotStored = &memory.NotStored{Paths: diff.Paths(diff.Changes(d.NotStored)), TriedAt: c.in.Now}
	return c.keep(false)
}

func (c *call) restamp(ctx context.Context, d decide.Decision) (Result, error) {
	out, err := c.write(func(w *write.Writer) (write.Written, error) { return w.Restamp(ctx, d.Plan) })
	if err != nil {
		return Result{}, err
	}
	c.notes.Fight = memory.Fight{}
	return Result{Action: Stamped}, c.rememberWrite(out)
}

func (c *call) create(ctx context.Context) (Result, error) {
	if result, mustWait, err := c.confirmEarlierJobs(ctx); mustWait {
		return result, err
	}
	if r, err := c.replacementUnderWay(ctx); err != nil {
		return Result{}, err
	} else if r != nil {
		return c.createSuccessor(ctx, r)
	}
	exclusive := c.in.Exclusive
	c.notes.History = memory.History{}
	return c.createAfresh(ctx, Created, exclusive)
}

func (c *call) createAfresh(ctx context.Context, action Action, exclusive bool) (Result, error) {
	p, err := plan.Create(&c.target)
	if err != nil {
		return Result{}, err
	}
	out, err := c.write(func(w *write.Writer) (write.Written, error) { return w.Create(ctx, p, exclusive) })
	return c.created(action, out, err)
}

func (c *call) created(action Action, out write.Written, err error) (Result, error) {
	if out.Stored == nil {
		return Result{}, err
	}
	c.notes.Replacement = nil
	if !out.Discarded {
		c.noteDataWrite(memory.DataCreated, nil)
	}
	return Result{Action: action, Dropped: out.Dropped}, c.afterWrite(out, err)
}

// afterWrite remembers a write whose content has landed. If a later step failed, the next call judges the object anew.
func (c *call) afterWrite(out write.Written, err error) error {
	if err != nil {
		return errors.Join(err, c.remember(memory.Unknown, nil))
	}
	return c.rememberWrite(out)
}

func (c *call) update(ctx context.Context, d decide.Decision) (Result, error) {
	if err := c.checkAdoption(ctx, d); err != nil {
		return Result{}, err
	}
	if err := c.findWhetherClaimsFit(ctx, d.Plan); err != nil {
		return Result{}, err
	}
	u := write.Update{Plan: d.Plan, IsRepair: d.IsRepair, Recreate: c.recreate}
	if c.in.WasRefusedAlike() && !c.recreate.ClaimsFit {
		u.RefusedBefore = c.notes.Pending.Refusal
	}
	failedReplacement := c.failedReplacement()
	if failedReplacement != nil || c.held != nil {
		u.Recreate = write.Recreate{}
	}
	before := d.Plan.Live.Object
	dataWrite := c.dataWriteOf(d)
	c.in.Live, c.notes.Fight = before, d.Fight
	out, err := c.write(func(w *write.Writer) (write.Written, error) { return w.Update(ctx, u) })

	var result Result
	if out.Stored != nil {
		result = Result{Action: c.actionOf(d, before, out), Changes: out.Changes, Rolls: out.Rolls, Dropped: out.Dropped}
		c.countWrite(d, result)
		result.Reason = c.whyUntied()
		if !out.Discarded && rollout.ChangesData(out.Changes) {
			c.noteDataWrite(dataWrite, before)
		}
	}
	refusal, refused := errors.AsType[*plan.Refusal](err)
	switch {
	case refused && c.mustWaitWhole(d, refusal):
		return Result{}, c.landsOnlyWhole()
	case refused && refusal.Recreate:
		return c.recreateObject(ctx, d, before.(*unstructured.Unstructured)) // only a whole copy leads to a refusal
	case refused:
		c.repeated = refusal == u.RefusedBefore
		pending := &memory.Pending{Refusal: refusal, Live: c.in.Live.(*unstructured.Unstructured), Recreate: c.in.Recreate}
		if err := c.remember(memory.Refused, pending); err != nil {
			return result, err
		}
		return result, withCause(publicError(refusal), failedReplacement)
	case out.Stored == nil:
		return Result{}, err
	}
	return result, c.afterWrite(out, err)
}

func publicError(r *plan.Refusal) error {
	if len(r.Immutable) > 0 {
		return &ImmutableError{Paths: slices.Clone(r.Immutable), Err: r.Err}
	}
	return r.Err
}

// actionOf names a write by what it turned out to change.
func (c *call) actionOf(d decide.Decision, before client.Object, out write.Written) Action {
	changesContent := len(c.withoutBookkeeping(out.Changes)) > 0 || (out.Rolls && len(out.Changes) > 0)
	switch {
	case changesContent && d.IsRepair:
		return Repaired
	case changesContent:
		return Updated
	case out.Discarded || out.Stored.GetResourceVersion() != before.GetResourceVersion():
		return Stamped
	}
	return Unchanged // as when a webhook rewrites a Secret's values, which only a write can show
}

// withoutBookkeeping leaves out the changes to the annotations that hashdrift adds. Any other under the owner's prefix is content.
func (c *call) withoutBookkeeping(changes []Change) []Change {
	if len(changes) == 0 {
		return changes
	}
	own := fieldpath.Set(rollout.OwnPaths(&c.given)).Strings()
	for _, key := range []string{annotate.ParentKey(c.owner), workload.OnceKey(c.owner)} {
		own = append(own, fieldpath.Of("metadata", "annotations", key).String())
	}
	return slices.DeleteFunc(slices.Clone(changes), func(change Change) bool { return slices.Contains(own, change.Path) })
}

// countWrite notes a write for the two things that too many of them mean: a fight, and an unstable desired object.
func (c *call) countWrite(d decide.Decision, result Result) {
	switch {
	case result.Action == Unchanged:
	case d.IsRepair:
		c.notes.Fight = c.notes.Fight.Repaired(diff.Paths(d.Plan.Changes()), c.in.Now)
	case result.Action == Updated && c.configUpdate.Causes == nil: // a config of RollOn may well change while the parent does not
		c.watchChurn(result.Changes)
	}
}

func (c *call) writer() *write.Writer { return &write.Writer{Server: c.server(), Now: c.in.Now} }

// write runs a write. Memory says so meanwhile, because the event can come
// before the response, and afterwards vouches for nothing, in case the response was lost.
func (c *call) write(run func(*write.Writer) (write.Written, error)) (write.Written, error) {
	digests, err := c.target.Digests()
	if err != nil {
		return write.Written{}, err
	}
	c.notes.StartWriting(digests.Hash)
	c.storeAsOf(c.in.Now)
	out, err := run(c.writer())
	if err != nil || out.Discarded {
		c.notes.StopWriting(nil)
		c.storeAsOf(c.in.Now)
	} else {
		c.notes.StopWriting(c.server().Versions)
	}
	if out.Stored != nil {
		c.in.Live, c.in.ReadFrom = out.Stored, decide.Server
		c.warnOfDropped(out.Dropped)
	}
	return out, err
}
