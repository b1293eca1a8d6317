package controller

import (
	"fmt"
	"slices"
	"sync"
	"time"

	appsv1 "k8s.io/api/apps/v1"
)

// rollouts judges an upgrade by the Deployments alone. It shares no code with MaxRolling.
type rollouts struct {
	lock   sync.Mutex
	latest map[string]*appsv1.Deployment
	broken string
	sofar  rolloutSummary
}

type rolloutSummary struct {
	// started has the Deployments with the new sidecar, in the order in which they got it.
	started []string
	// complete counts the Deployments that have rolled out, by their sidecar.
	complete map[string]int
	// lastCompleteAt is when the latest rollout was seen to end.
	lastCompleteAt time.Time
	// mostInPlaces is the most that rolled at once. It leaves out the broken one after
	// the patience, and mostWithBroken does not, so a higher number shows that its place was given again.
	mostInPlaces, mostWithBroken int
	faults                       []string
}

func newRollouts() *rollouts { return &rollouts{latest: map[string]*appsv1.Deployment{}} }

// expectToFail names the one Deployment that may outlast the patience.
func (r *rollouts) expectToFail(name string) {
	r.lock.Lock()
	defer r.lock.Unlock()
	r.broken = name
}

func (r *rollouts) observe(d *appsv1.Deployment) {
	r.lock.Lock()
	defer r.lock.Unlock()
	r.latest[d.Name] = d
	if isComplete(d) {
		r.sofar.lastCompleteAt = time.Now()
	}
	if sidecarOf(d.Spec.Template.Spec) != newSidecar || slices.Contains(r.sofar.started, d.Name) {
		return
	}
	r.sofar.started = append(r.sofar.started, d.Name)
	rolling := slices.DeleteFunc(slices.Clone(r.sofar.started), func(name string) bool { return isComplete(r.latest[name]) })
	r.sofar.mostWithBroken = max(r.sofar.mostWithBroken, len(rolling))

	// Both times are the server's, so a watch that lags excuses nothing.
	inPlaces := slices.DeleteFunc(rolling, func(name string) bool {
		return name == r.broken && writtenAt(d).Sub(writtenAt(r.latest[name])) >= rollPatience
	})
	r.sofar.mostInPlaces = max(r.sofar.mostInPlaces, len(inPlaces))
	if len(inPlaces) > places {
		r.sofar.faults = append(r.sofar.faults, fmt.Sprintf("%q roll at once at %s", inPlaces, writtenAt(d).Format(time.TimeOnly)))
	}
}

func (r *rollouts) summary() rolloutSummary {
	r.lock.Lock()
	defer r.lock.Unlock()
	summary := r.sofar
	summary.complete = map[string]int{}
	for _, d := range r.latest {
		if isComplete(d) {
			summary.complete[sidecarOf(d.Spec.Template.Spec)]++
		}
	}
	return summary
}

// isComplete tells whether a Deployment has just the pods that it should, all of them new and available.
func isComplete(d *appsv1.Deployment) bool {
	want := *d.Spec.Replicas
	pods := [3]int32{d.Status.Replicas, d.Status.UpdatedReplicas, d.Status.AvailableReplicas}
	return d.Status.ObservedGeneration >= d.Generation && pods == [3]int32{want, want, want}
}

// writtenAt returns when the operator last changed a Deployment.
func writtenAt(d *appsv1.Deployment) time.Time {
	for _, entry := range d.ManagedFields {
		if entry.Manager == Owner && entry.Time != nil {
			return entry.Time.Time
		}
	}
	return time.Time{}
}
