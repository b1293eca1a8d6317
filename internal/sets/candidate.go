package sets

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/cluster/read"
	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/decide"
	"github.com/hashdrift/hashdrift/internal/core/family"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/sets/prune"
)

// candidate is an object that is tied to the parent, and that may have to go.
type candidate struct {
	source *read.Source
	key    memory.Key
	// live is the latest copy. It is nil until the server is asked about a child that the cache does not show.
	live     client.Object
	from     decide.ReadFrom
	isCached bool
	finding  Finding

	// contents would go with it. They are from an earlier pass until contentsAreCurrent is set.
	contents           contents
	contentsAreCurrent bool

	// delay is how long a fight holds up the deletion. refused is the version that the last of the attempts failed on.
	delay    time.Duration
	attempts int
	refused  string
	// isReported is set once the child has its report, and so nothing more is done to it.
	isReported bool
}

func (c *candidate) server() *server.Client { return c.source.Server(c.key.NamespacedName) }

func (c *candidate) asChild() prune.Child {
	return prune.Child{GVK: c.source.GVK, Key: c.key.NamespacedName, Live: c.live}
}

func (c *candidate) isToBeForgotten() bool { return c.finding == Gone || c.finding == NotOurs }

func (c *candidate) isGoneOrNotOurs() bool { return c.live == nil || c.isToBeForgotten() }

// lacksContent tells whether the copy of a child of ours is its metadata alone, and the rules need more.
func (c *candidate) lacksContent() bool {
	return c.source.HasNoCache() && !c.isGoneOrNotOurs() && prune.NeedsContent(c.source.GVK)
}

// findChildren returns the parent's children of one kind that are ours and whose keys pass the test, by name.
func (s *search) findChildren(ctx context.Context, source *read.Source, matches func(memory.Key) bool) (children []*candidate) {
	listed := s.listTied(ctx, source, matches)
	for _, key := range listed.sortedKeys() {
		c := &candidate{source: source, key: key, live: listed[key], isCached: listed[key] != nil}
		s.examine(c)
		if c.finding == AskServer || c.lacksContent() {
			_ = s.readAndExamine(ctx, c)
		}
		if !c.isGoneOrNotOurs() {
			s.recallContents(c)
			children = append(children, c)
		}
	}
	return children
}

// examine finds out what the copy at hand is.
func (s *search) examine(c *candidate) {
	u := Unwanted{
		Live: c.live, ReadFrom: c.from, GVK: c.source.GVK, Owner: s.sources.Owner, Parent: s.Parent,
		Known: s.known.Load(c.key), found: s.children.rows.Load(c.key).found, Now: s.now,
		Adopt: s.Adopt, PruneUnstamped: s.PruneUnstamped,
	}
	if u.Known.DeletedUID != "" {
		_, u.CacheMayLag = c.source.Cached(c.key.NamespacedName)
	}
	c.finding = u.Examine()
	if c.finding == NotOurs {
		s.remember(c, "")
	}
}

// readAndExamine replaces the copy of a child by the server's. It reports any error that it returns.
func (s *search) readAndExamine(ctx context.Context, c *candidate) error {
	stored, err := c.server().Fresh(ctx, server.NoNewerThan(c.refused))
	c.from = decide.Server
	switch {
	case meta.IsNoMatchError(err) && s.sources.LacksKind(c.source.GVK): // Its objects have gone with its CRD.
		c.finding = Gone
		s.known.Forget(c.key)
	case err != nil:
		s.report(c, Report{Err: err, IsNews: true})
		if prune.MattersToOthers(c.source.GVK) {
			s.doubt = c.asChild().String() + " could not be read"
		}
		return err
	case stored != nil:
		c.live = stored
		s.examine(c)
	case c.isCached: // It is gone, and the cache has yet to show that.
		c.finding = Gone
		s.remember(c, "")
	default:
		c.finding = Gone
		s.known.Forget(c.key)
	}
	return nil
}

// remember stores what a child was found to be, and the reason why it stays. It tells whether either is news.
func (s *search) remember(c *candidate, reason string) (isNews bool) {
	r, isDeleted := s.children.rows.Load(c.key), c.finding == Gone || c.finding == Leaving
	is := found{c.finding, c.live.GetUID(), c.live.GetResourceVersion(), reason}
	if c.finding == Leaving {
		is.Finding = Surplus
	}
	isNews = r.found.uid != is.uid || r.found.Finding != is.Finding || r.found.reason != reason
	if !isNews && r.found.covers(c.live) { // A cache that lags must not get more time to catch up.
		is = r.found
	}
	if isDeleted && (is != r.found || !s.known.Load(c.key).HasDeleted(c.live)) {
		s.known.SetDeleted(c.key, c.source, c.live, s.now)
	}
	r.found, r.heldBack, r.inFlight = is, false, ""
	if c.finding == Gone || (is.Finding == Surplus && !c.isCached) {
		r.inFlight = family.TieOf(c.live, s.sources.Owner)
	}
	s.children.rows.Store(c.key, c.source, r)
	return isNews
}

func (s *search) recallContents(c *candidate) {
	known, _ := s.contents.Get(c.live.GetUID())
	c.contents, _ = known.(contents)
}
