package stamp

import (
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
)

// An object gains a record at its next write, and an upgrade causes none. Until then the live
// digest says whether it was edited, and managedFields can only suggest where.

func (o *Decoded) verifyByOwnership() Finding {
	switch {
	case len(o.Entries) == 0:
		return unverifiable("the object has no managedFields")
	case o.Applied == nil:
		return o.verifyByStampEntry()
	}
	finding := Finding{State: Edited}
	switch {
	case o.LostOurStamp():
		finding.Reason = olderStampIsBack
	case o.DigestHolds():
		finding.State = Intact
	case o.typeHidesWhatCountsByValue() || o.typeLacksAnOwnedField():
		return o.unverifiableThroughType()
	}
	root := o.compareWithRecord()
	var suspects []*diff.Field
	if finding.State == Edited {
		suspects = o.suspects(root)
	}
	finding.Edits, finding.Added = diff.Changes(suspects), o.additions(root, suspects)
	return finding
}

// verifyByStampEntry checks an object that a Create or an Update wrote. Its writer
// also owns the server's defaults, so a digest that differs proves nothing.
func (o *Decoded) verifyByStampEntry() Finding {
	stamper, in := o.StampEntry(), o.digestInput()
	if stamper != nil {
		in.owned = stamper.Set
	}
	if stamper == nil || !o.digestHoldsFor(in) {
		return unverifiable("it has no record and was not written by server-side apply, so an edit cannot be told from a default")
	}
	var added []diff.Change
	for _, change := range o.additions(o.compareWithRecord(), nil) {
		if change.Manager != stamper.Manager {
			added = append(added, change)
		}
	}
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
