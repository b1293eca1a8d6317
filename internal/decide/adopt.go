package decide

import (
	"slices"
	"strings"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/compare"
	"github.com/hashdrift/hashdrift/internal/ownership"
)

// stampWriter returns the entry that holds the hash annotation, or nil.
func (t *Target) stampWriter(root *compare.Node) *ownership.Entry {
	return stampWriter(root.Entries(), t.Owner)
}

func stampWriter(entries []*ownership.Entry, owner string) *ownership.Entry {
	if i := slices.IndexFunc(entries, func(e *ownership.Entry) bool { return e.OwnsAnnotation(annotate.HashKey(owner)) }); i >= 0 {
		return entries[i]
	}
	return nil
}

// adopted returns the test for the entries whose fields count as ours in the next write.
func (t *Target) adopted(root *compare.Node, j Judgment) func(*ownership.Entry) bool {
	// Whoever stamped an object that we have not applied is this operator's earlier code, unless it copied the stamp.
	earlier := t.stampWriter(root)
	if j.Applied || earlier != nil && copies(earlier) {
		earlier = nil
	}
	return func(e *ownership.Entry) bool {
		unfinished := j.Edited && e.Manager == t.Owner // our own patch, cut off before its apply
		return !e.Of(t.Owner) && e.Subresource == "" && (e == earlier || unfinished || slices.Contains(t.Adopt, e.Manager))
	}
}

// copies tells whether an entry is that of a person or of the server, which can only have copied a stamp.
func copies(entry *ownership.Entry) bool {
	return strings.HasPrefix(entry.Manager, "kubectl") || entry.Manager == "before-first-apply"
}

func (t *Target) stillToAdopt(entry *ownership.Entry) bool {
	return slices.Contains(t.Adopt, entry.Manager) && !entry.Of(t.Owner) && entry.Subresource == "" && entry.Set.HoldsContent()
}
