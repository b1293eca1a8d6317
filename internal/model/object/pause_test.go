package object

import (
	"fmt"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation"
)

func TestOf(t *testing.T) {
	type keys = map[string]string
	for _, c := range []struct {
		name                string
		labels, annotations keys
		reason              string
		paused              bool
	}{
		{"an object with no mark is not paused", nil, nil, "", false},
		{"the annotation pauses", nil, keys{"a.io/paused": "an outage"}, "an outage", true},
		{"an empty label pauses", keys{"a.io/paused": ""}, nil, "", true},
		{"the label has its whole reason", keys{"a.io/paused": "an-outage"}, keys{"a.io/pause-reason": "an outage!"}, "an outage!", true},
		{"an undo removed the whole reason", keys{"a.io/paused": "an-outage"}, nil, "an-outage", true},
		{"an undo brought back an earlier reason", keys{"a.io/paused": "an-outage"}, keys{"a.io/pause-reason": "a test"}, "an-outage", true},
		{"a reason alone pauses nothing", nil, keys{"a.io/pause-reason": "a test"}, "", false},
		{"the label's reason comes first", keys{"a.io/paused": "new"}, keys{"a.io/paused": "old"}, "new", true},
		{"another owner's pause does not count", keys{"b.io/paused": "x"}, keys{"b.io/paused": "x"}, "", false},
	} {
		for _, obj := range []metav1.Object{&metav1.ObjectMeta{}, &unstructured.Unstructured{}} {
			obj.SetLabels(c.labels)
			obj.SetAnnotations(c.annotations)
			if reason, paused := PauseOf(obj, "a.io"); reason != c.reason || paused != c.paused {
				t.Errorf("%s, %T: got %q, %t", c.name, obj, reason, paused)
			}
		}
	}
}

func TestOfCopiesNoMap(t *testing.T) {
	many := map[string]string{}
	for i := range 100 {
		many[fmt.Sprint("key", i)] = "value"
	}
	obj := &unstructured.Unstructured{}
	obj.SetLabels(many)
	obj.SetAnnotations(many)
	if allocations := testing.AllocsPerRun(10, func() { PauseOf(obj, "a.io") }); allocations > 1 {
		t.Errorf("got %v allocations, want at most one, for the key", allocations)
	}
}

func TestLabelValueFitsALabelAndTellsReasonsApart(t *testing.T) {
	if got := PauseLabelValue(" incident 4711: bad release. "); got != "incident-4711-bad-release" {
		t.Errorf("got %q", got)
	}
	long := strings.Repeat("a long reason ", 10)
	seen := map[string]string{}
	for _, reason := range []string{"", "x", long + "one", long + "two", strings.Repeat("a", 55) + " " + long, "障害", "調査", "Störung", "Stärung"} {
		value := PauseLabelValue(reason)
		if problems := validation.IsValidLabelValue(value); len(problems) > 0 {
			t.Errorf("%q gives %q: %v", reason, value, problems)
		}
		if other, taken := seen[value]; taken {
			t.Errorf("%q and %q both give %q", reason, other, value)
		}
		seen[value] = reason
	}
}
