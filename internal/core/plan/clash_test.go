package plan_test

import (
	"reflect"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/hashdrift/hashdrift/internal/core/plan"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

// clashCase gives all the values that a refusal may cost.
type clashCase struct {
	why     string
	history History
	desired string
	options []Option
	// named is the field in the refusal, as the server spells it.
	named   string
	mayCost []string
}

func testClashes(t *testing.T, find func(p plan.Plan, named string) []plan.Adjustment, cases []clashCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.why, func(t *testing.T) {
			var got []string
			for _, adjustment := range find(planFor(t, c.history, c.desired, c.options...), c.named) {
				if !adjustment.Remove {
					t.Errorf("%s is kept, not removed", adjustment.Field.Path())
				}
				got = append(got, adjustment.Field.Path().String())
			}
			if !slices.Equal(got, c.mayCost) {
				t.Errorf("got %q, want %q", got, c.mayCost)
			}
		})
	}
}

func TestClashesNearANamedField(t *testing.T) {
	const emptyDir = `kind: Pod, spec: {volumes: [{name: data, emptyDir: {}}]}`
	toHostPath := Edit("kubectl-edit", `spec: {hostname: theirs, volumes: [{name: data, emptyDir: null, hostPath: {path: /data}}]}`)
	near := func(p plan.Plan, named string) []plan.Adjustment { return p.ClashesNear(p.Locate([]string{named})) }
	testClashes(t, near, []clashCase{{
		why:     "the refusal names the other arm of a union",
		history: History{Ensure(emptyDir), toHostPath}, desired: emptyDir,
		named: "spec.volumes[0].hostPath", mayCost: []string{"spec.volumes[name=data].hostPath"},
	}, {
		why:     "it names our arm, and the search ends at the first container with something else in it",
		history: History{Ensure(emptyDir), toHostPath}, desired: emptyDir,
		named: "spec.volumes[0].emptyDir", mayCost: []string{"spec.volumes[name=data].hostPath"},
	}, {
		why:     "a port with the name of ours goes whole, not only its name",
		history: History{Ensure(`kind: Service, spec: {ports: [{name: a, port: 80, protocol: TCP}]}`), Apply("team", `kind: Service, spec: {ports: [{name: b, port: 81, protocol: TCP}]}`)},
		desired: `kind: Service, spec: {ports: [{name: b, port: 80, protocol: TCP}]}`,
		named:   "spec.ports[1].name", mayCost: []string{"spec.ports[port=81,protocol=TCP]"},
	}, {
		why:     "a limit lies under our request",
		history: History{Ensure(pod(web)), Edit("team", podPatch(`{name: web, resources: {limits: {cpu: 1}}}`))},
		desired: pod(webWith(`resources: {requests: {cpu: 2}}`)),
		named:   "spec.containers[0].resources.requests", mayCost: []string{"spec.containers[name=web].resources.limits"},
	}, {
		why:     "the search never widens to all of spec",
		history: History{Ensure(emptyDir), Edit("team", `spec: {hostname: theirs}`)}, desired: emptyDir,
		named: "spec.volumes[0].emptyDir",
	}, {
		why:     "an ignored value is not ours to remove",
		history: History{Ensure(emptyDir), toHostPath}, desired: emptyDir, options: []Option{Ignore("spec.volumes[*].hostPath")},
		named: "spec.volumes[0].hostPath",
	}, {
		why:     "a label is never a clash",
		history: History{Ensure(oneKey), Edit("team", `metadata: {labels: {team: a}}`)}, desired: oneKey,
		named: "metadata.labels",
	}, {
		why:     "a field that neither object has leads nowhere",
		history: History{Ensure(emptyDir), toHostPath}, desired: emptyDir,
		named: "specification.volumes",
	}})
}

func TestClashesAnywhere(t *testing.T) {
	testClashes(t, func(p plan.Plan, _ string) []plan.Adjustment { return p.ClashesAnywhere() }, []clashCase{{
		why:     "our new key is in binaryData, which is tried key by key",
		history: History{Ensure(oneKey), Edit("team", `binaryData: {b: eA==, c: eA==}`)}, desired: twoKeys,
		mayCost: []string{"binaryData.b", "binaryData.c"},
	}, {
		why:     "what no manager holds would only come back",
		history: History{Webhook(podPatch(proxy)), Ensure(pod(web))}, desired: pod(web),
	}, {
		why:     "metadata is not content",
		history: History{Ensure(oneKey), Edit("team", `metadata: {labels: {team: a}, finalizers: [example.com/keep]}`)}, desired: twoKeys,
	}, {
		why:     "an ignored value is not ours to remove",
		history: History{Ensure(oneKey), Edit("team", `data: {c: theirs}`)}, desired: twoKeys, options: []Option{Ignore("data.c")},
	}, {
		why:     "what the plan removes anyway is no adjustment",
		history: History{Ensure(twoKeys), Edit("kubectl-edit", `data: {b: edited}`)}, desired: oneKey,
	}})
}

func TestClashesBesideWhenNoFieldIsNamed(t *testing.T) {
	const git = `kind: Widget, spec: {size: 1, source: {git: main}}`
	const labelled = `kind: ConfigMap, metadata: {labels: {app: web}}`
	testClashes(t, func(p plan.Plan, _ string) []plan.Adjustment { return p.ClashesBeside() }, []clashCase{{
		why:     "the sibling of a field that we put back may be the other arm of a union",
		history: History{Ensure(git), Edit("kubectl-edit", `spec: {color: red, source: {git: null, image: web}}`)}, desired: git,
		mayCost: []string{"spec.source.image"},
	}, {
		why:     "the sibling of a field that we drop may depend on it",
		history: History{Ensure(git), Edit("team", `spec: {source: {depth: 1}}`)}, desired: `kind: Widget, spec: {size: 1}`,
		mayCost: []string{"spec.source.depth"},
	}, {
		why:     "a new value of ours may simply be against a policy",
		history: History{Ensure(git), Edit("team", `spec: {color: red}`)}, desired: `kind: Widget, spec: {size: 2, source: {git: main}}`,
	}, {
		why:     "it never costs a list item beside the one that we put back",
		history: History{Ensure(pod(web)), Edit("team", podPatch(dropWeb+","+proxy))}, desired: pod(web),
	}, {
		why:     "it never costs a list item beside the one that we drop",
		history: History{Ensure(pod(web + `, {name: old, image: "old:1"}`)), Edit("team", podPatch(proxy))}, desired: pod(web),
	}, {
		why:     "it never costs a whole list",
		history: History{Ensure(git), Edit("team", `spec: {size: 2, hosts: [a]}`)}, desired: git,
	}, {
		why:     "it never costs a map key beside the one that we put back",
		history: History{Ensure(oneKey), Edit("team", `data: {a: edited, c: theirs}`)}, desired: oneKey,
	}, {
		why:     "it never costs a map key beside the one that we drop",
		history: History{Ensure(twoKeys), Edit("team", `data: {c: theirs}`)}, desired: oneKey,
	}, {
		why:     "it never costs a whole map",
		history: History{Ensure(`kind: Pod, spec: {hostname: web}`), Edit("team", `spec: {hostname: edited, overhead: {cpu: 1}}`)},
		desired: `kind: Pod, spec: {hostname: web}`,
	}, {
		why: "it never costs the map keys inside a sibling",
		history: History{Ensure(`kind: Pod, spec: {hostname: web}`),
			Edit("team", `spec: {hostname: edited, resources: {limits: {cpu: 1}}}`)},
		desired: `kind: Pod, spec: {hostname: web}`,
	}, {
		why:     "it never costs metadata",
		history: History{Ensure(labelled), Edit("team", `metadata: {labels: null, generateName: web-}`)}, desired: labelled,
	}})
}

func TestWithLeavesTheFirstPlanAsItWas(t *testing.T) {
	first := planFor(t, History{Ensure(twoKeys), Edit("team", `data: {a: edited, c: theirs}`)}, oneKey)
	state := func(p plan.Plan) []any {
		return []any{p.Removals(), p.Changes(), runtime.DeepCopyJSON(p.Body()), runtime.DeepCopyJSON(p.Merged())}
	}
	hasData := func(p plan.Plan, want string) {
		t.Helper()
		if got := p.Merged()["data"]; !reflect.DeepEqual(got, Tree(t, want)) {
			t.Errorf("the plan leaves %v, want %s", got, want)
		}
	}
	firstWas := state(first)
	second := first.With([]plan.Adjustment{{Field: fieldAt(t, first, "data.b")}})
	secondWas := state(second)
	third := second.With([]plan.Adjustment{{Field: fieldAt(t, first, "data.a")}, {Field: fieldAt(t, first, "data.c"), Remove: true}})

	hasData(third, `a: edited, b: two`)
	hasData(second, `a: one, b: two, c: theirs`)
	hasData(first, `a: one, c: theirs`)
	if got := state(first); !reflect.DeepEqual(got, firstWas) {
		t.Errorf("the first plan went from %v to %v", firstWas, got)
	}
	if got := state(second); !reflect.DeepEqual(got, secondWas) {
		t.Errorf("the second plan went from %v to %v", secondWas, got)
	}
}
