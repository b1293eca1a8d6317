package stamp

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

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
