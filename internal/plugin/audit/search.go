package audit

import (
	"context"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/drift"
)

// This file looks beyond a scan that was too narrow to show an object's owner or its parent.

// needsInventory tells whether only an inventory can say whose child the object is. Either an edit has left nothing on it
// that could name a parent, or it has another tool's hash and may have taken the place of a child.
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
		seen, holdsParents := 0, false
		_ = s.list(ctx, query{Resource: r, namespace: s.Namespace, accept: metadataOnly}, func(obj *unstructured.Unstructured) bool {
			if r.Namespaced || s.Namespace == "" {
				s.known.learn(obj)
			}
			s.parents.learn(obj)
			seen++
			holdsParents = holdsParents || len(InventoryOwners(obj)) > 0
			return holdsParents || seen < pageSize
		})
	}
	s.census.teach(s.known)
}
