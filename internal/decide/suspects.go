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
	founder, secret := founderOf(root), kinds.IsSecret(v.check.gvk)
	root.Walk(func(n *compare.Node) bool {
		by := n.Stranger()
		if by == nil || !n.Stored() || n.Step.Name == annotate.PausedKey(v.check.owner) {
			return false
		}
		shared := n.ClaimedBy(func(e *ownership.Entry) bool { return *e == *v.entry })
		if shared || !n.AddedBy(by) || n.IsMap() && !n.Unit() {
			return !n.Unit() // the fields inside say more
		}
		switch {
		case v.State == StateEdited && !n.Unwatched() && couldBeEdit(n, by) && v.wroteSinceUs(by, by == founder):
			suspects = append(suspects, describe(n, secret))
		case by != founder && by.Manager != v.check.owner && !n.Ignored() && !v.check.digestsWhole(n):
			added = append(added, describe(n, secret))
		}
		return false
	})
	return suspects, added
}

// couldBeEdit tells whether another manager's value may have replaced ours, or broken an exact path.
func couldBeEdit(n *compare.Node, by *ownership.Entry) bool {
	switch {
	case len(n.Rules.Exact) > 0:
		return true
	case n.Parent.AddedBy(by) && !n.Parent.Ours():
		return false // it also added the container, so nothing of ours was there
	case n.IsItem():
		return !n.Parent.Ours() // a list with no item of ours left: that may have been given another key
	}
	return n.Unit()
}

// wroteSinceUs tells whether an entry may be newer than our last write. Times are
// whole seconds, and an entry of the scale subresource has none.
func (v Verdict) wroteSinceUs(by *ownership.Entry, founder bool) bool {
	if founder {
		return by.Time.After(v.entry.Time)
	}
	return by.Time.IsZero() || !by.Time.Before(v.entry.Time)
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

// founderOf returns the entry of the manager that created the object before we took it over, or nil.
// It shares most of our fields, and owns the server's defaults, which nobody added.
func founderOf(root *compare.Node) *ownership.Entry {
	ours, shared := 0, map[*ownership.Entry]int{}
	root.Walk(func(n *compare.Node) bool {
		if n.Unit() && n.Ours() && n.Stored() {
			ours++
			shared[n.Stranger()]++
		}
		return !n.Unit()
	})
	for entry, fields := range shared {
		if entry != nil && !entry.Applied && 2*fields > ours {
			return entry
		}
	}
	return nil
}
