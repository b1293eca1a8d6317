package compare

import (
	"slices"

	"github.com/hashdrift/hashdrift/internal/ownership"
)

// claim is what one manager owns at a node.
type claim struct {
	*ownership.Entry
	set *ownership.Set
}

func (c claim) added() bool { return c.set.Member() }

// Entries returns the live object's managedFields.
func (n *Node) Entries() []*ownership.Entry { return n.scene.Entries }

// OwnEntry returns the owner's apply entry, or nil.
func (n *Node) OwnEntry() *ownership.Entry {
	if i := slices.IndexFunc(n.scene.Entries, func(e *ownership.Entry) bool { return e.Of(n.scene.Owner) }); i >= 0 {
		return n.scene.Entries[i]
	}
	return nil
}

// Recorded tells whether the live object has managedFields.
func (n *Node) Recorded() bool { return len(n.scene.Entries) > 0 }

// Ours tells whether the owner's apply entry holds n, or something beneath it.
func (n *Node) Ours() bool {
	return n.ClaimedBy(func(e *ownership.Entry) bool { return e.Of(n.scene.Owner) })
}

// ClaimedBy tells whether an entry that passes the test holds n, or something beneath it.
func (n *Node) ClaimedBy(test func(*ownership.Entry) bool) bool {
	return slices.ContainsFunc(n.claims, func(c claim) bool { return test(c.Entry) })
}

// AddedBy tells whether the entry's manager put n there, and did not just write beneath it.
func (n *Node) AddedBy(entry *ownership.Entry) bool {
	return slices.ContainsFunc(n.claims, func(c claim) bool { return c.Entry == entry && c.set.Member() })
}

// Stranger returns the latest entry that holds n, other than the owner's apply entry, or nil.
func (n *Node) Stranger() (latest *ownership.Entry) {
	for _, c := range n.claims {
		if !c.Of(n.scene.Owner) && (latest == nil || !c.Time.Before(latest.Time)) {
			latest = c.Entry
		}
	}
	return latest
}

// claimedAs returns the name by which a field of n is owned: if nobody has it by its own, that of another API version.
func (n *Node) claimedAs(name string, converts map[string]string) string {
	counterpart, ok := converts[name]
	if !ok || slices.ContainsFunc(n.claims, func(c claim) bool { return c.set.Field(name) != nil }) {
		return name
	}
	return counterpart
}

// Disclaim makes n a value that nobody owns, as a default is.
func (n *Node) Disclaim() {
	n.claims = nil
	for _, child := range n.Children {
		child.Disclaim()
	}
}

// oursByValue tells whether n is an atomic value that is ours to change, whoever wrote it last.
func (n *Node) oursByValue() bool {
	return n.Atomic && (n.Ours() || n.Rules.Exact.Covers() && n.Stranger() != nil || n.Follow(n.scene.Whole).Covers())
}
