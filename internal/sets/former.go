package sets

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/cluster/notes"
	"github.com/hashdrift/hashdrift/internal/cluster/read"
	"github.com/hashdrift/hashdrift/internal/core/decide"
	"github.com/hashdrift/hashdrift/internal/core/inventory"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// An inventory only says where to look. Whether an object that it lists is ours, the object itself has to show, as for any pruning.

// former is the children that a set has had, and lacks now.
type former struct {
	*search
	// members has the source to read each from, and kindsOfMembers has each of those sources once.
	members        map[memory.Key]*read.Source
	kindsOfMembers []*read.Source
	// dropped is what they have been found to be, and forgotten are those that the inventory is to list no longer.
	dropped   []*candidate
	forgotten []memory.Key
}

// find finds the children that the set has had, and that this pass has not asked for.
func (f *former) find() {
	if f.Inventory == nil {
		return
	}
	for key, version := range f.Inventory.latest() {
		switch {
		case !f.isUnwanted(key):
		case f.children.rows.Load(key).outsideASet: // The operator still wants it, and the set is no longer to prune it.
			f.forgotten = append(f.forgotten, key)
		default:
			f.add(key, version)
		}
	}
	// The inventory may have lost a child in the very change that drops it, since "kubectl replace" also replaces a parent's annotations.
	for _, key := range f.children.lastInSetOf(f.Parent) {
		if !f.isUnwanted(key) {
			continue
		}
		if kind := f.known.Load(key).Kind; kind != nil { // An event may have had it forgotten just now.
			f.add(key, kind.Version())
		}
	}
}

func (f *former) add(key memory.Key, version string) {
	if f.members == nil { // A settled pass makes no map.
		f.members = map[memory.Key]*read.Source{}
	}
	source := ofKind(f.kindsOfMembers, key.GroupKind)
	if source == nil {
		source = f.sourceOf(key.WithVersion(version))
		f.kindsOfMembers = append(f.kindsOfMembers, source)
	}
	f.members[key] = source
}

// sourceOf uses the cache only for a kind that the code names. Otherwise an edit to the inventory could have the operator watch any kind.
func (f *former) sourceOf(gvk schema.GroupVersionKind) *read.Source {
	if source := ofKind(f.knownKinds(), gvk.GroupKind()); source != nil {
		return source
	}
	return f.sources.Uncached(gvk)
}

// findDropped returns the former members that are still ours, and that are not among the children found already.
func (f *former) findDropped(ctx context.Context, found []*candidate) (children []*candidate) {
	unread := maps.Clone(f.members)
	for _, c := range found {
		if unread[c.key] != nil {
			f.dropped = append(f.dropped, c)
			delete(unread, c.key)
		}
	}
	if len(unread) == 0 {
		return nil
	}
	for _, key := range slices.SortedFunc(maps.Keys(unread), memory.Key.Compare) {
		c := &candidate{source: unread[key], key: key}
		if !c.source.CanHold(c.key.NamespacedName) {
			c.finding = Gone
		} else if !f.recallDropped(ctx, c) {
			f.readAndExamine(ctx, c)
		}
		f.dropped = append(f.dropped, c)
		if !c.isGoneOrNotOurs() {
			f.recallContents(c)
			children = append(children, c)
		}
	}
	return children
}

// recallDropped tells whether a copy that costs no request shows the child to be ours. Only the server can show that it is not, or is gone.
func (f *former) recallDropped(ctx context.Context, c *candidate) bool {
	if c.source.HasNoCache() {
		kept, _ := f.retained.Get(c.key)
		c.live, _ = kept.(client.Object)
	} else {
		c.live, _ = c.source.Get(ctx, c.key.NamespacedName) // The server is asked next.
	}
	if c.isCached = c.live != nil; !c.isCached || !f.Parent.Has(c.live) {
		return false
	}
	f.examine(c)
	return c.finding == Surplus || c.finding == Leaving
}

// keepRetained saves later passes the read of a child that no cache has, so that a settled set stays quiet.
func (f *former) keepRetained(c *candidate) {
	if c.source.HasNoCache() && c.from == decide.Server {
		f.retained.Set(c.key, c.live, RetainedFor)
	}
}

// RetainedFor is how long the server's word about a retained child is gone by. Nothing is deleted on it.
const RetainedFor = 10 * time.Minute

// forgetDropped notes which of the dropped children are gone by now, or are not the parent's.
func (f *former) forgetDropped(isStillNeeded func(memory.Key) bool) {
	for _, c := range f.dropped {
		if isOver := c.finding == Gone || c.finding == NotOurs; isOver && !isStillNeeded(c.key) {
			f.forgotten = append(f.forgotten, c.key)
			f.retained.Delete(c.key)
		}
	}
}

// kindsOnTheServer are the known kinds and those of former members, for a list that goes past the cache.
func (f *former) kindsOnTheServer() []*read.Source {
	kinds := f.knownKinds()
	for _, source := range f.kindsOfMembers {
		kinds = withKind(kinds, source)
	}
	return kinds
}

// updateInventory ends a pass. It lists the children that needed no write, as when the option is new, and forgets those that are gone.
//
// While the parent is being deleted, nothing is forgotten. The children that an orphaning has released are what shows it to a later pass.
func (f *former) updateInventory(ctx context.Context, surplus []*candidate) {
	inv := f.Inventory
	if inv == nil || f.ReportOnly || f.Parent.Pause() != "" || f.Parent.IsBeingDeleted() {
		return
	}
	added := f.missingFromInventory(surplus)
	if len(added) == 0 && len(f.forgotten) == 0 && inv.damage == nil {
		return
	}
	switch err := inv.revise(ctx, added, f.forgotten); {
	case errors.Is(err, notes.ErrParentForbids): // The change to the parent brings another pass.
	case err != nil:
		f.errs = append(f.errs, fmt.Errorf("the parent's inventory: %w", err))
	case inv.damage != nil:
		f.errs = append(f.errs, fmt.Errorf("%w; it was written anew, and a child that only the damaged one listed may not be pruned", inv.damage))
	}
}

func (f *former) missingFromInventory(surplus []*candidate) (missing inventory.List) {
	listed := f.Inventory.latest()
	add := func(key memory.Key, source *read.Source) {
		if missing == nil { // A settled pass makes no map.
			missing = inventory.List{}
		}
		missing[key] = source.GVK.Version
	}
	for i := range f.wanted {
		m := &f.wanted[i]
		switch _, isListed := listed[m.Key]; {
		case isListed && m.IsUnserved:
			f.forgotten = append(f.forgotten, m.Key)
		case !isListed && f.isOurs(m):
			add(m.Key, m.Source)
		}
	}
	for _, c := range surplus {
		belongsInList := !c.isGoneOrNotOurs() && !f.children.rows.Load(c.key).outsideASet
		if _, isListed := listed[c.key]; belongsInList && !isListed {
			add(c.key, c.source)
		}
	}
	return missing
}

func (f *former) isOurs(m *Member) bool {
	if m.Source == nil || m.Live == nil {
		return false
	}
	_, isStamped := object.Annotation(m.Live, annotate.HashKey(f.sources.Owner))
	return (isStamped || f.Parent.Has(m.Live)) && f.Parent.MayWrite(m.Live, m.Source.GVK) == nil
}
