package stamp

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// State is what a live object says about itself. It is public as drift.State, which describes the values.
type State string

// The states of a live object.
const (
	Intact       State = "Intact"
	Edited       State = "Edited"
	Unstamped    State = "Unstamped"
	Inherited    State = "Inherited"
	Foreign      State = "Foreign"
	Unverifiable State = "Unverifiable"
)

// Finding is a state with its evidence.
type Finding struct {
	State  State
	Reason string
	// Edits are the fields that differ from what was written, and Added those that others have put beside them.
	Edits, Added []diff.Change
}

// OlderStampIsBack is the reason of a finding about an object whose origin is [Undo].
const OlderStampIsBack = "another manager wrote the hash annotation, so an older stamp is back, as after kubectl rollout undo"

// Verify tells, with no desired state, whether obj was edited since owner wrote it.
func Verify(obj object.Object, gvk schema.GroupVersionKind, owner string) Finding {
	o, err := Decode(obj, gvk, owner)
	if err != nil {
		return unverifiable(err.Error())
	}
	return o.Verify()
}

// Verify is [Verify] for an object that has been decoded.
func (o *Decoded) Verify() Finding {
	switch origin := o.origin(); {
	case !o.Stamped:
		return Finding{State: Unstamped}
	case o.inherited():
		return Finding{State: Inherited, Reason: "a controller copied the annotation from another object"}
	case origin == Unreadable && o.LostOurStamp() && o.Stamp.Hash != hash.Sum{}:
		return Finding{State: Edited, Reason: "another manager wrote the hash annotation"}
	case origin == Unreadable:
		return unverifiable(o.Damage.Error())
	case origin == OtherTool:
		return Finding{State: Foreign, Reason: "the hash is in another tool's format"}
	case o.writtenAs() != o.GVK.GroupVersion().String():
		return unverifiable(fmt.Sprintf("written as %s but read as %s", o.writtenAs(), o.GVK.GroupVersion()))
	case o.hasNoEditOrAddition():
		return Finding{State: Intact}
	}
	a, _ := o.Assess(nil) // only a target can give an error
	if o.Record == nil {
		return a.findingWithoutRecord()
	}
	finding := a.finding()
	if finding.State != Unverifiable {
		finding.Added = o.additions(a.Root, a.Edits)
	}
	return finding
}

// hasNoEditOrAddition is true of most objects. The live digest rules out an edit, and nobody else owns a field.
func (o *Decoded) hasNoEditOrAddition() bool {
	if !o.Confirmed() || slices.ContainsFunc(o.Entries, o.mayHaveAdditions) {
		return false
	}
	return o.DigestRulesOutEdits()
}

// finding names the edits that are certain. If there are only doubts, it says what they are.
func (a Assessment) finding() Finding {
	certain, doubt := a.certainEdits()
	switch {
	case a.Origin == Undo:
		return Finding{State: Edited, Reason: OlderStampIsBack, Edits: certain}
	case len(certain) > 0:
		return Finding{State: Edited, Edits: certain}
	}
	switch doubt = cmp.Or(doubt, a.firstDoubt(blocksVerify)); {
	case doubt != "":
		return unverifiable(doubt)
	case a.Origin == Caller:
		return Finding{State: Intact, Reason: "annotate.Set stamped it, so a field that its writer added cannot be told from a default"}
	}
	return Finding{State: Intact}
}

func unverifiable(reason string) Finding { return Finding{State: Unverifiable, Reason: reason} }

// writtenAs returns the API version of the owner's last write, as far as that is known.
func (o *Decoded) writtenAs() string {
	switch {
	case o.Record != nil:
		return o.Record.GVK().GroupVersion().String()
	case o.Applied != nil:
		return o.Applied.APIVersion
	}
	return o.GVK.GroupVersion().String()
}

// MayBeAnEdit tells whether an update from before to after may have changed something of ours.
func MayBeAnEdit(before, after object.Object, gvk schema.GroupVersionKind, owner string) bool {
	live, err := Read(after, gvk, owner)
	if err != nil {
		return true
	}
	if live.DigestRulesOutEdits() {
		return false
	}
	o, err := live.Decode()
	if err != nil || o.mayNotShowAnEdit() {
		return true
	}
	if o.Verify().State != Intact {
		return true
	}
	return kinds.IsSecret(gvk) && o.secretValueChangedSince(before)
}

// mayNotShowAnEdit tells whether the object lacks managedFields, or has a truncated live check and no record to make up for it.
func (o *Decoded) mayNotShowAnEdit() bool {
	return len(o.Entries) == 0 || (o.Stamp.Truncated && o.Record == nil)
}

// secretValueChangedSince finds what no stamp shows: a value that was changed under our own name.
func (o *Decoded) secretValueChangedSince(before object.Object) bool {
	in := o.input(o.Rules)
	var err error
	in.Desired, err = object.Content(before, o.GVK, o.Owner)
	if err != nil {
		return true
	}
	return diff.Compare(in).Any(func(f *diff.Field) bool {
		return IsWrittenSecretValue(f) && !f.HasOtherManager() && !f.Same(f.Desired, f.Live)
	})
}
