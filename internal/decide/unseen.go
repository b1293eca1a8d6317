package decide

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/compare"
	"github.com/hashdrift/hashdrift/internal/kinds"
	"github.com/hashdrift/hashdrift/internal/object"
	"github.com/hashdrift/hashdrift/internal/ownership"
	"github.com/hashdrift/hashdrift/internal/shape"
)

// Unseen tells whether an update may have changed something of ours that no digest covers.
func Unseen(before, after object.Object, gvk schema.GroupVersionKind, owner string) bool {
	if stamp, _ := annotate.Get(after, owner); stamp.Truncated || !kinds.IsSecret(gvk) {
		return stamp.Truncated
	}
	entry, _ := ownership.Applied(after, owner)
	was, errBefore := object.Content(before, gvk)
	is, errAfter := object.Content(after, gvk)
	if entry == nil || errBefore != nil || errAfter != nil {
		return true
	}
	root := compare.Join(was, is, compare.Scene{Shape: shape.OfKind(gvk).Shape, Owner: owner, Entries: []*ownership.Entry{entry}})
	return slices.ContainsFunc(root.Differences(), func(n *compare.Node) bool { return n.Ours() && kinds.Veiled(n.Path()) })
}
