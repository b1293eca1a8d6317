package situations_test

import (
	"slices"
	"sync"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hashdrift/hashdrift/drift"
)

// MaxRolling keeps an upgrade of the operator from restarting all of its workloads at once.

// recountPause outlasts the second for which a tracker trusts its last count of the workloads.
const recountPause = 1100 * time.Millisecond

// fleet returns Deployments that are ready, and whose desired has a new image. The operator
// gets a cache of its own namespace, or it would count the workloads of other tests too.
func (s *scene) fleet(size int) (fleet []*object) {
	s.Helper()
	s.manage()
	for range size {
		web := s.deployment()
		s.lands(web)
		s.rolledOut(web)
		s.cachedInBothForms(web)
		fleet = append(fleet, s.set(web, fields{"$c/image": "web:2"}))
	}
	return fleet
}

// upgraded returns those of the workloads that have their new image.
func (s *scene) upgraded(fleet []*object) []*object {
	return slices.DeleteFunc(slices.Clone(fleet), func(web *object) bool { return s.stored(web, "$c/image") != `"web:2"` })
}

// Workers ask before any of their writes shows in the cache, and a new process has only the cache to go by.
func TestMaxRollingWithConcurrentCallsAndARestart(t *testing.T) {
	s := newScene(t, drift.MaxRolling(2, time.Hour))
	fleet := s.fleet(5)
	ensureAll := func(want int) {
		t.Helper()
		var workers sync.WaitGroup
		for _, web := range fleet {
			ctx := s.reconcile()
			workers.Go(func() {
				if _, err := s.tracker.Ensure(ctx, web); err != nil {
					t.Error(err)
				}
			})
		}
		workers.Wait()
		if got := len(s.upgraded(fleet)); got != want {
			t.Fatalf("%d workloads have the new image, want %d", got, want)
		}
	}
	reportAndRestart := func(report func(*object)) {
		for _, web := range s.upgraded(fleet) {
			report(web)
			s.cachedInBothForms(web)
		}
		s.restart()
	}
	ensureAll(2)
	ensureAll(2)
	reportAndRestart(s.rollingOut)
	ensureAll(2)
	reportAndRestart(s.rolledOut)
	ensureAll(4)
	reportAndRestart(s.rolledOut)
	ensureAll(5)
}

// If whoever asks first got the place, a parent that reconciles often would starve the others.
func TestMaxRollingServesTheLongestWaitFirst(t *testing.T) {
	s := newScene(t, drift.MaxRolling(1, time.Hour))
	fleet := s.fleet(3)
	first, early, late := fleet[0], fleet[1], fleet[2]
	s.rolls(drift.Updated, first)
	s.holdsRoll(early)
	s.holdsRoll(late)
	s.rolledOut(first)
	s.cachedInBothForms(first)
	time.Sleep(recountPause)
	s.holdsRoll(late)
	s.rolls(drift.Updated, early)
	s.holdsRoll(late)
}

// A rollout that never ends must not stop the upgrade of the whole fleet.
func TestMaxRollingFreesAPlaceWhenPatienceEnds(t *testing.T) {
	s := newScene(t)
	fleet := s.fleet(2)
	stuck, next := fleet[0], fleet[1]
	s.rolls(drift.Updated, stuck, drift.MaxRolling(1, time.Hour))
	s.rollingOut(stuck)
	s.cachedInBothForms(stuck)
	time.Sleep(recountPause)
	s.holdsRoll(next, drift.MaxRolling(1, time.Hour))
	s.rolls(drift.Updated, next, drift.MaxRolling(1, time.Second))
}

// The pods of a workload stop during its deletion in the foreground, and our last write to it may be months old.
func TestMaxRollingCountsAReplacementFromItsDeletion(t *testing.T) {
	s := newScene(t, drift.MaxRolling(1, time.Hour))
	fleet := s.fleet(2)
	replaced, next := fleet[0], fleet[1]
	old := s.live(replaced)
	entries := old.GetManagedFields()
	for i := range entries {
		entries[i].Time = &metav1.Time{Time: time.Now().AddDate(0, -1, 0)}
	}
	old.SetManagedFields(entries)
	old.SetFinalizers([]string{"example.com/pods-are-stopping"})
	must(t, s.client.Update(t.Context(), old))
	s.cachedInBothForms(replaced)

	s.set(replaced, fields{"/spec/selector/matchLabels/app": "new", "/spec/template/metadata/labels/app": "new"})
	s.landsAs(drift.Terminating, replaced, drift.Recreate(metav1.DeletePropagationForeground, "spec.selector"))
	s.cachedInBothForms(replaced)
	time.Sleep(recountPause)
	s.eachLife(func() { s.holdsRoll(next) })
}

// A workload with no ready pod has nothing to lose, and the change may be its cure. One that is only scaling up has.
func TestMaxRollingLetsOnlyABrokenWorkloadPass(t *testing.T) {
	s := newScene(t, drift.MaxRolling(1, time.Hour))
	fleet := s.fleet(3)
	first, broken, growing := fleet[0], fleet[1], fleet[2]
	s.rolls(drift.Updated, first)
	s.observe(broken, `replicas: 1, updatedReplicas: 1`)
	s.cachedInBothForms(broken)
	s.rolls(drift.Updated, broken)

	s.holdsRoll(s.set(growing, fields{"/spec/replicas": "2"}))
	s.want(growing, fields{"/spec/replicas": "2"})
	s.observe(growing, `replicas: 2, updatedReplicas: 2, readyReplicas: 1, availableReplicas: 1`)
	s.cachedInBothForms(growing)
	s.holdsRoll(growing)
}

// A drain takes a pod from many healthy workloads at once. Those are the worst ones to restart together.
func TestMaxRollingHoldsThroughADrain(t *testing.T) {
	for name, status := range map[string]string{
		"the evicted pod stops":   `replicas: 3, readyReplicas: 2, currentReplicas: 2, updatedReplicas: 2`,
		"its successor is new":    `replicas: 3, readyReplicas: 2, currentReplicas: 3, updatedReplicas: 3`,
		"it has no successor yet": `replicas: 2, readyReplicas: 2, currentReplicas: 2, updatedReplicas: 2`,
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, drift.MaxRolling(1, time.Hour))
			first, shard := s.fleet(1)[0], s.set(s.workload("StatefulSet"), fields{"/spec/replicas": "3"})
			s.rolls(drift.Updated, first)
			s.lands(shard)
			s.observe(shard, status+`, currentRevision: a, updateRevision: a`)
			s.cachedInBothForms(shard)
			s.holdsRoll(s.set(shard, fields{"$c/image": "web:2"}))
		})
	}
}

func TestRollSaysWhetherTheWorkloadIsBroken(t *testing.T) {
	s := newScene(t)
	cures := drift.RollWhen(func(roll drift.Roll) bool { return roll.Broken })
	for status, want := range map[string]drift.Action{
		`readyReplicas: 3, updatedReplicas: 3, updateRevision: a`: drift.Waiting,
		`readyReplicas: 2, updatedReplicas: 3, updateRevision: a`: drift.Waiting,
		`readyReplicas: 0, updatedReplicas: 3, updateRevision: a`: drift.Updated,
		`readyReplicas: 2, updatedReplicas: 1, updateRevision: b`: drift.Updated,
	} {
		shard := s.set(s.workload("StatefulSet"), fields{"/spec/replicas": "3"})
		s.lands(shard)
		s.observe(shard, `replicas: 3, currentRevision: a, `+status)
		if got := s.lands(s.set(shard, fields{"$c/image": "web:2"}), cures).Action; got != want {
			t.Errorf("with %s, got %s, want %s", status, got, want)
		}
	}
}
