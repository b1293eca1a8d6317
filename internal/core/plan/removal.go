package plan

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
	"github.com/hashdrift/hashdrift/internal/core/target"
	"github.com/hashdrift/hashdrift/internal/model/canon"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
)

// Reason says why a live value that desired lacks must go. A value for which there is none stays.
type Reason string

// The reasons. All but Clash, which only the server can show, have a rule in removalRules.
const (
	NoLongerDesired      Reason = "we wrote it, and desired has dropped it"
	BroughtBackByUndo    Reason = "we removed it, and kubectl rollout undo has put it back"
	AddedUnderExact      Reason = "it was added under an exact path"
	LeftByAdoptedManager Reason = "an adopted manager wrote it, and desired lacks it"
	RepeatsOurKey        Reason = "it is a second item with the key of ours"
	RenamedContainer     Reason = "it is our container under another name"
	LostItsKey           Reason = "it is our item without its key"
	StaleDefault         Reason = "it is the default for a value that is changing"
	FormerParent         Reason = "it names the parent by a uid that a restore has replaced"
	ParentOfRetained     Reason = "it names the parent of an object that is to outlive its parent"
	StaleLastApplied     Reason = "it is kubectl's copy of a Secret that kubectl no longer manages"
	UnusedNote           Reason = "it is the note of RollOn, and the option is gone"
	Clash                Reason = "the server refuses our change beside it"
)

// removalRules are asked, in this order, about each live field that desired lacks and that is not
// ignored. The first that applies removes the field with all that is in it. A new rule goes here.
var removalRules = []struct {
	reason  Reason
	applies func(removal, *diff.Field) bool
}{
	{NoLongerDesired, removal.noLongerDesired},
	{BroughtBackByUndo, removal.broughtBackByUndo},
	{AddedUnderExact, removal.addedUnderExact},
	{LeftByAdoptedManager, removal.leftByAdoptedManager},
	{RepeatsOurKey, removal.repeatsOurKey},
	{RenamedContainer, removal.renamedContainer},
	{LostItsKey, removal.lostItsKey},
	{StaleDefault, removal.staleDefault},
	{FormerParent, removal.formerParent},
	{ParentOfRetained, removal.parentOfRetained},
	{StaleLastApplied, removal.staleLastApplied},
	{UnusedNote, removal.unusedNote},
}

// removal is what the rules go by.
type removal struct {
	Plan
	adopted []*ownership.Entry
	// oldRecord is set if the record is not that of our last write to this object, as after an undo.
	oldRecord bool
	// ourAtomicValues lists the atomic values that a stamp without a record says are ours, whoever owns them.
	ourAtomicValues fieldpath.Set
	// defaults are fields that have turned out to be defaults, although a manager owns them.
	defaults []*diff.Field
}

// WithDefaults returns the plan as it is once the given [Plan.PossibleDefaults] are known to be defaults.
func (p Plan) WithDefaults(defaults []*diff.Field) Plan {
	p.removed, p.known = map[*diff.Field]Reason{}, &known{}
	r := p.removal()
	r.defaults = defaults
	r.markInside(p.Root)
	return p
}

func (p Plan) removal() removal {
	r := removal{Plan: p, adopted: p.adoptedEntries(), oldRecord: p.Live.RecordMayBeOld()}
	if p.Live.Record == nil && !r.oldRecord {
		r.ourAtomicValues, _ = fieldpath.ParseAll(p.Live.Stamp.Whole) // a corrupt stamp is about to be replaced
	}
	return r
}

// markInside looks for what must go inside a field that desired has. An atomic value is replaced whole.
func (r removal) markInside(f *diff.Field) {
	for _, inner := range f.Parts {
		if inner.Desired == nil {
			r.mark(inner)
		} else if !inner.Atomic && !inner.Ignored() {
			r.markInside(inner)
		}
	}
}

// mark decides about a field that desired lacks, and tells whether it will be gone. A struct or
// a map goes once its content does, so what another manager has put into one of ours stays.
func (r removal) mark(f *diff.Field) (gone bool) {
	switch {
	case f.Live == nil:
		return true
	case f.IsKey(), r.leavesAlone(f):
		return false
	}
	for _, rule := range removalRules {
		if rule.applies(r, f) {
			r.removed[f] = rule.reason
			return true
		}
	}
	if f.IsUnit() {
		return false
	}
	emptied := true
	for _, inner := range f.Parts {
		emptied = (r.mark(inner) || r.isDefault(inner)) && emptied
	}
	if !emptied {
		return false
	}
	if reason := r.reasonForEmptied(f); reason != "" {
		r.removed[f] = reason
	}
	return r.removes(f)
}

// reasonForEmptied says why a struct or a map goes once nothing but defaults is left in it. It is empty if that stays.
func (r removal) reasonForEmptied(f *diff.Field) Reason {
	mayGo, cameWithOurWrite := !r.mustKeep(f), f.Stored != nil
	switch {
	case mayGo && r.wroteBefore(f):
		return NoLongerDesired
	case mayGo && r.adoptedWrote(f):
		return LeftByAdoptedManager
	case f.UnderExact() && !cameWithOurWrite && slices.ContainsFunc(f.Parts, r.removes):
		return AddedUnderExact // Exact overrides another applier, which owns the fields and not the struct around them.
	}
	return ""
}

// goesAsAWhole tells whether f is removed in one piece. A list item is: without our fields, little would be left of it.
func goesAsAWhole(f *diff.Field) bool { return f.IsUnit() || f.IsItem() }

func (r removal) noLongerDesired(f *diff.Field) bool {
	return goesAsAWhole(f) && r.wroteBefore(f) && !r.mustKeep(f)
}

// mustKeep tells whether a field that desired no longer sets has to stay all the same.
func (r removal) mustKeep(f *diff.Field) bool {
	appliedByAnother := f.OwnedBy(func(e *ownership.Entry) bool {
		return e.Applied && f.IsOtherManager(e) && !slices.Contains(r.adopted, e)
	})
	if appliedByAnother {
		return true // Helm may apply the same label.
	}
	// Removing spec.replicas resets it to 1, under an autoscaler that had set 40.
	return f.IsReplicaCount() && f.HasOtherManager()
}

// wroteBefore tells whether our entry or the record shows that f was in an earlier write of ours.
func (r removal) wroteBefore(f *diff.Field) bool {
	switch {
	case writtenBy(f, f.IsOwnApply):
		return true
	case f.HasRecord:
		return f.Sent != nil && (!r.oldRecord || stillAsRecorded(f))
	case r.Live.Record != nil: // The record has only a digest for this subtree.
		return f.StillOurs() && writtenBy(f, f.IsOurEntry)
	}
	return f.Atomic && f.Follow(r.ourAtomicValues).Covers()
}

// writtenBy tells whether an entry that passes the test owns f or, if f is a list item, added it.
// A manager that has only set a field inside an item did not write the item.
func writtenBy(f *diff.Field, test func(*ownership.Entry) bool) bool {
	if f.IsItem() {
		return f.AddedBy(test)
	}
	return f.OwnedBy(test)
}

// stillAsRecorded tells whether f has the value that an old record gives it, and so came back with that record.
func stillAsRecorded(f *diff.Field) bool {
	switch {
	case f.IsUnit() && f.IsSecretValue(): // the record has no value, but whoever brought it back owns this too
		return f.StampEntry() != nil && f.OwnedBy(f.StampEntry().Is)
	case f.IsUnit():
		return f.AsStored() || f.Same(f.Sent, f.Live)
	case f.IsItem():
		return !f.Any(func(part *diff.Field) bool {
			isOwnedSeparately := part.IsUnit() && !part.InAtomic
			return isOwnedSeparately && part.Sent != nil && !stillAsRecorded(part)
		})
	}
	return true // each field inside answers for itself
}

func (r removal) broughtBackByUndo(f *diff.Field) bool { return r.Live.BroughtBackByUndo(f) }

// addedUnderExact also takes an item that a webhook injected and someone has edited. The webhook injects it anew.
func (removal) addedUnderExact(f *diff.Field) bool {
	if f.IsItem() && f.UnderExact() {
		return f.Any(stamp.AddedUnderExact)
	}
	return stamp.AddedUnderExact(f)
}

func (r removal) leftByAdoptedManager(f *diff.Field) bool {
	return goesAsAWhole(f) && r.adoptedWrote(f) && !r.mustKeep(f)
}

// adoptedWrote never takes metadata or a replica count, because many operators share the name "manager".
func (r removal) adoptedWrote(f *diff.Field) bool {
	if f.InMetadata() || f.IsReplicaCount() {
		return false
	}
	return writtenBy(f, func(e *ownership.Entry) bool { return slices.Contains(r.adopted, e) })
}

func (removal) repeatsOurKey(f *diff.Field) bool { return f.RepeatsKey }

// formerParent finds a controller reference that differs from the desired one in its uid alone.
func (removal) formerParent(f *diff.Field) bool {
	if !f.Parent.Is("metadata", "ownerReferences") {
		return false
	}
	controller := func(reference any) map[string]string {
		fields := map[string]string{}
		for _, name := range []string{"kind", "name", "controller"} {
			fields[name] = fieldpath.KeyText(reference, name)
		}
		return fields
	}
	old := controller(f.Live)
	return old["controller"] == "true" && slices.ContainsFunc(f.Parent.Parts, func(other *diff.Field) bool {
		return maps.Equal(old, controller(other.Desired))
	})
}

// parentOfRetained finds a reference that the operator's earlier code may have written. With it, the garbage collector
// would delete the object.
func (r removal) parentOfRetained(f *diff.Field) bool {
	isReference := r.Target.UntiedFrom != "" && f.Parent.Is("metadata", "ownerReferences")
	return isReference && fieldpath.KeyText(f.Live, "uid") == string(r.Target.UntiedFrom)
}

// UntyingDue tells whether a write has to remove the object's owner reference to the parent.
func UntyingDue(t *target.Target, live *stamp.Live) bool {
	namesParent := func(ref metav1.OwnerReference) bool { return ref.UID == t.UntiedFrom }
	return t.UntiedFrom != "" && slices.ContainsFunc(live.Object.GetOwnerReferences(), namesParent)
}

// staleLastApplied is the one annotation that adoption takes: it would go on spelling out the Secret's old values.
func (r removal) staleLastApplied(f *diff.Field) bool {
	isLastApplied := f.Is("metadata", "annotations", corev1.LastAppliedConfigAnnotation)
	return isLastApplied && r.Target.IsSecret() && r.adoptsKubectl()
}

// unusedNote finds the note that a waiting workload was given ahead of its write. It would restart the pods if the option came back.
func (r removal) unusedNote(f *diff.Field) bool {
	isNote := f.Parent.Is("metadata", "annotations") && f.Step.Name == r.Target.Owner+canon.ConfigsSuffix
	return isNote && f.OwnedBy(func(e *ownership.Entry) bool { return e.Manager == ownership.NotesManager })
}

// walkSurvivingContainers visits the maps and lists that the write leaves in place and may write inside.
func (p Plan) walkSurvivingContainers(visit func(*diff.Field)) {
	p.Root.Walk(func(f *diff.Field) bool {
		if p.removes(f) || p.leavesAlone(f) || f.IsUnit() {
			return false
		}
		visit(f)
		return true
	})
}
