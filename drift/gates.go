package drift

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/cluster/read"
	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/decide"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/rollout"
)

// The gates are RollWhen and MaxRolling. They are asked before a write restarts pods, by a new pod template or by Recreate.

// hasGate tells whether a gate applies to this object. A tracker's own gates pass over the kinds that do not roll.
func (c *call) hasGate() bool {
	isGiven := c.rollWhen != nil || c.maxRolling.Places > 0
	return isGiven && kinds.OfKind(c.source.GVK).Rolls
}

func (c *call) checkGates() error {
	if c.limitsOwnRoll && !c.hasGate() {
		return fmt.Errorf("the options RollWhen and MaxRolling are for a Deployment, StatefulSet, DaemonSet or CronJob, not a %s", c.source.GVK.Kind)
	}
	return nil
}

// askGates gives the hold a reason if the plan restarts the pods, and that has to wait.
func (c *call) askGates(ctx context.Context, p plan.Plan, h *hold) error {
	changes := rollout.NewInTemplate(p)
	if c.notes.LandsOnlyWhole == h.of {
		changes = h.changes
	} else if len(changes) == 0 {
		return nil
	}
	h.changes, h.rolls = changes, true
	for _, allow := range c.rollWhen {
		if !allow(Roll{Kind: c.key.Kind, Key: c.key.NamespacedName, Changes: c.withoutBookkeeping(changes), Configs: slices.Clone(c.configUpdate.Causes)}) {
			h.reason = "RollWhen does not let its pods restart now"
			return nil
		}
	}
	err := c.askForPlace(ctx, p.Live.Object, h)
	c.gatesHaveAgreed = h.reason == ""
	return err
}

func (c *call) askForPlace(ctx context.Context, live client.Object, h *hold) error {
	limit := c.maxRolling
	if limit.Places == 0 || !restartsPods(c.source.GVK) {
		return nil
	}
	// Of a workload that is being replaced, live may be an excerpt, which has no status and would pass for broken.
	if exists := c.in.Live != nil; exists && limit.NeedsNoPlace(live, c.source.GVK, c.owner, c.in.Now) {
		return nil
	}
	admitted, ahead, err := c.rollouts.Admit(rollout.Request{
		Limit: limit, Key: c.key, Generation: live.GetGeneration(), Now: c.in.Now,
		Count: func() (map[memory.Key]rollout.Progress, error) { return c.progressOfWorkloads(ctx) },
	})
	if admitted || err != nil {
		return named("MaxRolling", err)
	}
	h.reason, h.isInQueue = fmt.Sprintf("MaxRolling lets only %d roll at once", limit.Places), true
	if isNext := ahead < 2*limit.Places; isNext {
		h.poll = catchUpPoll
	}
	return nil
}

// restartsPods is false of a CronJob, whose new template is only for later Jobs.
func restartsPods(gvk schema.GroupVersionKind) bool {
	return kinds.OfKind(gvk).Rolls && gvk.Kind != "CronJob"
}

// progressOfWorkloads lists our workloads, of the kinds that the tracker has ensured since it started.
func (c *call) progressOfWorkloads(ctx context.Context) (map[memory.Key]rollout.Progress, error) {
	all := map[memory.Key]rollout.Progress{}
	for _, source := range c.sources.Where(func(s *read.Source) bool { return restartsPods(s.GVK) }) {
		workloads, err := source.Stamped(ctx)
		if err != nil {
			return nil, err
		}
		for _, obj := range workloads {
			all[memory.KeyOf(obj, source.GVK)] = rollout.ProgressOf(obj, source.GVK, c.owner, c.in.Now)
		}
	}
	return all, nil
}

// leaveQueue ends a workload's wait for a place, unless that goes on. After an error, its write may have landed.
func (c *call) leaveQueue(result Result) {
	if c.maxRolling.Places == 0 || (c.held != nil && c.held.isInQueue) {
		return
	}
	wasInSync := result.Action == Unchanged && c.held == nil // The cache may have yet to show an earlier roll.
	isBeingReplaced := result.Action == Recreated || c.notes.Predecessor(c.in.Now) != nil
	hasRolled := isBeingReplaced || (result.Rolls && result.Settled())
	mayHaveRolled := result.err != nil && c.notes.Conclusion == memory.Unknown
	c.rollouts.Leave(c.key, wasInSync || hasRolled || mayHaveRolled)
}

// mustWaitWhole tells whether a refusal shows that the change can land only in one piece, which restarts the pods.
func (c *call) mustWaitWhole(d decide.Decision, refusal *plan.Refusal) bool {
	switch {
	case d.OnlyRepairs:
		return false
	case c.held != nil:
		return c.held.standIn == allButTheTemplate && c.needsTheNewTemplate(d.Plan, refusal)
	}
	deletesPods := refusal.Recreate && !c.recreate.Orphans()
	return deletesPods && c.gatesAreStillToAsk()
}

// gatesAreStillToAsk tells whether a gate would have to allow this write, should that turn out to restart the pods.
func (c *call) gatesAreStillToAsk() bool {
	wereAsked := c.gatesHaveAgreed || c.notes.LandsOnlyWhole == c.in.Fingerprint.WithoutIgnored
	return c.hasGate() && !wereAsked
}

// checkAdoption keeps Adopt from restarting pods past the gates. The old code also holds the server's defaults,
// so only a dry run shows whether a value that adoption removes from the pod template would stay away.
func (c *call) checkAdoption(ctx context.Context, d decide.Decision) error {
	wasChecked := c.in.WasRefusedAlike()
	if d.OnlyRepairs || wasChecked || !c.gatesAreStillToAsk() {
		return nil
	}
	lasting, err := c.writer().WithoutDefaults(ctx, d.Plan, d.Plan.AdoptedInTemplate())
	if err != nil || len(lasting) == 0 {
		return err
	}
	return c.landsOnlyWhole()
}

// needsTheNewTemplate tells whether the server has refused the rest of a change for the old
// template that came with it, as it does a new selector. So it is if only Recreate could write the rest.
func (c *call) needsTheNewTemplate(p plan.Plan, refusal *plan.Refusal) bool {
	if len(refusal.Immutable) > 0 && c.recreate.Paths != nil {
		return true
	}
	template := strings.Join(p.Facts().PodTemplate, ".")
	return slices.ContainsFunc(server.NamedFields(refusal), func(field string) bool { return strings.HasPrefix(field, template) })
}

// landsOnlyWhole notes in memory that the gates have to allow all of this change, and returns [errLandsOnlyWhole].
func (c *call) landsOnlyWhole() error {
	c.notes.LandsOnlyWhole = c.in.Fingerprint.WithoutIgnored
	if c.held != nil {
		c.notes.LandsOnlyWhole = c.held.of
	}
	return cmp.Or(c.remember(memory.Unknown, nil), errLandsOnlyWhole)
}

// errLandsOnlyWhole has the loop decide again.
var errLandsOnlyWhole = errors.New("the change cannot land without restarting the pods")
