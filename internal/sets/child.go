package sets

import (
	"cmp"
	"context"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/cluster/read"
	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/decide"
	"github.com/hashdrift/hashdrift/internal/core/family"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/core/target"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/workload"
	"github.com/hashdrift/hashdrift/internal/sets/prune"
)

// child is an object that is tied to the parent, and that may have to go.
type child struct {
	source *read.Source
	key    memory.Key
	// live is the latest copy. It is nil until the server is asked about a child that the cache does not show.
	live     client.Object
	from     decide.ReadFrom
	isCached bool
	finding  decide.Finding

	// contents are our objects that would go with it. They are from an earlier pass until contentsAreCurrent is set.
	contents           []prune.Content
	contentsAreCurrent bool

	// delay is how long a fight holds up the deletion. refused is the version that the last of the attempts failed on.
	delay    time.Duration
	attempts int
	refused  string
	// isReported is set once the child has its report, and so nothing more is done to it.
	isReported bool
}

func (c *child) server() *server.Client { return c.source.Server(c.key.NamespacedName) }

func (c *child) asChild() prune.Child {
	return prune.Child{GVK: c.source.GVK, Key: c.key.NamespacedName, Live: c.live}
}

func (c *child) isGoneOrNotOurs() bool {
	return c.live == nil || c.finding == decide.Gone || c.finding == decide.NotOurs
}

// lacksContent tells whether the copy of a child of ours is its metadata alone, and the rules need more.
func (c *child) lacksContent() bool {
	return c.source.HasNoCache() && !c.isGoneOrNotOurs() && prune.NeedsContent(c.source.GVK)
}

// findChildren returns the parent's children of one kind that are ours and whose keys pass the test, by name.
func (p *pass) findChildren(ctx context.Context, source *read.Source, matches func(memory.Key) bool) (children []*child) {
	listed := p.listTied(ctx, source, matches)
	for _, key := range listed.sortedKeys() {
		c := &child{source: source, key: key, live: listed[key], isCached: listed[key] != nil}
		if p.examine(c); c.finding == decide.AskServer || c.lacksContent() {
			p.readAndExamine(ctx, c)
		}
		if !c.isGoneOrNotOurs() {
			p.recallContents(c)
			children = append(children, c)
		}
	}
	return children
}

// examine finds out what the copy at hand is.
func (p *pass) examine(c *child) {
	u := decide.Unwanted{
		Live: c.live, ReadFrom: c.from, GVK: c.source.GVK, Owner: p.sources.Owner, Parent: p.Parent, Memory: p.memory.Load(c.key), Now: p.now,
		Adopt: p.Adopt, PruneUnstamped: p.PruneUnstamped,
	}
	if u.Memory.PrunedUID != "" {
		_, u.CacheMayLag = c.source.Cached(c.key.NamespacedName)
	}
	if c.finding = u.Examine(); c.finding == decide.NotOurs {
		p.remember(c, "")
	}
}

// readAndExamine replaces the copy of a child by the server's.
func (p *pass) readAndExamine(ctx context.Context, c *child) {
	stored, err := c.server().Fresh(ctx, server.NoNewerThan(c.refused))
	c.from = decide.Server
	switch {
	case meta.IsNoMatchError(err) && p.sources.LacksKind(c.source.GVK): // Its objects have gone with its CRD.
		c.finding = decide.Gone
		p.memory.Forget(c.key)
	case err != nil:
		p.report(c, Report{Err: err, IsNews: true})
		if prune.MattersToOthers(c.source.GVK) {
			p.doubt = c.asChild().String() + " could not be read"
		}
	case stored != nil:
		c.live = stored
		p.examine(c)
	case c.isCached: // It is gone, and the cache has yet to show that.
		c.finding = decide.Gone
		p.remember(c, "")
	default:
		c.finding = decide.Gone
		p.memory.Forget(c.key)
	}
}

// conclusions are what memory keeps of each finding.
var conclusions = map[decide.Finding]memory.Conclusion{
	decide.Gone: memory.Pruned, decide.NotOurs: memory.NotPrunable, decide.Surplus: memory.Surplus, decide.Leaving: memory.Surplus,
}

// remember stores what a child was found to be, and the reason why it stays. It tells whether either is news.
func (p *pass) remember(c *child, reason string) (isNews bool) {
	notes, conclusion := *p.memory.Load(c.key), conclusions[c.finding]
	isSameObject := notes.Seen.UID == c.live.GetUID()
	isNews = !isSameObject || notes.Conclusion != conclusion || notes.Pending.Reason != reason
	if !isSameObject || conclusion == memory.Pruned {
		notes = notes.ForAnotherObject()
	}
	notes.Kind, notes.Tie, notes.HeldBack = c.source, family.TieOf(c.live, p.sources.Owner), false
	notes.Uncached = conclusion == memory.Surplus && !c.isCached
	if c.finding == decide.Gone || c.finding == decide.Leaving {
		notes.PrunedUID = c.live.GetUID()
	}
	seen, at := memory.Copy{UID: c.live.GetUID(), Version: c.live.GetResourceVersion()}, p.now
	if !isNews && (notes.HasSeen(c.live) || notes.IsAhead(c.live)) { // A cache that lags must not get more time to catch up.
		seen, at = notes.Seen, notes.At
	}
	notes.Conclude(conclusion, seen, target.Fingerprint{}, &memory.Pending{Reason: reason})
	p.memory.Store(c.key, notes, at)
	return isNews
}

// asSurplus returns what the rules need to know about a child.
func (p *pass) asSurplus(c *child) prune.Surplus {
	s := prune.Surplus{Child: c.asChild(), Disposable: p.isDisposable(c.live), Terminating: c.finding == decide.Leaving, Delay: c.delay}
	s.RunsOnce = workload.RunsOnce(c.live, p.sources.Owner)
	s.Skip = cmp.Or(object.DescribePause(c.live, p.sources.Owner), p.Parent.Pause())
	if s.Skip == "" && p.ReportOnly {
		s.Skip = "report only"
	}
	return s
}

func (p *pass) isDisposable(live client.Object) bool {
	stamp, err := annotate.Get(live, p.sources.Owner)
	return err == nil && stamp.Disposable
}
