package drift

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/decide"
	"github.com/hashdrift/hashdrift/internal/core/family"
	"github.com/hashdrift/hashdrift/internal/core/memory"
)

// "kubectl delete --cascade=orphan" asks to keep a parent's children. The garbage collector
// removes their owner references, and this file does the same for those that are tied by label.

// wasOrphaned tells whether these children must not be deleted after all, because the parent's deletion orphans them.
func (p *pruning) wasOrphaned(ctx context.Context, doomed []*surplusChild) bool {
	isTiedByLabel := func(c *surplusChild) bool { return p.parent.HasByLabel(c.live) }
	switch {
	case p.parent.IsOrphaning():
		return true
	case !p.parent.IsBeingDeleted(), p.askedNeighbours, !slices.ContainsFunc(doomed, isTiedByLabel):
		return false
	}
	p.askedNeighbours = true
	var neighbours []family.Neighbour
	for _, source := range p.knownKinds() {
		objects, err := source.StoredNeighbours(ctx, p.parent)
		if err != nil && !p.isForLackOfKind(source, err) {
			p.failIf(err, "it is not known whether the parent's children were orphaned")
			return false
		}
		for _, obj := range objects {
			neighbours = append(neighbours, family.Neighbour{Object: obj, GVK: source.GVK})
		}
	}
	return p.parent.HasOrphaned(neighbours)
}

// orphanChildren unties the children that are tied by label, whether they are wanted or not. A pause does not stop that, as
// it does not stop the garbage collector: by the time that the pause ends, nothing may show that they were to be kept.
func (p *pruning) orphanChildren(ctx context.Context) {
	kinds := p.kinds
	for _, m := range p.wanted {
		if m.source != nil {
			kinds = withKind(kinds, m.source)
		}
	}
	for _, source := range kinds {
		for _, c := range p.findChildren(ctx, source, func(memory.Key) bool { return true }) {
			if c.from == decide.Cache && p.parent.HasByLabel(c.live) {
				p.readAndExamine(ctx, c)
			}
			if c.finding == decide.Surplus && !c.isReported && p.parent.HasByLabel(c.live) {
				result, err := p.untie(ctx, c)
				p.report(ctx, c, result, err)
			}
		}
	}
}

func (p *pruning) untie(ctx context.Context, c *surplusChild) (Result, error) {
	if p.defaults.reportOnly {
		return Result{Action: Skipped, Reason: "report only: it would be orphaned"}, nil
	}
	if p.parent.Standing() == family.Unconfirmed {
		if err := p.sources.Confirm(ctx, p.parent); err != nil {
			return Result{}, err
		}
	}
	if standing := p.parent.Standing(); !standing.AllowsWrites() {
		return Result{Action: Waiting, Reason: standing.Doubt(), RequeueAfter: catchUpPoll}, nil
	}
	withoutTie := map[string]any{annotate.ParentKey(p.owner): nil}
	patch := map[string]any{"metadata": map[string]any{"uid": c.live.GetUID(), "labels": withoutTie, "annotations": withoutTie}}
	if _, err := c.server().Patch(ctx, types.MergePatchType, patch, server.How{}); client.IgnoreNotFound(err) != nil {
		return Result{}, err
	}
	p.memory.Forget(c.key)
	return Result{Action: Stamped, Reason: "it is orphaned, as the deletion of its parent asks"}, nil
}
