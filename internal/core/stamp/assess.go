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
	root, digestApplies, err := o.compareWithWritten(t, a.Origin)
	if root == nil {
		return a, err
	}
	a.Root, a.digestMatches = root, digestApplies && o.DigestMatches()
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

// compareWithWritten returns the Root of an assessment. The live digest does not apply if annotate.Set
// took it, and so without the target's options.
func (o *Decoded) compareWithWritten(t *target.Target, by Origin) (root *diff.Field, digestApplies bool, err error) {
	if !slices.Contains([]Origin{Tracker, Caller, Undo}, by) {
		return nil, false, nil
	}
	if t == nil {
		return o.compareWithRecord(nil), true, nil
	}
	digestApplies, err = o.IsFor(t)
	isForTarget := digestApplies
	if by == Caller { // annotate.Set knows of no options
		isForTarget, err = t.HasHash(o.Stamp.Hash)
	}
	if isForTarget {
		root, err = o.Compare(t)
	}
	return root, digestApplies, err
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
