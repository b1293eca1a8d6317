package sets

import (
	"context"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/cluster/read"
	"github.com/hashdrift/hashdrift/internal/core/decide"
	"github.com/hashdrift/hashdrift/internal/core/inventory"
	"github.com/hashdrift/hashdrift/internal/core/memory"
)

// An inventory only says where to look. Whether an object that it lists is ours, the object itself has to show, as for any pruning.

// findDropped returns the children that the inventory lists, that this pass has not asked for, and that are not among those found already.
func (p *pass) findDropped(ctx context.Context, found []*child) (children []*child) {
	dropped := p.droppedFromInventory()
	for _, c := range found {
		if _, isListed := dropped[inventory.Child(c.key)]; isListed {
			p.dropped = append(p.dropped, c)
			delete(dropped, inventory.Child(c.key))
		}
	}
	if len(dropped) == 0 {
		return nil
	}
	for _, name := range dropped.Sorted() {
		c := &child{source: p.sourceOfListed(name.WithVersion(dropped[name])), key: memory.Key(name)}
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

func (p *pass) droppedFromInventory() (dropped inventory.List) {
	if p.Inventory == nil {
		return nil
	}
	for name, version := range p.Inventory.latest() {
		if !p.isUnwanted(memory.Key(name)) {
			continue
		}
		if dropped == nil {
			dropped = inventory.List{}
		}
		dropped[name] = version
	}
	return dropped
}

// sourceOfListed uses the cache only for a kind that the code names. Otherwise an edit to the inventory could have the operator watch any kind.
func (p *pass) sourceOfListed(gvk schema.GroupVersionKind) *read.Source {
	for _, source := range slices.Concat(p.listedKinds, p.knownKinds()) {
		if source.GVK.GroupKind() == gvk.GroupKind() {
			return source
		}
	}
	p.listedKinds = append(p.listedKinds, p.sources.Uncached(gvk))
	return p.listedKinds[len(p.listedKinds)-1]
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

// kindsOnTheServer are the known kinds and those of the inventory, for a list that goes past the cache.
func (p *pass) kindsOnTheServer() []*read.Source {
	kinds := p.knownKinds()
	for _, source := range p.listedKinds {
		kinds = withKind(kinds, source)
	}
	return kinds
}
