package compare

import (
	"slices"

	"github.com/hashdrift/hashdrift/internal/canon"
	"github.com/hashdrift/hashdrift/internal/fieldpath"
)

// Differences returns the nodes at which live is not what is wanted: a value is
// missing, different, [Node.Dropped] or added to an atomic one, or a list is out
// of order. Some of these may be the server's doing.
func (n *Node) Differences() (found []*Node) {
	n.Walk(func(n *Node) bool {
		differs, deeper := n.differs()
		if differs {
			found = append(found, n)
		}
		return deeper
	})
	return found
}

func (n *Node) differs() (differs, deeper bool) {
	switch {
	case n.Ignored(), n.Want == nil && n.Atomic && !n.doomed():
		return false, false
	case n.Want == nil:
		surplus := n.Stored() && (n.Inside || n.doomed())
		// The leaves of a map say more than the map, and some of them may be ignored.
		whole := n.IsItem() || len(n.Children) == 0 || n.Atomic && len(n.Rules.Ignore) == 0
		return surplus && whole, !surplus || !whole
	case n.Have == nil && n.IsItem(), n.Have == nil && n.Atomic && len(n.Rules.Ignore) == 0:
		return !n.ExplicitZero(), false
	case len(n.Children) == 0:
		return !n.Same(n.Want, n.Have), false
	}
	return n.Reordered(), true
}

func (n *Node) doomed() bool { return n != nil && (n.Dropped || n.Parent.doomed()) }

// Same tells whether two values mean the same at this node.
func (n *Node) Same(a, b any) bool {
	if text, ok := a.(string); ok && b == text {
		return true
	}
	return canon.Value(a, n.shape, n.omit) == canon.Value(b, n.shape, n.omit)
}

// ExplicitZero tells whether what is wanted here is a zero that a built-in kind does not store.
func (n *Node) ExplicitZero() bool {
	return n.Want != nil && Blank(n.Want) && canon.Value(n.Want, n.shape, n.omit) == ""
}

// Reordered tells whether n is a list whose wanted items stand in another order in live.
func (n *Node) Reordered() bool {
	return !slices.IsSortedFunc(n.paired(), byHaveIndex)
}

// Order returns the keys of the items that both lists have, in the order of each.
func (n *Node) Order() (want, have []any) {
	paired := n.paired()
	for i, item := range slices.SortedStableFunc(slices.Values(paired), byHaveIndex) {
		want = append(want, fieldpath.Path{paired[i].Step}.String())
		have = append(have, fieldpath.Path{item.Step}.String())
	}
	return want, have
}

func (n *Node) paired() []*Node {
	return slices.DeleteFunc(slices.Clone(n.Children), func(c *Node) bool { return c.Want == nil || c.Have == nil || c.Ignored() })
}

func byHaveIndex(a, b *Node) int { return a.haveIndex - b.haveIndex }

// Pin returns paths with each list index replaced by the keys of the desired
// item that it counts to, so that they can be followed without the desired object.
func (n *Node) Pin(paths fieldpath.Set) (pinned fieldpath.Set) {
	for _, path := range paths {
		last := -1
		for i, step := range path {
			if step.Kind == fieldpath.Index {
				last = i
			}
		}
		found := n.follow(path[:last+1])
		if len(found) == 0 {
			pinned = append(pinned, path)
		}
		for _, node := range found {
			pinned = append(pinned, append(node.Path(), path[last+1:]...))
		}
	}
	return pinned
}

func (n *Node) follow(path fieldpath.Path) (found []*Node) {
	if len(path) == 0 {
		return []*Node{n}
	}
	for _, child := range n.Children {
		if child.Want != nil && child.ChosenBy(path[0]) {
			found = append(found, child.follow(path[1:])...)
		}
	}
	return found
}
