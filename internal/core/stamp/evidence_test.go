package stamp_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

func TestEvidence(t *testing.T) {
	// by makes the changes a, b, c and so on, with one manager for each.
	by := func(managers string) (changes []diff.Change) {
		for i, manager := range strings.Split(managers, ",") {
			changes = append(changes, diff.Change{Path: fmt.Sprintf("%c", 'a'+i), Manager: manager})
		}
		return changes
	}
	words := strings.Fields
	for _, c := range []struct {
		why     string
		changes []diff.Change
		want    annotate.Repair
	}{
		{"one manager is named once", by("x,x"), annotate.Repair{Paths: words("a b"), Manager: "x"}},
		{"each of two managers has its own field", by("x,y"), annotate.Repair{Paths: words("a b"), Managers: words("x y")}},
		{"nobody is blamed for a deletion", by("x,"), annotate.Repair{Paths: words("a b"), Managers: []string{"x", ""}}},
		{"the fields that are left out are counted", by("x,x,x,x,x,x,x,x,x,x"), annotate.Repair{Paths: words("a b c d e f g h"), Manager: "x", More: 2}},
		{"many fields of one manager do not hide another", by("x,x,x,x,x,x,x,x,x,y"),
			annotate.Repair{Paths: words("a b c d e f g j"), Managers: words("x x x x x x x y"), More: 2}},
		{"a path that is cut says so", []diff.Change{{Path: strings.Repeat("é", 200)}}, annotate.Repair{Paths: []string{strings.Repeat("é", 94) + "..."}}},
	} {
		live := stamp.Live{Object: Stored(t, config), Owner: Owner}
		if got := live.Evidence(c.changes, time.Time{}); !reflect.DeepEqual(*got, c.want) {
			t.Errorf("%s: got %+v, want %+v", c.why, *got, c.want)
		}
	}
}

func TestEvidenceKeepsOnlyTheValuesThatARecordWould(t *testing.T) {
	type tree = map[string]any
	const container = "spec.template.spec.containers[name=app]"
	for _, c := range []struct {
		why, kind, path string
		live            any
		want            string
	}{
		{"a rule shows what it granted", "Role.v1.rbac.authorization.k8s.io", "rules[2]",
			tree{"resources": []any{"secrets"}, "verbs": []any{"*"}}, `{"resources":["secrets"],"verbs":["*"]}`},
		{"an image is kept", "Deployment.v1.apps", container + ".image", "web:2", `"web:2"`},
		{"so is a zero", "Deployment.v1.apps", "spec.replicas", int64(0), "0"},
		{"a variable's value is not", "Deployment.v1.apps", container + ".env[name=A].value", "hunter2", ""},
		{"an item keeps the rest, and no digest", "Deployment.v1.apps", container + ".env[name=A]",
			tree{"name": "A", "value": "hunter2"}, `{"name":"A","value":"(not recorded)"}`},
		{"no text of a custom resource is kept", "Widget.v1.example.com", "spec.image", "hunter2", ""},
		{"not even a number in a Secret is", "Secret.v1.", "data.pin", int64(1234), ""},
		{"nor is a Secret's annotation", "Secret.v1.", "metadata.annotations.copy", "hunter2", ""},
		{"a deleted field has no value", "Deployment.v1.apps", "spec.replicas", nil, ""},
	} {
		gvk, _ := schema.ParseKindArg(c.kind)
		live := stamp.Live{Object: Stored(t, config), GVK: *gvk, Owner: Owner}
		got := live.Evidence([]diff.Change{{Path: c.path, Live: c.live}}, time.Time{})
		if strings.Join(got.Values, "") != c.want {
			t.Errorf("%s: got %q, want %q", c.why, got.Values, c.want)
		}
	}
}

// Evidence that does not fit into the stamp is dropped whole, so the values must not cost it the paths.
func TestLongValuesLeaveTheEvidenceWithinItsRoom(t *testing.T) {
	gvk := schema.GroupVersionKind{Group: "rbac.authorization.k8s.io", Version: "v1", Kind: "Role"}
	long := diff.Change{Path: "rules[0].verbs", Live: slices.Repeat([]any{"get"}, 500)}
	live := stamp.Live{Object: Stored(t, config), GVK: gvk, Owner: Owner}
	got := live.Evidence(slices.Repeat([]diff.Change{long}, 8), time.Now())
	text, err := json.Marshal(got)
	if err != nil || len(text) > 2560 {
		t.Errorf("the evidence has %d bytes: %v", len(text), err)
	}
	if len(got.Values) != 8 || !strings.HasSuffix(got.Values[0], "...") || got.Values[7] != "" {
		t.Errorf("want the first value cut and the last left out, got %q", got.Values)
	}
}

func TestDeletionAndEditKeepEachOthersEvidence(t *testing.T) {
	at := func(second int64) time.Time { return time.Unix(second, 0).UTC() }
	edit := &annotate.Repair{Time: at(2), Since: at(1), Manager: "x", Paths: []string{"a"}}
	both := annotate.Repair{Time: at(2), Since: at(1), Manager: "x", Paths: []string{"a"}, Deletion: at(5)}
	alone := annotate.Repair{Time: at(5), Paths: []string{}, Deletion: at(5)}
	live := stamp.Live{Object: Stored(t, config), Owner: Owner}
	live.Stamp.Repair = &alone
	for _, c := range []struct {
		why  string
		got  *annotate.Repair
		want annotate.Repair
	}{
		{"a reader that knows no deletions sees a repair at its time", stamp.WithDeletion(nil, at(5)), alone},
		{"a second deletion takes over from the first", stamp.WithDeletion(stamp.WithDeletion(nil, at(3)), at(5)), alone},
		{"an edit keeps its own times, by which RollOn goes", stamp.WithDeletion(edit, at(5)), both},
		{"the earlier evidence is not changed", edit, annotate.Repair{Time: at(2), Since: at(1), Manager: "x", Paths: []string{"a"}}},
		{"a later edit keeps the deletion", live.Evidence([]diff.Change{{Path: "b"}}, at(9)),
			annotate.Repair{Time: at(9), Paths: []string{"b"}, Deletion: at(5)}},
	} {
		if !reflect.DeepEqual(*c.got, c.want) {
			t.Errorf("%s: got %+v, want %+v", c.why, *c.got, c.want)
		}
	}
}
