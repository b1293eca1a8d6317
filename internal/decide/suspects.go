package decide

import (
	"slices"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/compare"
	"github.com/hashdrift/hashdrift/internal/kinds"
	"github.com/hashdrift/hashdrift/internal/object"
	"github.com/hashdrift/hashdrift/internal/ownership"
	"github.com/hashdrift/hashdrift/internal/shape"
)

// Fields lists what other managers wrote. Old values are not recorded, so a
// value that replaced ours looks like one that was added beside it: the suspects
// are those of an edited object that were written since we did, where they could be the edit.
func (v Verdict) Fields() (suspects, added []Change) {
	if v.entry == nil {
		return nil, nil
	}
	root, err := v.join()
	if err != nil {
		return nil, nil // another manager's entry is unreadable, which takes nothing from the verdict
	}
	founder := v.founder(root)
	pause := annotate.PausedKey(v.check.owner)
	root.Walk(func(n *compare.Node) bool {
		by := n.Stranger()
		switch {
		case by == nil || n.Step.Name == pause || !n.Stored():
			return false
		case n.ClaimedBy(func(e *ownership.Entry) bool { return *e == *v.entry }), !n.AddedBy(by), n.IsMap() && !n.Unit():
			return !n.Unit()
		}
		// A manager that owns a container's parts added it. An edit would have left it ours.
		couldBeEdit := n.Unit() && !n.IsItem() || len(n.Rules.Exact) > 0 || v.replacesItem(n)
		switch {
		case v.State == StateEdited && couldBeEdit && !n.Unwatched() && !by.Time.Before(v.entry.Time) && by != founder:
			suspects = append(suspects, describe(n, kinds.IsSecret(v.check.gvk)))
		case by != founder && by.Manager != v.check.owner && !n.Ignored() && !v.check.digestsWhole(n):
			added = append(added, describe(n, kinds.IsSecret(v.check.gvk)))
		}
		return false
	})
	return suspects, added
}

// replacesItem tells whether n is in a list, or is one, of which nothing is ours
// although the list's parent is: our item may have been given another key.
func (v Verdict) replacesItem(n *compare.Node) bool {
	return n.IsItem() && !n.Parent.Ours() && !n.Parent.AddedBy(n.Stranger())
}

func (c liveCheck) digestsWhole(n *compare.Node) bool {
	return slices.Contains(c.stamp.Whole, n.Path().String())
}

func (v Verdict) join() (*compare.Node, error) {
	l, err := v.check.lens()
	if err != nil {
		return nil, err
	}
	entries, err := ownership.Entries(v.live)
	if err != nil {
		return nil, err
	}
	// Controllers write status, and some annotations with it, all the time.
	entries = slices.DeleteFunc(entries, func(e *ownership.Entry) bool { return e.Subresource == "status" })
	content, err := object.Content(v.live, v.check.gvk)
	return compare.Join(nil, content, compare.Scene{Shape: shape.OfKind(v.check.gvk).Shape, Rules: l.rules, Owner: v.check.owner, Entries: entries}), err
}

// founder returns the entry of the manager that created the object before we took it over, or nil.
// It owns the server's defaults, which nobody added.
func (v Verdict) founder(root *compare.Node) (founder *ownership.Entry) {
	created := v.live.GetCreationTimestamp().Time
	root.Walk(func(n *compare.Node) bool {
		if by := n.Stranger(); by != nil && n.Unit() && n.Ours() && !by.Applied && (by.Manager == "before-first-apply" || !by.Time.After(created)) {
			founder = by
		}
		return founder == nil && !n.Unit()
	})
	return founder
}
