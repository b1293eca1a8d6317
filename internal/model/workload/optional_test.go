package workload_test

import (
	"testing"

	"github.com/hashdrift/hashdrift/internal/model/workload"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

func TestTakesAsOptional(t *testing.T) {
	const volume = `volumes: [{name: v, configMap: {name: a, optional: true}}]`
	for _, c := range []struct {
		why, pod string
		want     bool
	}{
		{"a volume may be optional", volume, true},
		{"so may a source of a projected volume", `volumes: [{name: v, projected: {sources: [{configMap: {name: a, optional: true}}]}}]`, true},
		{"so may one variable", `containers: [{name: c, env: [{name: A, valueFrom: {configMapKeyRef: {name: a, key: k, optional: true}}}]}]`, true},
		{"a reference is required by default", `volumes: [{name: v, configMap: {name: a}}]`, false},
		{"it may also say so", `volumes: [{name: v, configMap: {name: a, optional: false}}]`, false},
		{"one required use keeps the pod from starting", volume + `, initContainers: [{name: c, envFrom: [{configMapRef: {name: a}}]}]`, false},
		{"a Secret of the same name is another object", volume + `, imagePullSecrets: [{name: a}]`, true},
		{"pods that do not name a config may still read it through the API", `volumes: [{name: v, configMap: {name: b, optional: true}}]`, false},
	} {
		InBothForms(t, c.why, func(t *testing.T, form Form) {
			w := read(t, form, `kind: Deployment, spec: {template: {spec: {`+c.pod+`}}}`)
			if got := w.TakesAsOptional(workload.Reference{Kind: "ConfigMap", Name: "a"}); got != c.want {
				t.Errorf("got %t, want %t", got, c.want)
			}
		})
	}
}
