package family_test

import (
	"testing"

	"github.com/hashdrift/hashdrift/internal/core/family"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

// These are parts of a parent's metadata.
const (
	asRead    = `uid: ours, generation: 2, resourceVersion: "10"`
	deleted   = `, deletionTimestamp: "2020-01-01T12:00:00Z"`
	orphaning = deleted + `, finalizers: [orphan]`
	paused    = `, labels: {` + Owner + `/paused: incident}`
)

func widget(metadata string) string { return `kind: Widget, metadata: {` + metadata + `}` }

func parentFrom(t *testing.T, text string) *family.Parent {
	t.Helper()
	obj := Stored(t, text)
	parent, err := family.NewParent(obj, obj.GroupVersionKind(), Owner)
	Must(t, err)
	return parent
}

func TestAParentNeedsAName(t *testing.T) {
	obj := Stored(t, widget(asRead))
	obj.SetName("")
	if _, err := family.NewParent(obj, obj.GroupVersionKind(), Owner); err == nil {
		t.Error("there is no error")
	}
}

func TestEitherCopyOfAParentMayPauseOrOrphan(t *testing.T) {
	const isPaused = "the parent is paused: incident"
	for _, c := range []struct {
		why, callers, servers string
		pause                 string
		isOrphaning           bool
	}{
		{why: "neither copy says anything"},
		{why: "the cache has yet to show a pause", servers: paused, pause: isPaused},
		{why: "the cache has yet to show its end", callers: paused, pause: isPaused},
		{why: "another operator's pause is not ours", servers: `, labels: {other.example.com/paused: incident}`},
		{why: "a second deletion has asked to orphan", callers: deleted, servers: orphaning, isOrphaning: true},
		{why: "the garbage collector has taken its finalizer off", callers: orphaning, servers: deleted, isOrphaning: true},
		{why: "a deletion in the foreground orphans nothing", callers: deleted, servers: deleted + `, finalizers: [foregroundDeletion]`},
		{why: "the finalizer may be set long before any deletion", callers: `, finalizers: [orphan]`, servers: `, finalizers: [orphan]`},
	} {
		t.Run(c.why, func(t *testing.T) {
			parent := parentFrom(t, widget(asRead+c.callers))
			parent.Confirm(Stored(t, widget(asRead+c.servers)))
			if parent.Pause() != c.pause || parent.IsOrphaning() != c.isOrphaning {
				t.Errorf("Pause is %q, and IsOrphaning is %t", parent.Pause(), parent.IsOrphaning())
			}
		})
	}
}

func TestVersionCoversWhatAParentAsksFor(t *testing.T) {
	before := parentFrom(t, widget(asRead)).Version()
	for _, c := range []struct {
		why, parent string
		isSame      bool
	}{
		{"a fight may keep changing the status", widget(`uid: ours, generation: 2, resourceVersion: "11"`) + `, status: {passes: 9}`, true},
		{"a spec that was changed and changed back asked for something else in between", widget(`uid: ours, generation: 4`), false},
		{"some kinds have no generation to show a change", widget(asRead) + `, spec: {size: 2}`, false},
		{"an annotation may say what is wanted", widget(asRead + `, annotations: {canary: "on"}`), false},
		{"a parent that is created again starts afresh", widget(`uid: new, generation: 2`), false},
	} {
		if isSame := parentFrom(t, c.parent).Version() == before; isSame != c.isSame {
			t.Errorf("%s: got %t", c.why, isSame)
		}
	}
}
