package stamp_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/hashdrift/hashdrift/internal/core/diff"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

func TestLastWrite(t *testing.T) {
	const blue = `kind: ConfigMap, data: {color: blue, size: small}`
	for _, c := range []struct {
		why     string
		history History
		// desired is today's. want is the rebuilt write, and is empty if none may be made.
		desired, want string
		unknown       []string
	}{
		{why: "the live object has a text that desired has changed", history: History{Ensure(config)}, desired: blue, want: config},
		{why: "and one that desired has dropped", history: History{Ensure(config)}, desired: `kind: ConfigMap, data: {shape: round}`, want: config},
		{why: "desired has a text that someone has edited", history: History{Ensure(config), Edit("editor", `data: {size: big}`)}, desired: blue, want: config},
		{why: "and one that someone has deleted", history: History{Ensure(config), Edit("editor", `data: {size: null}`)}, desired: blue, want: config},
		{why: "an addition was never ours", history: History{Ensure(config), addKey}, desired: blue, want: config},
		{why: "the record has images and numbers",
			history: History{Ensure(firstPod), editImage, Edit("editor", `spec: {priority: 7}`)}, desired: secondPod, want: firstPod},
		{why: "it has the image that we sent, which a webhook may rewrite again",
			history: History{Webhook(`spec: {containers: [{name: web, image: "mirror/web:1"}]}`), Ensure(firstPod)}, desired: secondPod, want: firstPod},

		{why: "a text that both have changed keeps its live value", history: History{Ensure(config), editColor},
			desired: blue, want: `kind: ConfigMap, data: {color: green, size: small}`, unknown: []string{"data.color"}},
		{why: "one that was deleted stays away", history: History{Ensure(config), Edit("editor", `data: {color: null}`)},
			desired: blue, want: `kind: ConfigMap, data: {size: small}`, unknown: []string{"data.color"}},

		{why: "a webhook would rewrite its own text once more", history: History{Webhook(`data: {color: crimson}`), Ensure(config)}, desired: blue},
		{why: "the record says nothing of a Secret's values", history: History{Ensure(secret)}, desired: `kind: Secret, stringData: {password: other}`},
		{why: "an older release kept no record", history: History{Ensure(config), WithoutRecord()}, desired: blue},
		{why: "a caller's own Update is no write of ours", history: History{PutStamped("manager", config)}, desired: blue},
	} {
		t.Run(c.why, func(t *testing.T) {
			desired, err := Target(t, c.desired).Tree()
			Must(t, err)
			last, isKnown := Open(t, Play(t, c.history...)).LastWrite(desired)
			if isKnown != (c.want != "") {
				t.Fatalf("it is known: %t, as %v", isKnown, last.Content)
			}
			if !isKnown {
				return
			}
			want := Tree(t, c.want)
			for _, field := range []string{"data", "spec"} {
				if !reflect.DeepEqual(last.Content[field], want[field]) {
					t.Errorf("its %s is %v, want %v", field, last.Content[field], want[field])
				}
			}
			if got := diff.Paths(diff.Changes(last.Unknown)); !slices.Equal(got, c.unknown) {
				t.Errorf("the unknown edits are %q, want %q", got, c.unknown)
			}
		})
	}
}
