package decide

import (
	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/compare"
	"github.com/hashdrift/hashdrift/internal/kinds"
	"github.com/hashdrift/hashdrift/internal/object"
	"github.com/hashdrift/hashdrift/internal/ownership"
)

// judgeByValue compares field by field, for an object that we have not applied:
// one that the operator's own Update wrote, or one read without managedFields.
func (t *Target) judgeByValue(live object.Object, stamp annotate.Stamp) (Need, error) {
	legacy := stamp.Foreign != ""
	switch {
	case legacy && (t.Secret() || !t.recipeGives(stamp.Foreign)): // that digest of a Secret confirms a guess
		return Changed, nil
	case !legacy && !t.hashGives(stamp.Hash):
		return Changed, nil
	}
	root, err := t.join(live)
	if err != nil {
		return None, err
	}
	writer := t.stampWriter(root)
	compare.Sweep{Adopted: func(*ownership.Entry) bool { return false }}.Mark(root)
	need := None
	for _, n := range root.Differences() {
		switch {
		case !counts(n, writer):
		case legacy:
			return Changed, nil // which hashstructure may have missed
		case t.Secret() && n.Have != nil && kinds.Veiled(n.Path()) && (!n.Recorded() || n.AddedBy(writer)):
			return Rotated, nil
		case !n.Unwatched():
			need = Edited
		}
	}
	if legacy && root.Recorded() && !ownsAllWanted(root, writer) {
		return Changed, nil
	}
	return need, nil
}

// counts tells whether a difference is an edit, and not something that the server did to the writer's object.
func counts(n *compare.Node, writer *ownership.Entry) bool {
	_, isFlag := n.Want.(bool) // the server defaults no plain bool
	mayBeDefault := n.Want == nil && (!n.IsItem() || n.Dropped) || n.ExplicitZero() && !isFlag
	switch {
	case !mayBeDefault:
		return true
	case writer == nil:
		return n.Rules.Exact.Covers() && n.Want == nil
	}
	return !n.AddedBy(writer) && n.ClaimedBy(func(e *ownership.Entry) bool {
		// Times are whole seconds. On a tie, the larger entry is the one that created the object.
		return e != writer && (e.Time.After(writer.Time) || e.Time.Equal(writer.Time) && e.Set.Size() <= writer.Set.Size())
	})
}

func ownsAllWanted(root *compare.Node, writer *ownership.Entry) bool {
	all := true
	root.Walk(func(n *compare.Node) bool {
		if n.Want == nil || n.Ignored() || isTypeField(n) {
			return false
		}
		all = all && (!n.Unit() || compare.Blank(n.Want) || n.AddedBy(writer))
		return !n.Unit()
	})
	return all
}
