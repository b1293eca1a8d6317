package sets

import (
	"context"
	"maps"
	"slices"

	"github.com/hashdrift/hashdrift/internal/cluster/read"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/model/workload"
	"github.com/hashdrift/hashdrift/internal/sets/prune"
)

// Whether a config or a workload may go depends on the family's workloads. This file finds and reads them.

func dependOnWorkloads(children []*candidate) bool {
	return slices.ContainsFunc(children, func(c *candidate) bool { return prune.DependsOnWorkloads(c.asChild()) })
}

// findWorkloads takes from the cache the workloads that the pass has not seen for itself.
func (p *pass) findWorkloads(ctx context.Context, toDelete []*candidate) (learnt bool) {
	mayServePods := func(c *candidate) bool { return prune.MayServePods(c.source.GVK) }
	if !dependOnWorkloads(toDelete) && !slices.ContainsFunc(toDelete, mayServePods) {
		return false
	}
	for i := range p.wanted {
		if m := &p.wanted[i]; m.Read == NotRead && prune.NeedsContent(m.Source.GVK) {
			p.readFromCache(ctx, m)
			learnt = true
		}
	}
	podsMayNeedOne := slices.ContainsFunc(toDelete, func(c *candidate) bool {
		_, podsMayNeedIt := prune.NamespaceOfItsPods(c.asChild())
		return podsMayNeedIt
	})
	if !podsMayNeedOne || p.lookedForOtherWorkloads {
		return learnt
	}
	p.lookedForOtherWorkloads = true
	for _, source := range p.knownKinds() {
		if workload.IsBuiltIn(source.GVK) && !slices.Contains(p.unlisted, source.GVK) {
			p.findOtherWorkloads(ctx, source)
		}
	}
	return true
}

// findOtherWorkloads adds those of one kind that are the parent's, or that have our stamp and no parent, as under Retain.
func (p *pass) findOtherWorkloads(ctx context.Context, source *read.Source) {
	isSurplus, namespaces := map[memory.Key]bool{}, map[string]bool{}
	for _, c := range p.surplus {
		isSurplus[c.key] = true
		if namespace, ok := prune.NamespaceOfItsPods(c.asChild()); ok {
			namespaces[namespace] = true
		}
	}
	isOther := func(key memory.Key) bool { return p.isUnwanted(key) && !isSurplus[key] }
	listed := listing{}
	maps.Copy(listed, p.listTied(ctx, source, isOther))
	for namespace := range namespaces {
		untied, err := source.Untied(ctx, namespace)
		p.failToList(source, err)
		for _, obj := range untied {
			if key := memory.KeyOf(obj, source.GVK); isOther(key) {
				listed[key] = obj
			}
		}
	}
	for _, key := range listed.sortedKeys() {
		m := Member{Key: key, Source: source, Live: listed[key], Read: MayBeStale}
		copyIsOfNoUse := m.Live == nil || source.HasNoCache() || p.known.Load(key).HasDeleted(m.Live)
		if copyIsOfNoUse {
			p.readFromServer(ctx, &m)
		}
		p.otherWorkloads = append(p.otherWorkloads, m)
	}
}

// confirmWorkloads gets the server's copy of each workload, since a cache may not show a rollout or an undo yet.
func (p *pass) confirmWorkloads(ctx context.Context, toDelete []*candidate) (learnt bool) {
	if !dependOnWorkloads(toDelete) {
		return false
	}
	for _, members := range [][]Member{p.wanted, p.otherWorkloads} {
		for i := range members {
			if m := &members[i]; m.Read != Confirmed && m.mayRunPods() {
				p.readFromServer(ctx, m)
				learnt = true
			}
		}
	}
	surplus := slices.DeleteFunc(slices.Clone(p.surplus), func(c *candidate) bool { return !prune.IsWorkload(c.asChild()) })
	return p.confirmChildren(ctx, surplus) || learnt
}

func (m *Member) mayRunPods() bool {
	if m.Source == nil || !workload.MayBe(m.Source.GVK) {
		return false
	}
	return m.Live == nil || prune.IsWorkload(m.asChild())
}
