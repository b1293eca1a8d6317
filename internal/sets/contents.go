package sets

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/cluster/read"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/workload"
	"github.com/hashdrift/hashdrift/internal/sets/prune"
)

// A disposable Namespace takes along all that is in it, also our own objects of kinds that
// the pass does not prune. So do a CRD, a volume and a StatefulSet. This file finds those objects.

// contents are what would go with a child.
type contents struct {
	// ours have our stamp, and ownedClaim names a claim that has the child as its owner.
	ours       []prune.Content
	ownedClaim string
}

// findContents lists, from the server, what would go with each of the children.
func (p *pass) findContents(ctx context.Context, toDelete []*candidate) (learnt bool) {
	for _, c := range toDelete {
		scope, isContainer := prune.ScopeOf(c.asChild())
		mayOwnClaims := kinds.MayOwnClaims(c.source.GVK) && !p.isDisposable(c.live, c.source.GVK)
		if c.contentsAreCurrent || (!isContainer && !mayOwnClaims) {
			continue
		}
		c.contents, c.contentsAreCurrent, learnt = contents{}, true, true
		if isContainer {
			c.contents.ours = p.findOursIn(ctx, c, scope)
		}
		if mayOwnClaims {
			var err error
			c.contents.ownedClaim, err = p.sources.OwnedClaim(ctx, c.live, c.source.GVK)
			if err != nil {
				p.report(c, Report{Err: err, IsNews: true})
			}
		}
	}
	return learnt
}

func (p *pass) findOursIn(ctx context.Context, c *candidate, scope prune.Scope) (ours []prune.Content) {
	for _, source := range p.kindsThatMayBeContained() {
		if scope.Includes(source.GVK.GroupKind()) {
			objects, err := source.StoredWithStamp(ctx, scope.Namespace, prune.NeedsContent(source.GVK))
			p.failIf(p.unlessUnserved(source, err), "it is not known what "+c.asChild().String()+" contains")
			ours = append(ours, p.contentsAmong(source, objects)...)
		}
	}
	return ours
}

// kindsThatMayBeContained adds claims to the known kinds. After a restart, no pass may have met one yet.
func (p *pass) kindsThatMayBeContained() []*read.Source {
	claims, err := p.sources.OfKind(corev1.SchemeGroupVersion.WithKind(workload.Claim))
	p.failIf(err, "claims could not be listed")
	if err != nil {
		return nil
	}
	return withKind(p.former.kindsOnTheServer(), claims)
}

// contentsAmong picks the objects that we have made, and that the rules do not know of already.
func (p *pass) contentsAmong(source *read.Source, objects []client.Object) (ours []prune.Content) {
	isSurplus := map[memory.Key]bool{}
	for _, c := range p.surplus {
		isSurplus[c.key] = true
	}
	for _, obj := range objects {
		key := memory.KeyOf(obj, source.GVK)
		if isSurplus[key] || !p.isUnwanted(key) || obj.GetDeletionTimestamp() != nil {
			continue
		}
		if live, err := stamp.Decode(obj, source.GVK, p.sources.Owner); err == nil && live.IsCopy() {
			continue
		}
		_, isPaused := object.PauseOf(obj, p.sources.Owner)
		ours = append(ours, prune.Content{
			Child:  prune.Child{GVK: source.GVK, Key: key.NamespacedName, Live: obj},
			IsTied: p.Parent.Has(obj), Disposable: p.isDisposable(obj, source.GVK), Paused: isPaused,
		})
	}
	return ours
}

// keepContents saves later passes the lists for a child that is retained, so that a settled set stays quiet.
func (p *pass) keepContents(c *candidate) {
	if c.contentsAreCurrent {
		p.contents.Set(c.live.GetUID(), c.contents, RetainedFor)
	}
}
