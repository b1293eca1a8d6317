package sets

import (
	"context"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/cluster/read"
	"github.com/hashdrift/hashdrift/internal/core/decide"
	"github.com/hashdrift/hashdrift/internal/core/memory"
)

// An inventory only says where to look. Whether an object that it lists is ours, the object itself has to show, as for any pruning.

// findFormerMembers finds the children that the set has had, and that this pass has not asked for.
func (p *pass) findFormerMembers() {
	if p.Inventory == nil {
		return
	}
	for key, version := range p.Inventory.latest() {
		switch {
		case !p.isUnwanted(key):
		case p.memory.Load(key).OutsideASet: // The operator still wants it, and the set is no longer to prune it.
			p.forgotten = append(p.forgotten, key)
		default:
			p.addFormerMember(key, version)
		}
	}
	// The inventory may have lost a child in the very change that drops it, since "kubectl replace" also replaces a parent's annotations.
	for _, key := range p.memory.InSetOf(p.Parent.ID()) {
		if !p.isUnwanted(key) {
			continue
		}
		if kind := p.memory.Load(key).Kind; kind != nil { // An event may have had it forgotten just now.
			p.addFormerMember(key, kind.Version())
		}
	}
}

func (p *pass) addFormerMember(key memory.Key, version string) {
	if p.formerMembers == nil { // A settled pass makes no map.
		p.formerMembers = map[memory.Key]*read.Source{}
	}
	source := ofKind(p.formerKinds, key.GroupKind)
	if source == nil {
		source = p.sourceOfFormer(key.WithVersion(version))
		p.formerKinds = append(p.formerKinds, source)
	}
	p.formerMembers[key] = source
}

// sourceOfFormer uses the cache only for a kind that the code names. Otherwise an edit to the inventory could have the operator watch any kind.
func (p *pass) sourceOfFormer(gvk schema.GroupVersionKind) *read.Source {
	if source := ofKind(p.knownKinds(), gvk.GroupKind()); source != nil {
		return source
	}
	return p.sources.Uncached(gvk)
}

// findDropped returns the former members that are still ours, and that are not among the children found already.
func (p *pass) findDropped(ctx context.Context, found []*child) (children []*child) {
	unread := maps.Clone(p.formerMembers)
	for _, c := range found {
		if unread[c.key] != nil {
			p.dropped = append(p.dropped, c)
			delete(unread, c.key)
		}
	}
	if len(unread) == 0 {
		return nil
	}
	for _, key := range slices.SortedFunc(maps.Keys(unread), memory.Key.Compare) {
		c := &child{source: unread[key], key: key}
		if !c.source.CanHold(c.key.NamespacedName) {
			c.finding = decide.Gone
		} else if !p.recallDropped(ctx, c) {
			p.readAndExamine(ctx, c)
		}
		p.dropped = append(p.dropped, c)
		if !c.isGoneOrNotOurs() {
			p.recallContents(c)
			children = append(children, c)
		}
	}
	return children
}

// recallDropped tells whether a copy that costs no request shows the child to be ours. Only the server can show that it is not, or is gone.
func (p *pass) recallDropped(ctx context.Context, c *child) bool {
	if c.source.HasNoCache() {
		kept, _ := p.retained.Get(c.key)
		c.live, _ = kept.(client.Object)
	} else {
		c.live, _ = c.source.Get(ctx, c.key.NamespacedName) // The server is asked next.
	}
	if c.isCached = c.live != nil; !c.isCached || !p.Parent.Has(c.live) {
		return false
	}
	p.examine(c)
	return c.finding == decide.Surplus || c.finding == decide.Leaving
}

// keepRetained saves later passes the read of a child that no cache has, so that a settled set stays quiet.
func (p *pass) keepRetained(c *child) {
	if c.source.HasNoCache() && c.from == decide.Server {
		p.retained.Set(c.key, c.live, RetainedFor)
	}
}

// RetainedFor is how long the server's word about a retained child is gone by. Nothing is deleted on it.
const RetainedFor = 10 * time.Minute

// forgetDropped notes which of the dropped children are gone by now, or are not the parent's.
func (p *pass) forgetDropped() {
	for _, c := range p.dropped {
		if isOver := c.finding == decide.Gone || c.finding == decide.NotOurs; isOver && !p.isAbandoned(c.key) {
			p.forgotten = append(p.forgotten, c.key)
			p.retained.Delete(c.key)
		}
	}
}

// kindsOnTheServer are the known kinds and those of former members, for a list that goes past the cache.
func (p *pass) kindsOnTheServer() []*read.Source {
	kinds := p.knownKinds()
	for _, source := range p.formerKinds {
		kinds = withKind(kinds, source)
	}
	return kinds
}
