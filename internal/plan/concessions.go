package plan

import (
	"maps"
	"slices"

	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/diff"
)

// Concession is one way in which a plan can ask less of a server that has refused it.
type Concession struct {
	Field *diff.Field
	// Remove says to remove a value that the plan would have let stay. Otherwise a value stays that it would have changed.
	Remove bool
}

// With returns the plan with the concessions made.
func (p Plan) With(concessions []Concession) Plan {
	removed, kept := map[*diff.Field]Reason{}, map[*diff.Field]bool{}
	maps.Copy(removed, p.removed)
	maps.Copy(kept, p.kept)
	for _, c := range concessions {
		if c.Remove {
			removed[c.Field] = Clash
			continue
		}
		kept[c.Field] = true
		maps.DeleteFunc(removed, func(f *diff.Field, reason Reason) bool { return reason != Clash && f.Within(c.Field) })
	}
	p.removed, p.kept = removed, kept
	return p
}

// outermost lifts each field out of the atomic value that it is in, since that is kept or written whole.
func outermost(fields []*diff.Field) (units []*diff.Field) {
	for _, f := range fields {
		for f.InAtomic {
			f = f.Parent
		}
		units = append(units, f)
	}
	return slices.Compact(units)
}

// Keeping returns the concessions that leave the fields as they are.
func Keeping(fields []*diff.Field) (concessions []Concession) {
	for _, f := range fields {
		concessions = append(concessions, Concession{Field: f})
	}
	return concessions
}

func removing(fields []*diff.Field) (concessions []Concession) {
	for _, f := range fields {
		concessions = append(concessions, Concession{Field: f, Remove: true})
	}
	return concessions
}

// Harmless returns the concessions that cost nobody anything. One is to leave a value that we only have by
// adoption, such as a claim's volumeName. The other is to leave a value as a webhook rewrote it at creation,
// where desired has not changed since: the server may not take back the original.
//
// The record shows which values those are. If [Plan.NeedsAdmitted], admitted must be what the server makes of desired.
func (p Plan) Harmless(admitted map[string]any) []Concession {
	var fields []*diff.Field
	p.Root.Walk(func(f *diff.Field) bool {
		if p.removed[f] == LeftByAdoptedManager {
			fields = append(fields, f)
		}
		return !p.removes(f)
	})
	for _, f := range p.rewritable() {
		switch {
		case f.HasRecord && p.Live.Confirmed():
			// A crash may have come before the write that records what was stored.
			if f.WantedBefore() && (f.AsStored() || f.StillOurs()) {
				fields = append(fields, f)
			}
		case f.AppliedByUs() && (p.sameTarget || f.Same(f.Live, f.Path().Find(admitted))):
			fields = append(fields, f)
		}
	}
	return Keeping(fields)
}

// rewritable returns the values that are there, and not as desired.
func (p Plan) rewritable() []*diff.Field {
	return slices.DeleteFunc(outermost(p.differences()), func(f *diff.Field) bool {
		return f.Desired == nil || !f.IsUnit() || f.IsSecretValue()
	})
}

// NeedsAdmitted tells whether only a trial can show which values a webhook has rewritten. That is so
// when desired has changed, the stamp has no record, and it says that the server altered our last write.
func (p Plan) NeedsAdmitted() bool {
	altered := p.Live.Applied != nil && p.Live.Stamp.Live != hash.Sum{}
	return altered && p.Live.Record == nil && !p.sameTarget
}

// Repairs returns the concessions that leave an edit in place, so that the rest of desired can land.
func (p Plan) Repairs() []Concession {
	return Keeping(slices.DeleteFunc(outermost(p.Differences()), func(f *diff.Field) bool { return !p.isRepair(f) }))
}

// isRepair tells whether f differs because someone has edited it, and not because desired has changed.
func (p Plan) isRepair(f *diff.Field) bool {
	switch {
	case f.Reordered(), AwaitsRotation(f):
		return false
	case f.HasRecord:
		return f.WantedBefore()
	}
	return p.sameTarget || (p.Live.Applied != nil && f.HasOtherManager() && !f.AppliedByUs())
}

// UnstorableNulls returns the concessions that leave out the nulls which a refusal names.
// A Create prunes a null that the schema does not allow, but an apply refuses it.
func (p Plan) UnstorableNulls(named []string) []Concession {
	return removing(slices.DeleteFunc(p.Locate(named), func(f *diff.Field) bool { return f.Desired != any(diff.Null{}) || f.IsItem() }))
}
