// Package plan works out a write: what to send, what to remove, and what to leave as it is. It does no I/O.
//
// A [Plan] is a value. When the server refuses one, the writer tries others that each
// leave or remove one more field: the first plan is never altered. removal.go has the rules
// for what must go, and adjustments.go for how a plan may be changed after a refusal.
package plan

import (
	"slices"

	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
	"github.com/hashdrift/hashdrift/internal/core/target"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// Scope says how much of the desired object a write is about.
type Scope uint8

const (
	// Everything is the scope of a change to desired.
	Everything Scope = iota
	// WatchedFields is the scope of a repair, which leaves an edit outside the paths of Watch alone.
	WatchedFields
)

// Plan is a write, ready to be made.
type Plan struct {
	Target *target.Target
	// Live is nil if the object is to be created.
	Live *stamp.Decoded
	// Root lays the target over Live.
	Root *diff.Field

	scope Scope
	// stampIsForTarget tells whether the stamp on Live was written for this target.
	stampIsForTarget bool
	removed          map[*diff.Field]Reason
	kept             map[*diff.Field]bool
	// isPartOfThePods is set by [Plan.KeepingThePodTemplate].
	isPartOfThePods map[*diff.Field]bool
	// known has what is worked out from those once. A plan that changes them gets a new one.
	known *known
}

type known struct {
	body        map[string]any
	differences []*diff.Field
	hasCompared bool
}

// Update plans the write that brings a live object to its target.
func Update(t *target.Target, live *stamp.Decoded, scope Scope) (Plan, error) {
	root, err := live.Compare(t)
	if err != nil {
		return Plan{}, err
	}
	return UpdateFrom(t, live, root, scope)
}

// UpdateFrom is [Update] for a caller that has already laid the target over the live object.
func UpdateFrom(t *target.Target, live *stamp.Decoded, root *diff.Field, scope Scope) (p Plan, err error) {
	p = Plan{Target: t, Live: live, Root: root, scope: scope}
	p.stampIsForTarget, err = live.IsFor(t)
	if err != nil {
		return Plan{}, err
	}
	return p.WithDefaults(nil), nil
}

// Over plans the same write over another copy of the live object.
func (p Plan) Over(live *stamp.Decoded) (Plan, error) { return Update(p.Target, live, p.scope) }

// Create plans the first write.
func Create(t *target.Target) (Plan, error) {
	desired, err := t.Tree()
	if err != nil {
		return Plan{}, err
	}
	if merged := t.WithoutRepeats(desired); merged != nil {
		desired = merged
	}
	return create(t, desired), nil
}

func create(t *target.Target, desired map[string]any) Plan {
	return Plan{Target: t, known: &known{}, Root: diff.Compare(diff.Input{GVK: t.GVK, Owner: t.Owner, Desired: desired, Rules: t.Rules})}
}

// Draft returns what the write's stamp is made from.
func (p Plan) Draft() stamp.Draft {
	return stamp.Draft{
		Target: p.Target, Root: p.Root, Previous: p.Live, Body: p.Body(),
		NoLongerDesired:  func(f *diff.Field) bool { return p.removed[f] == NoLongerDesired },
		MakesNewRevision: func() bool { return !p.stampIsForTarget && p.MayRoll() },
	}
}

// leavesAlone tells whether the write must not change f.
func (p Plan) leavesAlone(f *diff.Field) bool {
	if f.Ignored() || p.kept[f] {
		return true
	}
	if p.scope == Everything || !f.Unwatched() {
		return false
	}
	isWrittenAnyway := p.Target.IsSecret() && f.Any(isUneditedSecretValue)
	return !isWrittenAnyway
}

// isUneditedSecretValue finds a value that is written although it is not watched. A Secret's values have no digest, so one
// that is still ours may be waiting for its new value. We also apply a value that is as desired, so that a later
// difference shows as a rotation and not as an edit.
func isUneditedSecretValue(f *diff.Field) bool {
	isAsDesired := stamp.IsWrittenSecretValue(f) && !f.Ignored() && f.Same(f.Desired, f.Live)
	return isAsDesired || stamp.AwaitsRotation(f)
}

func (p Plan) removes(f *diff.Field) bool { return p.removed[f] != "" }

// possibleDifferences returns every field that the write sets to something else, or removes.
// Unlike [Plan.Differences], it includes those that the server is expected to put back as they are.
func (p Plan) possibleDifferences() []*diff.Field {
	if !p.known.hasCompared {
		p.known.hasCompared, p.known.differences = true, slices.DeleteFunc(p.Root.Differences(p.removes), p.liesInWhatIsLeftAlone)
	}
	return slices.Clone(p.known.differences)
}

func (p Plan) liesInWhatIsLeftAlone(f *diff.Field) bool {
	return f != nil && (p.leavesAlone(f) || p.liesInWhatIsLeftAlone(f.Parent))
}

// MayChangeContent tells whether anything differs from desired, even what may be the server's doing.
func (p Plan) MayChangeContent() bool { return len(p.possibleDifferences()) > 0 }

// Differences returns the fields that the write will change, as far as that can be known before it is made.
func (p Plan) Differences() []*diff.Field {
	return slices.DeleteFunc(p.possibleDifferences(), func(f *diff.Field) bool {
		if f.Desired == nil && !f.InAtomic {
			return p.mayBeAdoptedDefault(f)
		}
		appliedAsDesired := p.stampIsForTarget && f.AppliedByUs()
		rewrittenWithoutRecord := appliedAsDesired && !f.HasRecord && !f.IsSecretValue()
		return rewrittenWithoutRecord || p.Live.IsServersDoing(f)
	})
}

// PutsBackAnEdit tells whether one of the [Plan.Differences] is called for by our last write and its options alike, and so is nothing new.
func (p Plan) PutsBackAnEdit(f *diff.Field) bool {
	last := p.Live.Rules.AtRoot()
	wasWatched := len(f.Follow(last.Watch)) > 0
	isOthersDoing := f.HasManagedFields() && !f.StillOurs() // What a webhook has made of our write is still ours.
	switch {
	case !wasWatched && isOthersDoing, p.removed[f] == LeftByAdoptedManager:
		return false
	case p.removed[f] == AddedUnderExact:
		return f.Follow(last.Exact).Covers()
	case f.Reordered():
		return !f.InStoredOrder()
	}
	return f.WantedBefore()
}

// Changes describes the [Plan.Differences].
func (p Plan) Changes() []diff.Change { return diff.Changes(p.Differences()) }

// ChangesMade describes what the write did change, given the content that it left.
func (p Plan) ChangesMade(after map[string]any) []diff.Change {
	if object.Equal(p.Live.Content, after) {
		return nil
	}
	stored := diff.In(after)
	return diff.Changes(slices.DeleteFunc(p.possibleDifferences(), func(f *diff.Field) bool {
		if f.RepeatsKey { // By its keys, the item that it repeats would be found.
			return stored.HasLiveValueOf(f.Parent)
		}
		// A new item may not be found by its keys, if it leaves one to a default. Its list shows that it was stored.
		if f.IsItem() && f.Live == nil && stored.Find(f) == nil {
			return len(f.Step.Keys) == len(f.Parent.ListKeys()) || stored.HasLiveValueOf(f.Parent)
		}
		return stored.HasLiveValueOf(f)
	}))
}

// Rolls tells whether the object has a pod template, and that content has another.
func (p Plan) Rolls(after map[string]any) bool {
	template := p.podTemplate()
	return template != nil && !diff.In(after).HasLiveValueOf(template)
}

// MayRoll is Rolls for a write that is not made.
func (p Plan) MayRoll() bool {
	template := p.podTemplate()
	return template != nil && slices.ContainsFunc(p.Differences(), func(f *diff.Field) bool { return f.Within(template) })
}

func (p Plan) podTemplate() *diff.Field { return p.Root.Descend(p.Facts().PodTemplate) }

// StampIsForTarget tells whether the live object's stamp was written for this desired object and these options.
func (p Plan) StampIsForTarget() bool { return p.stampIsForTarget }

// Facts returns what is special about the object's kind.
func (p Plan) Facts() *kinds.Facts { return kinds.OfKind(p.Target.GVK) }

// KeptByServer returns the fields of ours that the plan removes and that the server would silently keep.
func (p Plan) KeptByServer() []*diff.Field {
	keptByServer := p.Facts().KeptByServer
	if keptByServer == nil {
		return nil
	}
	path := keptByServer(p.Body(), p.Live.Content)
	return p.Root.Where(func(f *diff.Field) bool {
		return path != nil && p.removed[f] == NoLongerDesired && f.Follow(fieldpath.Set{path}).Covers()
	})
}
