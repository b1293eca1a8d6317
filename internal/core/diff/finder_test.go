package diff_test

import (
	"testing"

	"github.com/hashdrift/hashdrift/internal/core/diff"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

func TestFind(t *testing.T) {
	pod := input{kind: "Pod", desired: `spec: {hostname: a, containers: [{name: app, image: a, args: [x, z]}]}`}
	const image, secondArg = "spec.containers[name=app].image", "spec.containers[name=app].args[1]"
	for _, test := range []struct {
		reason string
		input
		path, object, want string
	}{
		{"a field is found by its name", pod, "spec.hostname", `spec: {hostname: b}`, `"b"`},
		{"a missing parent is no error", pod, image, ``, "-"},
		{"neither is a parent of another form", pod, image, `spec: {containers: none}`, "-"},
		{"a null is there, unlike a missing field", pod, "spec.hostname", `spec: {hostname: null}`, "null"},
		{"a webhook may insert an item before ours, so the key counts", pod, image, `spec: {containers: [{name: proxy, image: p}, {name: app, image: b}]}`, `"b"`},
		{"another item in the same position is not ours", pod, image, `spec: {containers: [{name: proxy, image: p}]}`, "-"},
		{"of two items with one key, the first counts", pod, image, `spec: {containers: [{name: app, image: b}, {name: app, image: c}]}`, `"b"`},
		{"without keys, the position counts", pod, secondArg, `spec: {containers: [{name: app, args: [z, x]}]}`, `"x"`},
		{"a shorter list has nothing there", pod, secondArg, `spec: {containers: [{name: app, args: [z]}]}`, "-"},
		{"the answer has the default of a key that we left out", input{kind: "Service", desired: ourPort},
			"spec.ports[port=53,protocol=TCP].name", twoPorts, `"tcp"`},
		{"in a custom resource, the live item gives that key", input{kind: "Widget", desired: ourPort, live: heldBy(Owner, holdsTCP) + twoPorts},
			"spec.ports[port=53,protocol=TCP].name", twoPorts, `"tcp"`},
	} {
		t.Run(test.reason, func(t *testing.T) {
			f, finder := at(t, test.compare(t), test.path), diff.In(Tree(t, test.object))
			for range 2 { // The second answer comes from the index.
				if got := spell(t, finder.Find(f)); got != test.want {
					t.Errorf("got %s, want %s", got, test.want)
				}
			}
		})
	}
}

func TestHasLiveValueOf(t *testing.T) {
	f := at(t, input{kind: "Pod", desired: `spec: {overhead: {cpu: "1"}}`, live: `spec: {overhead: {cpu: 200m}}`}.compare(t), "spec.overhead.cpu")
	for _, test := range []struct {
		reason, overhead string
		want             bool
	}{
		{"another spelling of the live value is no change", `{cpu: "0.2"}`, true},
		{"the desired value is one", `{cpu: "1"}`, false},
		{"a removal is one too", `{}`, false},
	} {
		t.Run(test.reason, func(t *testing.T) {
			if got := diff.In(Tree(t, `spec: {overhead: `+test.overhead+`}`)).HasLiveValueOf(f); got != test.want {
				t.Errorf("got %t", got)
			}
		})
	}
}
