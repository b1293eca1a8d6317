package drift

import (
	"context"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/decide"
)

// readCache takes the first look at the object.
func (c *call) readCache(ctx context.Context) (err error) {
	c.noteReadinessRule()
	if c.source.HasNoCache() {
		return c.observe(c.server().Get(ctx))
	}
	if c.in.Live, err = c.source.Get(ctx, c.key.NamespacedName); err != nil {
		return err
	}
	c.in.MissedBefore = c.notes.Uncached && c.notes.Seen.UID != ""
	shownAtLast := c.notes.Uncached && c.in.Live != nil
	if c.notes.Uncached = c.in.Live == nil; shownAtLast {
		c.storeAsOf(c.notes.At)
	}
	if c.cacheLags() && c.needsCurrentCopy() {
		return c.readServer(ctx, c.notes.IsAheadOf)
	}
	return nil
}

// cacheLags tells whether we have seen a later version of the object than the copy at hand.
func (c *call) cacheLags() bool {
	return c.in.ReadFrom == decide.Cache && c.in.Live != nil && c.notes.IsAhead(c.in.Live)
}

// needsCurrentCopy tells whether the caller gets to see the object, which must then be no older than our write.
func (c *call) needsCurrentCopy() bool {
	if c.into != nil || c.fromLive != nil {
		return true
	}
	return c.set != nil && c.notes.Readiness.Verdict == nil
}

// readServer gets the whole object. If the cache has no copy, a plain read will do even when
// a cache answers that too, because a create fails if the object turns out to exist.
func (c *call) readServer(ctx context.Context, stale func(version string) bool) error {
	if c.in.Live == nil {
		return c.observe(c.server().Get(ctx))
	}
	return c.observe(c.server().Fresh(ctx, stale))
}

// readAfterRace gets a newer copy than the one that a write was refused over.
func (c *call) readAfterRace(ctx context.Context) error {
	refused := ""
	if c.in.Live != nil {
		refused = c.in.Live.GetResourceVersion()
	}
	return c.observe(c.server().Fresh(ctx, server.NoNewerThan(refused)))
}

// observe takes the server's answer as the copy at hand.
func (c *call) observe(live *unstructured.Unstructured, err error) error {
	if err != nil {
		return err
	}
	c.in.Live, c.in.ReadFrom = nil, decide.Server
	if live == nil {
		return nil
	}
	c.in.Live = live
	if c.notes.HasPruned(live) && live.GetDeletionTimestamp() == nil { // as after a restore of etcd
		c.notes.PrunedUID = ""
	}
	return nil
}
