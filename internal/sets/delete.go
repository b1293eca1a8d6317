package sets

import (
	"context"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/cluster/copies"
	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/decide"
	"github.com/hashdrift/hashdrift/internal/core/family"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/sets/prune"
)

// deleteSurplus goes round until no verdict says to delete. The first verdicts rest on the cache alone, and cost no request.
//
// The loop ends because each round either makes a check that no later round needs to make again, or tries to delete
// some children, each of which is tried a few times at most. One deletion may free the way for another.
func (p *pass) deleteSurplus(ctx context.Context) {
	for _, kind := range p.kinds {
		p.surplus = append(p.surplus, p.findChildren(ctx, kind, p.isUnwanted)...)
	}
	p.surplus = append(p.surplus, p.former.findDropped(ctx, p.surplus)...)
	p.orphaned = p.former.findAbandoned(ctx)
	if len(p.surplus) == 0 {
		return
	}
	p.dropWantedUnderAnotherGroup(ctx)
	for !p.isOrphaning {
		p.surplus = slices.DeleteFunc(p.surplus, (*candidate).isGoneOrNotOurs)
		verdicts := prune.Decide(p.asFamily())
		var toDelete []*candidate
		for i, c := range p.surplus {
			if verdicts[i].Fate == prune.Delete && !c.isReported {
				toDelete = append(toDelete, c)
			}
		}
		if len(toDelete) == 0 {
			p.reportThoseThatStay(verdicts)
			return
		}
		if !p.learnMore(ctx, toDelete) {
			for _, c := range toDelete {
				p.delete(ctx, c)
			}
		}
	}
}

// checks are made before any deletion, the cheapest first. Each tells whether it has learnt something, which calls for new verdicts.
var checks = []func(p *pass, ctx context.Context, toDelete []*candidate) (learnt bool){
	(*pass).findComebacks,
	(*pass).findWorkloads,
	(*pass).confirmParent,
	(*pass).confirmChildren,
	(*pass).confirmWorkloads,
	(*pass).findContents,
	(*pass).findOrphans,
}

func (p *pass) learnMore(ctx context.Context, toDelete []*candidate) bool {
	for _, check := range checks {
		if check(p, ctx, toDelete) {
			return true
		}
	}
	return false
}

// findComebacks sets the delay of each child that keeps coming back.
func (p *pass) findComebacks(_ context.Context, toDelete []*candidate) (learnt bool) {
	for _, c := range toDelete {
		c.delay = p.comebacks.Admit(c.key, p.Parent.Version(), p.now)
		learnt = learnt || c.delay > 0
	}
	return learnt
}

func (p *pass) confirmParent(ctx context.Context, _ []*candidate) bool {
	if p.Parent.Standing() != family.Unconfirmed {
		return false
	}
	p.failIf(p.sources.Confirm(ctx, p.Parent), "the parent could not be read")
	p.isOrphaning = p.Parent.IsOrphaning()
	return true
}

// delete deletes a child, unless it has changed since it was judged. Then the next round judges it again.
func (p *pass) delete(ctx context.Context, c *candidate) {
	var err error
	if _, mayHaveACopy := object.Annotation(c.live, copies.MarkKey(p.sources.Owner)); mayHaveACopy {
		// A later child of that name would take the copy for its predecessor.
		err = copies.At(p.sources, copies.KeyFor(p.sources.Owner, c.key)).Clear(ctx)
	}
	if err == nil {
		err = client.IgnoreNotFound(c.server().Delete(ctx, c.live, metav1.DeletePropagationBackground))
	}
	c.attempts++
	if server.IsRace(err) && c.attempts < server.MaxAttempts {
		c.refused, c.from = c.live.GetResourceVersion(), decide.Cache
		return
	}
	if err != nil {
		p.report(c, Report{Err: err, IsNews: true})
		return
	}
	p.comebacks.Count(c.key, p.Parent.Version(), p.now)
	verdict := prune.Verdict{Fate: prune.Delete, Reason: prune.WhyItLingers(c.asChild())}
	c.finding = Gone
	if verdict.Reason != "" {
		c.finding = Leaving
	}
	p.remember(c, "")
	p.report(c, Report{Verdict: verdict, IsNews: true})
}

func (p *pass) reportThoseThatStay(verdicts []prune.Verdict) {
	for i, c := range p.surplus {
		if c.isReported {
			continue
		}
		if verdicts[i].Fate == prune.Retain {
			p.keepContents(c)
			p.former.keepRetained(c)
		}
		if c.contents.ownedClaim != "" { // No event tells when the claim gets another owner.
			c.delay = RetainedFor
		}
		isNews := p.remember(c, verdicts[i].Reason)
		p.report(c, Report{Verdict: verdicts[i], Delay: c.delay, IsNews: isNews && verdicts[i].Fate != prune.AwaitDeletion})
	}
}
