package workload

import (
	"slices"

	"github.com/hashdrift/hashdrift/internal/model/object"
)

// These all go by the status. Where no controller runs, as under envtest, a workload has no pods.

func (w *Workload) count(field string) int64 { return object.Number(w.Object, "status", field) }

// trueCondition returns the first that is of one of those types, or nil.
func (w *Workload) trueCondition(types ...string) map[string]any {
	for _, condition := range object.Items(w.Object, "status", "conditions") {
		if condition["status"] == "True" && slices.Contains(types, object.Text(condition, "type")) {
			return condition
		}
	}
	return nil
}

// IsObserved tells whether the status is about the current spec.
func (w *Workload) IsObserved() bool { return w.count("observedGeneration") >= w.GetGeneration() }

// HasPods tells whether the workload has pods, or is to have some.
func (w *Workload) HasPods() bool {
	return w.kind == "DaemonSet" || w.Replicas() > 0 || w.count("replicas") > 0
}

// MayBeAboutToRoll tells whether the workload has pods, and a spec that its controller has yet to see.
func (w *Workload) MayBeAboutToRoll() bool { return !w.IsObserved() && w.count("replicas") > 0 }

// HasUnfinishedRoll tells whether the controller is replacing pods, or is stuck at that. The counts of a StatefulSet
// cannot say: they are the same while an evicted pod stops. Under OnDelete or a partition, it is not meant to finish.
func (w *Workload) HasUnfinishedRoll() bool {
	switch {
	case w.IsOnDelete(), w.Partition() > 0:
		return false
	case w.kind == "StatefulSet":
		return w.revisionsDiffer()
	case w.kind == "DaemonSet":
		return w.count("updatedNumberScheduled") < w.count("currentNumberScheduled")
	}
	isUnfinished := func(c map[string]any) bool {
		return c["type"] == "Progressing" && c["reason"] != "NewReplicaSetAvailable"
	}
	return w.kind == "Deployment" && slices.ContainsFunc(object.Items(w.Object, "status", "conditions"), isUnfinished)
}

func (w *Workload) revisionsDiffer() bool {
	return object.Text(w.Object, "status", "currentRevision") != object.Text(w.Object, "status", "updateRevision")
}

// HasReadyPods tells whether the workload is doing work now.
func (w *Workload) HasReadyPods() bool {
	switch w.kind {
	case "Pod":
		return w.trueCondition("Ready") != nil
	case "DaemonSet":
		return w.count("numberReady") > 0
	case "Job":
		return w.count("ready") > 0
	}
	return w.count("readyReplicas") > 0
}

// AllPodsAreReady tells whether a DaemonSet, or a workload with replicas, has just the pods that it should, all ready,
// whatever their revision.
func (w *Workload) AllPodsAreReady() bool {
	if !w.IsObserved() {
		return false
	}
	if w.kind == "DaemonSet" {
		return w.count("numberReady") >= w.count("desiredNumberScheduled")
	}
	return w.count("replicas") == w.Replicas() && w.count("readyReplicas") >= w.Replicas() && !w.HasNewlyReadyPods()
}

// HasNewlyReadyPods tells whether some pod has yet to be ready for minReadySeconds.
func (w *Workload) HasNewlyReadyPods() bool {
	return object.Number(w.Object, "spec", "minReadySeconds") > 0 && w.count("availableReplicas") < w.count("readyReplicas")
}

// HasFinished tells whether a Job or a Pod will never start a container again.
func (w *Workload) HasFinished() bool {
	switch w.kind {
	case "Pod":
		phase := object.Text(w.Object, "status", "phase")
		return phase == "Succeeded" || phase == "Failed"
	case "Job":
		return w.trueCondition("Complete", "Failed") != nil
	}
	return false
}

// MayHaveEarlierPods tells whether some pods may be of another template than the current one. Nothing says what those use.
func (w *Workload) MayHaveEarlierPods() bool {
	switch w.kind {
	case "Deployment":
		return w.isRolling(w.count("replicas"), w.count("updatedReplicas"))
	case "DaemonSet":
		return w.isRolling(w.count("currentNumberScheduled"), w.count("updatedNumberScheduled"))
	case "StatefulSet":
		return w.isRolling(w.count("replicas"), w.count("updatedReplicas")) || w.replacesPodsFromAnEarlierRevision()
	case "CronJob":
		return len(object.Items(w.Object, "status", "active")) > 0
	}
	return false
}

// isRolling also counts the moment after a change, when the status is still about the old template.
func (w *Workload) isRolling(pods, updated int64) bool {
	return pods > 0 && (pods > updated || !w.IsObserved())
}

// replacesPodsFromAnEarlierRevision is for a StatefulSet's pod below the partition that is
// missing just now. The counts do not show it, and it will come back with the old template.
func (w *Workload) replacesPodsFromAnEarlierRevision() bool {
	if w.IsOnDelete() || w.count("updatedReplicas") >= w.Replicas() {
		return false
	}
	return w.revisionsDiffer()
}
