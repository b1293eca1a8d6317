package kinds_test

import (
	"cmp"
	"reflect"
	"testing"

	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/shape"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

func TestRepeats(t *testing.T) {
	container := func(fields string) string { return `kind: Pod, spec: {containers: [{name: web, ` + fields + `}]}` }
	env := func(variables string) string { return container(`env: [` + variables + `]`) }
	for _, c := range []struct {
		why, object string
		repeats     bool
		// merged is empty if the object must stay as it is.
		merged string
	}{
		{"each name is given once", env(`{name: A}, {name: B}`), false, ""},
		{"two containers may have the same variable", `kind: Pod, spec: {containers: [{name: a, env: [{name: A}]}, {name: b, env: [{name: A}]}]}`, false, ""},
		{"one port has two protocols", container(`ports: [{containerPort: 53}, {containerPort: 53, protocol: UDP}]`), false, ""},
		{"a list without keys may repeat itself", container(`args: [-v, -v]`), false, ""},
		{"the keys of a custom resource's lists are not known", `kind: Widget, spec: {env: [{name: A}, {name: A}]}`, false, ""},

		{"the last value of a variable wins", env(`{name: A, value: a}, {name: B}, {name: A, value: b}`), true, env(`{name: B}, {name: A, value: b}`)},
		{"a reference after the last value sees that one", env(`{name: A, value: a}, {name: A, value: b}, {name: B, value: $(A)}`),
			true, env(`{name: A, value: b}, {name: B, value: $(A)}`)},
		{"a copy of a plain value adds nothing", env(`{name: A, value: a}, {name: B, value: $(A)}, {name: A, value: a}`),
			true, env(`{name: A, value: a}, {name: B, value: $(A)}`)},
		{"nor does a copy of any other item", `kind: Pod, spec: {imagePullSecrets: [{name: a}, {name: b}, {name: a}]}`,
			true, `kind: Pod, spec: {imagePullSecrets: [{name: a}, {name: b}]}`},
		{"nor one in a set", `kind: Widget, metadata: {finalizers: [a, a]}`, true, `kind: Widget, metadata: {finalizers: [a]}`},
		{"the host names of one address add up, in a template too",
			`kind: Deployment, spec: {template: {spec: {hostAliases: [{ip: a, hostnames: [one]}, {ip: b}, {ip: a, hostnames: [two]}]}}}`,
			true, `kind: Deployment, spec: {template: {spec: {hostAliases: [{ip: a, hostnames: [one, two]}, {ip: b}]}}}`},

		{"a later value builds on the earlier", env(`{name: PATH, value: /bin}, {name: PATH, value: "$(PATH):/opt"}`), true, ""},
		{"a variable in between refers to the earlier", env(`{name: A, value: a}, {name: B, value: $(A)}, {name: A, value: b}`), true, ""},
		{"the same reference means something else the second time", env(`{name: FLAGS, value: $(FLAGS) -v}, {name: FLAGS, value: $(FLAGS) -v}`), true, ""},
		{"one port has two names, and TCP is the default",
			container(`ports: [{name: a, containerPort: 80}, {name: b, containerPort: 80, protocol: TCP}]`), true, ""},
	} {
		t.Run(c.why, func(t *testing.T) {
			obj, goType := Tree(t, c.object), shape.OfKind(Target(t, c.object).GVK).Shape
			if got := kinds.HasRepeats(obj, goType); got != c.repeats {
				t.Errorf("HasRepeats is %t", got)
			}
			kinds.MergeRepeats(obj, goType)
			if want := Tree(t, cmp.Or(c.merged, c.object)); !reflect.DeepEqual(obj, want) {
				t.Errorf("got %v, want %v", obj, want)
			}
			if c.merged != "" && kinds.HasRepeats(obj, goType) {
				t.Error("the merged object still has repeats")
			}
		})
	}
}
