package restart

import (
	"time"

	"github.com/hashdrift/hashdrift/internal/core/target"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
	"github.com/hashdrift/hashdrift/internal/model/workload"
)

// pods is what a workload says about its pods.
type pods struct {
	target *target.Target
	// workload is the live object. It is nil if there is none, and the annotations are then empty.
	workload object.Object
	annotations
}

// podsOf takes the mark from the workload before its template, since "kubectl rollout undo" brings
// an older template back to a StatefulSet. That is an edit, and the mark in it is put back like any other value.
func podsOf(live object.Object, t *target.Target) pods {
	p := pods{target: t, workload: live}
	if live == nil {
		return p
	}
	p.note, _ = object.Annotation(live, t.Owner+noteSuffix)
	var isOnWorkload bool
	p.mark, isOnWorkload = object.Annotation(live, t.Owner+markSuffix)
	if !isOnWorkload {
		p.mark = templateAnnotation(live, t.GVK, t.Owner+markSuffix)
	}
	return p
}

// takeAsOptional tells whether the desired pods name the config, and would start without it.
func (p pods) takeAsOptional(c Config) bool {
	desired, err := p.target.Tree()
	if err != nil {
		return false // Judging the target reports the error.
	}
	return workload.Of(object.Wrap(desired), p.target.GVK).TakesAsOptional(workload.Reference{Kind: c.GVK.Kind, Name: c.Name})
}

// restartedByOthersAt returns when another manager of the pod template last wrote, as by
// "kubectl rollout restart". It is zero if that was before our own last write, which has accounted for it.
func (p pods) restartedByOthersAt() (at time.Time) {
	ours := ownership.LastWrite(p.workload, p.target.Owner)
	wroteSince := func(e *ownership.Entry) bool {
		return e.Manager != p.target.Owner && e.Subresource == "" && !e.Time.Before(ours)
	}
	if !ownership.Has(p.workload, wroteSince) {
		return at
	}
	entries, _ := ownership.Entries(p.workload) // Judging the workload reports the error.
	for _, e := range entries {
		owned := e.Set
		for _, name := range kinds.OfKind(p.target.GVK).PodTemplate {
			owned = owned.Field(name)
		}
		if owned != nil && wroteSince(e) && e.Time.After(at) {
			at = e.Time
		}
	}
	return at
}
