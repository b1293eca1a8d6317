//go:build newest

package skew_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/hashdrift/hashdrift/drift"
)

// subject is an object with a field that only one end knows. The test servers are older than those
// fields, so testdata defines their kinds as custom resources. A definition stores what it is sent,
// and so each object is written here as the real server would return it.
type subject struct {
	reason, resource, manifest string
	// field is a JSON pointer, and edited is another value for it.
	field, edited string
}

func TestPluginJudgesWhatTheOtherEndWrote(t *testing.T) {
	judge(t, subject{
		reason:   "both ends know the field",
		resource: "resourcequotas",
		manifest: `{apiVersion: v1, kind: ResourceQuota, spec: {hard: {memory: 1Gi}}}`,
		field:    "/spec/hard/memory", edited: `"2Gi"`,
	})
	judge(t, subject{
		reason:   "the floor lacks a text field",
		resource: "resourceslices.v1beta2.resource.k8s.io",
		manifest: `{apiVersion: resource.k8s.io/v1beta2, kind: ResourceSlice, spec: {driver: gpu.example.com, partitionTypeAttribute: profile}}`,
		field:    "/spec/partitionTypeAttribute", edited: `"size"`,
	})
	judge(t, subject{
		reason:   "the floor lacks the kind",
		resource: "podgroups.v1beta1.scheduling.k8s.io",
		manifest: `{apiVersion: scheduling.k8s.io/v1beta1, kind: PodGroup, spec: {priority: 0, schedulingPolicy: {gang: {minCount: 2}}}}`,
		field:    "/spec/schedulingPolicy/gang/minCount", edited: `3`,
	})
	judge(t, subject{
		reason:   "the newest end lacks the kind",
		resource: "workloads.v1alpha1.scheduling.k8s.io",
		manifest: `{apiVersion: scheduling.k8s.io/v1alpha1, kind: Workload, spec: {controllerRef: {kind: Job, name: a}}}`,
		field:    "/spec/controllerRef/name", edited: `"b"`,
	})
}

// judge has each end write the subject, and both plugins audit it after each of a person's changes.
func judge(t *testing.T, s subject) {
	steps := []struct {
		what, patch string
		want        drift.State
	}{
		{"no change", `[]`, drift.Intact},
		{"a new label", `[{"op": "add", "path": "/metadata/labels/team", "value": "a"}]`, drift.Intact},
		{"an edit", fmt.Sprintf(`[{"op": "replace", "path": %q, "value": %s}]`, s.field, s.edited), drift.Edited},
		{"a deletion", fmt.Sprintf(`[{"op": "remove", "path": %q}]`, s.field), drift.Edited},
	}
	for _, writer := range []end{floor, newest} {
		t.Run(fmt.Sprintf("%s/written at the %s end", s.reason, writer), func(t *testing.T) {
			obj := create(t, writer, s.manifest)
			for _, step := range steps {
				patch := client.RawPatch(types.JSONPatchType, []byte(step.patch))
				must(t, cluster.Admin.Patch(t.Context(), obj, patch, client.FieldOwner("kubectl-patch")))
				for _, reader := range []end{floor, newest} {
					if got := audit(t, reader, s.resource); got.State != step.want {
						t.Errorf("after %s, the plugin of the %s end says %+v, want %s", step.what, reader, got, step.want)
					}
				}
			}
		})
	}
}

// create has the operator of one end create an object, which lasts until the end of the test.
func create(t *testing.T, writer end, manifest string) *unstructured.Unstructured {
	t.Helper()
	obj := &unstructured.Unstructured{}
	must(t, yaml.Unmarshal([]byte(manifest), obj))
	obj.SetNamespace("default")
	obj.SetName("subject")
	obj.SetLabels(map[string]string{"app": "skew"})
	desired, err := obj.MarshalJSON()
	must(t, err)
	if action := strings.TrimSpace(writer.run(t, string(desired), "operator")); action != string(drift.Created) {
		t.Fatalf("the action is %s", action)
	}
	t.Cleanup(func() { must(t, cluster.Admin.Delete(context.Background(), obj)) })
	return obj
}

type finding struct {
	State  drift.State
	Reason string
}

func audit(t *testing.T, reader end, resource string) finding {
	t.Helper()
	out := reader.run(t, "", "kubectl-drift", "audit", resource, "-n", "default", "-o", "json")
	var report struct{ Items []finding }
	if must(t, json.Unmarshal([]byte(out), &report)); len(report.Items) != 1 {
		t.Fatalf("want one item in %s", out)
	}
	return report.Items[0]
}
