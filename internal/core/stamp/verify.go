package stamp

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/record"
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

const olderStampIsBack = "another manager wrote the hash annotation, so an older stamp is back, as after kubectl rollout undo"

// Verify tells, with no desired state, whether obj was edited since owner wrote it.
func Verify(obj object.Object, gvk schema.GroupVersionKind, owner string) Finding {
	o, err := Decode(obj, gvk, owner)
	if err != nil {
		return unverifiable("%v", err)
	}
	return o.Verify()
}

// Verify is [Verify] for an object that has been decoded.
func (o *Decoded) Verify() Finding {
	switch {
	case !o.Stamped:
		return Finding{State: Unstamped}
	case o.inherited():
		return Finding{State: Inherited, Reason: "a controller copied the annotation from another object"}
	case o.Damage != nil && o.LostOurStamp() && o.Stamp.Hash != hash.Sum{}:
		return Finding{State: Edited, Reason: "another manager wrote the hash annotation"}
	case o.Damage != nil:
		return unverifiable("%v", o.Damage)
	case o.Stamp.Foreign != "":
		return Finding{State: Foreign, Reason: "the hash is in another tool's format"}
	case o.writtenAs() != o.GVK.GroupVersion().String():
		return unverifiable("written as %s but read as %s", o.writtenAs(), o.GVK.GroupVersion())
	case o.Record == nil:
		return o.verifyByOwnership()
	}
	return o.verifyByRecord()
}

func unverifiable(format string, args ...any) Finding {
	return Finding{State: Unverifiable, Reason: fmt.Sprintf(format, args...)}
}

func (o *Decoded) unverifiableThroughType() Finding {
	return unverifiable("Go type %T may lack a field that was written: read the object as unstructured", o.Object)
}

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

func (o *Decoded) verifyByRecord() Finding {
	digestHolds := o.DigestHolds()
	digestRulesOutEdits := digestHolds && o.DigestCoversAll()
	if digestRulesOutEdits && o.Confirmed() && !slices.ContainsFunc(o.Entries, o.mayHoldAdditions) {
		return Finding{State: Intact} // as most objects are, and going through their fields would find nothing to name
	}
	root := o.compareWithRecord()
	var edits []*diff.Field
	if !digestRulesOutEdits {
		edits = slices.DeleteFunc(o.Edits(root), func(f *diff.Field) bool {
			return isCollapsed(f) && (digestHolds || f.Stored != any(record.Collapsed))
		})
	}
	finding := o.conclude(root, edits, digestHolds)
	if finding.State != Unverifiable {
		finding.Added = o.additions(root, edits)
	}
	return finding
}

// conclude names the edits that are certain. If there are only doubts, it says what they are.
func (o *Decoded) conclude(root *diff.Field, edits []*diff.Field, digestHolds bool) Finding {
	var certain []diff.Change
	doubt, ambiguous := "", o.ItemsWithSeveralCandidates(root)
	if len(ambiguous) > 0 {
		doubt = fmt.Sprintf("an item of %s leaves a key to its default, and managedFields no longer says which live item it is", ambiguous[0].Parent.Path())
	}
	for _, f := range edits {
		if slices.ContainsFunc(ambiguous, f.Within) {
			continue
		}
		if why := o.doubtAbout(f); why != "" {
			doubt = why
			continue
		}
		certain = append(certain, f.ChangeFrom(f.Stored))
	}
	switch {
	case o.LostOurStamp() && o.Confirmed():
		return Finding{State: Edited, Reason: olderStampIsBack, Edits: certain}
	case len(certain) > 0:
		return Finding{State: Edited, Edits: certain}
	case doubt != "":
		return unverifiable("%s", doubt)
	case !digestHolds && o.TypeMayHideAnEdit(root):
		return o.unverifiableThroughType()
	case o.SecretValuesUnseen(root):
		return unverifiable("the Secret has lost its owner's entry in managedFields, and nothing else shows an edit to its values")
	case !o.Confirmed():
		return Finding{State: Intact, Reason: "annotate.Set stamped it, so a field that its writer added cannot be told from a default"}
	}
	return Finding{State: Intact}
}

// doubtAbout says why a field that differs from the record may be no edit after all, if it may.
func (o *Decoded) doubtAbout(f *diff.Field) string {
	switch {
	case o.typeLacks(f):
		return o.unverifiableThroughType().Reason
	case isCollapsed(f) && !o.AppliedWithStamp():
		return fmt.Sprintf("the record has only one digest for all of %s, and an addition there cannot be told from an edit", f.Path())
	case o.mayBeInAKeyedList(f):
		return "the object has no managedFields, so what was added to a list cannot be told from an edit"
	case !o.Confirmed() && o.cameWithTheStamp(f):
		return fmt.Sprintf("annotate.Set stamped it, and the server or a webhook may have changed %s in that very write", f.Path())
	}
	return ""
}

// cameWithTheStamp tells whether the program that wrote the stamp also wrote the live value of f.
func (o *Decoded) cameWithTheStamp(f *diff.Field) bool {
	stamper := o.StampEntry()
	if stamper == nil || stamper.OnlyCopies() {
		return false
	}
	return f.Live != nil && f.LastManager() == stamper
}

func isCollapsed(f *diff.Field) bool { return f.Desired == any(record.Collapsed) }

// mayBeInAKeyedList tells whether f is an addition to a list, or lies in one that has grown, and whether
// that list is only taken to be atomic because neither a Go type nor managedFields gives its keys.
func (o *Decoded) mayBeInAKeyedList(f *diff.Field) bool {
	if f.HasManagedFields() || f.Outermost().HasGoType() {
		return false
	}
	if f.InAtomic && f.Desired == nil {
		return true
	}
	for ; f.Atomic || f.InAtomic; f = f.Parent {
		sent, _ := f.Desired.([]any)
		if live, _ := f.Live.([]any); len(live) > len(sent) {
			return true
		}
	}
	return false
}
