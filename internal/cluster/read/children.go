package read

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/family"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// Children returns the objects of this kind that are tied to parent. They are
// the cache's own or, for a kind that is not cached, their metadata alone.
func (s *Source) Children(ctx context.Context, parent *family.Parent, now time.Time) ([]client.Object, error) {
	if index := s.index.Load(); index != nil {
		ties := parent.Ties()
		children, err := s.listTied(ctx, parent, client.MatchingFields{*index: ties[0]}, client.MatchingFields{*index: ties[1]})
		if err == nil {
			return children, nil
		}
		s.index.CompareAndSwap(index, nil) // the index goes with its informer, as by RemoveInformer
	}
	namespace := s.namespaceOf(parent)
	children, err := s.listTied(ctx, parent, client.InNamespace(namespace))
	if err != nil && !s.cacheLacksNamespace(ctx, err) {
		return nil, err
	}
	if err := s.lookForLabelledChildren(ctx, now); err != nil {
		return nil, err
	}
	if namespace != "" && s.mayHaveChildrenElsewhere(parent) {
		labelled, err := s.listTied(ctx, parent, s.labelOf(parent))
		if err != nil && !apierrors.IsForbidden(err) { // an operator that is confined to a namespace has no children outside it
			return nil, err
		}
		children = append(children, slices.DeleteFunc(labelled, func(child client.Object) bool { return child.GetNamespace() == namespace })...)
	}
	s.addIndex(ctx)
	return children, nil
}

// Untied returns the objects in a namespace that have our stamp and no parent, in the same form as [Source.Children].
func (s *Source) Untied(ctx context.Context, namespace string) ([]client.Object, error) {
	isUntied := func(obj client.Object) bool { return s.hasStamp(obj) && family.TieOf(obj, s.sources.Owner) == "" }
	untied, err := s.listWhere(ctx, isUntied, client.InNamespace(namespace))
	if err != nil && (apierrors.IsForbidden(err) || s.cacheLacksNamespace(ctx, err)) { // The operator has none of this kind there.
		return nil, nil
	}
	return untied, err
}

// Stamped returns all the objects of this kind that have our stamp, with their status.
func (s *Source) Stamped(ctx context.Context) ([]client.Object, error) {
	stamped, err := s.listWhere(ctx, s.hasStamp, client.InNamespace(""))
	if s.disabled && len(stamped) > 0 { // Those are metadata alone.
		return s.StoredWithStamp(ctx, "", true)
	}
	return stamped, err
}

// namespaceOf returns the namespace of the children that can have an owner reference to parent. It is empty if any can, or none.
func (s *Source) namespaceOf(parent *family.Parent) string {
	if s.isClusterScoped() {
		return ""
	}
	return parent.Object.GetNamespace()
}

func (s *Source) labelOf(parent *family.Parent) client.MatchingLabels {
	return client.MatchingLabels{annotate.ParentKey(s.sources.Owner): parent.Label()}
}

// cacheLacksNamespace tells whether a list in one namespace has failed because the cache has the kind in others only.
// That error has no type. But it comes from no server, and the same cache answers a list across its namespaces.
func (s *Source) cacheLacksNamespace(ctx context.Context, err error) bool {
	var answer apierrors.APIStatus
	if !s.informed || errors.As(err, &answer) || errors.Is(err, errNotSynced) {
		return false
	}
	_, err = s.list(ctx, client.Limit(1))
	return err == nil
}

// The sorts of tie that a source has seen.
const (
	tiedByReference = 1 << iota
	tiedByLabel
)

// SawTie is told how each child of this kind is tied to its parent.
func (s *Source) SawTie(byLabel bool) {
	sort := uint32(tiedByReference)
	if byLabel {
		sort = tiedByLabel
	}
	if s.ties.Load()&sort == 0 {
		s.ties.Or(sort)
	}
}

// mayHaveChildrenElsewhere tells whether to list across namespaces. From a cache, that is free. From the
// server, it is spared while all children of the kind have been tied by reference, until the parent is deleted.
func (s *Source) mayHaveChildrenElsewhere(parent *family.Parent) bool {
	return !s.disabled || s.ties.Load() != tiedByReference || parent.Object.GetDeletionTimestamp() != nil
}

// afterTheStart is how long after the first use of a kind a tracker looks for children that an earlier
// process tied by label. By then it has reconciled most parents, and may have come across one for free.
const afterTheStart = time.Minute

// lookForLabelledChildren asks the server, once, whether any object of an uncached kind is tied by label.
func (s *Source) lookForLabelledChildren(ctx context.Context, now time.Time) error {
	isDue := s.disabled && s.ties.Load() == tiedByReference && now.Sub(s.firstUsed) > afterTheStart
	if !isDue || s.lookedForLabels.Load() {
		return nil
	}
	list, err := s.list(ctx, client.HasLabels{annotate.ParentKey(s.sources.Owner)}, client.Limit(1))
	if err != nil && !apierrors.IsForbidden(err) {
		return fmt.Errorf("list %s: %w", s.GVK.Kind, err)
	}
	if err == nil && meta.LenList(list) > 0 {
		s.SawTie(true)
	}
	s.lookedForLabels.Store(true)
	return nil
}

func (s *Source) listTied(ctx context.Context, parent *family.Parent, queries ...client.ListOption) ([]client.Object, error) {
	return s.listWhere(ctx, func(obj client.Object) bool { return parent.Has(obj) }, queries...)
}

func (s *Source) listWhere(
	ctx context.Context, matches func(client.Object) bool, queries ...client.ListOption,
) (children []client.Object, err error) {
	for _, query := range queries {
		list, err := s.list(ctx, query)
		if err != nil {
			return nil, fmt.Errorf("list %s: %w", s.GVK.Kind, err)
		}
		err = meta.EachListItem(list, func(item runtime.Object) error {
			if child := item.(client.Object); matches(child) {
				children = append(children, child)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return children, nil
}

func (s *Source) list(ctx context.Context, query ...client.ListOption) (list client.ObjectList, err error) {
	gvk := s.GVK.GroupVersion().WithKind(s.GVK.Kind + "List")
	switch {
	case s.disabled:
		list = &metav1.PartialObjectMetadataList{}
		list.GetObjectKind().SetGroupVersionKind(gvk)
	case object.IsUnstructured(s.View):
		list = &unstructured.UnstructuredList{}
		list.GetObjectKind().SetGroupVersionKind(gvk)
	default:
		typed, err := s.sources.Client.Scheme().New(gvk)
		if list, _ = typed.(client.ObjectList); list == nil {
			return nil, fmt.Errorf("the scheme has no list type: %w", err)
		}
	}
	query = append(query, client.UnsafeDisableDeepCopy, server.NoCacheWait{})
	return list, s.onceSynced(ctx, func(ctx context.Context) error { return s.reader.List(ctx, list, query...) })
}

// indexes numbers the indexes, since trackers may share a cache.
var indexes atomic.Int64

// addIndex indexes a manager's cache by parent. Without that, pruning every parent of a namespace takes quadratic time.
// It leaves alone a kind that the manager does not cache, for which it would start an informer.
func (s *Source) addIndex(ctx context.Context) {
	s.indexing.Lock()
	defer s.indexing.Unlock()
	if s.sources.Cluster == nil || s.disabled || s.index.Load() != nil {
		return
	}
	if _, err := s.list(cacheOnly, client.Limit(1)); err != nil {
		return
	}
	name := fmt.Sprint("hashdrift.parent.", indexes.Add(1))
	err := s.sources.Cluster.GetFieldIndexer().IndexField(ctx, object.Empty(s.View, s.GVK), name, func(obj client.Object) []string {
		if tie := family.TieOf(obj, s.sources.Owner); tie != "" {
			return []string{tie}
		}
		return nil
	})
	if err == nil { // if not, listing is only slower
		s.index.Store(&name)
	}
}
