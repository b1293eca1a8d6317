package years

// Each restart keeps to the window and to the limit.

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/test/years/operator"
	"github.com/hashdrift/hashdrift/test/years/world"
)

// judgeGates is called when the operator restarts a workload's pods for anything but a repair.
func (g *game) judgeGates(rolled client.Object, wasBroken bool) {
	if wasBroken {
		g.allow(brokenWorkloadNeedNotWait)
		return
	}
	if g.windowIsShut {
		g.blame("gate: restarted pods while the window was shut", "%s", rolled.GetName())
	}
	var others, counted []string
	for _, other := range g.workloadsNow() {
		if other.GetName() == rolled.GetName() || !g.followed(other).isRolling {
			continue
		}
		others = append(others, other.GetName())
		if slices.Contains(g.process.cache.Asked(), other.GetObjectKind().GroupVersionKind()) {
			counted = append(counted, other.GetName())
		}
	}
	switch {
	case len(counted) >= operator.Places:
		g.blame("gate: more workloads rolled at once than the limit", "%s joined %v", rolled.GetName(), others)
	case len(others) >= operator.Places:
		g.allow(kindIsNotCountedYet)
	}
	g.followed(rolled).isRolling = true
}

func (g *game) endFinishedRolls() {
	for _, w := range g.workloads {
		isGone := g.world.State.Like(w.last) == nil
		if !w.isBeingReplaced && (isGone || isReady(w.last)) {
			w.isRolling = false
		}
	}
}

// isReady tells whether a workload has just the pods that it should, all ready.
func isReady(workload client.Object) bool {
	if d, isDeployment := workload.(*appsv1.Deployment); isDeployment {
		want, got := *d.Spec.Replicas, [...]int32{d.Status.Replicas, d.Status.UpdatedReplicas, d.Status.ReadyReplicas}
		return got == [...]int32{want, want, want}
	}
	s := workload.(*appsv1.StatefulSet)
	want := *s.Spec.Replicas
	allAreReady := s.Status.Replicas == want && s.Status.ReadyReplicas == want
	return allAreReady && s.Status.UpdatedReplicas >= want-world.Partition(s)
}

// isBroken tells whether a workload is not ready, and has no ready pod or an unfinished roll.
// A partition is no such roll.
func isBroken(workload client.Object) bool {
	if isReady(workload) {
		return false
	}
	if d, isDeployment := workload.(*appsv1.Deployment); isDeployment {
		return d.Status.ReadyReplicas == 0 || !world.HasRolledOut(d)
	}
	s := workload.(*appsv1.StatefulSet)
	isRolling := s.Status.CurrentRevision != s.Status.UpdateRevision && world.Partition(s) == 0
	return s.Status.ReadyReplicas == 0 || isRolling
}
