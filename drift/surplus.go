package drift

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/cluster/read"
	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/decide"
	"github.com/hashdrift/hashdrift/internal/core/family"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/core/target"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/sets/prune"
)

// surplusChild is an object that is tied to the parent, and that may have to go.
type surplusChild struct {
	child
	// live is the latest copy, from that source. It is nil until the server is asked about a child that the cache does not show.
	live     client.Object
	from     decide.ReadFrom
	isCached bool
	finding  decide.Finding

	// delay is how long a fight holds up the deletion. refused is the version that the last of the attempts failed on.
	delay    time.Duration
	attempts int
	refused  string
	// isReported is set once the child has its result or its error, and so nothing more is done to it.
	isReported bool
}

func (c *surplusChild) asChild() prune.Child {
	return prune.Child{GVK: c.source.GVK, Key: c.key.NamespacedName, Live: c.live}
}

// isOutOfThePicture tells whether the other children's verdicts need not allow for this one.
func (c *surplusChild) isOutOfThePicture() bool {
	return c.live == nil || c.finding == decide.Gone || c.finding == decide.NotOurs
}

// findKinds finds the source of each kind that is to be pruned.
func (p *pruning) findKinds(kinds []client.Object) {
	for _, kind := range kinds {
		if p.passesOverUnserved && p.wasUnserved(kind) {
			continue
		}
		source, err := p.sources.Of(kind)
		if err != nil {
			p.failIf(fmt.Errorf("kinds: %w", err), "one of the kinds to prune is not known")
			continue
		}
		p.kinds = withKind(p.kinds, source)
	}
}

func (p *pruning) wasUnserved(kind client.Object) bool {
	if object.Usable(kind) != nil {
		return false
	}
	gvk, err := p.client.GroupVersionKindFor(kind)
	return err == nil && p.sources.StillLacksKind(gvk)
}

// withKind adds a source, unless there is one for its kind at any version and in any Go type.
func withKind(sources []*read.Source, source *read.Source) []*read.Source {
	if slices.ContainsFunc(sources, func(s *read.Source) bool { return s.GVK.GroupKind() == source.GVK.GroupKind() }) {
		return sources
	}
	return append(sources, source)
}

// findChildren returns those of the parent's children of one kind that pass the test and are ours, by name.
func (p *pruning) findChildren(ctx context.Context, source *read.Source, matches func(memory.Key) bool) (children []*surplusChild) {
	listed := p.list(ctx, source, matches)
	for _, key := range sortedKeys(listed) {
		c := &surplusChild{child: child{source: source, key: key, family: p.parent}, live: listed[key], isCached: listed[key] != nil}
		if c.finding = p.examine(c); c.finding == decide.AskServer || p.lacksContent(c) {
			p.readAndExamine(ctx, c)
		} else if c.finding == decide.NotOurs {
			p.remember(c, "")
		}
		if !c.isOutOfThePicture() {
			children = append(children, c)
		}
	}
	return children
}

func sortedKeys(listed map[memory.Key]client.Object) []memory.Key {
	return slices.SortedFunc(maps.Keys(listed), func(a, b memory.Key) int { return byName(a.NamespacedName, b.NamespacedName) })
}

func byName(a, b client.ObjectKey) int {
	return cmp.Or(strings.Compare(a.Namespace, b.Namespace), strings.Compare(a.Name, b.Name))
}

// lacksContent tells whether the copy of a child of ours is its metadata alone, and the rules need more.
func (p *pruning) lacksContent(c *surplusChild) bool {
	return c.source.HasNoCache() && !c.isOutOfThePicture() && prune.NeedsContent(c.source.GVK)
}

// list returns the objects of one kind that are tied to the parent and pass the test, as the cache has them. One that the cache does not show is there as nil.
func (p *pruning) list(ctx context.Context, source *read.Source, matches func(memory.Key) bool) (listed map[memory.Key]client.Object) {
	add := func(key memory.Key, cached client.Object) {
		if listed[key] != nil || !matches(key) {
			return
		}
		if listed == nil {
			listed = map[memory.Key]client.Object{}
		}
		listed[key] = cached
	}
	keyOf := func(obj client.Object) memory.Key {
		return memory.Key{GroupKind: source.GVK.GroupKind(), NamespacedName: client.ObjectKeyFromObject(obj)}
	}
	cached, err := source.Children(ctx, p.parent, p.now)
	var stored []client.Object
	if err == nil && p.parent.IsBeingDeleted() {
		stored, err = source.StoredChildrenByLabel(ctx, p.parent)
	}
	if err != nil {
		p.noteUnlisted(source, err)
		return nil
	}
	for _, obj := range cached {
		add(keyOf(obj), obj)
	}
	for _, key := range p.memory.InFlight(p.parent.Ties()) {
		switch {
		case key.GroupKind != source.GVK.GroupKind(), listed[key] != nil:
		case p.memory.Load(key).Conclusion == memory.Pruned && matches(key): // the cache has caught up, so what appears later is new
			p.memory.Forget(key)
		default:
			add(key, nil)
		}
	}
	for _, obj := range stored {
		add(keyOf(obj), nil)
	}
	return listed
}

func (p *pruning) noteUnlisted(source *read.Source, err error) {
	if !p.isForLackOfKind(source, err) {
		p.errs, p.unlisted = append(p.errs, err), append(p.unlisted, source.GVK)
	}
}

// isForLackOfKind tells whether an error says only that the cluster lacks a kind, and the caller has allowed for that.
func (p *pruning) isForLackOfKind(source *read.Source, err error) bool {
	mayBeUnserved := p.passesOverUnserved || !slices.Contains(p.kinds, source)
	return mayBeUnserved && read.MayBeForLackOfKind(err) && p.sources.LacksKind(source.GVK)
}

func (p *pruning) examine(c *surplusChild) decide.Finding {
	u := decide.Unwanted{
		Live: c.live, ReadFrom: c.from, GVK: c.source.GVK, Owner: p.owner, Parent: p.parent, Memory: p.memory.Load(c.key), Now: p.now,
		Adopt: p.defaults.adopt, PruneUnstamped: p.defaults.pruneUnstamped,
	}
	if u.Memory.PrunedUID != "" {
		_, u.CacheMayLag = c.source.Cached(c.key.NamespacedName)
	}
	return u.Examine()
}

// readAndExamine replaces the copy of a child by the server's.
func (p *pruning) readAndExamine(ctx context.Context, c *surplusChild) {
	stored, err := c.server().Fresh(ctx, server.NoNewerThan(c.refused))
	c.from = decide.Server
	switch {
	case err != nil:
		p.report(ctx, c, Result{}, err)
		if prune.MattersToOthers(c.source.GVK) {
			p.doubt = c.name() + " could not be read"
		}
	case stored != nil:
		c.live = stored
		if c.finding = p.examine(c); c.finding == decide.NotOurs {
			p.remember(c, "")
		}
	case c.isCached: // It is gone, and the cache has yet to show that.
		c.finding = decide.Gone
		p.remember(c, "")
	default:
		c.finding = decide.Gone
		p.memory.Forget(c.key)
	}
}

// remember stores what a child was found to be, and what is said about it. It tells whether that is news.
func (p *pruning) remember(c *surplusChild, report string) (isNews bool) {
	state := memory.Surplus
	switch c.finding {
	case decide.Gone:
		state = memory.Pruned
	case decide.NotOurs:
		state = memory.NotPrunable
	}
	notes := *p.memory.Load(c.key)
	isNews = notes.Conclusion != state || notes.Seen.UID != c.live.GetUID() || notes.Pending.Report != report
	isNewVersion := !notes.HasSeen(c.live) && !notes.IsAhead(c.live)
	isUncached := state == memory.Surplus && !c.isCached
	if !isNews && !isNewVersion && notes.Uncached == isUncached {
		return false
	}
	if notes.Seen.UID != c.live.GetUID() || state == memory.Pruned {
		notes = notes.ForAnotherObject()
	}
	notes.Kind, notes.Tie, notes.Uncached = c.source, family.TieOf(c.live, p.owner), isUncached
	if c.finding == decide.Gone || c.finding == decide.Leaving {
		notes.PrunedUID = c.live.GetUID()
	}
	notes.Conclude(state, memory.Copy{UID: c.live.GetUID(), Version: c.live.GetResourceVersion()}, target.Fingerprint{}, &memory.Pending{Report: report})
	p.memory.Store(c.key, notes, p.now)
	return isNews
}

// asSurplus returns what the rules need to know about a child.
func (p *pruning) asSurplus(c *surplusChild) prune.Surplus {
	s := prune.Surplus{Child: c.asChild(), Terminating: c.finding == decide.Leaving, Delay: c.delay}
	if stamp, err := annotate.Get(c.live, p.owner); err == nil {
		s.Disposable = stamp.Disposable
	}
	s.Skip = cmp.Or(object.DescribePause(c.live, p.owner), p.parent.Pause())
	if s.Skip == "" && p.defaults.reportOnly {
		s.Skip = "report only"
	}
	return s
}
