package audit

import (
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
)

// "kubectl replace" removes an object's hash annotation, and leaves the owner's entry in
// managedFields. That entry looks like Helm's or Flux's, so it counts only once the scan
// knows the manager to be an owner, and the object that proves it may be the last one read.

// knownOwners is the set of managers that use hashdrift.
type knownOwners map[string]bool

// learn adds the owners that obj's annotations name.
func (known knownOwners) learn(obj *unstructured.Unstructured) {
	for _, owner := range ownersIn(annotationsOf(obj), annotate.HashKey) {
		if strings.HasPrefix(annotation(obj, annotate.HashKey(owner)), "v1:") {
			known[owner] = true
		}
	}
	for _, owner := range ownersIn(annotationsOf(obj), annotate.LiveCheckKey) {
		known[owner] = true
	}
}

// removedStamps returns a finding for each manager that may have stamped obj, and whose hash annotation it lacks.
func (f Filter) removedStamps(obj *unstructured.Unstructured) (findings []*Finding) {
	isCandidate := func(e *ownership.Entry) bool {
		return mayHaveStamped(e, obj) && f.mayChoose(obj, e.Manager) && annotate.ValidateOwner(e.Manager) == nil
	}
	if !ownership.Has(obj, isCandidate) { // as for most objects, whose fields then need not be parsed
		return nil
	}
	entries, _ := ownership.Entries(obj) // The server keeps no entry that cannot be read.
	for _, e := range entries {
		if isCandidate(e) && !ownsOnlyFinalizers(e) {
			finding := newFinding(obj, e.Manager)
			finding.State, finding.Stamp.Removed = drift.Edited, true
			finding.Reason = "the stamp was removed, so the fields cannot be checked"
			findings = append(findings, finding)
		}
	}
	return findings
}

// mayChoose is chooses for an object that may have lost its owner reference with its stamp, and could then be any parent's child.
func (f Filter) mayChoose(obj *unstructured.Unstructured, owner string) bool {
	if parentOf(obj, owner) == nil {
		f.ParentName = ""
	}
	return f.chooses(obj, owner)
}

// mayHaveStamped tells an entry that Ensure could have left from those of an operator's other writes under the same name.
func mayHaveStamped(e *ownership.Entry, obj *unstructured.Unstructured) bool {
	if e.Subresource != "" || hasStamp(obj, e.Manager) {
		return false
	}
	// Ensure creates or patches the few objects that cannot be applied. An operator also updates
	// its parents and its Lease, but those have no live check, and as a rule no controller.
	wasPatched := strings.Contains(e.Manager, ".") && metav1.GetControllerOfNoCopy(obj) != nil
	return e.Applied || wasPatched || annotation(obj, annotate.LiveCheckKey(e.Manager)) != ""
}

// ownsOnlyFinalizers tells whether an entry is no more than what an operator leaves on a parent.
func ownsOnlyFinalizers(e *ownership.Entry) bool {
	const above = 2 // the root and metadata
	finalizers := e.Set.Field("metadata").Field("finalizers")
	return finalizers != nil && e.Set.Size() == finalizers.Size()+above
}
