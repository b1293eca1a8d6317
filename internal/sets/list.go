package sets

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/cluster/read"
	"github.com/hashdrift/hashdrift/internal/core/memory"
)

// findKinds finds the source of each kind that is to be pruned.
func (p *pass) findKinds() {
	for _, kind := range p.Kinds {
		if gvk, err := p.sources.KindOf(kind); err == nil && p.IfServed && p.sources.StillLacksKind(gvk) {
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

// knownKinds returns the kinds that are pruned, and then those of which any parent has had a child
// since the tracker started. A pass looks at no others, since the operator may have no right to them.
func (p *pass) knownKinds() []*read.Source {
	kinds := slices.Clone(p.kinds)
	for _, source := range p.sources.ChildKinds() {
		kinds = withKind(kinds, source)
	}
	return kinds
}

// withKind adds a source, unless there is one for its kind at any version and in any Go type.
func withKind(sources []*read.Source, source *read.Source) []*read.Source {
	if ofKind(sources, source.GVK.GroupKind()) != nil {
		return sources
	}
	return append(sources, source)
}

// ofKind returns the first of the sources that is for a kind, or nil.
func ofKind(sources []*read.Source, kind schema.GroupKind) *read.Source {
	if i := slices.IndexFunc(sources, func(s *read.Source) bool { return s.GVK.GroupKind() == kind }); i >= 0 {
		return sources[i]
	}
	return nil
}

// listing has some objects of one kind, as the cache has them. One that exists and that the cache does not show is nil.
type listing map[memory.Key]client.Object

func (l listing) sortedKeys() []memory.Key {
	return slices.SortedFunc(maps.Keys(l), memory.Key.Compare)
}

// listTied returns the objects of one kind that are tied to the parent, and whose keys pass the test.
func (p *pass) listTied(ctx context.Context, source *read.Source, matches func(memory.Key) bool) (listed listing) {
	cached, err := source.Children(ctx, p.Parent, p.now)
	var stored []client.Object
	if err == nil && p.Parent.IsBeingDeleted() {
		stored, err = source.StoredChildrenByLabel(ctx, p.Parent)
	}
	if err != nil {
		p.noteUnlisted(source, err)
		return nil
	}
	add := func(key memory.Key, obj client.Object) {
		if listed[key] != nil || !matches(key) {
			return
		}
		if listed == nil { // A settled pass makes no map.
			listed = listing{}
		}
		listed[key] = obj
	}
	for _, obj := range cached {
		add(memory.KeyOf(obj, source.GVK), obj)
	}
	for _, key := range p.memory.InFlight(p.Parent.Ties()) {
		if key.GroupKind == source.GVK.GroupKind() && listed[key] == nil && matches(key) && !p.forgetIfPruned(key) {
			add(key, nil)
		}
	}
	for _, obj := range stored {
		add(memory.KeyOf(obj, source.GVK), nil)
	}
	return listed
}

// forgetIfPruned is for an object that the cache does not show. If we have pruned it, the cache has caught up, and what appears later is new.
func (p *pass) forgetIfPruned(key memory.Key) (wasPruned bool) {
	if wasPruned = p.memory.Load(key).Conclusion == memory.Pruned; wasPruned {
		p.memory.Forget(key)
	}
	return wasPruned
}

func (p *pass) noteUnlisted(source *read.Source, err error) {
	if err := p.unlessUnserved(source, err); err != nil {
		p.errs, p.unlisted = append(p.errs, err), append(p.unlisted, source.GVK)
	}
}

// unlessUnserved returns nil for an error which says only that the cluster lacks a kind, unless the caller has named that kind and expects it.
func (p *pass) unlessUnserved(source *read.Source, err error) error {
	mayBeUnserved := p.IfServed || !slices.Contains(p.kinds, source)
	if mayBeUnserved && read.MayBeForLackOfKind(err) && p.sources.LacksKind(source.GVK) {
		return nil
	}
	return err
}
