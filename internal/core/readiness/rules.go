package readiness

import (
	"fmt"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/cli-utils/pkg/kstatus/status"

	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/workload"
)

func (s subject) is(group, kind string) bool {
	return s.gvk.GroupKind() == schema.GroupKind{Group: group, Kind: kind}
}

func (s subject) beingDeleted() (Verdict, bool) { return BeingDeleted, s.GetDeletionTimestamp() != nil }

// jobMustComplete corrects kstatus, to which a Job is current as soon as it runs.
func (s subject) jobMustComplete() (Verdict, bool) {
	if !s.is("batch", "Job") {
		return Verdict{}, false
	}
	for _, c := range s.conditions().thatAreTrue() {
		switch c.kind {
		case "Complete":
			return Working, true
		case "Failed", "FailureTarget": // The latter comes first, while the last pods terminate.
			failed := failure(c.reason, c.message)
			failed.Reason += ", so delete it to run it again"
			return failed, true
		}
	}
	if s.conditions().thatAreTrue().ofKind("Suspended") != nil {
		return notReady("it is suspended"), true
	}
	return notReady("it is not complete" + workload.Of(s.Unstructured, s.gvk).IfItNeverStarts()), true
}

// failedPod corrects kstatus, to which a Pod is current however it has ended.
func (s subject) failedPod() (Verdict, bool) {
	if !s.is("", "Pod") || object.Text(s.Object, "status", "phase") != "Failed" {
		return Verdict{}, false
	}
	return failure(object.Text(s.Object, "status", "reason"), object.Text(s.Object, "status", "message")), true
}

// unschedulablePod agrees with kstatus, which gives the scheduler a while. It says when that is over, since no event does.
func (s subject) unschedulablePod() (Verdict, bool) {
	unscheduled := s.conditions().thatAreNotTrue().ofKind("PodScheduled")
	if !s.is("", "Pod") || unscheduled == nil || unscheduled[0].reason != "Unschedulable" {
		return Verdict{}, false
	}
	if until := s.GetCreationTimestamp().Add(status.ScheduleWindow); s.now.Before(until) {
		return Verdict{Status: NotReady, Reason: "it has not been scheduled", ValidUntil: until}, true
	}
	return failure(unscheduled[0].reason, unscheduled[0].message), true
}

// pendingClaim agrees with kstatus. It has a verdict of its own, because such a claim must not hold back its first pod.
func (s subject) pendingClaim() (Verdict, bool) {
	phase := object.Text(s.Object, "status", "phase")
	return Unbound, s.is("", workload.Claim) && (phase == "Pending" || phase == "")
}

// onDeleteWorkload corrects kstatus, to which such a StatefulSet is current
// with no pod at all, and such a DaemonSet not until someone has deleted every old pod.
func (s subject) onDeleteWorkload() (Verdict, bool) {
	if !workload.IsBuiltIn(s.gvk) {
		return Verdict{}, false
	}
	w := workload.Of(s.Unstructured, s.gvk)
	return byReadyPods(w), w.IsOnDelete()
}

// replicationController corrects kstatus, which has no rule for the kind, and so calls one current with no pod at all.
func (s subject) replicationController() (Verdict, bool) {
	if !s.is("", "ReplicationController") {
		return Verdict{}, false
	}
	return byReadyPods(workload.Of(s.Unstructured, s.gvk)), true
}

// pausedDeployment corrects kstatus, which waits for a condition that "kubectl rollout pause" takes away.
func (s subject) pausedDeployment() (Verdict, bool) {
	if isPaused, _, _ := unstructured.NestedBool(s.Object, "spec", "paused"); !isPaused || !s.is("apps", "Deployment") {
		return Verdict{}, false
	}
	if w := workload.Of(s.Unstructured, s.gvk); !w.MayHaveEarlierPods() {
		return byReadyPods(w), true
	}
	return notReady("its rollout is paused: resume it with kubectl rollout resume"), true
}

// newlyReadyStatefulSet corrects kstatus, which knows minReadySeconds only of other kinds.
func (s subject) newlyReadyStatefulSet() (Verdict, bool) {
	if !s.is("apps", "StatefulSet") || !workload.Of(s.Unstructured, s.gvk).HasNewlyReadyPods() {
		return Verdict{}, false
	}
	return s.rolloutInProgress(), true
}

func byReadyPods(w *workload.Workload) Verdict {
	if w.AllPodsAreReady() {
		return Working
	}
	return notReady("not all of its pods are ready")
}

// firstStatusWithin is how long a custom resource's controller gets to write a first status. Many kinds never get one.
const firstStatusWithin = 30 * time.Second

// customResourceWithNoStatus corrects kstatus, to which an object is current before its controller has seen it.
// A Go type shows a status that is not there as one of zeros.
func (s subject) customResourceWithNoStatus() (Verdict, bool) {
	if !kinds.IsCustom(s.gvk) || !diff.Blank(s.Object["status"]) {
		return Verdict{}, false
	}
	until := s.GetCreationTimestamp().Add(firstStatusWithin)
	if !s.now.Before(until) {
		return Working, true
	}
	return Verdict{Status: NotReady, Reason: "its controller has not given it a status yet", ValidUntil: until, AwaitsStatus: true}, true
}

// statusOfAnEarlierGeneration corrects kstatus, which looks at no condition's generation, and reads that of the status only as a number.
func (s subject) statusOfAnEarlierGeneration() (Verdict, bool) {
	if !kinds.IsCustom(s.gvk) {
		return Verdict{}, false
	}
	stale := notReady("its status is about an earlier generation")
	for _, c := range append(s.decidingConditions(), s.conditions().thatAreTrue().ofKind("Stalled")...) {
		if s.isEarlier(c.generation) {
			return stale, true
		}
	}
	fields, _ := s.Object["status"].(map[string]any)
	return stale, s.isEarlier(fields["observedGeneration"])
}

// routeWithNoGateway is for a route that has moved, and whose status is all about Gateways that it has left.
func (s subject) routeWithNoGateway() (Verdict, bool) {
	hasMoved := kinds.IsCustom(s.gvk) && object.Items(s.Object, "status", "parents") != nil && s.gatewaysEntries() == nil
	return notReady("none of its Gateways has accepted it yet"), hasMoved
}

// abortedRollout is for an Argo Rollout, which stays on its stable pods until someone retries it or takes the change back.
func (s subject) abortedRollout() (Verdict, bool) {
	stopped := s.conditions().thatAreNotTrue().ofKind("Progressing")
	if stopped == nil || stopped[0].reason != "RolloutAborted" || !kinds.IsCustom(s.gvk) {
		return Verdict{}, false
	}
	return failure(stopped[0].reason, stopped[0].message), true
}

// isEarlier takes a generation as a number or as text. A zero is one that was not set.
func (s subject) isEarlier(observed any) bool {
	generation, err := strconv.ParseInt(fmt.Sprint(observed), 10, 64)
	return err == nil && generation != 0 && generation < s.GetGeneration()
}

// askKstatus gives the verdict where no rule applies.
func (s subject) askKstatus() Verdict {
	result, err := status.Compute(s.Unstructured)
	if err != nil {
		return s.byConditionsAlone(err)
	}
	if result.Status == status.FailedStatus {
		return failure(result.Conditions[0].Reason, result.Message)
	}
	switch unmet := s.decidingConditions().thatAreNotTrue(); {
	case unmet != nil:
		return unmet[0].asReason()
	case result.Status == status.CurrentStatus:
		return Working
	case kinds.OfKind(s.gvk).PodTemplate != nil:
		return s.rolloutInProgress()
	}
	return inProgress(result.Message)
}

// byConditionsAlone is for a status that kstatus cannot read, such as one whose observedGeneration is text.
func (s subject) byConditionsAlone(kstatusErr error) Verdict {
	trueOnes, deciding := s.conditions().thatAreTrue(), s.decidingConditions()
	if stalled := trueOnes.ofKind("Stalled"); stalled != nil {
		return failure(stalled[0].reason, stalled[0].message)
	}
	if unmet := deciding.thatAreNotTrue(); unmet != nil {
		return unmet[0].asReason()
	}
	if reconciling := trueOnes.ofKind("Reconciling"); reconciling != nil {
		return inProgress(reconciling[0].message)
	}
	if deciding == nil {
		return unreadable(kstatusErr)
	}
	return Working
}

func inProgress(message string) Verdict {
	return Verdict{Status: NotReady, Reason: "it is in progress", Message: message}
}

// rolloutInProgress replaces kstatus's message, whose counts would change the parent's status for each pod.
func (s subject) rolloutInProgress() Verdict {
	if refused := s.conditions().thatAreTrue().ofKind("ReplicaFailure"); refused != nil {
		// Its message names another pod at each try.
		return notReady("its pods cannot be created, says its condition ReplicaFailure")
	}
	// Its controller replaces no pod that is not ready, even after the template is put right. The status cannot show that.
	if w := workload.Of(s.Unstructured, s.gvk); s.is("apps", "StatefulSet") && w.MayHaveEarlierPods() {
		return notReady(Rolling.Reason + ": if a pod of an abandoned revision never gets ready, delete that pod")
	}
	return Rolling
}

func failure(cause, message string) Verdict {
	reason := "it has failed"
	if cause != "" {
		reason += " with " + object.Escape(fmt.Sprintf("%.*s", longestWord, cause))
	}
	return Verdict{Status: Failed, Reason: reason, Message: message}
}
