package workload_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/hashdrift/hashdrift/internal/model/workload"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

// usesOf returns what a workload uses, sorted, as in "ConfigMap a, Secret b".
func usesOf(w *workload.Workload) string {
	var names []string
	for _, use := range w.Uses() {
		names = append(names, use.Kind+" "+use.Name)
	}
	slices.Sort(names)
	return strings.Join(names, ", ")
}

func TestUses(t *testing.T) {
	const account = "ServiceAccount default"
	const data = `volumeClaimTemplates: [{metadata: {name: data}}]`
	for _, c := range []struct{ why, object, want string }{
		{"a pod that names no account gets the default one", `kind: Pod`, account},
		{"serviceAccountName wins over its deprecated alias", `kind: Pod, spec: {serviceAccountName: new, serviceAccount: old}`, "ServiceAccount new"},
		{"every item of a list counts", `kind: Pod, spec: {imagePullSecrets: [{name: a}, {name: b}]}`, "Secret a, Secret b, " + account},
		{"a pod would restart without its optional config, and so with other settings",
			`kind: Pod, spec: {volumes: [{name: v, configMap: {name: a, optional: true}}]}`, "ConfigMap a, " + account},
		{"a driver's attributes are only text", `kind: Pod, spec: {volumes: [{name: v, csi: {volumeAttributes: {secret: a, name: b}}}]}`, account},
		{"a StatefulSet has one claim by default", `kind: StatefulSet, spec: {` + data + `}`, "PersistentVolumeClaim data-web-0, " + account},
		{"it has one for each template", `kind: StatefulSet, spec: {volumeClaimTemplates: [{metadata: {name: a}}, {metadata: {name: b}}]}`,
			"PersistentVolumeClaim a-web-0, PersistentVolumeClaim b-web-0, " + account},
		{"its ordinals may start anywhere", `kind: StatefulSet, spec: {replicas: 2, ordinals: {start: 5}, ` + data + `}`,
			"PersistentVolumeClaim data-web-5, PersistentVolumeClaim data-web-6, " + account},
		{"a pod that is being scaled away still has its claim", `kind: StatefulSet, spec: {replicas: 1, ` + data + `}, status: {replicas: 2}`,
			"PersistentVolumeClaim data-web-0, PersistentVolumeClaim data-web-1, " + account},
		{"with no pods it uses no claim", `kind: StatefulSet, spec: {replicas: 0, ` + data + `}`, account},
		{"a custom resource may have any type anywhere",
			`kind: Widget, spec: {replicas: -1, ordinals: 1, volumeClaimTemplates: [1, {metadata: 2}],
			template: {spec: {containers: 1, serviceAccountName: [a], volumes: [null, {secret: a}, [{configMap: {name: b}}]]}}}`, "ConfigMap b, " + account},
	} {
		InBothForms(t, c.why, func(t *testing.T, form Form) {
			if got := usesOf(read(t, form, c.object)); got != c.want {
				t.Errorf("it uses %s, want %s", got, c.want)
			}
		})
	}
}

func TestAHugeReplicaCountNamesNoMoreClaimsThanAClusterHasPods(t *testing.T) {
	stored := Stored(t, `kind: StatefulSet, spec: {replicas: 2147483647, volumeClaimTemplates: [{metadata: {name: data}}]}`)
	if got := len(workload.Of(stored, stored.GroupVersionKind()).Uses()); got > 150_001 {
		t.Errorf("it uses %d objects", got)
	}
}
