package stamp_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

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
