package audit

import (
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
)

// newFinding returns what an object's metadata says, with no state yet.
func newFinding(obj *unstructured.Unstructured, owner string) *Finding {
	f := &Finding{
		APIVersion: obj.GetAPIVersion(), Kind: obj.GetKind(), Namespace: obj.GetNamespace(), Name: obj.GetName(),
		Owner: owner, Parent: parentOf(obj, owner),
	}
	f.Stamp.PauseReason, f.Stamp.Paused = object.PauseOf(obj, owner)
	return f
}

func hasStamp(obj *unstructured.Unstructured, owner string) bool {
	_, ok := annotationsOf(obj)[annotate.HashKey(owner)]
	return ok
}

// examine checks an object that has owner's hash annotation.
func (f Filter) examine(obj *unstructured.Unstructured, owner string) *Finding {
	verdict, err := drift.Verify(obj, owner)
	switch {
	case err != nil:
		verdict = drift.Verdict{State: drift.Unverifiable, Reason: err.Error()}
	case verdict.State == drift.Unstamped:
		verdict = drift.Verdict{State: drift.Unverifiable, Reason: "the hash annotation is not a string"}
	}
	if len(verdict.Suspects) > 1 {
		verdict.Suspects = withMoves(obj, owner, verdict.Suspects)
	}
	found := newFinding(obj, owner)
	found.CreatedByOthers = ownersEntry(obj, owner).Manager == ""
	isPause := func(c drift.Change) bool { return slices.Contains(object.PausePaths(owner).Strings(), c.Path) } // which the finding has already
	found.State, found.Reason, found.Suspects = verdict.State, verdict.Reason, slices.DeleteFunc(verdict.Suspects, isPause)
	for _, change := range slices.DeleteFunc(verdict.Added, isPause) {
		if isByHand(change) && !found.isRoutine(change) {
			found.AddedByHand = append(found.AddedByHand, change)
		} else {
			found.AddedByOthers = append(found.AddedByOthers, change)
		}
	}
	if found.Parent == nil && found.State == drift.Edited { // the edit may be just that
		found.Parent = f.recordedParent(obj, owner)
	}
	if obj.GetDeletionTimestamp() != nil && found.Reason == "" {
		found.Reason = IsBeingDeleted
	}
	stamp, err := annotate.Get(obj, owner)
	found.Stamp.Recorded, stamp.Record = stamp.Record != "", ""
	found.Stamp.Hash, found.Stamp.LiveCheck = stamp.Hash, stamp.LiveCheck
	if unreadable := err != nil || stamp.Foreign != ""; unreadable {
		if changes := overwrittenAnnotations(obj, owner); changes != nil {
			found.State, found.Reason, found.Suspects = drift.Edited, "another manager overwrote the stamp, so the other fields cannot be checked", changes
		}
	}
	return found
}

// overwrittenAnnotations returns the annotations of the stamp that another manager
// took from the owner. It gives no values, since the digest of a Secret confirms a guess.
func overwrittenAnnotations(obj *unstructured.Unstructured, owner string) (changes []drift.Change) {
	if !ownersEntry(obj, owner).Applied {
		return nil
	}
	entries, _ := ownership.Entries(obj) // Those that cannot be read name nobody.
	for _, key := range []string{annotate.HashKey(owner), annotate.LiveCheckKey(owner)} {
		if e := ownership.EntryWithAnnotation(entries, key, owner); e != nil && e.Manager != owner {
			path := metadataPath("annotations", key)
			changes = append(changes, drift.Change{
				Path: path, Desired: drift.NotRecorded, Live: Hidden, Manager: e.Manager, Time: e.Time,
			})
		}
	}
	return changes
}

// Hidden stands in a [drift.Change] for a value that could give away a Secret.
const Hidden = kinds.Hidden

// metadataPath spells the path of a label or an annotation whose key has a prefix, and needs no escapes.
func metadataPath(field, key string) string { return "metadata." + field + `["` + key + `"]` }
