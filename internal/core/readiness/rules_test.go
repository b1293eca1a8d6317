package readiness_test

import (
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/hashdrift/hashdrift/internal/core/readiness"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

var noon = time.Date(2020, 1, 1, 12, 0, 0, 0, time.UTC)

var ready = readiness.Working

func notReady(reason string) readiness.Verdict {
	return readiness.Verdict{Status: readiness.NotReady, Reason: reason}
}

func failed(reason string) readiness.Verdict {
	return readiness.Verdict{Status: readiness.Failed, Reason: reason}
}

var (
	rollingOut  = notReady("not all of its pods are up to date and ready")
	lacksPods   = notReady("not all of its pods are ready")
	incomplete  = notReady("it is not complete: if it can never start, delete it")
	inProgress  = notReady("it is in progress")
	staleStatus = notReady("its status is about an earlier generation")
	awaitsNode  = readiness.Verdict{Status: readiness.NotReady, Reason: "it has not been scheduled", ValidUntil: noon.Add(5 * time.Second)}
)

const noNode = `status: {phase: Pending, conditions: [{type: PodScheduled, status: "False", reason: Unschedulable}]}`

func podCreatedAt(clock string) string {
	return `kind: Pod, metadata: {creationTimestamp: "2020-01-01T` + clock + `Z"}, `
}

func conditions(list string) string { return `status: {conditions: [` + list + `]}` }

// entry returns what a route's status says of one Gateway.
func entry(gateway, accepted string) string {
	return `{parentRef: {name: ` + gateway + `}, conditions: [{type: Accepted, status: "` + accepted + `"}]}`
}

const (
	// widget has been there for an hour, and its spec has changed once.
	widget    = `kind: Widget, metadata: {generation: 2, creationTimestamp: "2020-01-01T11:00:00Z"}, `
	newWidget = `kind: Widget, metadata: {generation: 1, creationTimestamp: "2020-01-01T11:59:31Z"}, `

	onDelete        = `kind: StatefulSet, metadata: {generation: 2}, spec: {replicas: 2, updateStrategy: {type: OnDelete}}, `
	daemonsOnDelete = `kind: DaemonSet, metadata: {generation: 2}, spec: {updateStrategy: {type: OnDelete}}, `
	oldDaemons      = `status: {observedGeneration: 2, desiredNumberScheduled: 2, currentNumberScheduled: 2, numberReady: 2, numberAvailable: 2}`

	paused       = `kind: Deployment, spec: {replicas: 2, paused: true}, status: {conditions: [{type: Progressing, status: Unknown, reason: DeploymentPaused}], `
	patient      = `kind: StatefulSet, spec: {replicas: 2, minReadySeconds: 30}, status: {replicas: 2, currentReplicas: 2, updatedReplicas: 2, readyReplicas: 2, `
	onNewGateway = widget + `spec: {parentRefs: [{name: new}]}, `

	isReady = `{type: Ready, status: "True"}`
)

// verdictCase gives the verdict at noon, without the controller's message.
type verdictCase struct {
	why, object string
	want        readiness.Verdict
}

func testVerdicts(t *testing.T, cases []verdictCase) {
	t.Helper()
	for _, c := range cases {
		InBothForms(t, c.why, func(t *testing.T, form Form) {
			stored := Stored(t, c.object)
			got := readiness.Judge(form(stored), stored.GroupVersionKind(), noon)
			got.Message, got.ValidUntil = "", got.ValidUntil.UTC()
			if got != c.want {
				t.Errorf("got %+v, want %+v", got, c.want)
			}
		})
	}
}

var awaitsStatus = readiness.Verdict{Reason: "its controller has not given it a status yet", ValidUntil: noon.Add(time.Second), AwaitsStatus: true}

// ruleCases has, for each rule, the cases that it decides and those that it must leave to another rule or to kstatus.
var ruleCases = map[string]struct{ applies, nearMisses []verdictCase }{
	"beingDeleted": {
		applies: []verdictCase{
			{"a ConfigMap is about to go", `kind: ConfigMap, metadata: {deletionTimestamp: "2020-01-01T11:00:00Z"}`, readiness.BeingDeleted},
			{"so is a complete Job", `kind: Job, metadata: {deletionTimestamp: "2020-01-01T11:00:00Z"}, ` + conditions(`{type: Complete, status: "True"}`), readiness.BeingDeleted},
		},
		nearMisses: []verdictCase{
			{"a finalizer alone is no deletion", `kind: ConfigMap, metadata: {finalizers: [example.com/backup]}`, ready},
		},
	},

	"jobMustComplete": {
		applies: []verdictCase{
			{"a running migration is not done", `kind: Job, status: {startTime: "2020-01-01T11:00:00Z", active: 1, ready: 1}`, notReady("it is not complete")},
			{"a failed pod is tried again", `kind: Job, status: {failed: 1}`, incomplete},
			{"a false condition says nothing", `kind: Job, ` + conditions(`{type: Complete, status: "False"}, {type: Failed, status: "False"}`), incomplete},
			{"its last pods still run", `kind: Job, ` + conditions(`{type: SuccessCriteriaMet, status: "True"}`), incomplete},
			{"it is complete", `kind: Job, ` + conditions(`{type: SuccessCriteriaMet, status: "True"}, {type: Complete, status: "True"}`), ready},
			{"it has failed", `kind: Job, ` + conditions(`{type: Failed, status: "True", reason: DeadlineExceeded}`), failed("it has failed with DeadlineExceeded, so delete it to run it again")},
			{"it is bound to fail", `kind: Job, ` + conditions(`{type: FailureTarget, status: "True", reason: PodFailurePolicy}`), failed("it has failed with PodFailurePolicy, so delete it to run it again")},
			{"it is suspended", `kind: Job, ` + conditions(`{type: Suspended, status: "True"}`), notReady("it is suspended")},
			{"it has been resumed", `kind: Job, ` + conditions(`{type: Suspended, status: "False"}`), incomplete},
		},
		nearMisses: []verdictCase{
			{"a CronJob never completes", `kind: CronJob, status: {active: [{name: web-1}]}`, ready},
			{"a Job of another group is a custom resource", `apiVersion: example.com/v1, kind: Job, ` + conditions(isReady), ready},
		},
	},

	"failedPod": {
		applies: []verdictCase{
			{"a container has exited with an error", `kind: Pod, status: {phase: Failed}`, failed("it has failed")},
			{"the kubelet gives a reason", `kind: Pod, status: {phase: Failed, reason: Evicted}`, failed("it has failed with Evicted")},
		},
		nearMisses: []verdictCase{
			{"a Pod that has succeeded has done its work", `kind: Pod, status: {phase: Succeeded}`, ready},
			{"a running Pod is ready", `kind: Pod, status: {phase: Running, conditions: [` + isReady + `]}`, ready},
			{"a pending Pod may yet start", `kind: Pod, status: {phase: Pending}`, inProgress},
			{"a custom resource's phase has no known meaning", widget + `status: {phase: Failed}`, ready},
		},
	},

	"unschedulablePod": {
		applies: []verdictCase{
			{"a node may yet be found", podCreatedAt("11:59:50") + noNode, awaitsNode},
			{"none was found in 15 seconds", podCreatedAt("11:59:45") + noNode, failed("it has failed with Unschedulable")},
		},
		nearMisses: []verdictCase{
			{"a scheduling gate is no failure", podCreatedAt("11:00:00") + `status: {phase: Pending, conditions: [{type: PodScheduled, status: "False", reason: SchedulingGated}]}`, inProgress},
		},
	},

	"pendingClaim": {
		applies: []verdictCase{
			{"it may wait for its first pod", `kind: PersistentVolumeClaim, status: {phase: Pending}`, readiness.Unbound},
			{"a fake client gives it no phase", `kind: PersistentVolumeClaim`, readiness.Unbound},
		},
		nearMisses: []verdictCase{
			{"it is bound", `kind: PersistentVolumeClaim, status: {phase: Bound}`, ready},
			{"no pod will bring back a lost volume", `kind: PersistentVolumeClaim, status: {phase: Lost}`, inProgress},
		},
	},

	"onDeleteWorkload": {
		applies: []verdictCase{
			{"a StatefulSet has no pods", onDelete + `status: {observedGeneration: 2}`, lacksPods},
			{"its old pods are ready", onDelete + `status: {observedGeneration: 2, replicas: 2, readyReplicas: 2, currentRevision: a, updateRevision: b}`, ready},
			{"its status is about an earlier spec", onDelete + `status: {observedGeneration: 1, replicas: 2, readyReplicas: 2}`, lacksPods},
			{"a DaemonSet's old pods are ready", daemonsOnDelete + oldDaemons, ready},
			{"one node has no ready pod", daemonsOnDelete + `status: {observedGeneration: 2, desiredNumberScheduled: 2, numberReady: 1}`, lacksPods},
		},
		nearMisses: []verdictCase{
			{"a rolling update has to replace the old pods", `kind: DaemonSet, metadata: {generation: 2}, spec: {updateStrategy: {type: RollingUpdate}}, ` + oldDaemons, rollingOut},
			{"a custom resource may count its pods in any way", widget + `spec: {updateStrategy: {type: OnDelete}, template: {spec: {containers: []}}}, ` + conditions(isReady), ready},
		},
	},

	"replicationController": {
		applies: []verdictCase{
			{"it has no pod yet", `kind: ReplicationController, spec: {replicas: 2}, status: {replicas: 0}`, lacksPods},
			{"its pods are ready", `kind: ReplicationController, spec: {replicas: 2}, status: {replicas: 2, readyReplicas: 2}`, ready},
		},
		nearMisses: []verdictCase{
			{"kstatus knows a ReplicaSet", `kind: ReplicaSet, spec: {replicas: 2}, status: {replicas: 0}`, rollingOut},
		},
	},

	"pausedDeployment": {
		applies: []verdictCase{
			{"a pause makes no pod unready", paused + `replicas: 2, updatedReplicas: 2, readyReplicas: 2}`, ready},
			{"a pod is missing", paused + `replicas: 2, updatedReplicas: 2, readyReplicas: 1}`, lacksPods},
			{"it was paused in the midst of a rollout", paused + `replicas: 2, updatedReplicas: 1, readyReplicas: 2}`,
				notReady("its rollout is paused: resume it with kubectl rollout resume")},
		},
		nearMisses: []verdictCase{
			{"it is not paused", `kind: Deployment, spec: {replicas: 2}, status: {replicas: 2, updatedReplicas: 1}`, rollingOut},
			{"a custom resource may mean anything by the field", widget + `spec: {paused: true}, ` + conditions(isReady), ready},
		},
	},

	"newlyReadyStatefulSet": {
		applies: []verdictCase{
			{"a pod has yet to be ready for minReadySeconds", patient + `availableReplicas: 1}`, rollingOut},
		},
		nearMisses: []verdictCase{
			{"both have been", patient + `availableReplicas: 2}`, ready},
		},
	},

	"routeWithNoGateway": {
		applies: []verdictCase{
			{"only the Gateway that it has left has accepted it", onNewGateway + `status: {parents: [` + entry("old", "True") + `]}`,
				notReady("none of its Gateways has accepted it yet")},
			{"a Gateway of that name in another namespace has", widget + `spec: {parentRefs: [{name: new, namespace: edge}]}, status: {parents: [` + entry("new", "True") + `]}`,
				notReady("none of its Gateways has accepted it yet")},
		},
		nearMisses: []verdictCase{
			{"the Gateway that it has left had refused it", onNewGateway + `status: {parents: [` + entry("old", "False") + `, ` + entry("new", "True") + `]}`, ready},
			{"its own Gateway refuses it", onNewGateway + `status: {parents: [` + entry("old", "True") + `, ` + entry("new", "False") + `]}`,
				notReady("its condition Accepted is False")},
		},
	},

	"abortedRollout": {
		applies: []verdictCase{
			{"it is Available on its stable pods", widget + conditions(`{type: Available, status: "True"}, {type: Progressing, status: "False", reason: RolloutAborted}`),
				failed("it has failed with RolloutAborted")},
		},
		nearMisses: []verdictCase{
			{"it was aborted, and has a new spec since", widget + `status: {observedGeneration: "1", conditions: [{type: Progressing, status: "False", reason: RolloutAborted}]}`, staleStatus},
			{"another controller is not progressing because it is done", widget + conditions(isReady+`, {type: Progressing, status: "False", reason: Done}`), ready},
		},
	},

	"customResourceWithNoStatus": {
		applies: []verdictCase{
			{"its controller has had 29 seconds", newWidget + `spec: {}`, awaitsStatus},
			{"a Go type shows no status as zeros", newWidget + `status: {phase: "", replicas: 0, conditions: null, endpoint: {}}`, awaitsStatus},
			{"after 30 seconds it is taken never to get one", `kind: Widget, metadata: {creationTimestamp: "2020-01-01T11:59:30Z"}`, ready},
			{"a zero is no earlier generation", widget + `status: {observedGeneration: 0}`, ready},
		},
		nearMisses: []verdictCase{
			{"any status shows that its controller has been there", newWidget + `status: {endpoint: db.shop}`, ready},
			{"a new ConfigMap has no controller to wait for", `kind: ConfigMap, metadata: {creationTimestamp: "2020-01-01T12:00:00Z"}`, ready},
		},
	},

	"statusOfAnEarlierGeneration": {
		applies: []verdictCase{
			{"Ready is about the old spec", widget + conditions(`{type: Ready, status: "True", observedGeneration: 1}`), staleStatus},
			{"so is one of the conditions that stand in for it",
				widget + conditions(`{type: Accepted, status: "True", observedGeneration: 2}, {type: Programmed, status: "True", observedGeneration: 1}`), staleStatus},
			{"the new spec may cure an old failure", widget + conditions(`{type: Stalled, status: "True", observedGeneration: 1}`), staleStatus},
			{"a route's Gateway has yet to see the change", widget + `status: {parents: [{conditions: [{type: Accepted, status: "True", observedGeneration: 1}]}]}`, staleStatus},
			{"an Argo Rollout has its generation as text", widget + `status: {observedGeneration: "1", conditions: [` + isReady + `]}`, staleStatus},
			{"Flux's CRDs default it to -1", newWidget + `status: {observedGeneration: -1}`, staleStatus},
		},
		nearMisses: []verdictCase{
			{"Ready is about the current spec", widget + conditions(`{type: Ready, status: "True", observedGeneration: 2}`), ready},
			{"many controllers note no generation", widget + conditions(isReady), ready},
			{"others leave it at zero", widget + conditions(`{type: Ready, status: "True", observedGeneration: 0}`), ready},
			{"a condition that decides nothing may be old", widget + conditions(isReady+`, {type: Accepted, status: "True", observedGeneration: 1}`), ready},
			{"the text is the current generation", widget + `status: {observedGeneration: "2", conditions: [` + isReady + `]}`, ready},
		},
	},
}

func TestRulesOfReadiness(t *testing.T) {
	names := readiness.RuleNames()
	if tested := slices.Sorted(maps.Keys(ruleCases)); !slices.Equal(tested, slices.Sorted(slices.Values(names))) {
		t.Errorf("there are cases for %q, and the rules are %q", tested, names)
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			cases := ruleCases[name]
			if len(cases.applies) == 0 || len(cases.nearMisses) == 0 {
				t.Error("ruleCases needs a case where this rule applies, and one where it must not")
			}
			all := slices.Concat(cases.applies, cases.nearMisses)
			for i, c := range all {
				if rule := readiness.DecidingRule(Stored(t, c.object), noon); (rule == name) != (i < len(cases.applies)) {
					t.Errorf("%s: the rule that decides is %q", c.why, rule)
				}
			}
			testVerdicts(t, all)
		})
	}
}

func TestKstatusJudgesTheOtherBuiltInKinds(t *testing.T) {
	const (
		deployment = `kind: Deployment, metadata: {generation: 2}, spec: {replicas: 2}, `
		twoReady   = `replicas: 2, updatedReplicas: 2, readyReplicas: 2, availableReplicas: 2, conditions: [{type: Available, status: "True"}]`
		tooLate    = `conditions: [{type: Progressing, status: "False", reason: ProgressDeadlineExceeded}]`
		definition = `kind: CustomResourceDefinition, `
	)
	testVerdicts(t, []verdictCase{
		{"a rollout is complete", deployment + `status: {observedGeneration: 2, ` + twoReady + `}`, ready},
		{"the ready pods are those of the old spec", deployment + `status: {observedGeneration: 1, ` + twoReady + `}`, rollingOut},
		{"a rollout has no pod yet", deployment + `status: {observedGeneration: 2}`, rollingOut},
		{"a rollout has run out of time", deployment + `status: {observedGeneration: 2, ` + tooLate + `}`, failed("it has failed with ProgressDeadlineExceeded")},
		{"the new spec may cure that", deployment + `status: {observedGeneration: 1, ` + tooLate + `}`, rollingOut},
		{"a quota refuses the pods", deployment + `status: {observedGeneration: 2, conditions: [{type: ReplicaFailure, status: "True"}]}`,
			notReady("its pods cannot be created, says its condition ReplicaFailure")},
		{"a StatefulSet's template was put right, and a pod of the broken one is left",
			`kind: StatefulSet, spec: {replicas: 2}, status: {replicas: 2, updatedReplicas: 1, readyReplicas: 1, currentRevision: a, updateRevision: a}`,
			notReady(rollingOut.Reason + ": if a pod of an abandoned revision never gets ready, delete that pod")},
		{"a Pod keeps crashing", `kind: Pod, status: {phase: Running, containerStatuses: [{name: web, state: {waiting: {reason: CrashLoopBackOff}}}]}`,
			failed("it has failed with ContainerCrashLooping")},
		{"kstatus has an error for a Pod on a lost node", `kind: Pod, status: {phase: Unknown}`, notReady("its status cannot be read")},
		{"a CRD is not served yet", definition + `status: {}`, inProgress},
		{"a CRD is served", definition + conditions(`{type: Established, status: "True"}`), ready},
		{"another CRD has its names", definition + conditions(`{type: NamesAccepted, status: "False", reason: KindConflict}`), failed("it has failed with KindConflict")},
	})
}
