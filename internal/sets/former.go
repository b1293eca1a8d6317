package sets

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/cluster/copies"
	"github.com/hashdrift/hashdrift/internal/cluster/read"
	"github.com/hashdrift/hashdrift/internal/core/decide"
	"github.com/hashdrift/hashdrift/internal/core/inventory"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/engine"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/sets/prune"
)

// An inventory only says where to look. Whether an object that it lists is ours, the object itself has to show, as for any pruning.

// former is the children that a set has had, and lacks now.
type former struct {
	*search
	members inventory.List
	// copies are those that this pass has read, and retainedCopies those that stay although their child is not wanted.
	copies, retainedCopies []*copies.Copy
	// kindsOfMembers has a source for each kind that has been read.
	kindsOfMembers []*read.Source
	// dropped is what the members have been found to be, and forgotten are those that are to be listed no longer.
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
		if f.known.Load(key).AwaitsSuccessor(f.now) {
			f.add(copies.KeyFor(f.sources.Owner, key), "v1")
		}
	}
}

func (f *former) add(key memory.Key, version string) {
	if f.members == nil { // A settled pass makes no map.
		f.members = inventory.List{}
	}
	f.members[key] = version
}

// sourceOf uses the cache only for a kind that the code names. Otherwise an edit to the inventory could have the operator watch any kind.
func (f *former) sourceOf(gvk schema.GroupVersionKind) *read.Source {
	source := ofKind(f.kindsOnTheServer(), gvk.GroupKind())
	if source == nil {
		source = f.sources.Uncached(gvk)
	}
	f.kindsOfMembers = withKind(f.kindsOfMembers, source)
	return source
}

// mostMisses is how many entries that show no child of ours one pass reads. Whoever edits the parent can list any.
const mostMisses = 100

// bookmark is how far a pass got before it had read that many.
type bookmark struct {
	last memory.Key
	// failure is the first error up to there.
	failure error
}

// findDropped returns the former members that are still ours, and that are not among the children found already.
func (f *former) findDropped(ctx context.Context, found []*candidate) (children []*candidate) {
	unread := maps.Clone(f.members)
	for _, c := range found {
		if unread[c.key] != "" {
			f.dropped = append(f.dropped, c)
			delete(unread, c.key)
		}
	}
	if len(unread) == 0 {
		return nil
	}
	stored, _ := f.bookmarks.Get(f.Parent.ID())
	from, _ := stored.(bookmark)
	f.bookmarks.Delete(f.Parent.ID())
	misses, refused := 0, map[memory.Key]bool{}
	for _, key := range unread.Sorted() {
		namespace := memory.Key{GroupKind: key.GroupKind, NamespacedName: client.ObjectKey{Namespace: key.Namespace}}
		wasAMiss := key.Compare(from.last) <= 0 && !f.children.rows.Load(key).found.isOurs()
		if wasAMiss || refused[namespace] {
			continue
		}
		c, isOurs, err := f.read(ctx, key)
		if c != nil && isOurs {
			children = append(children, c)
		}
		if isOurs {
			continue
		}
		refused[namespace] = apierrors.IsForbidden(err)
		misses++
		if misses == mostMisses {
			f.bookmarks.Set(f.Parent.ID(), bookmark{key, cmp.Or(from.failure, f.firstFailure())}, RetainedFor)
			f.doubt = "the parent's inventory has more entries to read"
			f.reportOnParent(prune.Verdict{Fate: prune.Wait, Reason: "its inventory has more entries to read"}, engine.CatchUpPoll)
			return children
		}
	}
	f.failIf(from.failure, "an entry of the parent's inventory could not be read")
	return children
}

// read finds out what one member is. For a copy, it returns no candidate.
func (f *former) read(ctx context.Context, key memory.Key) (c *candidate, isOurs bool, err error) {
	if copies.IsKey(key) {
		isOurs, err = f.readCopy(ctx, key)
		return nil, isOurs, err
	}
	c = &candidate{source: f.sourceOf(key.WithVersion(f.members[key])), key: key}
	f.dropped = append(f.dropped, c)
	if !c.source.CanHave(key.NamespacedName) {
		c.finding = Gone
	} else if !f.recallDropped(ctx, c) {
		err = f.readAndExamine(ctx, c)
	}
	if !c.isGoneOrNotOurs() {
		f.recallContents(c)
	}
	return c, !c.isGoneOrNotOurs(), err
}

func (f *former) firstFailure() error {
	if i := slices.IndexFunc(f.reports, func(r Report) bool { return r.Err != nil }); i >= 0 {
		return fmt.Errorf("%s: %w", object.Name(f.reports[i].Key.Kind, f.reports[i].Key.NamespacedName), f.reports[i].Err)
	}
	return nil
}

// recallDropped tells whether a copy that costs no request shows the child to be ours. Only the server can show that it is not, or is gone.
func (f *former) recallDropped(ctx context.Context, c *candidate) bool {
	if c.source.HasNoCache() {
		kept, _ := f.retained.Get(c.key)
		c.live, _ = kept.(client.Object)
	} else {
		c.live, _ = c.source.Get(ctx, c.key.NamespacedName) // The server is asked next.
	}
	c.isCached = c.live != nil
	if !c.isCached || (!f.Parent.Has(c.live) && !f.Parent.HasLost(c.live, c.source.GVK)) {
		return false
	}
	f.examine(c)
	return c.finding == Surplus || c.finding == Leaving || c.finding == Untied
}

// keepRetained saves later passes the read of a child that no cache has, so that a settled set stays quiet.
func (f *former) keepRetained(c *candidate) {
	if c.source.HasNoCache() && c.from == decide.Server {
		f.retained.Set(c.key, c.live, RetainedFor)
	}
}

// RetainedFor is how long the server's word about a retained child is gone by. Nothing is deleted on it.
const RetainedFor = 10 * time.Minute

// kindsOnTheServer are the known kinds and those of former members, for a list that goes past the cache.
func (f *former) kindsOnTheServer() []*read.Source {
	return withKind(f.knownKinds(), f.kindsOfMembers...)
}
