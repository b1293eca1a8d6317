package diff_test

import (
	"strings"
	"testing"
	"time"

	"github.com/hashdrift/hashdrift/internal/core/diff"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

func (in input) changeAt(t *testing.T, path string) diff.Change {
	t.Helper()
	return diff.Changes([]*diff.Field{at(t, in.compare(t), path)})[0]
}

func TestChange(t *testing.T) {
	const red, selector = `data: {color: red}`, `spec: {selector: {app: web, tier: a}}`
	applied := Apply(Owner, `kind: ConfigMap, `+red)
	for _, test := range []struct {
		reason string
		input
		path, want string
	}{
		{"an edit reads from the live value to ours, and names who made it",
			input{desired: red, history: History{applied, Edit("kubectl-edit", `data: {color: blue}`)}}, "data.color", `"blue" -> "red" (set by kubectl-edit)`},
		{"a change of desired is nobody's edit", input{desired: `data: {color: blue}`, history: History{applied}}, "data.color", `"red" -> "blue"`},
		{"a manager that only agrees with our old value has made no change",
			input{desired: `data: {color: blue}`, history: History{applied, Apply("other", `kind: ConfigMap, `+red)}}, "data.color", `"red" -> "blue"`},
		{"a deletion leaves no manager", input{desired: red, history: History{applied, Edit("kubectl-edit", `data: {color: null, size: big}`)}},
			"data.color", `(absent) -> "red"`},
		{"a deletion inside an atomic value has rewritten it, which does leave one",
			input{desired: selector, history: History{Apply(Owner, `kind: Service, `+selector), Edit("kubectl-edit", `spec: {selector: {tier: null}}`)}},
			"spec.selector.tier", `(absent) -> "a" (set by kubectl-edit)`},
		{"a zero that means unset reads as absent", input{kind: "Pod", desired: `spec: {hostPID: true}`, live: `spec: {hostPID: false}`}, "spec.hostPID", `(absent) -> true`},
		{"a new order is shown by the keys, since the items are the same",
			input{kind: "Pod", desired: `spec: {containers: [{name: a}, {name: b}]}`, live: `spec: {containers: [{name: b}, {name: proxy}, {name: a}]}`},
			"spec.containers", `["[name=b]","[name=a]"] -> ["[name=a]","[name=b]"]`},
	} {
		t.Run(test.reason, func(t *testing.T) {
			change := test.changeAt(t, test.path)
			if got, want := change.String(), test.path+": "+test.want; got != want {
				t.Errorf("got  %s\nwant %s", got, want)
			}
			if change.Time.IsZero() != (change.Manager == "") {
				t.Errorf("the manager is %q, and the time is %s", change.Manager, change.Time)
			}
		})
	}
}

func TestChangeHidesASecretsValues(t *testing.T) {
	const hidden = `(hidden) -> (hidden)`
	for _, test := range []struct {
		// VALUE in the tree stands for "ours" in desired, and for "theirs" in live.
		reason, kind, tree, path, want string
	}{
		{"a value is hidden", "Secret", `data: {password: VALUE}`, "data.password", hidden},
		{"so is the map around it", "Secret", `data: {password: VALUE}`, "data", hidden},
		{"stringData holds the same in plain text", "Secret", `stringData: {password: VALUE}`, "stringData.password", hidden},
		{"a misspelt field holds a password too", "Secret", `stringdata: {password: VALUE}`, "stringdata.password", hidden},
		{"kubectl copies the values into an annotation", "Secret", `metadata: {annotations: {copy: VALUE}}`, "metadata.annotations.copy", hidden},
		{"metadata as a whole has the annotations in it", "Secret", `metadata: {annotations: {copy: VALUE}}`, "metadata", hidden},
		{"a label is no secret", "Secret", `metadata: {labels: {app: VALUE}}`, "metadata.labels.app", `"theirs" -> "ours"`},
		{"the type is none either", "Secret", `type: VALUE`, "type", `"theirs" -> "ours"`},
		{"a ConfigMap's values are shown", "ConfigMap", `data: {password: VALUE}`, "data.password", `"theirs" -> "ours"`},
	} {
		t.Run(test.reason, func(t *testing.T) {
			in := input{kind: test.kind, desired: strings.ReplaceAll(test.tree, "VALUE", "ours"), live: strings.ReplaceAll(test.tree, "VALUE", "theirs")}
			change := in.changeAt(t, test.path)
			if got, want := change.String(), test.path+": "+test.want; got != want {
				t.Errorf("got  %s\nwant %s", got, want)
			}
			if encoded := spell(t, change); test.want == hidden && strings.Count(encoded, `"(hidden)"`) != 2 {
				t.Errorf("as JSON, it is %s", encoded)
			}
		})
	}
}

// Whether a key exists is no secret, and tells a reader what has happened.
func TestChangeShowsThatASecretsKeyIsAbsent(t *testing.T) {
	root := input{kind: "Secret", desired: `data: {deleted: b25l}`, live: `data: {added: dHdv}`}.compare(t)
	var got []string
	for _, change := range diff.Changes(root.Differences(func(f *diff.Field) bool { return f.Is("data", "added") })) {
		got = append(got, change.String())
	}
	wantList(t, got, []string{"data.added: (hidden) -> (absent)", "data.deleted: (absent) -> (hidden)"})
}

// The caller gets the change, and the live object may belong to a cache.
func TestChangeSharesNoValue(t *testing.T) {
	f := at(t, input{kind: "Widget", desired: `spec: {hosts: [a]}`, live: `spec: {hosts: [b]}`}.compare(t), "spec.hosts")
	change := f.ChangeFrom(f.Desired)
	change.Desired.([]any)[0], change.Live.([]any)[0] = "changed", "changed"
	wantList(t, []string{spell(t, f.Desired), spell(t, f.Live)}, []string{`["a"]`, `["b"]`})
}

func TestSpell(t *testing.T) {
	for _, test := range []struct {
		reason string
		value  any
		want   string
	}{
		{"an empty text is not an absent value", "", `""`},
		{"quotes tell a text from a number", "1", `"1"`},
		{"a number has none", int64(1), `1`},
		{"a map fits on one line", map[string]any{"a": []any{true, nil}}, `{"a":[true,null]}`},
		{"a value must not start a line or control a terminal", "a\n\x1b[2J", `"a\n\x1b[2J"`},
		{"a long text is cut between characters", strings.Repeat("é", 81), `"` + strings.Repeat("é", 80) + `..."`},
		{"one that just fits is whole", strings.Repeat("é", 80), `"` + strings.Repeat("é", 80) + `"`},
	} {
		t.Run(test.reason, func(t *testing.T) {
			if got := diff.Spell(test.value); got != test.want {
				t.Errorf("got %s, want %s", got, test.want)
			}
		})
	}
}

func TestWithoutValues(t *testing.T) {
	for _, test := range []struct{ reason, manager, want string }{
		{"more people may read an event than the object", "kubectl-edit", "data.a (set by kubectl-edit)"},
		{"a deletion has no manager to name", "", "data.a"},
		{"anyone can choose a manager's name, which must not start a line in a log", "a\nb", `data.a (set by a\nb)`},
	} {
		t.Run(test.reason, func(t *testing.T) {
			if got := diff.WithoutValues(diff.Change{Path: "data.a", Desired: "ours", Live: "theirs", Manager: test.manager}); got != test.want {
				t.Errorf("got %s, want %s", got, test.want)
			}
		})
	}
}

func TestLatestManager(t *testing.T) {
	by := func(manager string, second int64) diff.Change {
		return diff.Change{Manager: manager, Time: time.Unix(second, 0)}
	}
	for _, test := range []struct {
		reason  string
		changes []diff.Change
		want    string
	}{
		{"the time decides, and not the order of the paths", []diff.Change{by("a", 1), by("b", 3), by("c", 2)}, "b"},
		{"a deletion hides no manager", []diff.Change{by("a", 1), by("", 2)}, "a"},
		{"the entry of kubectl scale has no time, and still counts", []diff.Change{{Manager: "kubectl"}}, "kubectl"},
		{"deletions alone name nobody", []diff.Change{{}}, ""},
	} {
		t.Run(test.reason, func(t *testing.T) {
			if got := diff.LatestManager(test.changes); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}
