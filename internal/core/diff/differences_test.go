package diff_test

import (
	"slices"
	"testing"

	"github.com/hashdrift/hashdrift/internal/core/diff"
)

func TestDifferences(t *testing.T) {
	const (
		app, withSidecar = `spec: {containers: [{name: app}]}`, `spec: {containers: [{name: app}, {name: proxy, image: proxy}]}`
		inOrder, swapped = `spec: {containers: [{name: a}, {name: b}]}`, `spec: {containers: [{name: b}, {name: a}]}`
	)
	for _, test := range []struct {
		reason string
		input
		unwanted, want []string
	}{
		{reason: "a changed and a missing key are named, and an equal one is not",
			input: input{kind: "ConfigMap", desired: `data: {a: x, b: x, c: x}`, live: `data: {a: x, b: z}`}, want: []string{"data.b", "data.c"}},
		{reason: "what others add is theirs", input: input{kind: "Pod", desired: app, live: withSidecar}},
		{reason: "an unwanted item is one difference, whatever it holds",
			input: input{kind: "Pod", desired: app, live: withSidecar}, unwanted: []string{"spec.containers[name=proxy]"}, want: []string{"spec.containers[name=proxy]"}},
		{reason: "a missing item is one difference too", input: input{kind: "Pod", desired: withSidecar, live: app}, want: []string{"spec.containers[name=proxy]"}},
		{reason: "a missing map is named by its keys, which say more",
			input: input{kind: "ConfigMap", desired: `data: {a: x, b: x}`}, want: []string{"data.a", "data.b"}},
		{reason: "an unwanted map takes its keys along, but not an ignored one",
			input: input{kind: "ConfigMap", live: `data: {a: x, b: x}`, ignore: []string{"data.b"}}, unwanted: []string{"data"}, want: []string{"data.a"}},
		{reason: "an addition to an atomic value changes our value",
			input: input{kind: "Service", desired: `spec: {selector: {app: web}}`, live: `spec: {selector: {app: web, tier: none}}`}, want: []string{"spec.selector.tier"}},
		{reason: "an atomic value that desired lacks is all theirs", input: input{kind: "Service", desired: `spec: {}`, live: `spec: {selector: {app: web}}`}},
		{reason: "a missing atomic value is one difference",
			input: input{kind: "Service", desired: `spec: {selector: {app: web, tier: a}}`, live: `spec: {}`}, want: []string{"spec.selector"}},
		{reason: "naming all of a missing atomic value would name its ignored part",
			input: input{kind: "Service", desired: `spec: {selector: {app: web, tier: a}}`, live: `spec: {}`, ignore: []string{"spec.selector.tier"}},
			want:  []string{"spec.selector.app"}},
		{reason: "an ignored value may be anything", input: input{kind: "ConfigMap", desired: `data: {a: x}`, live: `data: {a: z}`, ignore: []string{"data.a"}}},
		{reason: "Watch narrows repairs, and a change of desired has to land outside it too",
			input: input{kind: "ConfigMap", desired: `data: {a: x}`, live: `data: {a: z}`, watch: []string{"data.b"}}, want: []string{"data.a"}},
		{reason: "the order of our items is content", input: input{kind: "Pod", desired: inOrder, live: swapped}, want: []string{"spec.containers"}},
		{reason: "someone's item between ours leaves them in order",
			input: input{kind: "Pod", desired: inOrder, live: `spec: {containers: [{name: a}, {name: proxy}, {name: b}]}`}},
		{reason: "an ignored item may stand anywhere", input: input{kind: "Pod", desired: inOrder, live: swapped, ignore: []string{"spec.containers[name=b]"}}},
		{reason: "the server respells a quantity", input: input{kind: "Pod", desired: `spec: {overhead: {cpu: "0.2"}}`, live: `spec: {overhead: {cpu: 200m}}`}},
		{reason: "in a custom resource, nothing says that a text is a quantity",
			input: input{kind: "Widget", desired: `spec: {cpu: "0.2"}`, live: `spec: {cpu: 200m}`}, want: []string{"spec.cpu"}},
		{reason: "a built-in kind does not store this false", input: input{kind: "Pod", desired: `spec: {hostPID: false}`, live: `spec: {}`}},
		{reason: "a true in its place differs all the same",
			input: input{kind: "Pod", desired: `spec: {hostPID: false}`, live: `spec: {hostPID: true}`}, want: []string{"spec.hostPID"}},
		{reason: "a custom resource does store a false", input: input{kind: "Widget", desired: `spec: {public: false}`, live: `spec: {}`}, want: []string{"spec.public"}},
		{reason: "a stored null equals ours", input: input{kind: "Widget", desired: `spec: {size: null}`, live: `spec: {size: null}`}},
		{reason: "a stored null is not a zero", input: input{kind: "Widget", desired: `spec: {size: 0}`, live: `spec: {size: null}`}, want: []string{"spec.size"}},
		{reason: "where live has another form, desired gives the paths",
			input: input{kind: "Widget", desired: `spec: {values: {a: 1}}`, live: `spec: {values: [1]}`}, want: []string{"spec.values.a"}},
		{reason: "another operator's stamp is its own, even among unwanted annotations",
			input:    input{kind: "ConfigMap", live: `metadata: {annotations: {note: x, other.test/last-applied-hash: "v1:0"}}`},
			unwanted: []string{"metadata.annotations"}, want: []string{"metadata.annotations.note"}},
	} {
		t.Run(test.reason, func(t *testing.T) {
			found := test.compare(t).Differences(func(f *diff.Field) bool { return slices.Contains(test.unwanted, f.Path().String()) })
			wantList(t, diff.Paths(diff.Changes(found)), test.want)
		})
	}
}

func TestAsStored(t *testing.T) {
	// We sent a rule with no weight, and the server added one.
	const sent, stored = `spec: {rules: [{host: a}]}`, `spec: {rules: [{host: a, weight: 1}]}`
	rules := func(live string, ignore ...string) input {
		return input{kind: "Widget", desired: sent, sent: sent, stored: stored, live: `spec: {rules: ` + live + `}`, ignore: ignore}
	}
	containers := func(stored, live string) input {
		const sent = `spec: {containers: [{name: a}, {name: b}]}`
		return input{kind: "Pod", desired: sent, sent: sent, stored: `spec: {containers: ` + stored + `}`, live: `spec: {containers: ` + live + `}`}
	}
	for _, test := range []struct {
		reason string
		input
		path string
		want bool
	}{
		{"the server's own addition is as it stored it", rules(`[{host: a, weight: 1}]`), "spec.rules", true},
		{"an edit of that addition is not", rules(`[{host: a, weight: 9}]`), "spec.rules", false},
		{"an edit says nothing about the field beside it", rules(`[{host: a, weight: 9}]`), "spec.rules[0].host", true},
		{"in an atomic value, the loss of the server's addition is seen", rules(`[{host: a}]`), "spec.rules", false},
		{"an appended item was not stored", rules(`[{host: a, weight: 1}, {host: b}]`), "spec.rules", false},
		{"an ignored field may have changed", rules(`[{host: a, weight: 9}]`, "spec.rules[*].weight"), "spec.rules", true},
		{"with no record, nothing shows it, even if live is as desired", input{kind: "Widget", desired: sent, live: sent}, "spec.rules", false},
		{"a value that the server dropped is still missing",
			input{kind: "Widget", desired: `spec: {size: 1}`, sent: `spec: {size: 1}`, stored: `spec: {}`, live: `spec: {}`}, "spec.size", true},
		{"a webhook's item that someone has removed from an atomic list is missed",
			input{kind: "Widget", desired: `spec: {hosts: [a]}`, sent: `spec: {hosts: [a]}`, stored: `spec: {hosts: [a, b]}`, live: `spec: {hosts: [a]}`}, "spec.hosts", false},
		{"the order that a webhook chose counts, and not ours", containers(`[{name: b}, {name: a}]`, `[{name: b}, {name: a}]`), "spec.containers", true},
		{"another order than the stored one is an edit", containers(`[{name: a}, {name: b}]`, `[{name: b}, {name: a}]`), "spec.containers", false},
	} {
		t.Run(test.reason, func(t *testing.T) {
			if got := at(t, test.compare(t), test.path).AsStored(); got != test.want {
				t.Errorf("got %t", got)
			}
		})
	}
}

func TestLooksRewritten(t *testing.T) {
	for _, test := range []struct {
		reason, desired, live, path string
		want                        bool
	}{
		{"no default replaces a value that we gave", `{hostname: a}`, `{hostname: b}`, "spec.hostname", true},
		{"a default does replace an empty one", `{dnsPolicy: ""}`, `{dnsPolicy: ClusterFirst}`, "spec.dnsPolicy", false},
		{"the server rounds a quantity up to a thousandth", `{overhead: {cpu: "0.0001"}}`, `{overhead: {cpu: 1m}}`, "spec.overhead.cpu", false},
		{"it rounds no further", `{overhead: {cpu: "0.0001"}}`, `{overhead: {cpu: 2m}}`, "spec.overhead.cpu", true},
		{"no default adds an item to our atomic list", `{tolerations: [{key: a}]}`, `{tolerations: [{key: a}, {key: b}]}`, "spec.tolerations[1]", true},
		{"a default may add a field to our item", `{tolerations: [{key: a}]}`, `{tolerations: [{key: a, operator: Equal}]}`, "spec.tolerations[0].operator", false},
	} {
		t.Run(test.reason, func(t *testing.T) {
			root := input{kind: "Pod", desired: "spec: " + test.desired, live: "spec: " + test.live}.compare(t)
			if got := at(t, root, test.path).LooksRewritten(); got != test.want {
				t.Errorf("got %t", got)
			}
		})
	}
}
