package workload_test

import (
	"testing"

	"github.com/hashdrift/hashdrift/internal/model/workload"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

type statusCase struct {
	why, object string
	want        bool
}

func testStatus(t *testing.T, ask func(*workload.Workload) bool, cases []statusCase) {
	t.Helper()
	for _, c := range cases {
		InBothForms(t, c.why, func(t *testing.T, form Form) {
			if got := ask(read(t, form, c.object)); got != c.want {
				t.Errorf("got %t", got)
			}
		})
	}
}

const widgetWithPods = `kind: Widget, spec: {template: {spec: {containers: [{name: web}]}}}`

func TestHasReadyPods(t *testing.T) {
	testStatus(t, (*workload.Workload).HasReadyPods, []statusCase{
		{"one ready pod of three serves", `kind: Deployment, status: {replicas: 3, readyReplicas: 1}`, true},
		{"pods that are not ready do not", `kind: Deployment, status: {replicas: 3}`, false},
		{"where no controller runs there are no pods", `kind: Deployment, spec: {replicas: 3}`, false},
		{"a DaemonSet has another name for the count", `kind: DaemonSet, status: {numberReady: 1}`, true},
		{"its pods may only be scheduled", `kind: DaemonSet, status: {currentNumberScheduled: 1}`, false},
		{"a Job is at work", `kind: Job, status: {active: 1, ready: 1}`, true},
		{"a Job's pod is pending", `kind: Job, status: {active: 1, ready: 0}`, false},
		{"a Pod has a condition", `kind: Pod, status: {conditions: [{type: Ready, status: "True"}]}`, true},
		{"only Ready counts", `kind: Pod, status: {conditions: [{type: Initialized, status: "True"}, {type: Ready, status: "False"}]}`, false},
		{"a custom resource counts as a Deployment does", widgetWithPods + `, status: {readyReplicas: 1}`, true},
		{"its count may be of any type", widgetWithPods + `, status: {readyReplicas: {a: [1]}}`, false},
		{"so may its status", widgetWithPods + `, status: fine`, false},
	})
}

func TestAllPodsAreReady(t *testing.T) {
	const two, daemons = `kind: StatefulSet, metadata: {generation: 2}, spec: {replicas: 2}, `, `kind: DaemonSet, metadata: {generation: 2}, `
	testStatus(t, (*workload.Workload).AllPodsAreReady, []statusCase{
		{"the revision does not matter", two + `status: {observedGeneration: 2, replicas: 2, readyReplicas: 2, updatedReplicas: 0}`, true},
		{"one pod is not ready", two + `status: {observedGeneration: 2, replicas: 2, readyReplicas: 1}`, false},
		{"a ready pod may be the one that is about to go", two + `status: {observedGeneration: 2, replicas: 3, readyReplicas: 2}`, false},
		{"the status is about an earlier spec", two + `status: {observedGeneration: 1, replicas: 2, readyReplicas: 2}`, false},
		{"the default is one replica", `kind: StatefulSet, status: {replicas: 0}`, false},
		{"no pod is asked for", `kind: StatefulSet, spec: {replicas: 0}`, true},
		{"each node has a ready pod", daemons + `status: {observedGeneration: 2, desiredNumberScheduled: 2, numberReady: 2}`, true},
		{"one node has none", daemons + `status: {observedGeneration: 2, desiredNumberScheduled: 2, numberReady: 1}`, false},
		{"no node matches", daemons + `status: {observedGeneration: 2}`, true},
		{"the controller has yet to count the nodes", daemons + `status: {}`, false},
	})
}

func TestHasFinished(t *testing.T) {
	testStatus(t, (*workload.Workload).HasFinished, []statusCase{
		{"a Pod has succeeded", `kind: Pod, status: {phase: Succeeded}`, true},
		{"a Pod has failed", `kind: Pod, status: {phase: Failed}`, true},
		{"a Pod on a lost node may still run", `kind: Pod, status: {phase: Unknown}`, false},
		{"a Job is complete", `kind: Job, status: {conditions: [{type: Complete, status: "True"}]}`, true},
		{"a Job has failed", `kind: Job, status: {conditions: [{type: Failed, status: "True"}]}`, true},
		{"a failed pod is tried again", `kind: Job, status: {failed: 1}`, false},
		{"the last pods of a failing Job still run", `kind: Job, status: {conditions: [{type: FailureTarget, status: "True"}]}`, false},
		{"a suspended Job may be resumed", `kind: Job, status: {conditions: [{type: Suspended, status: "True"}]}`, false},
		{"a Deployment with no replicas may be scaled up", `kind: Deployment, spec: {replicas: 0}`, false},
		{"a custom resource's phase has no known meaning", widgetWithPods + `, status: {phase: Failed}`, false},
	})
}

func TestMayHaveEarlierPods(t *testing.T) {
	const (
		deployment = `kind: Deployment, metadata: {generation: 2}, `
		two        = `kind: StatefulSet, spec: {replicas: 2}, `
		onDelete   = `kind: StatefulSet, spec: {replicas: 2, updateStrategy: {type: OnDelete}}, `
		revisions  = `currentRevision: a, updateRevision: b`
	)
	testStatus(t, (*workload.Workload).MayHaveEarlierPods, []statusCase{
		{"the rollout is complete", deployment + `status: {observedGeneration: 2, replicas: 2, updatedReplicas: 2}`, false},
		{"one old pod is left", deployment + `status: {observedGeneration: 2, replicas: 3, updatedReplicas: 2}`, true},
		{"a paused Deployment has only old pods", deployment + `spec: {paused: true}, status: {observedGeneration: 2, replicas: 2}`, true},
		{"the controller has yet to see the change", deployment + `status: {observedGeneration: 1, replicas: 2, updatedReplicas: 2}`, true},
		{"where no controller runs there are no pods", deployment + `status: {}`, false},
		{"one node has an old pod", `kind: DaemonSet, status: {currentNumberScheduled: 2, updatedNumberScheduled: 1}`, true},
		{"every node has a new one", `kind: DaemonSet, status: {currentNumberScheduled: 2, updatedNumberScheduled: 2}`, false},
		{"a StatefulSet is half way", two + `status: {replicas: 2, updatedReplicas: 1, ` + revisions + `}`, true},
		{"a missing pod below the partition comes back with the old template", two + `status: {replicas: 1, updatedReplicas: 1, ` + revisions + `}`, true},
		{"with one revision it comes back with the current one", two + `status: {replicas: 1, updatedReplicas: 1, currentRevision: b, updateRevision: b}`, false},
		{"every pod is new, and the last is not ready yet", two + `status: {replicas: 2, updatedReplicas: 2, ` + revisions + `}`, false},
		{"under OnDelete an old pod stays", onDelete + `status: {replicas: 2, updatedReplicas: 1, ` + revisions + `}`, true},
		{"under OnDelete a missing pod comes back new", onDelete + `status: {replicas: 1, updatedReplicas: 1, ` + revisions + `}`, false},
		{"a CronJob's running Job may be older than its template", `kind: CronJob, status: {active: [{name: web-1}]}`, true},
		{"a CronJob is between runs", `kind: CronJob`, false},
		{"what a Job's template names cannot change", `kind: Job, metadata: {generation: 2}, status: {active: 1}`, false},
	})
}
