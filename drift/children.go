package drift

import (
	"context"
	"fmt"
	"sync/atomic"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/memory"
	"github.com/hashdrift/hashdrift/internal/object"
)

// children returns the objects of one kind that are tied to parent, as the cache
// has them. One that we have created and the cache does not show yet is there as nil.
func (t *Tracker) children(ctx context.Context, s *source, parent client.Object, family lineage) (map[memory.Key]client.Object, error) {
	found := map[memory.Key]client.Object{}
	for _, tie := range family.ties() {
		for _, key := range t.memory.Uncached(tie) {
			if key.GroupKind == s.gvk.GroupKind() {
				found[key] = nil
			}
		}
	}
	queries := []client.ListOption{client.InNamespace(parent.GetNamespace()), client.MatchingLabels{annotate.ParentKey(t.owner): family.label}}
	if index := s.index.Load(); index != nil {
		queries = []client.ListOption{client.MatchingFields{*index: family.ties()[0]}, client.MatchingFields{*index: family.ties()[1]}}
	} else if s.scope != nil && s.scope.Name() == meta.RESTScopeNameRoot {
		queries[0] = client.InNamespace("")
	}
	for i, query := range queries {
		list, err := t.list(ctx, s, query)
		if i == 1 && apierrors.IsForbidden(err) {
			break // an operator that is confined to a namespace has no children outside it
		} else if err != nil {
			return nil, fmt.Errorf("list %s: %w", s.gvk.Kind, err)
		}
		err = meta.EachListItem(list, func(item runtime.Object) error {
			child := item.(client.Object)
			key, err := s.keyOf(child)
			if err == nil && family.has(t.tieOf(child)) {
				found[key] = child
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	s.indexing.Do(func() { t.addIndex(ctx, s) })
	return found, nil
}

func (t *Tracker) list(ctx context.Context, s *source, query client.ListOption) (client.ObjectList, error) {
	gvk := s.gvk.GroupVersion().WithKind(s.gvk.Kind + "List")
	var list client.ObjectList = &unstructured.UnstructuredList{}
	list.GetObjectKind().SetGroupVersionKind(gvk)
	if !object.Loose(s.view) {
		typed, err := t.client.Scheme().New(gvk)
		if list, _ = typed.(client.ObjectList); list == nil {
			return nil, fmt.Errorf("the scheme has no list type: %w", err)
		}
	}
	return list, s.reader.List(ctx, list, query, client.UnsafeDisableDeepCopy)
}

// indexes numbers the indexes, since trackers may share a cache.
var indexes atomic.Int64

// addIndex indexes a manager's cache by parent. Without that, pruning every parent of a namespace takes quadratic time.
// It leaves alone a kind that the manager does not cache, for which it would start an informer.
func (t *Tracker) addIndex(ctx context.Context, s *source) {
	if t.cluster == nil {
		return
	}
	if _, err := t.list(cacheOnly, s, client.Limit(1)); err != nil {
		return
	}
	name := fmt.Sprint("hashdrift.parent.", indexes.Add(1))
	err := t.cluster.GetFieldIndexer().IndexField(ctx, object.Empty(s.view, s.gvk), name, func(obj client.Object) []string {
		if _, stamped := object.Annotation(obj, annotate.HashKey(t.owner)); !stamped {
			return nil
		}
		return []string{t.tieOf(obj)}
	})
	if err == nil { // if not, listing is only slower
		s.index.Store(&name)
	}
}
