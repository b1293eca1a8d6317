package stamp

import (
	"slices"

	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
)

// An object gains a record at its next write, and an upgrade causes none. Until then the live
// digest says whether it was edited, and managedFields can only suggest where.

// digestIsAllThereIs tells whether we have applied the object, and it has no record.
func (o *Decoded) digestIsAllThereIs() bool { return o.Record == nil && o.Applied != nil }

// NothingSaysWhatWeWrote tells whether the object has lost its managedFields and has no record. No removal could land on it.
func (l *Live) NothingSaysWhatWeWrote() bool {
	hasOurHash := l.Stamp.Hash != hash.Sum{}
	return hasOurHash && l.Stamp.Record == "" && ownership.Stripped(l.Object)
}

// editsWithoutRecord trusts a digest that matches. A value of ours that differs then is one that the server rewrote.
func (a Assessment) editsWithoutRecord() (edited bool, edits []*diff.Field) {
	if !a.digestMatches {
		return true, a.Live.suspects(a.Root)
	}
	edits = slices.DeleteFunc(a.Live.Edits(a.Root), func(f *diff.Field) bool { return !isLeftOutOfTheDigest(f) || AwaitsRotation(f) })
	return len(edits) > 0, edits
}

// isLeftOutOfTheDigest is true of a Secret's value, and of a zero of ours that another manager has taken.
func isLeftOutOfTheDigest(f *diff.Field) bool {
	if f.IsExplicitZero() && !f.AppliedByUs() {
		return f.HasManager() || f.IsSecretValue()
	}
	return f.IsSecretValue()
}

func (a Assessment) findingWithoutRecord() Finding {
	o := a.Live
	finding := Finding{State: Edited, Edits: diff.Changes(a.Edits)}
	switch {
	case len(o.Entries) == 0:
		return unverifiable("the object has no managedFields")
	case a.Origin == Caller:
		return a.findingByStampEntry()
	case a.Origin == Undo:
		finding.Reason = OlderStampIsBack
	case !a.Edited:
		finding.State = Intact
	case o.typeHidesWhatCountsByValue() || o.typeLacksAnOwnedField():
		return unverifiable(typeMayLackAField)
	}
	finding.Added = o.additions(a.Root, a.Edits)
	return finding
}

// findingByStampEntry checks an object that a Create or an Update wrote. Its writer
// also owns the server's defaults, so a digest that differs proves nothing.
func (a Assessment) findingByStampEntry() Finding {
	o := a.Live
	stamper, in := o.StampEntry(), o.digestInput()
	if stamper != nil {
		in.owned = stamper.Set
	}
	if stamper == nil || !o.digestMatchesFor(in) {
		return unverifiable("it has no record and was not written by server-side apply, so an edit cannot be told from a default")
	}
	added := slices.DeleteFunc(o.additions(a.Root, nil), func(change diff.Change) bool { return change.Manager == stamper.Manager })
	return Finding{State: Intact, Added: added}
}

// suspects returns the fields that other managers have written since we did, where they could be the edit.
// A value that replaced ours looks like one that was added beside it, and a deletion leaves no trace.
func (o *Decoded) suspects(root *diff.Field) (suspects []*diff.Field) {
	creator := creatorOf(root)
	o.walkOthersFields(root, func(f *diff.Field, by *ownership.Entry) {
		if !f.Unwatched() && couldBeTheEdit(f, by) && o.wroteSinceUs(by, creator) {
			suspects = append(suspects, f)
		}
	})
	return suspects
}

// couldBeTheEdit tells whether another manager's value may have replaced ours, or broken an exact path.
func couldBeTheEdit(f *diff.Field, by *ownership.Entry) bool {
	switch {
	case len(f.Rules.Exact) > 0:
		return true
	case f.Parent.AddedBy(by.Is) && !f.Parent.AppliedByUs():
		return false // it also added the container, so nothing of ours was there
	case f.IsItem():
		return !f.Parent.AppliedByUs() // a list with no item of ours left: that may have been given another key
	}
	return true
}

// wroteSinceUs tells whether an entry may be newer than our last write. Times are
// whole seconds, and an entry of the scale subresource has none.
func (o *Decoded) wroteSinceUs(by, creator *ownership.Entry) bool {
	if by == creator {
		return by.Time.After(o.Applied.Time)
	}
	return by.Time.IsZero() || !by.Time.Before(o.Applied.Time)
}
