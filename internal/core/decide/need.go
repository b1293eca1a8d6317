package decide

import (
	"slices"

	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
	"github.com/hashdrift/hashdrift/internal/core/target"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
)

// Need is why an object needs a write.
type Need uint8

const (
	// None means that the object is in sync.
	None Need = iota
	// Changed means that the stamp is for another desired object or other options, or that there is none.
	Changed
	// Rotated means that a Secret's values differ while they are still ours.
	// Either desired changed or a webhook rewrites them: no digest can say which.
	Rotated
	// Edited means that someone changed a field of ours.
	Edited
	// Tampered means that someone removed, damaged or replaced our stamp.
	Tampered
)

// need judges a copy, and adds what memory knows to what the object itself shows.
func (in *Input) need(obj object.Object, from ReadFrom) (Need, *stamp.Live, error) {
	live, err := stamp.Read(obj, in.Target.GVK, in.Target.Owner)
	if err != nil {
		return None, nil, err
	}
	need, err := Judge(in.Target, &live)
	desiredHasChanged := in.Memory.LastInSync != hash.Sum{} && !in.wasInSync()
	switch {
	case in.NowStorable:
		need = Changed
	case desiredHasChanged && mayHideRotation(in.Target, need):
		need = Rotated
	case desiredHasChanged && need == Tampered:
		need = Changed
	case need == None && from == Server && nothingSaysWhatWeWrote(&live):
		need = Tampered
	}
	return need, &live, err
}

// mayHideRotation tells whether a new desired value of a Secret may be behind a need. No digest shows that value.
// If the old one is not ours any more, the difference passes for an edit, or for nothing outside the paths of Watch.
func mayHideRotation(t *target.Target, need Need) bool {
	mayBeUnwatched := need == None && len(t.Rules.Watch) > 0
	return t.IsSecret() && (need == Edited || mayBeUnwatched)
}

// nothingSaysWhatWeWrote tells whether the object has lost its managedFields and has no record. No removal could land on it.
func nothingSaysWhatWeWrote(live *stamp.Live) bool {
	hasOurHash := live.Stamp.Hash != hash.Sum{}
	return hasOurHash && live.Stamp.Record == "" && ownership.Stripped(live.Object)
}

// Judge says why an object needs a write, by what it shows itself.
func Judge(t *target.Target, live *stamp.Live) (Need, error) {
	if plan.UntyingDue(t, live) {
		return Changed, nil
	}
	isForTarget, err := live.IsFor(t)
	if err != nil {
		return None, err
	}
	adoptionDue := plan.AdoptionDue(t, live)
	digestHolds := isForTarget && !adoptionDue && live.DigestHolds()
	if digestHolds && live.DigestCoversAll() {
		return None, nil
	}

	o, err := live.Decode()
	if err != nil {
		return None, err
	}
	// annotate.Set knows of no options, and a stamp with no record does not say who made it.
	stampedBySet := !o.Confirmed() && (o.Record != nil || o.Applied == nil)
	if stampedBySet && o.IsReadable() {
		if isForTarget, err = t.HasHash(o.Stamp.Hash); err != nil {
			return None, err
		}
	}
	// An operator may go back to its own Update, and leave our entry behind.
	lostOurStamp := o.LostOurStamp() && (!stampedBySet || !isForTarget)
	switch {
	case o.StrippedOnWrite():
		return judgeWithoutStamp(t, o)
	case o.IsDamaged(), lostOurStamp:
		return Tampered, nil
	case o.Stamp.Disposable != t.Disposable: // which neither annotate.Set nor another tool's hash can say
		return Changed, nil
	case o.Stamp.Foreign != "":
		return judgeHashstructure(t, o)
	case !isForTarget, adoptionDue:
		return Changed, nil
	}
	return judgeByValue(t, o, digestHolds)
}

// judgeByValue goes through an object whose stamp is for the target, field by field.
func judgeByValue(t *target.Target, o *stamp.Decoded, digestHolds bool) (Need, error) {
	digestIsAllThereIs := o.Record == nil && o.Applied != nil
	if digestIsAllThereIs && !digestHolds {
		return Edited, nil
	}
	root, err := o.Compare(t)
	if err != nil {
		return None, err
	}
	edits := slices.DeleteFunc(o.Edits(root), func(f *diff.Field) bool {
		// Without a record, a value of ours that differs while the digest holds is one that the server rewrote.
		zeroTakenFromUs := f.IsExplicitZero() && !f.AppliedByUs() && f.HasManager()
		leftOutOfTheDigest := f.IsSecretValue() || zeroTakenFromUs
		return plan.AwaitsRotation(f) || (digestIsAllThereIs && !leftOutOfTheDigest)
	})
	switch {
	case len(edits) > 0:
		return Edited, nil
	case t.IsSecret() && root.Any(plan.AwaitsRotation):
		return Rotated, nil
	case digestHolds:
		return None, nil
	case root.Any(restsOnAShortDigest), o.TypeMayHideAnEdit(root):
		return Edited, nil
	case len(o.ItemsWithSeveralCandidates(root)) > 0:
		return Edited, nil // the write asks the server, and takes the item back into our entry
	case o.Confirmed() && o.IsCopy():
		return Edited, nil // as after a restore into another namespace: the write gives the object a record of its own
	case o.LostManagedFields():
		return Edited, nil // the server tracks no manager until someone applies, so an apply that changes nothing is due
	case o.SecretValuesUnseen(root) && root.HasManagedFields():
		return Edited, nil // the write takes the values back into our entry, so that the next edit shows
	}
	return None, nil
}

// restsOnAShortDigest tells whether a text is not as desired, has left our entry, and passes for
// a webhook's version of ours only by the record's digest. Writing it again costs less than trusting that.
func restsOnAShortDigest(f *diff.Field) bool {
	text, isText := f.Live.(string)
	if !isText || diff.Blank(f.Desired) || f.Unwatched() {
		return false
	}
	return !f.StillOurs() && !f.Same(f.Desired, text) && !f.IsRounded()
}

// judgeWithoutStamp is for an object from which a webhook strips our annotations. It is in sync if a write would change nothing.
func judgeWithoutStamp(t *target.Target, o *stamp.Decoded) (Need, error) {
	p, err := plan.Update(t, o, plan.Everything)
	if err != nil || p.MayChangeContent() {
		return Changed, err
	}
	return None, nil
}

// judgeHashstructure accepts the digest of an operator's earlier code, so that a fleet moves over with no write.
// That digest misses some changes, such as 1Gi to 8Gi, so the values must agree too. Of a Secret, it confirms a guess.
func judgeHashstructure(t *target.Target, o *stamp.Decoded) (Need, error) {
	if t.IsSecret() || !t.HasHashstructure(o.Stamp.Foreign) {
		return Changed, nil
	}
	root, err := o.Compare(t)
	if err != nil {
		return None, err
	}
	differs := slices.ContainsFunc(root.Differences(stamp.AddedUnderExact), func(f *diff.Field) bool { return !o.IsServersDoing(f) })
	if differs || (root.HasManagedFields() && hasLeftItsWriter(root, o.StampEntry())) {
		return Changed, nil
	}
	return None, nil
}

// hasLeftItsWriter tells whether a desired value is no longer held by the entry that wrote the stamp. Adoption would then miss it.
func hasLeftItsWriter(root *diff.Field, writer *ownership.Entry) (left bool) {
	root.Walk(func(f *diff.Field) bool {
		if f.Desired == nil || f.Ignored() || f.IsTypeField() {
			return false
		}
		if f.IsUnit() && !diff.Blank(f.Desired) {
			left = left || writer == nil || !f.AddedBy(writer.Is)
		}
		return !f.IsUnit()
	})
	return left
}
