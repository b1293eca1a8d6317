//go:build newest

package skew_test

import "testing"

// A build that lacks a field hashes it as it is written. So the ends differ exactly where the
// build that has the field writes it in another way: a needless zero, or another spelling.
func TestWhenDigestsDifferBetweenTheEnds(t *testing.T) {
	pod := func(spec string) string {
		return `{apiVersion: v1, kind: Pod, metadata: {name: a}, spec: ` + spec + `}`
	}
	podGroup := func(spec string) string {
		return `{apiVersion: scheduling.k8s.io/v1beta1, kind: PodGroup, metadata: {name: a}, spec: ` + spec + `}`
	}
	slice := func(quantity string) string {
		return `{apiVersion: resource.k8s.io/v1, kind: ResourceSlice, metadata: {name: a},
		  spec: {devices: [{name: d, nodeAllocatableResources: {memory: {overhead: {perPod: ` + quantity + `}}}}]}}`
	}
	taintRule := func(time string) string {
		return `{apiVersion: resource.k8s.io/v1, kind: DeviceTaintRule, metadata: {name: a}, spec: {taint: {timeAdded: "` + time + `"}}}`
	}
	tests := []struct {
		reason, manifest string
		same             bool
	}{
		{"both know these zeros and quantities", pod(`{hostPID: false, overhead: {memory: 1Gi}}`), true},
		{"neither knows this field", pod(`{novel: {enabled: false, size: 1Gi}}`), true},
		{"a new field has a value", pod(`{schedulingGroup: {podGroupName: g}}`), true},
		{"a new pointer keeps its zero", pod(`{volumes: [{name: v, emptyDir: {mode: 0}}]}`), true},
		{"a new list is empty", pod(`{evictionResponders: []}`), false},
		{"a new kind has values", podGroup(`{schedulingPolicy: {gang: {minCount: 2}}}`), true},
		{"a new kind has a zero", podGroup(`{priorityClassName: "", schedulingPolicy: {basic: {}}}`), false},
		{"a new quantity is a string of plain decimals", slice(`"1024"`), true},
		{"a new quantity has a unit", slice(`1Ki`), false},
		{"a new quantity is a number", slice(`1024`), false},
		{"a new time is in UTC", taintRule("2020-01-01T00:00:00Z"), true},
		{"a new time has an offset", taintRule("2020-01-01T02:00:00+02:00"), false},
		{"a removed field has values", pod(`{workloadRef: {name: w, podGroup: g}}`), true},
		{"a removed field has a zero", pod(`{workloadRef: {name: w, podGroup: g, podGroupReplicaKey: ""}}`), false},
		{"a removed kind has a quantity with a unit", `{apiVersion: autoscaling/v2beta2, kind: HorizontalPodAutoscaler, metadata: {name: a},
		  spec: {metrics: [{type: Pods, pods: {target: {averageValue: 500m}}}]}}`, false},
	}
	for _, test := range tests {
		t.Run(test.reason, func(t *testing.T) {
			atFloor := floor.run(t, test.manifest, "kubectl-drift", "hash", "-f", "-")
			atNewest := newest.run(t, test.manifest, "kubectl-drift", "hash", "-f", "-")
			if (atFloor == atNewest) != test.same {
				t.Errorf("want equal digests: %t\n floor: %snewest: %s", test.same, atFloor, atNewest)
			}
		})
	}
}
