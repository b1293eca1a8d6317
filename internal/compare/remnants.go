package compare

import (
	"slices"

	"github.com/hashdrift/hashdrift/internal/ownership"
)

// remnant tells whether n is a map or struct of ours that we no longer want, and that the sweep has left for what others own in it.
func (n *Node) remnant() bool {
	return n.Want == nil && !n.Dropped && !n.IsItem() && !n.Unit() && n.Ours()
}

// walkKept visits the nodes that the write leaves in place, down to those that are owned as a whole.
func (n *Node) walkKept(visit func(*Node) bool) {
	n.Walk(func(n *Node) bool { return !n.Dropped && !n.Ignored() && !n.Unit() && visit(n) })
}

// Holdouts returns the values that keep a remnant in place and may be no more than
// defaults. Whoever adds a struct other than by an apply comes to own the defaults in it.
func (n *Node) Holdouts() (found []*Node) {
	n.walkKept(func(n *Node) bool {
		if !n.remnant() || n.IsMap() {
			return true
		}
		for _, child := range n.Children {
			if child.IsItem() || child.Dropped || child.Ours() || len(child.Rules.Ignore) > 0 {
				continue
			}
			if by := child.Stranger(); by != nil && !by.Applied && n.AddedBy(by) {
				found = append(found, child)
			}
		}
		return true
	})
	return found
}

// Ceded returns the owner's claims on the remnants that it added.
// They must be given up before an apply, which would remove those with all that they hold.
func (n *Node) Ceded() (parts []*ownership.Set) {
	n.walkKept(func(n *Node) bool {
		i := slices.IndexFunc(n.claims, func(c claim) bool { return c.Of(n.scene.Owner) && c.added() })
		if i < 0 || !n.remnant() || n.Stranger() == nil {
			return true
		}
		parts = append(parts, n.claims[i].set)
		return false
	})
	return parts
}
