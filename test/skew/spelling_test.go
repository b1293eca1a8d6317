//go:build newest

package skew_test

import "testing"

// Here the two ends take different digests of the same stored object, so the plugin has to go by the record.
func TestPluginJudgesWhatTheOtherEndHashesDifferently(t *testing.T) {
	judge(t, subject{
		reason:   "the floor lacks a quantity",
		resource: "resourceslices.v1beta2.resource.k8s.io",
		manifest: `{apiVersion: resource.k8s.io/v1beta2, kind: ResourceSlice, spec: {driver: gpu.example.com,
		  devices: [{name: gpu, nodeAllocatableResources: {memory: {overhead: {perContainer: 1Mi, perPod: 1Gi}}}}]}}`,
		field: "/spec/devices/0/nodeAllocatableResources/memory/overhead/perPod", edited: `"2Gi"`,
	})
	// These zeros are in a field without omitempty, so they would be stored. A real server may refuse them as invalid.
	judge(t, subject{
		reason:   "the floor lacks a kind that has a zero",
		resource: "podgroups.v1beta1.scheduling.k8s.io",
		manifest: `{apiVersion: scheduling.k8s.io/v1beta1, kind: PodGroup, spec: {priority: 1, schedulingPolicy: {gang: {minCount: 0}}}}`,
		field:    "/spec/priority", edited: `2`,
	})
	judge(t, subject{
		reason:   "the newest end lacks a kind that has a zero",
		resource: "workloads.v1alpha1.scheduling.k8s.io",
		manifest: `{apiVersion: scheduling.k8s.io/v1alpha1, kind: Workload, spec: {controllerRef: {kind: Job, name: a},
		  podGroups: [{name: g, policy: {gang: {minCount: 0}}}]}}`,
		field: "/spec/controllerRef/name", edited: `"b"`,
	})
}
