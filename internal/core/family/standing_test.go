package family_test

import (
	"testing"

	"github.com/hashdrift/hashdrift/internal/core/family"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

func TestConfirm(t *testing.T) {
	const newStatus, newSpec = `uid: ours, generation: 2, resourceVersion: "11"`, `uid: ours, generation: 3, resourceVersion: "11"`
	const another = `uid: another, generation: 2, resourceVersion: "11"`
	for _, c := range []struct {
		why, callers, servers string
		onlyOwns              bool
		want                  family.Standing
	}{
		{"nothing has changed", asRead, asRead, false, family.Current},
		{"the status has changed", asRead, newStatus, false, family.NewerVersion},
		{"a kind with no generation has changed", `uid: ours, resourceVersion: "10"`, `uid: ours, resourceVersion: "11"`, false, family.NewerVersion},
		{"the spec has changed", asRead, newSpec, false, family.NewerGeneration},
		{"a deletion raises the generation too", asRead, newSpec + deleted, false, family.DeletionUnseen},
		{"the caller knows of the deletion, and is cleaning up", asRead + deleted, asRead + deleted, false, family.Current},
		{"it was deleted and created again", asRead, another, false, family.Replaced},
		{"the server has none", asRead, "", false, family.Gone},
		{"the spec of a mere owner says nothing about the children", asRead, newSpec, true, family.Current},
		{"its deletion still takes them along", asRead, newSpec + deleted, true, family.DeletionUnseen},
		{"and a reference to its old uid would have them deleted", asRead, another, true, family.Replaced},
	} {
		InBothForms(t, c.why, func(t *testing.T, form Form) {
			callers := Stored(t, `kind: Deployment, metadata: {`+c.callers+`}`)
			parent, err := family.NewParent(form(callers), callers.GroupVersionKind(), Owner)
			Must(t, err)
			if parent.Standing() != family.Unconfirmed || !parent.CanBeConfirmed() {
				t.Errorf("before the server is asked, the standing is %d", parent.Standing())
			}
			if c.onlyOwns {
				parent.OnlyOwns(new(family.LastCopy))
			}
			if c.servers == "" {
				parent.Confirm(nil)
			} else {
				parent.Confirm(Stored(t, `kind: Deployment, metadata: {`+c.servers+`}`))
			}
			if got := parent.Standing(); got != c.want {
				t.Errorf("got %d (%s), want %d (%s)", got, got.Doubt(), c.want, c.want.Doubt())
			}
		})
	}
}

func TestWhatEachStandingAllows(t *testing.T) {
	want := map[family.Standing]struct {
		allowsWrites bool
		doubt        string
	}{
		family.Unconfirmed:     {false, ""},
		family.Current:         {true, ""},
		family.NewerVersion:    {true, "the parent has changed since this pass read it"},
		family.NewerGeneration: {false, "the parent has changed since this pass read it"},
		family.DeletionUnseen:  {false, "the parent is being deleted"},
		family.Replaced:        {false, "the parent has been replaced by another of the same name"},
		family.Gone:            {false, "the parent no longer exists"},
	}
	for s := range family.Gone + 1 {
		if s.AllowsWrites() != want[s].allowsWrites || s.Doubt() != want[s].doubt {
			t.Errorf("standing %d: AllowsWrites is %t, and Doubt is %q", s, s.AllowsWrites(), s.Doubt())
		}
	}
}

func TestAParentWithNoResourceVersionIsTakenAsItIs(t *testing.T) {
	if parent := parentFrom(t, widget(`uid: ours`)); parent.CanBeConfirmed() || parent.Standing() != family.Current {
		t.Errorf("CanBeConfirmed is %t, and the standing is %d", parent.CanBeConfirmed(), parent.Standing())
	}
}

// A patch of the status puts the server's newer spec into the caller's copy, after the children were built.
func TestRefreshingTheCallersCopyDoesNotHideANewSpec(t *testing.T) {
	parent := parentFrom(t, widget(asRead))
	parent.Object.SetGeneration(3)
	parent.Object.SetResourceVersion("12")
	parent.Confirm(parent.Object)
	if got := parent.Standing(); got != family.NewerGeneration {
		t.Errorf("the standing is %d", got)
	}
}
