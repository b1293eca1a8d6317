package workload_test

import (
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/workload"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

// read returns nil if the object is no workload.
func read(t *testing.T, form Form, text string) *workload.Workload {
	t.Helper()
	stored := Stored(t, text)
	whole, err := object.WithStatus(form(stored), stored.GroupVersionKind())
	Must(t, err)
	return workload.Of(whole, stored.GroupVersionKind())
}

func TestWhereEachKindHasItsPods(t *testing.T) {
	const pod = `spec: {serviceAccountName: runner, containers: [{name: web}]}`
	const template = `spec: {template: {` + pod + `}}`
	for _, text := range []string{
		`kind: Pod, ` + pod,
		`kind: CronJob, spec: {jobTemplate: {` + template + `}}`,
		`kind: DaemonSet, ` + template,
		`kind: Deployment, ` + template,
		`kind: Job, ` + template,
		`kind: ReplicaSet, ` + template,
		`kind: ReplicationController, ` + template,
		`kind: StatefulSet, ` + template,
		`kind: Widget, ` + template,
	} {
		gvk := Stored(t, text).GroupVersionKind()
		InBothForms(t, gvk.Kind, func(t *testing.T, form Form) {
			if !workload.MayBe(gvk) || workload.IsBuiltIn(gvk) == (gvk.Kind == "Widget") {
				t.Errorf("MayBe is %t, and IsBuiltIn is %t", workload.MayBe(gvk), workload.IsBuiltIn(gvk))
			}
			want := []workload.Reference{{Kind: workload.ServiceAccount, Name: "runner"}}
			if got := read(t, form, text).Uses(); !slices.Equal(got, want) {
				t.Errorf("it uses %v, want %v", got, want)
			}
		})
	}
}

func TestWhatIsNoWorkload(t *testing.T) {
	for _, c := range []struct{ why, object string }{
		{"a ConfigMap runs nothing", `kind: ConfigMap`},
		{"nothing makes pods from a PodTemplate", `kind: PodTemplate, template: {spec: {containers: [{name: web}]}}`},
		{"a custom resource's template may be that of a Secret", `kind: Widget, spec: {template: {spec: {type: Opaque}}}`},
		{"it may be text", `kind: Widget, spec: {template: "Hello, {{.Name}}"}`},
		{"even the spec may be a list", `kind: Widget, spec: [1]`},
		{"a kind of another group only shares its name", `apiVersion: example.com/v1, kind: Deployment`},
	} {
		InBothForms(t, c.why, func(t *testing.T, form Form) {
			if read(t, form, c.object) != nil {
				t.Error("it is taken for a workload")
			}
		})
	}
}

func TestWhichKindsPodsCanUse(t *testing.T) {
	for kind, want := range map[string]bool{
		"ConfigMap": true, "Secret": true, "ServiceAccount": true, "PersistentVolumeClaim": true,
		"Service": false, "Secret.example.com": false,
	} {
		if got := workload.CanUse(schema.ParseGroupKind(kind).WithVersion("v1")); got != want {
			t.Errorf("%s: got %t", kind, got)
		}
	}
}
