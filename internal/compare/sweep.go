package compare

import (
	"slices"

	"github.com/hashdrift/hashdrift/internal/kinds"
	"github.com/hashdrift/hashdrift/internal/ownership"
)

// Sweep says which live values that are not wanted must go.
type Sweep struct {
	// Adopted tells whether an entry's fields count as ours.
	Adopted func(*ownership.Entry) bool
	// Renames looks for our containers and ports under another key.
	Renames bool
}

// Mark sets [Node.Dropped] on what we applied before and no longer want, on
// additions under an exact path, and on renamed copies of our items.
func (s Sweep) Mark(n *Node) {
	for _, child := range n.Children {
		switch {
		case child.Want == nil:
			child.Dropped = s.unwanted(child)
		case !child.Ignored() && !child.Atomic:
			s.Mark(child)
		}
	}
	if s.Renames && kinds.Of(n.shape.Item()).Renamable {
		markRenamed(n)
	}
}

func (s Sweep) unwanted(n *Node) bool {
	shelters := len(n.Rules.Ignore) > 0 && !n.IsItem()
	switch {
	case n.Ignored(), n.IsKey(), shelters && n.Unit() && !n.oursByValue():
		return false
	case n.Rules.Exact.Covers() && (!shelters || n.Atomic) && (!n.Recorded() || slices.ContainsFunc(n.claims, claim.added)):
		return true // what nobody owns is the server's, and would only come back
	}
	ours := n.oursByValue() || slices.ContainsFunc(n.claims, func(c claim) bool {
		return (c.Of(n.scene.Owner) || s.Adopted(c.Entry) && !n.spared()) && (c.added() || !n.IsItem())
	})
	kept := n.isCount() && n.Stranger() != nil ||
		n.ClaimedBy(func(e *ownership.Entry) bool { return e.Applied && !e.Of(n.scene.Owner) && !s.Adopted(e) })
	if n.Unit() || ours && n.IsItem() && !kept {
		return ours && !kept
	}
	for _, child := range n.Children {
		child.Dropped = s.unwanted(child)
		// A field that nobody owns is a default, which goes with its struct.
		isDefault := len(child.claims) == 0 && !child.IsItem() && !child.Ignored() && !n.IsMap()
		kept = kept || !child.Dropped && !isDefault
	}
	return ours && !kept
}

// spared tells whether n is never taken from an adopted manager, whose name other operators may share.
func (n *Node) spared() bool {
	for at := n; at != nil; at = at.Parent {
		if at.Step.Name == "metadata" {
			return true
		}
	}
	return n.isCount()
}

// isCount tells whether n is a replica count. To reset one that an autoscaler shares would drop pods.
func (n *Node) isCount() bool {
	return n.Step.Name == "replicas" && n.Parent.Step.Name == "spec" && n.Depth() == 2
}

// markRenamed drops, for each item of ours that is missing, a stranger that is the same item under another key.
func markRenamed(list *Node) {
	var strangers []*Node
	for _, item := range list.Children {
		if item.Want == nil && !item.Dropped && !item.Ignored() && (len(item.claims) > 0 || !item.Recorded()) {
			strangers = append(strangers, item)
		}
	}
	for _, missing := range list.Children {
		if missing.Have != nil || missing.Ignored() {
			continue
		}
		if i := slices.IndexFunc(strangers, missing.resembles); i >= 0 {
			strangers[i].Dropped = true
			strangers = slices.Delete(strangers, i, i+1)
		}
	}
}

// resembles tells whether a live item has at least half of what this desired
// one sets besides its keys or, if that is nothing, stands in its place.
func (n *Node) resembles(stranger *Node) bool {
	want, _ := n.Want.(map[string]any)
	have, _ := stranger.Have.(map[string]any)
	var agree, total int
	for _, field := range n.Children {
		if field.IsKey() || field.ExplicitZero() {
			continue
		}
		name := field.Step.Name
		trial := Join(map[string]any{name: want[name]}, map[string]any{name: have[name]}, Scene{Shape: n.shape})
		if total++; !slices.ContainsFunc(trial.Differences(), func(d *Node) bool { return d.Want != nil }) {
			agree++
		}
	}
	if total == 0 {
		return n.wantIndex == stranger.haveIndex
	}
	return 2*agree > total || 2*agree == total && n.wantIndex == stranger.haveIndex
}

// Stubborn tells whether something is dropped that an apply would mishandle. It leaves
// in place what is not ours alone, turns a container that it empties into null, and
// can lose track of a field that we applied at another API version.
func (n *Node) Stubborn() (found bool) {
	want, _ := n.Want.(map[string]any)
	own := n.OwnEntry()
	converted := own != nil && own.APIVersion != want["apiVersion"]
	n.Walk(func(n *Node) bool {
		found = found || n.Dropped && (converted || !n.Ours() || n.Stranger() != nil || n.Parent.wantedEmpty())
		return !found && !n.Dropped
	})
	return found
}

func (n *Node) wantedEmpty() bool {
	return n.Want != nil && !n.ExplicitZero() && !slices.ContainsFunc(n.Children, func(child *Node) bool { return child.Want != nil })
}
