package stamp

import (
	"slices"

	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/record"
	"github.com/hashdrift/hashdrift/internal/core/target"
)

// Origin says who put the stamp on an object.
type Origin uint8

const (
	// Nobody means that there is no stamp.
	Nobody Origin = iota
	// StrippedByWebhook means that we send a stamp with each write, and a webhook removes it.
	StrippedByWebhook
	// Unreadable means that the stamp is corrupt, or in a newer format.
	Unreadable
	// OtherTool means that the hash annotation has a value in another format, such as that of hashstructure.
	OtherTool
	// Caller is annotate.Set, in an operator that makes its own Create or Update.
	Caller
	// Undo means that another manager has brought back an older stamp of ours, as "kubectl rollout undo" does.
	Undo
	// Tracker is our own write.
	Tracker
)

func (o *Decoded) origin() Origin {
	switch {
	case o.StrippedOnWrite():
		return StrippedByWebhook
	case o.IsDamaged():
		return Unreadable
	case !o.Stamped:
		return Nobody
	case o.Stamp.Foreign != "":
		return OtherTool
	case o.stampedByCaller():
		return Caller
	case o.LostOurStamp():
		return Undo
	}
	return Tracker
}

// stampedByCaller goes by the record. A stamp with none does not say who made it, but Ensure leaves an apply entry.
func (o *Decoded) stampedByCaller() bool {
	if o.Record == nil {
		return o.Applied == nil
	}
	return o.Record.Unconfirmed()
}

// Assessment is what a copy of an object shows about itself. Ensure, Check and Verify each map it to their own answer.
type Assessment struct {
	Live   *Decoded
	Origin Origin
	// Overwritten is set if we had stamped the object, and someone has since removed or replaced that stamp.
	Overwritten bool
	// Root lays what we wrote over the object. It is nil if the stamp says
	// nothing about edits, because it is not in our format or is for another target.
	Root *diff.Field
	// Edited is set if someone seems to have changed what we wrote, and Edits says where. With no record, it may not say.
	Edited bool
	Edits  []*diff.Field

	digestMatches bool
}

// Assess weighs the stamp, and looks for edits. What we wrote is the target's desired object, or with no target what the record says.
func (o *Decoded) Assess(t *target.Target) (a Assessment, err error) {
	a = Assessment{Live: o, Origin: o.origin(), Overwritten: o.LostOurStamp()}
	if a.Root, err = a.compare(t); a.Root == nil {
		return a, err
	}
	a.digestMatches = a.digestAppliesTo(t) && o.DigestMatches()
	switch {
	case a.digestMatches && o.digestCoversAll():
	case o.digestIsAllThereIs():
		a.Edited, a.Edits = a.editsWithoutRecord()
	default:
		a.Edits = slices.DeleteFunc(o.Edits(a.Root), a.onlySeemsEdited)
		a.Edited = len(a.Edits) > 0
	}
	return a, nil
}

// compare returns the Root of the assessment.
func (a Assessment) compare(t *target.Target) (*diff.Field, error) {
	if !slices.Contains([]Origin{Tracker, Caller, Undo}, a.Origin) {
		return nil, nil
	}
	if t == nil {
		return a.Live.compareWithRecord(), nil
	}
	isForTarget, err := a.Live.IsFor(t)
	if a.Origin == Caller { // annotate.Set knows of no options
		isForTarget, err = t.HasHash(a.Live.Stamp.Hash)
	}
	if !isForTarget {
		return nil, err
	}
	return a.Live.Compare(t)
}

// digestAppliesTo is false if annotate.Set took the live digest, and so without the target's options.
func (a Assessment) digestAppliesTo(t *target.Target) bool {
	if t == nil {
		return true
	}
	isForTarget, _ := a.Live.IsFor(t) // Assessment.compare has reported any error.
	return isForTarget
}

// onlySeemsEdited is true of a Secret's value that desired has changed, and of a collapsed
// subtree that the live digest vouches for or that was found as the server stored it.
func (a Assessment) onlySeemsEdited(f *diff.Field) bool {
	if isCollapsed(f) {
		return a.digestMatches || f.Stored != any(record.Collapsed)
	}
	return AwaitsRotation(f)
}

func isCollapsed(f *diff.Field) bool { return f.Desired == any(record.Collapsed) }
