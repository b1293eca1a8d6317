package decide

import (
	"slices"

	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
	"github.com/hashdrift/hashdrift/internal/core/target"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
)

// Cause is why a write is due.
type Cause uint8

const (
	// None means that the object is in sync.
	None Cause = iota
	// Changed means that the stamp is for another desired object or other options, or that there is none.
	Changed
	// Rotated means that a Secret's values differ while they are still ours.
	// Either desired changed or a webhook rewrites them: no digest can say which.
	Rotated
	// Edited means that someone changed a field of ours.
	Edited
	// InDoubt means that no edit shows, but only a write can rule one out, or make the next one show.
	InDoubt
	// Tampered means that someone removed, damaged or replaced our stamp. Desired may have changed besides.
	Tampered
	// Overwritten means that the object has been in sync with this very target, and no longer shows that.
	// Only memory can tell it from a change.
	Overwritten
)

// IsRepair tells whether someone else has made the write necessary. Such a write is paced as a fight.
func (c Cause) IsRepair() bool { return c.OnlyRepairs() || c == Tampered }

// OnlyRepairs tells whether the write is known to bring nothing that has not landed before. Such a write never waits.
func (c Cause) OnlyRepairs() bool { return c.leavesTheStamp() || c == Overwritten }

// leavesTheStamp tells whether the object's stamp is for this target, so that only watched fields are put back.
func (c Cause) leavesTheStamp() bool { return c == Edited || c == InDoubt }

// cause judges a copy, and adds what memory knows to what the object itself shows.
func (in *Input) cause(live *stamp.Live, from ReadFrom) (Cause, stamp.Assessment, error) {
	cause, a, err := Judge(in.Target, live)
	desiredHasChanged := in.Memory.LastInSync != hash.Sum{} && !in.wasInSync()
	switch {
	case in.NowStorable:
		return Changed, a, err
	case in.IsLastWrite && cause == Changed:
		return Edited, a, err
	case desiredHasChanged && mayHideRotation(in.Target, cause):
		return Rotated, a, err
	case desiredHasChanged && cause == Tampered:
		return Changed, a, err
	case cause == None && from == Server && live.NothingSaysWhatWeWrote():
		cause = Tampered
	}
	if stampIsInOrder := cause == None || cause.leavesTheStamp(); in.wasInSync() && !stampIsInOrder {
		return Overwritten, a, err
	}
	return cause, a, err
}

// mayHideRotation tells whether a new desired value of a Secret may be behind a cause. No digest shows that value. If
// the old one is not ours any more, the difference passes for an edit, or for nothing outside the paths of Watch.
func mayHideRotation(t *target.Target, cause Cause) bool {
	mayBeUnwatched := cause == None && len(t.Rules.Watch) > 0
	return t.IsSecret() && (cause.leavesTheStamp() || mayBeUnwatched)
}

// Judge says why an object needs a write, by what it shows itself. The assessment is empty if the live digest was answer enough.
func Judge(t *target.Target, live *stamp.Live) (cause Cause, a stamp.Assessment, err error) {
	isForTarget, err := live.IsFor(t)
	if err != nil || plan.UntyingDue(t, live) {
		return Changed, a, err
	}
	adoptionDue := plan.AdoptionDue(t, live)
	if isForTarget && !adoptionDue && live.DigestRulesOutEdits() {
		return None, a, nil
	}
	decoded, err := live.Decode()
	if err == nil {
		a, err = decoded.Assess(t)
	}
	if err == nil {
		cause, err = causeOf(t, a, adoptionDue)
	}
	return cause, a, err
}

func causeOf(t *target.Target, a stamp.Assessment, adoptionDue bool) (Cause, error) {
	switch {
	case a.Origin == stamp.StrippedByWebhook:
		return judgeWithoutStamp(t, a.Live)
	case isTampered(a):
		return Tampered, nil
	case a.Live.Stamp.Disposable != t.Disposable: // which neither annotate.Set nor another tool's hash can say
		return Changed, nil
	case a.Origin == stamp.OtherTool:
		return judgeHashstructure(t, a.Live)
	case a.Root == nil, adoptionDue:
		return Changed, nil
	case a.Edited:
		return Edited, nil
	case t.IsSecret() && a.Root.Any(stamp.AwaitsRotation):
		return Rotated, nil
	case a.ReasonToWrite() != "":
		return InDoubt, nil
	}
	return None, nil
}

// isTampered makes one exception. An operator may go back to its own Update, and so replace our stamp with one for the same target.
func isTampered(a stamp.Assessment) bool {
	if a.Origin == stamp.Caller && a.Root != nil {
		return false
	}
	return a.Overwritten || a.Origin == stamp.Unreadable
}

// judgeWithoutStamp is for an object from which a webhook strips our annotations. It is in sync if a write would change nothing.
func judgeWithoutStamp(t *target.Target, o *stamp.Decoded) (Cause, error) {
	p, err := plan.Update(t, o, plan.Everything)
	if err != nil || p.MayChangeContent() {
		return Changed, err
	}
	return None, nil
}

// judgeHashstructure accepts the digest of an operator's earlier code, so that a fleet moves over with no write.
// That digest misses some changes, such as 1Gi to 8Gi, so the values must agree too. Of a Secret, it confirms a guess.
func judgeHashstructure(t *target.Target, o *stamp.Decoded) (Cause, error) {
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

// hasLeftItsWriter tells whether a desired value is no longer owned by the entry that wrote the stamp. Adoption would then miss it.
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
