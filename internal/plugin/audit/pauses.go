package audit

import (
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/internal/model/object"
)

// pauses holds the reason of each paused object that a scan has seen, since it may be a parent.
type pauses map[reference]string

func (p pauses) learn(obj *unstructured.Unstructured) {
	for _, owner := range slices.Concat(ownersIn(labelsOf(obj), object.PauseKey), ownersIn(annotationsOf(obj), object.PauseKey)) {
		if reason, paused := object.PauseOf(obj, owner); paused {
			p[referenceTo(obj, owner)] = reason
		}
	}
}

// mark notes in a finding that its parent is paused, if it is.
func (p pauses) mark(f *Finding) {
	for _, parent := range f.possibleParents() {
		if reason, paused := p[parent]; paused {
			f.Parent.Pause = Pause{Paused: true, PauseReason: reason}
		}
	}
}

// markMissing also notes a pause on the object that has taken a missing one's name.
func (p pauses) markMissing(f *Finding) {
	f.Stamp.PauseReason, f.Stamp.Paused = p[f.reference()]
	p.mark(f)
}

// PausedByPlugin returns the owners for which kubectl drift pause left a reason on obj.
func PausedByPlugin(obj *unstructured.Unstructured) []string {
	return ownersIn(annotationsOf(obj), object.PauseReasonKey)
}
