package diff_test

import (
	"reflect"
	"testing"

	"github.com/hashdrift/hashdrift/internal/core/diff"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

func TestAtomicValues(t *testing.T) {
	const (
		selector     = `spec: {selector: {app: web}}`
		tolerations  = `spec: {tolerations: [{key: gpu}]}`
		emptyContext = `spec: {securityContext: {}}`
	)
	for _, test := range []struct {
		reason string
		input
		path             string
		atomic, inAtomic bool
	}{
		{"a list without keys is replaced as a whole", input{kind: "Pod", live: tolerations}, "spec.tolerations", true, false},
		{"what lies in an atomic value has no owner of its own", input{kind: "Pod", live: tolerations}, "spec.tolerations[0].key", false, true},
		{"only the outermost of two is marked", input{kind: "Widget", live: `spec: {rules: [{hosts: [a]}]}`}, "spec.rules[0].hosts", false, true},
		{"each item of a keyed list has its own owner", input{kind: "Pod", live: `spec: {containers: [{name: a}]}`}, "spec.containers", false, false},
		{"a label selector is known by its Go type", input{kind: "Deployment", live: `spec: {selector: {matchLabels: {app: web}}}`}, "spec.selector", true, false},
		{"a Service's selector is a plain map, and is known to be atomic with no managedFields", input{kind: "Service", live: selector}, "spec.selector", true, false},
		{"other maps are owned key by key", input{kind: "ConfigMap", live: `data: {a: b}`}, "data", false, false},
		{"in a custom resource, an entry that names no key shows an atomic map",
			input{kind: "Widget", live: heldBy("other", `"f:selector": {}`) + selector}, "spec.selector", true, false},
		{"an entry that names a key shows that it is not",
			input{kind: "Widget", live: heldBy("other", `"f:selector": {"f:app": {}}`) + selector}, "spec.selector", false, false},
		{"with no entry, nothing shows that a custom map is atomic", input{kind: "Widget", live: selector}, "spec.selector", false, false},
		{"our entry names no key of a map that we sent empty, whatever the server has put into it",
			input{kind: "Widget", sent: `spec: {selector: {}}`, live: heldBy(Owner, `"f:selector": {}`) + selector}, "spec.selector", false, false},
		{"with no record, desired shows that a built-in struct was sent empty",
			input{kind: "Pod", desired: emptyContext, history: History{Webhook(`spec: {securityContext: {runAsUser: 1}}`), Apply(Owner, `kind: Pod, `+emptyContext)}},
			"spec.securityContext", false, false},
		{"labels are never atomic, although an entry that holds none of them looks so",
			input{kind: "ConfigMap", history: History{Webhook(`metadata: {labels: {a: b}}`), Apply("other", `kind: ConfigMap, metadata: {labels: {}}`)}},
			"metadata.labels", false, false},
	} {
		t.Run(test.reason, func(t *testing.T) {
			if f := at(t, test.compare(t), test.path); f.Atomic != test.atomic || f.InAtomic != test.inAtomic {
				t.Errorf("Atomic is %t, and InAtomic is %t", f.Atomic, f.InAtomic)
			}
		})
	}
}

// A null in desired is a value to write, or says that the field is not set, or is written once the live value has been removed.
func TestNullInDesired(t *testing.T) {
	const (
		value, unset, onceRemoved = "a value", "unset", "once removed"

		null, live = `spec: {size: null}`, `spec: {size: 3}`
	)
	for _, test := range []struct {
		reason string
		input
		path, want string
	}{
		{"with no live value, it erases nothing", input{kind: "Widget", desired: null, live: `spec: {}`}, "spec.size", value},
		{"a new null must not erase a live value that may be someone's", input{kind: "Widget", desired: null, live: live}, "spec.size", onceRemoved},
		{"the server has dropped it before, so sending it again would never settle",
			input{kind: "Widget", desired: null, live: `spec: {}`, sent: null, stored: `spec: {}`}, "spec.size", unset},
		{"the server has stored it, so a value in its place is an edit",
			input{kind: "Widget", desired: null, live: live, sent: null, stored: null}, "spec.size", value},
		{"a manager that applies a value there would only apply it again",
			input{kind: "Widget", desired: null, live: heldBy("other", `"f:size": {}`) + live, sent: null, stored: null}, "spec.size", unset},
		{"a null count leaves the count to an autoscaler",
			input{kind: "Widget", desired: `spec: {replicas: null}`, live: `spec: {replicas: 3}`, sent: `spec: {replicas: null}`, stored: `spec: {replicas: null}`},
			"spec.replicas", unset},
		{"a nil slice says only that we have no items in a keyed list",
			input{kind: "Widget", desired: `spec: {ports: null}`, live: heldBy(Owner, holdsUDP) + udpPort, sent: `spec: {ports: null}`, stored: `spec: {ports: null}`},
			"spec.ports", unset},
		{"an atomic value is all ours, so a null in it erases nobody's",
			input{kind: "Widget", desired: `spec: {rules: [{host: null}]}`, live: `spec: {rules: [{host: a}]}`}, "spec.rules[0].host", value},
		{"a null item keeps its place, or the later ones would move",
			input{kind: "Widget", desired: `spec: {hosts: [null, b]}`, live: `spec: {hosts: [a, b]}`}, "spec.hosts[0]", value},
	} {
		t.Run(test.reason, func(t *testing.T) {
			f, got := at(t, test.compare(t), test.path), unset
			switch {
			case f.Desired == any(diff.Null{}):
				got = value
			case f.NullOnceRemoved:
				got = onceRemoved
			}
			if got != test.want {
				t.Errorf("the null is %q, want %q", got, test.want)
			}
		})
	}
}

func TestHasLiveValue(t *testing.T) {
	for _, test := range []struct {
		reason, kind, live, path string
		want                     bool
	}{
		{"a stored null is no value", "Widget", `spec: {size: null}`, "spec.size", false},
		{"a built-in kind does not tell this false from none", "Pod", `spec: {hostPID: false}`, "spec.hostPID", false},
		{"behind a pointer, it does", "Pod", `spec: {automountServiceAccountToken: false}`, "spec.automountServiceAccountToken", true},
		{"a custom resource stores every zero", "Widget", `spec: {size: 0}`, "spec.size", true},
	} {
		t.Run(test.reason, func(t *testing.T) {
			if got := at(t, input{kind: test.kind, live: test.live}.compare(t), test.path).HasLiveValue(); got != test.want {
				t.Errorf("got %t", got)
			}
		})
	}
}

// The trees belong to the caller and to a cache.
func TestCompareChangesNoInput(t *testing.T) {
	const tree = `spec: {size: null, rules: [{name: b}, {name: a}, null]}`
	in := input{kind: "Widget", desired: tree, live: `spec: {size: 1, rules: [{name: a}]}`, sent: tree, stored: `spec: {rules: []}`, ignore: []string{"spec.rules[*].weight"}}
	given := in.build(t)
	if len(diff.Changes(diff.Compare(given).Differences(diff.NothingUnwanted))) == 0 {
		t.Error("no difference was found")
	}
	if !reflect.DeepEqual(given, in.build(t)) {
		t.Errorf("the input has become %+v", given)
	}
}
