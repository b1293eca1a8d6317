package plan_test

import (
	"testing"

	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

func TestNeedsPatch(t *testing.T) {
	const withContext = `kind: Pod, spec: {hostname: web, securityContext: {runAsUser: 1}}`
	for _, c := range []struct {
		why     string
		history History
		desired string
		options []Option
		want    bool
	}{
		{"an apply changes a value", History{Ensure(oneKey)}, `kind: ConfigMap, data: {a: new}`, nil, false},
		{"a forced apply takes an edited value back", History{Ensure(oneKey), Edit("kubectl-edit", `data: {a: edited}`)}, oneKey, nil, false},
		{"an apply removes what is ours alone", History{Ensure(twoKeys)}, oneKey, nil, false},
		{"an apply leaves a key to the manager that applies it too", History{Ensure(twoKeys), Apply("helm", twoKeys)}, oneKey, nil, false},
		{"an apply spares a struct that holds another manager's value",
			History{Ensure(withContext), Edit("team", `spec: {securityContext: {fsGroup: 2}}`)}, `kind: Pod, spec: {hostname: web}`, nil, false},

		{"an apply cannot remove what an editor holds", History{Ensure(twoKeys), Edit("kubectl-edit", `data: {b: edited}`)}, oneKey, nil, true},
		{"nor what a restore holds", History{Ensure(twoKeys), Restore()}, oneKey, nil, true},
		{"nor an addition under Exact", History{Ensure(oneKey), Edit("team", `data: {c: theirs}`)}, oneKey, []Option{Exact("data")}, true},
		{"nor a default, which nobody holds", History{Ensure(pod(web))}, pod(`{name: web, image: "web:latest"}`), nil, true},
		{"an adopted manager must give up its fields, even if none goes", History{Put("manager", oneKey)}, oneKey, []Option{Adopt("manager")}, true},
		{"an apply would turn an object that it empties into null",
			History{Ensure(`kind: Widget, spec: {limits: {cpu: 1}}`)}, `kind: Widget, spec: {limits: {}}`, nil, true},
		{"an apply would remove a map with a webhook's key in it",
			History{Webhook(`data: {c: injected}`), Ensure(oneKey)}, `kind: ConfigMap`, nil, true},
		{"the server reads a missing ipFamilyPolicy as unchanged",
			History{Ensure(`kind: Service, spec: {type: ClusterIP, ipFamilyPolicy: PreferDualStack}`)}, `kind: Service, spec: {type: ClusterIP}`, nil, true},
	} {
		t.Run(c.why, func(t *testing.T) {
			if got := planFor(t, c.history, c.desired, c.options...).NeedsPatch(); got != c.want {
				t.Errorf("got %t", got)
			}
		})
	}
}
