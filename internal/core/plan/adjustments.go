package plan

import (
	"maps"
	"slices"

	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
)

// Adjustment is one change to a plan that the server has refused: to remove a field, or to leave one as it is.
type Adjustment struct {
	Field *diff.Field
	// Remove says to remove a value that the plan would have let stay. Otherwise a value stays that it would have changed.
	Remove bool
}

// With returns the plan with the adjustments made.
func (p Plan) With(adjustments []Adjustment) Plan {
	removed, kept := map[*diff.Field]Reason{}, map[*diff.Field]bool{}
	maps.Copy(removed, p.removed)
	maps.Copy(kept, p.kept)
	for _, a := range adjustments {
		if a.Remove {
			removed[a.Field] = Clash
			continue
		}
		kept[a.Field] = true
		maps.DeleteFunc(removed, func(f *diff.Field, reason Reason) bool { return reason != Clash && f.Within(a.Field) })
	}
	p.removed, p.kept, p.known = removed, kept, &known{}
	return p
}

// outermost lifts each field out of the atomic value that it is in, since that is kept or written whole.
func outermost(fields []*diff.Field) (units []*diff.Field) {
	for _, f := range fields {
		units = append(units, f.Outermost())
	}
	return slices.Compact(units)
}

// Keeping returns the adjustments that leave the fields as they are.
func Keeping(fields []*diff.Field) (adjustments []Adjustment) {
	for _, f := range fields {
		adjustments = append(adjustments, Adjustment{Field: f})
	}
	return adjustments
}

func removing(fields []*diff.Field) (adjustments []Adjustment) {
	for _, f := range fields {
		adjustments = append(adjustments, Adjustment{Field: f, Remove: true})
	}
	return adjustments
}

// KeepingServersValues returns the adjustments that leave the values which neither we nor another manager chose. They destroy nothing:
//
//   - to leave a value that we only have by adoption, such as a claim's volumeName;
//   - to leave a default that the server derived and will not derive again, such as a Pod's imagePullPolicy;
//   - to leave a volume that an undo has brought back, together with a mount that we do not recognise;
//   - to leave a value as a webhook rewrote it at creation, where desired has not changed since.
//
// The record shows which values were rewritten. If [Plan.NeedsDryRunCreate], created must be
// the answer to a dry run that creates the desired object.
func (p Plan) KeepingServersValues(created map[string]any) []Adjustment {
	var fields []*diff.Field
	p.Root.Walk(func(f *diff.Field) bool {
		if slices.Contains([]Reason{LeftByAdoptedManager, StaleDefault, BroughtBackByUndo}, p.removed[f]) {
			fields = append(fields, f)
		}
		return !p.removes(f)
	})
	newObject := diff.In(created)
	for _, f := range p.possiblyRewritten() {
		newObjectHasTheSame := created != nil && newObject.HasLiveValueOf(f)
		if p.wasRewritten(f) || newObjectHasTheSame {
			fields = append(fields, f)
		}
	}
	return Keeping(fields)
}

// Repairs returns the adjustments that leave an edit in place, so that the rest of desired can land.
func (p Plan) Repairs() []Adjustment {
	return Keeping(slices.DeleteFunc(outermost(p.Differences()), func(f *diff.Field) bool { return !p.isRepair(f) }))
}

// isRepair tells whether f differs because someone has edited it, and not because desired has changed.
func (p Plan) isRepair(f *diff.Field) bool {
	switch {
	case f.Reordered(), stamp.AwaitsRotation(f):
		return false
	case f.HasRecord:
		return f.WantedBefore()
	}
	takenFromOurEntry := p.Live.Applied != nil && f.HasOtherManager() && !f.AppliedByUs()
	return p.stampIsForTarget || takenFromOurEntry
}

// UnstorableNulls returns the adjustments that leave out the nulls which a refusal names.
// A Create prunes a null that the schema does not allow, but an apply refuses it.
func (p Plan) UnstorableNulls(named []string) []Adjustment {
	return removing(slices.DeleteFunc(p.Locate(named), func(f *diff.Field) bool { return !p.sendsNull(f) || f.IsItem() }))
}

func (p Plan) sendsNull(f *diff.Field) bool {
	if p.removed[f] == Clash {
		return false
	}
	return f.Desired == any(diff.Null{}) || p.replacesWithNull(f)
}

// Refusal is a write that the server will not take, however its plan is adjusted.
type Refusal struct {
	// Err is the server's answer, with anything that explains it.
	Err error
	// Immutable lists the changed fields that only a new object could have. It is empty for a plain no.
	Immutable []string
	// MayReplace is set if the caller allows the object to be replaced for them.
	MayReplace bool

	// Answer is the text of the refusal as the server first gave it. The same text again means that nothing has changed.
	Answer string
	// ReplacementAnswer is how the server refused a new object, if that is all that kept a replacement from being tried.
	ReplacementAnswer string
}

func (r *Refusal) Error() string { return r.Err.Error() }

func (r *Refusal) Unwrap() error { return r.Err }
