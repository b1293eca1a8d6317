package families

// This file is the operator's cache, which is current until a step freezes it.

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/testkit/testcache"
)

func (g *game) startCache() {
	var kinds []schema.GroupVersionKind
	for resource := range emptyLists {
		kinds = append(kinds, g.kindFor(resource))
	}
	g.cache, g.hidden = testcache.New(g.admin.Scheme(), kinds...), map[string]bool{}
}

func (g *game) kindFor(resource string) schema.GroupVersionKind {
	kind, err := g.admin.GroupVersionKindFor(emptyLists[resource])
	must(err)
	return kind.GroupVersion().WithKind(strings.TrimSuffix(kind.Kind, "List"))
}

// inform tells the cache what the server has of one resource.
func (g *game) inform(resource string) {
	g.cache.Replace(g.kindFor(resource), slices.Collect(maps.Values(g.stored[resource]))...)
}

func (g *game) freeze(which string) {
	for resource := range emptyLists {
		if which == "all" || which == resource {
			g.cache.Freeze(g.kindFor(resource))
		}
	}
}

func (g *game) thaw() {
	g.cache.Thaw()
	clear(g.hidden)
}

// miss remembers a change by someone else, if the cache does not show it.
func (g *game) miss(child client.Object) {
	if g.cache.IsFrozen(g.kindFor(resourceOf(child))) {
		g.hidden[child.GetName()] = true
	}
}
