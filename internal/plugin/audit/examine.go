package audit

import (
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/object"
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
	found := newFinding(obj, owner)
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
	stamp, err := annotate.Get(obj, owner)
	found.Stamp = Stamp{
		Recorded: stamp.Record != "", Hash: stamp.Hash, Intent: stamp.Intent, Extra: stamp.Extra, Live: stamp.Live, View: stamp.View,
		Watch: stamp.Watch, Ignore: stamp.Ignore, Exact: stamp.Exact, Whole: stamp.Whole, Open: stamp.Open,
		Absent: stamp.Absent, Truncated: stamp.Truncated, Repair: stamp.Repair, Adopted: stamp.Adopted, Pause: found.Stamp.Pause,
	}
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
	own := ownersEntry(obj, owner)
	if !own.applied() {
		return nil
	}
	for _, key := range []string{annotate.HashKey(owner), annotate.LiveCheckKey(owner)} {
		for _, e := range entriesOf(obj) {
			if e.manager() != owner && e.holdsAnnotation(key) && !own.holdsAnnotation(key) {
				changes = append(changes, drift.Change{Path: metadataPath("annotations", key), Desired: drift.NotRecorded, Live: Hidden, Manager: e.manager(), Time: e.time()})
			}
		}
	}
	return changes
}

// Hidden stands in a [drift.Change] for a value that could give away a Secret.
const Hidden = kinds.Hidden

// metadataPath spells the path of a label or an annotation whose key has a prefix, and needs no escapes.
func metadataPath(field, key string) string { return "metadata." + field + `["` + key + `"]` }
