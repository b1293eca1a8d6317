package situations_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// A Job with Once runs once for its name, and never beside the one before it.

const ttlAt = "/spec/ttlSecondsAfterFinished"

func (s *scene) migration(version int) *object {
	return s.set(s.object(jobManifest), fields{"/metadata/name": fmt.Sprint("migrate-", version), ttlAt: "0"})
}

func (s *scene) migrates(parent, job *object) setPass {
	s.Helper()
	return s.finishes(parent, eachWith(drift.Once(), job), job)
}

func (s *scene) complete(job *object) {
	s.Helper()
	s.editStatus(job, "job-controller", `{startTime: "2026-01-01T00:00:00Z", completionTime: "2026-01-01T00:01:00Z", succeeded: 1, conditions: `+s.conditionsOfACompleteJob()+`}`)
}

func TestOnceWithholdsTheTTLAndIgnoresTheSpec(t *testing.T) {
	s := newScene(t)
	job := s.migration(1)
	for _, desired := range []client.Object{job, s.typed(s.migration(2))} {
		s.landsAs(drift.Created, desired, drift.Once())
		s.want(desired, fields{ttlAt: "null"})
		s.rests(desired, drift.Once())
	}
	if s.spell(job.Object) != s.spell(s.migration(1).Object) {
		t.Errorf("desired was changed to %s", s.spell(job.Object))
	}
	s.rests(s.set(job, fields{"$c/image": "b"}), drift.Once())

	s.edit(job, "cleaner", fields{ttlAt: "60"})
	s.landsAs(drift.Updated, job, drift.Once())
	s.want(job, fields{ttlAt: "null"})
	s.rests(job, drift.Once())
	s.wantMention(s.ensure(s.deployment(), drift.Once()).err, "not a Deployment")
}

func TestOnceTakesOverAJobThatHasATTL(t *testing.T) {
	s := newScene(t)
	job := s.migration(1)
	s.lands(job)
	uid := s.live(job).GetUID()
	s.lands(job, drift.Once())
	s.want(job, fields{ttlAt: "null", "/metadata/uid": string(uid)})
	s.rests(job, drift.Once())
}

func TestNewJobWaitsForTheOldOne(t *testing.T) {
	s := newScene(t)
	s.manage()
	parent, first, second := s.parent(), s.migration(1), s.migration(2)
	s.migrates(parent, first)
	s.caughtUp(first)
	s.eachLife(func() {
		p := s.migrates(parent, second)
		s.wantAction(p, drift.Waiting, first, second)
		s.wantReason(p.resultOf(second), first)
		if requests := s.objectRequestsOf(func() { s.migrates(parent, second) }); len(requests) > 0 {
			t.Errorf("the wait costs the requests %q", requests)
		}
	})
	s.wantAction(s.finishes(parent, each(), first), drift.Waiting, first) // It stays even with no successor.

	s.complete(first)
	s.caughtUp(first)
	p := s.migrates(parent, second)
	s.wantAction(p, drift.Created, second)
	s.wantAction(p, drift.Pruned, first)
}

func TestFailedJobStaysUntilItsNameChanges(t *testing.T) {
	s := newScene(t)
	parent, first := s.parent(), s.migration(1)
	s.migrates(parent, first)
	failure := `{type: %s, status: "True", reason: BackoffLimitExceeded}`
	s.editStatus(first, "job-controller", fmt.Sprintf(`{startTime: "2026-01-01T00:00:00Z", failed: 1, conditions: [`+failure+`, `+failure+`]}`, "FailureTarget", "Failed"))
	before := s.live(first)
	s.eachLife(func() {
		s.wantConditions(s.migrates(parent, first).Outcome, "True", "False Failed: Not ready: Job migrate-1")
	})
	s.untouchedSince(before)
	s.wantAction(s.migrates(parent, s.migration(2)), drift.Pruned, first)
}

// A new leader's cache may not show the Job that the last one has just created.
func TestNewJobAsksTheServerAboutTheOldOne(t *testing.T) {
	s := newScene(t)
	watches := s.manageWithWatches()
	parent := s.parent()
	s.finishes(parent, each(), s.migration(0))
	defer watches.hold("jobs")()
	s.migrates(parent, s.migration(1))
	s.restart()
	s.wantAction(s.migrates(parent, s.migration(2)), drift.Waiting, s.migration(2))
	s.wantGone(s.migration(2))
}

// The parent here has no generation, as if the version came from a status.
func TestStaleParentDoesNotRunAnOldJobAgain(t *testing.T) {
	s := newScene(t)
	stale, first := s.parent(), s.migration(1)
	s.migrates(stale, first)
	s.complete(first)
	s.edit(stale, "user", fields{"/data/version": "two"})
	s.migrates(s.live(stale), s.migration(2))
	s.complete(s.migration(2))
	s.wantAction(s.migrates(stale, first), drift.Waiting, first)
	s.wantGone(first)
}

func TestPauseHoldsBothJobs(t *testing.T) {
	s := newScene(t)
	parent, first, second := s.parent(), s.migration(1), s.migration(2)
	s.migrates(parent, first)
	s.complete(first)
	s.pauseByLabel(parent)
	s.migrates(parent, second) // This copy does not show the pause.
	s.wantAction(s.migrates(s.live(parent), second), drift.Skipped, first, second)
	s.wantKept(first)
	s.wantGone(second)
}

func TestJobRunsOnceWithACrashAtAnyRequest(t *testing.T) {
	s := newScene(t, drift.Inventory())
	parent := s.parent()
	for requests, crashed := 0, true; crashed; requests++ {
		job := s.migration(requests + 1)
		pass := func() { s.finish(s.live(parent), eachWith(drift.Once(), job)) }
		crashed = s.crashAfter(requests, pass)
		wasCreated := s.exists(job)
		if writes := fmt.Sprint(s.requestsOf(pass)); wasCreated && strings.Contains(writes, "PATCH /apis/batch") {
			t.Errorf("after a crash at request %d, the Job was written again: %s", requests, writes)
		}
		s.wantGone(s.migration(requests))
		s.complete(job)
	}
}

// With Retain, no finished Job is pruned, so that going back to an old name runs nothing.
func TestRetainedJobWaitsForTheOldOne(t *testing.T) {
	s := newScene(t, drift.Retain())
	parent, first, second := s.parent(), s.migration(1), s.migration(2)
	s.migrates(parent, first)
	s.wantAction(s.migrates(s.parent(), s.migration(3)), drift.Created, s.migration(3))
	s.wantAction(s.migrates(parent, second), drift.Waiting, second)
	s.complete(first)
	s.wantAction(s.migrates(parent, second), drift.Created, second)
	s.wantAction(s.migrates(parent, first), drift.Unchanged, first)
}

func TestJobsOfOneSetRunSideBySide(t *testing.T) {
	s := newScene(t)
	schema, indexes := s.migration(1), s.migration(2)
	s.wantAction(s.finishes(s.parent(), eachWith(drift.Once(), schema, indexes)), drift.Created, schema, indexes)
}

// Its image is misspelt, so it would never finish.
func TestJobWithNoReadyPodDoesNotBlockTheParentsDeletion(t *testing.T) {
	s := newScene(t, drift.Inventory())
	parent, typo := s.parentWithFinalizer(), s.migration(1)
	s.migrates(parent, typo)
	s.editStatus(typo, "job-controller", `{startTime: "2026-01-01T00:00:00Z", active: 1, ready: 0}`)
	s.wantMention(fmt.Errorf("%v", s.migrates(s.live(parent), s.migration(2)).Conditions()), "if it can never start, delete it")

	must(t, s.cluster.Admin.Delete(s.Context(), parent))
	if p := s.finishes(s.live(parent), each()); !p.Settled {
		t.Errorf("got %s", p.Results)
	}
}

// Before Kubernetes 1.31, a Job has failed while its pods still stop, and its count of those is never updated again.
func TestNewJobStartsOnceTheFailedOnesPodHasStopped(t *testing.T) {
	t.Run("with the controller", func(t *testing.T) {
		s := newSceneWithControllers(t)
		const grace = 4 * time.Second
		parent, second := s.parent(), s.migration(2)
		first := s.set(s.migration(1), fields{
			"/spec/activeDeadlineSeconds": "3", "$pod/nodeName": "node", "$pod/terminationGracePeriodSeconds": fmt.Sprint(grace.Seconds()),
		})
		s.migrates(parent, first)
		var pods corev1.PodList
		testcluster.Eventually(t, controllerPatience, func() error {
			must(t, s.cluster.Admin.List(s.Context(), &pods, client.InNamespace(s.namespace)))
			if len(pods.Items) == 0 || pods.Items[0].DeletionTimestamp == nil {
				return errors.New("the deadline has stopped no pod")
			}
			return nil
		})
		pod := &pods.Items[0]
		for time.Now().Before(pod.DeletionTimestamp.Time) { // A kubelet would kill it then.
			s.wantHeldBack(s.migrates(parent, second), second)
			time.Sleep(grace / 10)
		}
		must(t, s.cluster.Admin.Status().Patch(s.Context(), pod, client.RawPatch(types.MergePatchType, []byte(`{"status": {"phase": "Failed"}}`))))
		must(t, s.cluster.Admin.Delete(s.Context(), pod, client.GracePeriodSeconds(0)))
		testcluster.Eventually(t, controllerPatience, func() error {
			if p := s.migrates(parent, second); !s.exists(second) {
				return fmt.Errorf("%s", p.Results)
			}
			return nil
		})
	})
}
