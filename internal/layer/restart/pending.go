package restart

import (
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/engine"
)

// pendingRoll is a change that would restart the pods.
type pendingRoll struct {
	plannedFor
	restarts []diff.Change
	// meanwhile is desired without the restart. If there is no such thing, whyWhole may say why.
	meanwhile client.Object
	whyWhole  string
}

// plannedFor is all that a pending roll follows from.
type plannedFor struct {
	changeTo
	// version is that of the workload. A cache's copy may lack some of what the server's has.
	version  string
	isCached bool
	configs  annotations
}

// pendingRoll returns nil if the target restarts no pod. A wait can last for a week, so the last answer is used again
// for as long as nothing has changed.
func (l *Gates) pendingRoll(o *engine.Object, w *engine.Want) (*pendingRoll, error) {
	fingerprint, err := w.Fingerprint()
	if err != nil || w.Live == nil || o.OnlyReports(w.Live) {
		return nil, err
	}
	id := plannedFor{changeTo{w.Live.GetUID(), fingerprint}, w.Live.GetResourceVersion(), o.IsCached(), l.configUpdate().held}
	last, landsOnlyWhole := l.pods.Load(o.Key).waitingRoll, l.landsOnlyWhole(o, id.changeTo)
	if last != nil && last.plannedFor == id && !landsOnlyWhole {
		return last, nil
	}
	change, err := w.Change()
	if change == nil {
		return nil, err
	}
	roll := &pendingRoll{plannedFor: id, restarts: NewInTemplate(change.Plan)}
	if landsOnlyWhole {
		roll.restarts = change.Changes()
	} else if len(roll.restarts) == 0 {
		return nil, nil
	}
	return roll, nil
}

// findMeanwhile finds what can land while the roll waits. If that is all but the pod template, it remembers the roll.
func (l *Gates) findMeanwhile(o *engine.Object, w *engine.Want, roll *pendingRoll) error {
	change, err := w.Change()
	if err != nil {
		return err
	}
	last, isKnown := change.LastWrite()
	if !isKnown {
		return nil
	}
	if l.landsOnlyWhole(o, roll.changeTo) {
		roll.whyWhole = "; the whole change waits, as the server takes it only with a restart"
		return nil
	}
	roll.meanwhile, err = l.configUpdate().WithoutRestart(change.Plan, last)
	if roll.meanwhile == nil {
		roll.whyWhole = "; the whole change waits, as the old pod template cannot be written again without a restart"
	} else if roll.object != "" { // The fake client gives no uid, and uses versions again.
		l.remember(o, l.Source, func(m *podsMemory) { m.waitingRoll = roll })
	}
	return err
}
