package diff_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

// In these cases each item has a name, so that the result can say which items were paired.
type pairing struct {
	reason string
	input
	list string
	// want has the step to each item, and the names of the desired and the live item there.
	want []string
}

func nameOf(item any) string {
	if item == nil {
		return "-"
	}
	return fieldpath.KeyText(item, "name")
}

func testPairing(t *testing.T, tests []pairing) {
	for _, test := range tests {
		t.Run(test.reason, func(t *testing.T) {
			var got []string
			for _, item := range at(t, test.compare(t), test.list).Parts {
				got = append(got, fmt.Sprint(fieldpath.Path{item.Step}, " ", nameOf(item.Desired), " ", nameOf(item.Live)))
			}
			wantList(t, got, test.want)
		})
	}
}

func TestPairingByKeys(t *testing.T) {
	testPairing(t, []pairing{{
		reason: "the Go type gives the key, so an inserted sidecar shifts nothing, and comes after the desired items",
		input:  input{kind: "Pod", desired: `spec: {containers: [{name: a}, {name: b}]}`, live: `spec: {containers: [{name: proxy}, {name: b}, {name: a}]}`},
		list:   "spec.containers", want: []string{"[name=a] a a", "[name=b] b b", "[name=proxy] - proxy"},
	}, {
		reason: "an item with another key is another item, even in the same position",
		input:  input{kind: "Pod", desired: `spec: {containers: [{name: a}]}`, live: `spec: {containers: [{name: b}]}`},
		list:   "spec.containers", want: []string{"[name=a] a -", "[name=b] - b"},
	}, {
		reason: "both keys of a port count, since DNS uses one number over two protocols",
		input: input{kind: "Service", desired: `spec: {ports: [{name: udp, port: 53, protocol: UDP}]}`,
			live: `spec: {ports: [{name: tcp, port: 53, protocol: TCP}, {name: udp, port: 53, protocol: UDP}]}`},
		list: "spec.ports", want: []string{"[port=53,protocol=UDP] udp udp", "[port=53,protocol=TCP] - tcp"},
	}, {
		reason: "items that repeat a key pair in their order, so none is used twice",
		input: input{kind: "Service", desired: `spec: {ports: [{name: a, port: 80}, {name: b, port: 80}]}`,
			live: `spec: {ports: [{name: c, port: 80}, {name: d, port: 80}]}`},
		list: "spec.ports", want: []string{"[port=80,protocol=TCP] a c", "[port=80,protocol=TCP] b d"},
	}, {
		reason: "a custom resource has no Go type, so anyone's entry in managedFields gives the key",
		input: input{kind: "Widget", desired: `spec: {users: [{name: ours, id: 2}]}`,
			live: heldBy("other", `"f:users": {'k:{"id":1}': {}}`) + `spec: {users: [{name: theirs, id: 1}, {name: edited, id: 2}]}`},
		list: "spec.users", want: []string{"[id=2] ours edited", "[id=1] - theirs"},
	}})
}

func TestPairingWithoutKeys(t *testing.T) {
	testPairing(t, []pairing{{
		reason: "a field called name is no key unless a schema says so, so an item that moved is deleted and added",
		input:  input{kind: "Widget", desired: `spec: {rules: [{name: a}, {name: b}]}`, live: `spec: {rules: [{name: b}, {name: a}]}`},
		list:   "spec.rules", want: []string{"[0] a -", "[1] b b", "[1] - a"},
	}, {
		reason: "an item that was appended is named by its live position",
		input:  input{kind: "Widget", desired: `spec: {rules: [{name: a}]}`, live: `spec: {rules: [{name: a}, {name: b}]}`},
		list:   "spec.rules", want: []string{"[0] a a", "[1] - b"},
	}, {
		reason: "a shorter list lacks the item that was deleted, and the next is not changed",
		input:  input{kind: "Widget", desired: `spec: {rules: [{name: a}, {name: b}]}`, live: `spec: {rules: [{name: b}]}`},
		list:   "spec.rules", want: []string{"[0] a -", "[1] b b"},
	}, {
		reason: "an item that has gained a default is still found behind a deleted one",
		input: input{kind: "Widget", desired: `spec: {rules: [{name: a, port: 1}, {name: b, port: 2}, {name: c, port: 3}]}`,
			live: `spec: {rules: [{name: b, port: 2, protocol: TCP}, {name: c, port: 3, protocol: TCP}]}`},
		list: "spec.rules", want: []string{"[0] a -", "[1] b b", "[2] c c"},
	}, {
		reason: "an edited item goes with the one that it has most in common with",
		input: input{kind: "Widget", desired: `spec: {rules: [{name: a, team: x, port: 1}, {name: b, team: x, port: 2}]}`,
			live: `spec: {rules: [{name: edited, team: x, port: 2}]}`},
		list: "spec.rules", want: []string{"[0] a -", "[1] b edited"},
	}, {
		reason: "a deletion and an insertion elsewhere leave the length as it was, and the items between them paired",
		input:  input{kind: "Widget", desired: `spec: {rules: [{name: a}, {name: b}, {name: c}]}`, live: `spec: {rules: [{name: b}, {name: c}, {name: d}]}`},
		list:   "spec.rules", want: []string{"[0] a -", "[1] b b", "[2] c c", "[2] - d"},
	}, {
		reason: "items with nothing in common are paired by position, so a changed value is one difference",
		input:  input{kind: "Widget", desired: `spec: {rules: [{name: a}, {name: b}, {name: c}]}`, live: `spec: {rules: [{name: x}, {name: b}, {name: z}]}`},
		list:   "spec.rules", want: []string{"[0] a x", "[1] b b", "[2] c z"},
	}})
}

// Our port leaves its protocol to a default. Live has that number over two protocols.
const (
	ourPort  = `spec: {ports: [{name: ours, port: 53}]}`
	twoPorts = `spec: {ports: [{name: udp, port: 53, protocol: UDP}, {name: tcp, port: 53, protocol: TCP}]}`
	udpPort  = `spec: {ports: [{name: udp, port: 53, protocol: UDP}]}`
	holdsTCP = `"f:ports": {'k:{"port":53,"protocol":"TCP"}': {".": {}, "f:port": {}}}`
	holdsUDP = `"f:ports": {'k:{"port":53,"protocol":"UDP"}': {".": {}, "f:port": {}}}`
)

func TestPairingWithDefaultedKeys(t *testing.T) {
	byTCP := []string{"[port=53,protocol=TCP] ours tcp", "[port=53,protocol=UDP] - udp"}
	testPairing(t, []pairing{{
		reason: "the default of a built-in kind is known",
		input:  input{kind: "Service", desired: ourPort, live: twoPorts},
		list:   "spec.ports", want: byTCP,
	}, {
		reason: "a known default rules out the only live item, although its number agrees",
		input:  input{kind: "Service", desired: ourPort, live: udpPort},
		list:   "spec.ports", want: []string{"[port=53,protocol=TCP] ours -", "[port=53,protocol=UDP] - udp"},
	}, {
		reason: "the default of a CRD is unknown, so the item that our entry holds is ours",
		input:  input{kind: "Widget", desired: ourPort, live: heldBy(Owner, holdsTCP) + twoPorts},
		list:   "spec.ports", want: byTCP,
	}, {
		reason: "after a restore we hold nothing, so another manager's item may be ours",
		input:  input{kind: "Widget", desired: ourPort, live: heldBy("velero", holdsUDP) + udpPort},
		list:   "spec.ports", want: []string{"[port=53,protocol=UDP] ours udp"},
	}, {
		reason: "a default that the server has shown settles it with no entry of ours",
		input: input{kind: "Widget", desired: ourPort, live: heldBy("velero", holdsUDP) + twoPorts,
			keyDefaults: diff.KeyDefaults{".spec.ports": {"protocol": "TCP"}}},
		list: "spec.ports", want: byTCP,
	}, {
		reason: "an item that gives all its keys is never paired by some of them",
		input: input{kind: "Widget", desired: `spec: {ports: [{name: sctp, port: 53, protocol: SCTP}, {name: ours, port: 53}]}`,
			live: heldBy(Owner, holdsUDP) + udpPort},
		list: "spec.ports", want: []string{"[port=53,protocol=SCTP] sctp -", "[port=53,protocol=UDP] ours udp"},
	}})
}

func TestPairingUnderPaths(t *testing.T) {
	const desired, swapped = `spec: {rules: [{name: a, weight: 1}, {name: b, weight: 1}]}`, `spec: {rules: [{name: b, weight: 9}, {name: a, weight: 1}]}`
	byName, byPosition := []string{"[0] a a", "[1] b b"}, []string{"[0] a b", "[1] b a"}
	testPairing(t, []pairing{{
		reason: "an ignored path that chooses an item by a field makes that field the key",
		input:  input{kind: "Widget", desired: desired, live: swapped, ignore: []string{"spec.rules[name=b].weight"}},
		list:   "spec.rules", want: byName,
	}, {
		reason: "an exact path that chooses an item does the same",
		input:  input{kind: "Widget", desired: desired, live: swapped, exact: []string{"spec.rules[name=b]"}},
		list:   "spec.rules", want: byName,
	}, {
		reason: "a field that is ignored in every item has to stay with its item, so the other text fields pair them",
		input:  input{kind: "Widget", desired: desired, live: swapped, ignore: []string{"spec.rules[*].weight"}},
		list:   "spec.rules", want: byName,
	}, {
		reason: "the watched field of every item pairs them, so that the unwatched ones stay with it",
		input:  input{kind: "Widget", desired: desired, live: swapped, watch: []string{"spec.rules[*].name"}},
		list:   "spec.rules", want: byName,
	}, {
		reason: "an item whose text was edited falls back on the position that is left",
		input:  input{kind: "Widget", desired: desired, live: `spec: {rules: [{name: b}, {name: edited}]}`, ignore: []string{"spec.rules[*].weight"}},
		list:   "spec.rules", want: []string{"[0] a edited", "[1] b b"},
	}, {
		reason: "an ignored text may be anything, so it pairs nothing",
		input:  input{kind: "Widget", desired: desired, live: swapped, ignore: []string{"spec.rules[*].name"}},
		list:   "spec.rules", want: byPosition,
	}, {
		reason: "a path with an index asks for positions",
		input:  input{kind: "Widget", desired: desired, live: swapped, ignore: []string{"spec.rules[1].weight"}},
		list:   "spec.rules", want: byPosition,
	}, {
		reason: "a list's own keys win over those of a path",
		input: input{kind: "Service", desired: `spec: {ports: [{name: a, port: 80}]}`, live: `spec: {ports: [{name: a, port: 81}]}`,
			ignore: []string{"spec.ports[name=a].nodePort"}},
		list: "spec.ports", want: []string{"[port=80,protocol=TCP] a -", "[port=81,protocol=TCP] - a"},
	}})
}

func TestRepeatedKeysAreMarked(t *testing.T) {
	const once, twice = `spec: {containers: [{name: a}]}`, `spec: {containers: [{name: a}, {name: a}]}`
	for _, test := range []struct {
		reason, desired, live string
		isRepeat, repeatsKey  bool // of the second item
	}{
		{"our own repeat is marked, because an apply refuses it", twice, twice, true, false},
		{"someone's repeat of our key is marked, because it may override our item", once, twice, false, true},
		{"a repeat among others' items is not our concern", `spec: {containers: []}`, twice, false, false},
	} {
		t.Run(test.reason, func(t *testing.T) {
			items := at(t, input{kind: "Pod", desired: test.desired, live: test.live}.compare(t), "spec.containers").Parts
			if first := items[0]; first.IsRepeat || first.RepeatsKey {
				t.Error("the first item is marked")
			}
			if second := items[1]; second.IsRepeat != test.isRepeat || second.RepeatsKey != test.repeatsKey {
				t.Errorf("IsRepeat is %t, and RepeatsKey is %t", second.IsRepeat, second.RepeatsKey)
			}
		})
	}
}

func TestCandidateCounts(t *testing.T) {
	for _, test := range []struct {
		reason string
		input
		want []string
	}{
		{"after a restore, either live port may be ours", input{kind: "Widget", desired: ourPort, live: heldBy("velero", holdsUDP) + twoPorts}, []string{"ours 2"}},
		{"one candidate is still no proof", input{kind: "Widget", desired: ourPort, live: heldBy("velero", holdsUDP) + udpPort}, []string{"ours 1"}},
		{"our entry settles it", input{kind: "Widget", desired: ourPort, live: heldBy(Owner, holdsTCP) + twoPorts}, nil},
		{"an item with all its keys leaves nothing to ask", input{kind: "Widget", desired: udpPort, live: heldBy("velero", holdsUDP) + twoPorts}, nil},
		{"the defaults of a built-in kind are known", input{kind: "Service", desired: ourPort, live: twoPorts}, nil},
	} {
		t.Run(test.reason, func(t *testing.T) {
			var got []string
			for item, count := range test.compare(t).CandidateCounts() {
				got = append(got, fmt.Sprint(nameOf(item.Desired), " ", count))
			}
			slices.Sort(got)
			wantList(t, got, test.want)
		})
	}
}

func TestShownKeyDefaults(t *testing.T) {
	for _, test := range []struct{ reason, desired, holder, want string }{
		{"the key of the item that we applied shows the default", ourPort, Owner, `{".spec.ports":{"protocol":"UDP"}}`},
		{"another manager may have chosen its protocol", ourPort, "other", `{}`},
		{"a key that we gave is no default", udpPort, Owner, `{}`},
	} {
		t.Run(test.reason, func(t *testing.T) {
			root := input{kind: "Widget", desired: test.desired, live: heldBy(test.holder, holdsUDP) + udpPort}.compare(t)
			if got := spell(t, root.ShownKeyDefaults()); got != test.want {
				t.Errorf("got %s, want %s", got, test.want)
			}
		})
	}
}

func TestIndexesToKeys(t *testing.T) {
	in := input{kind: "Pod", desired: `spec: {containers: [{name: a, args: [x]}, {name: b}]}`, live: `spec: {containers: [{name: proxy}, {name: a}, {name: b}]}`}
	for _, test := range []struct{ reason, path, want string }{
		{"an index counts desired items, whatever was inserted", "spec.containers[1].image", "spec.containers[name=b].image"},
		{"a list without keys keeps its index", "spec.containers[0].args[0]", "spec.containers[name=a].args[0]"},
		{"an index past the desired items names no key", "spec.containers[2].image", "spec.containers[2].image"},
	} {
		t.Run(test.reason, func(t *testing.T) {
			keyed := in.compare(t).IndexesToKeys(fieldpath.Rules{Ignore: parse(t, []string{test.path})})
			if got := strings.Join(keyed.Ignore.Strings(), " "); got != test.want {
				t.Errorf("got %s, want %s", got, test.want)
			}
		})
	}
}
