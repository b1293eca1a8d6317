package sets

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/family"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/sets/prune"
)

// "kubectl delete --cascade=orphan" asks to keep a parent's children. The garbage collector
// removes their owner references, and this file does the same for those that are tied by label.

func (p *pass) isTiedByLabel(c *candidate) bool { return p.Parent.HasByLabel(c.live) }

// findOrphans looks in the parent's namespace for the traces of an orphaning whose finalizer has come and gone.
func (p *pass) findOrphans(ctx context.Context, toDelete []*candidate) (learnt bool) {
	if p.lookedForOrphans || !p.Parent.MayHaveOrphaned() || !slices.ContainsFunc(toDelete, p.isTiedByLabel) {
		return false
	}
	p.lookedForOrphans = true
	var neighbours []family.Neighbour
	for _, source := range p.former.kindsOnTheServer() {
		objects, err := source.StoredWithStamp(ctx, p.Parent.Key().Namespace, false)
		p.failIf(p.unlessUnserved(source, err), "it is not known whether the parent's children were orphaned")
		for _, obj := range objects {
			isListed := p.Inventory != nil && p.Inventory.Lists(memory.KeyOf(obj, source.GVK))
			neighbours = append(neighbours, family.Neighbour{Object: obj, GVK: source.GVK, IsListed: isListed})
		}
	}
	p.isOrphaning = p.doubt == "" && p.Parent.HasOrphaned(neighbours)
	return true
}

// orphanChildren unties the children that are tied by label, whether they are wanted or not. A pause does not stop that, as
// it does not stop the garbage collector: by the time that the pause ends, nothing may show that they were to be kept.
func (p *pass) orphanChildren(ctx context.Context) {
	for _, m := range p.wanted {
		if m.Source != nil {
			p.kinds = withKind(p.kinds, m.Source)
		}
	}
	var children []*candidate
	for _, source := range p.kinds {
		children = append(children, p.findChildren(ctx, source, func(memory.Key) bool { return true })...)
	}
	children = append(children, p.former.findDropped(ctx, children)...)
	children = slices.DeleteFunc(children, func(c *candidate) bool { return !p.isTiedByLabel(c) })
	p.confirmChildren(ctx, children)
	for _, c := range children {
		if c.finding == Surplus && !c.isReported {
			verdict, err := p.untie(ctx, c)
			p.report(c, Report{Verdict: verdict, Err: err, IsNews: true})
		}
	}
}

func (p *pass) untie(ctx context.Context, c *candidate) (prune.Verdict, error) {
	if p.ReportOnly {
		return prune.Verdict{Fate: prune.Skip, Reason: "report only: it would be orphaned"}, nil
	}
	if err := p.sources.ConfirmOnce(ctx, p.Parent); err != nil {
		return prune.Verdict{}, err
	}
	if standing := p.Parent.Standing(); !standing.AllowsWrites() {
		return prune.Verdict{Fate: prune.Wait, Reason: standing.Doubt()}, nil
	}
	withoutTie := map[string]any{annotate.ParentKey(p.sources.Owner): nil}
	patch := map[string]any{"metadata": map[string]any{"uid": c.live.GetUID(), "labels": withoutTie, "annotations": withoutTie}}
	if _, err := c.server().Patch(ctx, types.MergePatchType, patch, server.How{}); client.IgnoreNotFound(err) != nil {
		return prune.Verdict{}, err
	}
	p.known.Forget(c.key)
	return prune.Verdict{Fate: prune.Orphan, Reason: "it is orphaned, as the deletion of its parent asks"}, nil
}
