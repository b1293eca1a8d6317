package audit

import (
	"context"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/drift"
)

// This file reads the parents in a cluster: whether they exist, their pauses and their inventories.
// It also searches for those that no child leads to.

type parentQuery struct {
	kind            schema.GroupKind
	namespace, name string
}

// readParent reads a parent once, and as a rule all others of its kind with it.
func (s *scan) readParent(ctx context.Context, kind schema.GroupKind, namespace, name string) {
	q := parentQuery{kind: kind}
	if s.Namespace != "" {
		q.namespace = namespace
	}
	if s.oneByOne {
		q.name = name
	}
	if s.parentsRead[q] || s.Exclude.match(kind) {
		return
	}
	s.parentsRead[q] = true
	err := s.readKind(kind.WithVersion(""), func(r Resource) error { return s.queryParents(ctx, r, q) })
	if err == nil || s.parentsFailed[kind] {
		return
	}
	s.parentsFailed[kind] = true
	if apierrors.IsForbidden(err) { // An auditor may have been given the children only.
		s.census.ForbiddenParents = append(s.census.ForbiddenParents, kind.String())
		s.Sink.Remark(fmt.Sprintf("A pause on a parent of kind %s is not shown, and its inventory is not checked: %v", kind, err))
	} else {
		s.Sink.Missed("the parents of kind "+kind.String(), err)
	}
}

func (s *scan) queryParents(ctx context.Context, r Resource, q parentQuery) error {
	learn := func(parent *unstructured.Unstructured) {
		s.parentExists[keyOf(parent)] = true
		s.hasSeenChosenParent = s.hasSeenChosenParent || s.choosesParent(referenceTo(parent, "").asParentOf(""))
		s.census.learn(parent)
	}
	if q.name == "" {
		return s.each(ctx, query{Resource: r, namespace: q.namespace, accept: metadataOnly}, learn)
	}
	parent, err := s.get(ctx, query{Resource: r, namespace: q.namespace, accept: whole}, q.name)
	switch {
	case err == nil:
		learn(parent)
	case apierrors.IsNotFound(err):
		return nil // children can outlive their parent
	}
	return err
}

func (s *scan) hasRead(kind schema.GroupKind) bool {
	return !s.parentsFailed[kind] && !s.Exclude.match(kind)
}

// parentIsGone tells whether the server says that the parent, which has been read, does not exist.
// It asks again for one that a list has lacked, since that may have been created meanwhile.
func (s *scan) parentIsGone(ctx context.Context, f *Finding) bool {
	parents := f.possibleParents()
	exists := func(p reference) bool { return s.parentExists[p.Key] }
	if !s.hasRead(f.Parent.groupKind()) || slices.ContainsFunc(parents, exists) {
		return false
	}
	key := parents[0].Key
	if _, asked := s.parentExists[key]; !asked && !s.oneByOne {
		found, err := s.find(ctx, key, "", metadataOnly)
		s.parentExists[key] = err != nil || found != nil
	}
	return !s.parentExists[key]
}

// needsInventory tells whether only an inventory can say whose child the object is. Either an edit has left nothing on it
// that could name a parent, or it has another tool's hash and may have replaced a child.
func (f *Finding) needsInventory() bool {
	if f.State == drift.Edited {
		return f.Parent == nil && !f.Stamp.Recorded
	}
	return f.State == drift.Foreign
}

// search looks for stamps and inventories in the scan's namespace, and for inventories in the cluster-scoped kinds, once in a scan.
// It reads the first page of each kind, and the rest only of a kind that has shown an inventory.
// Nobody asked for these kinds, so it passes over what it cannot read.
func (s *scan) search(ctx context.Context) {
	if s.hasSearched {
		return
	}
	s.hasSearched = true
	all, err := s.discover()
	if err != nil {
		return
	}
	for _, r := range all.resources {
		if s.searched[r.GroupKind()] || s.Exclude.match(r.GroupKind()) {
			continue
		}
		seen, hasParents := 0, false
		_ = s.list(ctx, query{Resource: r, namespace: s.Namespace, accept: metadataOnly}, func(obj *unstructured.Unstructured) bool {
			if r.Namespaced || s.Namespace == "" {
				s.census.known.learn(obj)
			}
			s.census.learn(obj)
			seen++
			hasParents = hasParents || s.census.inventoryOwners[keyOf(obj)] != nil
			return hasParents || seen < pageSize
		})
	}
}
