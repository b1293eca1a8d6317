package stamp

import (
	"slices"

	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/record"
	"github.com/hashdrift/hashdrift/internal/core/target"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
)

// Edits returns the fields that someone has changed since the stamp was written, in the
// order of the tree. The tree's desired object must be the one that the stamp is for.
func (o *Decoded) Edits(root *diff.Field) (edits []*diff.Field) {
	differs := map[*diff.Field]bool{}
	isUnwanted := func(f *diff.Field) bool { return f.RepeatsKey || AddedUnderExact(f) || o.BroughtBackByUndo(f) }
	for _, f := range root.Differences(isUnwanted) {
		differs[f] = true
	}
	root.Walk(func(f *diff.Field) bool {
		if f.Unwatched() {
			return false
		}
		edited := differs[f] && containsWatchedValue(f) && o.isEdit(f)
		if edited || o.lostWhatTheServerAdded(f) || o.secretValueLeftOurEntry(f) {
			edits = append(edits, f)
		}
		return f.Live != nil || f.Desired != nil
	})
	return edits
}

// ShowsAPlainEdit tells whether the live digest fails, and another manager has set a desired field to something else.
// It needs no record and no diff. It misses other edits, and does not know what the server has made of our values.
func (l *Live) ShowsAPlainEdit(t *target.Target) bool {
	if !t.Rules.Empty() || !l.AppliedWithStamp() || l.DigestMatches() {
		return false
	}
	// Judging the object reports these errors.
	entries, _ := ownership.Entries(l.Object)
	content, _ := l.storedContent()
	desired, _ := t.Tree()
	return slices.ContainsFunc(entries, func(e *ownership.Entry) bool {
		return !e.ManagedBy(l.Owner) && e.Set.OwnsADifference(desired, content)
	})
}

// AddedUnderExact tells whether f is something that a manager has put under an exact path.
// What no manager owns is the server's, and would only come back. So is what the server
// stored with our own write, even if a restore has since given it a manager.
func AddedUnderExact(f *diff.Field) bool {
	if !f.UnderExact() || f.Desired != nil || f.Ignored() {
		return false
	}
	if f.HasManagedFields() && !f.AddedBy(func(*ownership.Entry) bool { return true }) {
		return false
	}
	cameWithOurWrite := f.HasRecord && f.Sent == nil && f.Stored != nil
	if f.IsUnit() {
		return f.HasLiveValue() && (!cameWithOurWrite || !f.AsStored())
	}
	return !cameWithOurWrite && (f.IsItem() || !f.ContainsIgnored()) // otherwise the fields inside decide
}

// IsServersDoing tells whether a difference is what the server made of our last write, and so would come back after the next.
func (o *Decoded) IsServersDoing(f *diff.Field) bool {
	desiredChangedHere := f.HasRecord && !f.Reordered() && !f.WantedBefore()
	return !desiredChangedHere && !o.isEdit(f)
}

// isEdit tells whether a difference is someone's doing, given that desired has not changed.
func (o *Decoded) isEdit(f *diff.Field) bool {
	switch {
	case f.Reordered():
		return !f.InStoredOrder()
	case f.Desired == nil:
		return o.isAddition(f)
	case f.Live == nil:
		return o.isDeletion(f)
	}
	return o.isChange(f)
}

// containsWatchedValue tells whether a leaf or a list item at or beneath f is watched and not ignored.
func containsWatchedValue(f *diff.Field) bool {
	return f.Any(func(part *diff.Field) bool {
		isWatched := part.Rules.Watch.Covers() && !part.Ignored()
		return isWatched && (part.IsLeaf() || part.IsItem())
	})
}

// isAddition judges a value that desired lacks: inside an atomic value, under an exact path, or brought back by an undo.
func (o *Decoded) isAddition(f *diff.Field) bool {
	mayBeDefault := !f.InAtomic || f.CanBeDefault()
	switch {
	case f.RepeatsKey: // a second variable of the same name overrides ours
		return !f.AsStored()
	case !o.knowsWhatWasStored(f):
		return !mayBeDefault || o.writtenAfterTheStamp(f)
	case f.Sent == nil && f.AsStored():
		return false
	}
	// A CRD that gains a default puts it into an atomic value without taking that from us.
	isNewDefault := mayBeDefault && f.InAtomic && f.StillOurs()
	return !isNewDefault
}

// isDeletion judges a desired value that live lacks. It is no edit if the server never stored the value.
func (o *Decoded) isDeletion(f *diff.Field) bool {
	if !o.knowsWhatWasStored(f) {
		return f.Desired != any(diff.Null{}) // The server may have pruned a null.
	}
	neverStored := f.Stored == nil
	// A deletion ends ownership. A zero that we still own was left out by a Go type that this build does not know.
	zeroLeftOut := diff.Blank(f.Desired) && !f.InAtomic && f.StillOurs()
	return !neverStored && !zeroLeftOut
}

// isChange judges a live value that is not the desired one. It is no edit if the server stored it so after our write.
// Where the record cannot say, only a zero in desired may have been replaced by a default. A Secret's value always counts.
func (o *Decoded) isChange(f *diff.Field) bool {
	if f.IsSecretValue() {
		return true
	}
	if o.knowsWhatWasStored(f) {
		return !f.AsStored()
	}
	_, isFlag := f.Desired.(bool) // the server defaults no plain bool
	mayBeDefault := f.IsExplicitZero() && !isFlag
	return !mayBeDefault || o.writtenAfterTheStamp(f)
}

func (o *Decoded) knowsWhatWasStored(f *diff.Field) bool { return o.Confirmed() && f.HasRecord }

// writtenAfterTheStamp tells a value that might be a default from an edit, where the record cannot.
// A Create or an Update comes to own the defaults, so what the stamp's own manager owns is taken for one.
func (o *Decoded) writtenAfterTheStamp(f *diff.Field) bool {
	stamper := o.StampEntry()
	if stamper == nil {
		return f.UnderExact() && f.Desired == nil
	}
	if f.AddedBy(func(e *ownership.Entry) bool { return e == stamper }) {
		return false
	}
	return f.OwnedBy(func(e *ownership.Entry) bool {
		if e.Time.Equal(stamper.Time) { // times are whole seconds, and the larger entry is the one that created the object
			return e != stamper && e.Set.Size() <= stamper.Set.Size()
		}
		return e.Time.After(stamper.Time)
	})
}

// lostWhatTheServerAdded tells whether someone has deleted a default or a webhook's value
// from a path where all values count, such as an injected sidecar under an exact path.
func (o *Decoded) lostWhatTheServerAdded(f *diff.Field) bool {
	onlyStored := f.Desired == nil && f.Live == nil && f.Stored != nil
	if !onlyStored || !o.knowsWhatWasStored(f) {
		return false
	}
	inRewrittenAtomicValue := f.InAtomic && !f.StillOurs()
	return f.Rules.Watch.Covers() && (f.UnderExact() || inRewrittenAtomicValue)
}

// secretValueLeftOurEntry finds an edit to a Secret, whose values are in no digest and no record.
func (o *Decoded) secretValueLeftOurEntry(f *diff.Field) bool {
	switch {
	case !IsWrittenSecretValue(f):
		return false
	case o.HasOwnEntry() && o.writtenByEnsure():
		return !f.StillOurs()
	}
	// An operator that keeps its own Update has no entry of ours. If it has the value at hand, that decides.
	valueUnknown := f.Desired == any(record.SecretValue)
	return valueUnknown && !o.Confirmed() && o.writtenAfterTheStamp(f)
}

// IsWrittenSecretValue tells whether f is a value of a Secret that we write, and that live has.
func IsWrittenSecretValue(f *diff.Field) bool {
	_, hasText := f.Live.(string)
	return f.Desired != nil && hasText && f.IsSecretValue()
}

// AwaitsRotation tells whether f is a value of a Secret that differs although nobody else has changed it.
func AwaitsRotation(f *diff.Field) bool {
	if !IsWrittenSecretValue(f) || f.Ignored() || f.Same(f.Desired, f.Live) {
		return false
	}
	if f.StillOurs() || !f.HasManagedFields() {
		return true
	}
	// With no apply entry of ours, the value counts as unchanged if it came from whoever wrote the stamp.
	return f.OwnEntry() == nil && f.LastManager() == f.StampEntry()
}
