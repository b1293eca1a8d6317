package stamp_test

import (
	"testing"

	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

func TestShowsAPlainEdit(t *testing.T) {
	const pod = `kind: Pod, spec: {priority: 1, containers: [{name: web, image: "web:1"}, {name: log, image: "log:1"}]}`
	image := func(tag string) Step {
		return Edit("kubectl-set", `spec: {containers: [{name: web, image: "web:1"}, {name: log, image: "log:`+tag+`"}]}`)
	}
	for _, c := range []struct {
		why   string
		steps []Step
		want  bool
	}{
		{"nobody has written since", nil, false},
		{"a text in a list item has changed", []Step{image("2")}, true},
		{"a number has changed", []Step{Edit("kubectl-edit", `spec: {priority: 2}`)}, true},
		{"an edit that was put back by hand must cost no read", []Step{image("2"), image("1")}, false},
		{"an addition is no edit", []Step{image("2"), image("1"), Edit("scheduler", `spec: {nodeName: a}`)}, false},
		{"a deletion leaves no manager, and takes a diff", []Step{Edit("kubectl-edit", `spec: {priority: null}`)}, false},
	} {
		t.Run(c.why, func(t *testing.T) {
			live := Open(t, Play(t, append([]Step{Ensure(pod)}, c.steps...)...))
			if got := live.ShowsAPlainEdit(Target(t, pod)); got != c.want {
				t.Errorf("got %t, want %t", got, c.want)
			}
		})
	}
}
