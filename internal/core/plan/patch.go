package plan

import (
	"slices"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
	"github.com/hashdrift/hashdrift/internal/model/shape"
)

// An apply removes only what is ours alone. For anything else, one patch makes the whole change,
// so that a refusal harms nothing and pods roll once. An apply then follows, to take ownership.

// CanBeApplied is false if the body is known to be one that server-side apply refuses.
func (p Plan) CanBeApplied() bool {
	return !kinds.HasRepeats(p.Body(), shape.OfKind(p.Target.GVK).Shape)
}

// IsOneApply tells whether an apply alone is expected to carry out the plan.
func (p Plan) IsOneApply() bool { return p.CanBeApplied() && !p.NeedsPatch() }

// RestsOnOurFieldsAlone tells whether the plan is one apply that is right whatever else the object has, so that a
// cache's copy is enough to make it. A cache may trim its objects, and what a removal takes along depends on others' fields.
func (p Plan) RestsOnOurFieldsAlone() bool {
	switch {
	case !p.Target.Rules.Empty(), len(p.Target.Adopt) > 0:
		return false
	case len(p.removed) > 0, p.Root.Any(lacksDerivedDefault):
		return false
	case len(p.Root.CandidateCounts()) > 0, len(p.PossibleDefaults()) > 0, p.MayUndoAWebhook():
		return false // Only a dry run can settle these.
	}
	return p.IsOneApply()
}

// NeedsPatch tells whether an apply alone would not carry out the plan.
func (p Plan) NeedsPatch() bool {
	for f := range p.removed {
		if f.Live != nil && !p.applyRemoves(f) {
			return true
		}
	}
	takesOthersValues := false
	p.walkSurvivingContainers(func(f *diff.Field) { takesOthersValues = takesOthersValues || p.applyWouldEmpty(f) })
	return takesOthersValues || !p.neededOwnershipEdits().Empty()
}

// applyRemoves tells whether leaving f out of the body is enough to remove it.
func (p Plan) applyRemoves(f *diff.Field) bool {
	own := f.OwnEntry()
	switch {
	case !f.AppliedByUs(), f.LastManager() != nil:
		return false // it stays for as long as any manager owns it
	case own.APIVersion != p.Target.GVK.GroupVersion().String():
		return false // the server can lose track of a field that was applied at another version
	case p.resetValue(f) != nil:
		return false
	}
	return !isDesiredEmpty(f.Parent) // An apply would turn an empty parent into null.
}

func isDesiredEmpty(f *diff.Field) bool {
	fields, _ := f.Desired.(map[string]any)
	items, _ := f.Desired.([]any)
	return f.Desired != nil && len(fields)+len(items) == 0 && !f.IsExplicitZero()
}

// applyWouldEmpty tells whether an apply would remove a container that we stop applying, with values in it that must stay.
// The server spares it only for a manager that it knows of: not for a webhook, nor for one that applies stringData.
func (p Plan) applyWouldEmpty(f *diff.Field) bool {
	if !p.stopsApplying(f) {
		return false
	}
	return !f.HasOtherManager() || slices.ContainsFunc(f.Parts, (*diff.Field).AppliedAsStringData)
}

// stopsApplying tells whether f is a container in which we have applied something, and from now on apply nothing.
func (p Plan) stopsApplying(f *diff.Field) bool {
	if f.Desired != nil || f.IsItem() {
		return false
	}
	return f.AppliedByUs() && p.body(f) == nil
}

// OwnershipEdits returns the changes to managedFields that go with the patch. It may be our last write, so it must come
// to own the hash annotation even if it does not change it. Otherwise the stamp would pass for one that an undo brought back.
func (p Plan) OwnershipEdits() ownership.Edits {
	edits := p.neededOwnershipEdits()
	if stamper := p.Live.StampEntry(); stamper != nil && !stamper.ManagedBy(p.Target.Owner) {
		edits.Annotation = annotate.HashKey(p.Target.Owner)
	}
	return edits
}

func (p Plan) neededOwnershipEdits() ownership.Edits {
	edits := ownership.Edits{Owner: p.Target.Owner}
	edits.Adopted = slices.DeleteFunc(p.adoptedEntries(), func(e *ownership.Entry) bool { return !e.Set.OwnsContent() })
	p.walkSurvivingContainers(func(f *diff.Field) {
		// An apply would remove a container that we added, with all that others have put into it.
		if p.stopsApplying(f) && f.AddedBy(f.IsOwnApply) {
			edits.Release = append(edits.Release, f.Path())
		}
		for _, part := range f.Parts {
			isOursToo := part.Desired != nil || part.AppliedByUs()
			if isOursToo && !p.leavesAlone(part) && part.AppliedAsStringData() {
				edits.StringData = append(edits.StringData, part.Step.Name)
			}
		}
	})
	return edits
}

// Merged returns the content that the write is to leave: live, with desired laid over it and the removed fields gone.
func (p Plan) Merged() map[string]any {
	content, _ := p.Root.Assemble(p.Root.Parts, p.merged)
	return content.(map[string]any)
}

func (p Plan) merged(f *diff.Field) any {
	switch {
	case p.removed[f] == Clash:
		return nil
	case p.replacesWithNull(f):
		return diff.Null{}
	case p.removes(f) && f.Atomic:
		return withIgnoredValues(f)
	case p.removes(f):
		return p.resetValue(f)
	case p.leavesAlone(f) && !f.IsKey():
		return f.Live
	case f.Desired == nil && (f.IsUnit() || f.Live == nil):
		return f.Live
	case f.IsUnit() || f.Live == nil:
		return p.body(f)
	}
	value, _ := f.Assemble(p.mergedOrder(f), p.merged)
	return value
}

// resetValue returns what to write instead of a removed field whose absence the server would read as "unchanged".
func (p Plan) resetValue(f *diff.Field) any {
	reset := f.Parent.Facts().Resets[f.Step.Name]
	if reset == nil {
		return nil
	}
	parent, _ := withIgnoredValues(f.Parent).(map[string]any)
	if value := reset(parent); !f.Same(value, f.Live) {
		return value
	}
	return nil
}

// mergedOrder keeps other managers' items in their positions, and puts ours into the rest in desired order.
func (p Plan) mergedOrder(list *diff.Field) (order []*diff.Field) {
	if !list.Parts[0].IsItem() {
		return list.Parts
	}
	desired := slices.DeleteFunc(slices.Clone(list.Parts), func(item *diff.Field) bool { return item.Desired == nil })
	for _, slot := range diff.InLiveOrder(list.Parts) {
		nextIsNew := len(desired) > 0 && desired[0].Live == nil
		switch {
		case slot.Live == nil:
		case slot.Desired != nil: // A new item goes just before the one that follows it in desired.
			next := slices.IndexFunc(desired, func(item *diff.Field) bool { return item.Live != nil })
			order, desired = append(order, desired[:next+1]...), desired[next+1:]
		case p.removes(slot) && nextIsNew: // A new item replaces a removed one.
			order, desired = append(order, slot, desired[0]), desired[1:]
		default:
			order = append(order, slot)
		}
	}
	return append(order, desired...)
}

// MayHaveLeftovers tells whether to ask for [Plan.Leftovers]. Only a CRD changes its lists, and only a record says what was ours.
func (p Plan) MayHaveLeftovers() bool { return !p.Target.IsBuiltIn() && p.Live.Record != nil }

// Leftovers returns a plan for what an apply has left behind, if anything. managedFields may call a value atomic that
// its CRD has since given keys, or give a list other keys than it has now. The apply then merges where it was
// meant to replace, and only its answer shows that. The record of the write before it says what was ours.
func (p Plan) Leftovers(stored *stamp.Decoded) (next Plan, found bool, err error) {
	withOldRecord := *stored
	withOldRecord.Record = p.Live.Record
	if next, err = p.Over(&withOldRecord); err != nil {
		return Plan{}, false, err
	}
	before := map[string]*diff.Field{}
	p.Root.Walk(func(f *diff.Field) bool {
		if p.kept[f] || f.ListForm() != "" {
			before[f.Path().String()] = f
		}
		return !f.IsUnit()
	})
	var kept []*diff.Field
	next.Root.Walk(func(f *diff.Field) bool {
		switch was := before[f.Path().String()]; {
		case was == nil:
		case p.kept[was]:
			kept = append(kept, f)
		case was.ListForm() != f.ListForm() && f.Any(next.isLeftover), was.Atomic && next.wasNotEmptied(f):
			found = true
		}
		return !f.IsUnit()
	})
	return next.With(Keeping(kept)), found, nil
}

// wasNotEmptied tells whether desired has an empty list, and the apply has merged that with a list that now has keys.
// That stores a null, or keeps the items of our last write. A webhook's items do not count.
func (p Plan) wasNotEmptied(f *diff.Field) bool {
	items, isList := f.Desired.([]any)
	if !isList || len(items) > 0 || p.leavesAlone(f) {
		return false
	}
	return !f.HasLiveValue() || slices.ContainsFunc(f.Parts, func(item *diff.Field) bool {
		return item.Live != nil && item.Sent != nil && item.AsStored()
	})
}

// isLeftover tells a value of our last write from a default that has replaced it.
func (p Plan) isLeftover(f *diff.Field) bool {
	return p.removed[f] == NoLongerDesired && (!f.IsLeaf() || f.Same(f.Sent, f.Live))
}
