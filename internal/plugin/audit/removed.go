package audit

import (
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/drift"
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
	for _, e := range entriesOf(obj) {
		owner := e.manager()
		if hasStamp(obj, owner) {
			continue
		}
		if mayHaveStamped(e, obj) && f.mayChoose(obj, owner) && annotate.ValidateOwner(owner) == nil {
			finding := newFinding(obj, owner)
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
func mayHaveStamped(e entry, obj *unstructured.Unstructured) bool {
	if e.applied() {
		return !e.holdsOnlyFinalizers()
	}
	// Ensure creates or patches the few objects that cannot be applied. An operator also updates
	// its parents and its Lease, but those have no live check, and as a rule no controller.
	if annotation(obj, annotate.LiveCheckKey(e.manager())) != "" {
		return true
	}
	return strings.Contains(e.manager(), ".") && !e.holdsOnlyFinalizers() && metav1.GetControllerOfNoCopy(obj) != nil
}
