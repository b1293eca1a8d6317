package audit

import (
	"context"
	"slices"
	"strings"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/drift"
)

// "kubectl delete --cascade=orphan" takes the owner reference off each child, and the operator takes off
// the label and the annotation that stand in for one. Both look like an edit, which nobody will put back.

// ParentGone tells whether the object has outlived its parent.
func (f *Finding) ParentGone() bool { return f.Parent != nil && f.Parent.Gone }

func (f *Finding) hasLostItsTie() bool {
	key := annotate.ParentKey(f.Owner)
	return slices.ContainsFunc(f.Suspects, func(c drift.Change) bool {
		isTie := strings.HasPrefix(c.Path, "metadata.ownerReferences") || c.Path == metadataPath("labels", key) || c.Path == metadataPath("annotations", key)
		return isTie && c.Live == nil
	})
}

// markOrphan notes in a finding that its parent is gone, if it has lost its tie and the server says so.
func (s *scan) markOrphan(ctx context.Context, f *Finding) {
	if f.Parent == nil || f.State != drift.Edited || !f.hasLostItsTie() || s.Exclude.match(f.Parent.groupKind()) {
		return
	}
	parent := f.possibleParents()[0]
	if _, asked := s.parentIsGone[parent]; !asked {
		s.parentIsGone[parent] = s.isGone(ctx, parent)
	}
	f.Parent.Gone = s.parentIsGone[parent]
}

// isGone is false if the server does not answer.
func (s *scan) isGone(ctx context.Context, parent reference) bool {
	found, err := s.find(ctx, parent.Child, "", metadataOnly)
	return err == nil && found == nil
}
