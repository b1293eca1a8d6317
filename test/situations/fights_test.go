package situations_test

import (
	"fmt"
	"testing"

	"github.com/hashdrift/hashdrift/drift"
)

// When another manager undoes each repair, the operator backs off and names it.

// To end a fight, a person has to know the other manager. Only repairs are slowed down, so a new desired lands at once.
func TestFightNamesTheRivalAndDelaysNoChange(t *testing.T) {
	s := newScene(t)
	s.landsAs(drift.Created, s.typedConfigMap("c", "ours"))
	var result drift.Result
	for _, want := range []drift.Action{drift.Repaired, drift.Repaired, drift.BackedOff} {
		s.edit(blank(s.typedConfigMap("c", "")), "rival", fields{"/data/key": "theirs"})
		result = s.landsAs(want, s.typedConfigMap("c", "ours"))
	}
	if result.Rival != "rival" || result.RequeueAfter <= 0 || len(result.Changes) != 1 {
		t.Errorf("got %s", result)
	}
	s.landsAs(drift.Updated, s.typedConfigMap("c", "new"))
}

// A fight is the same field being undone, not a person who tries one setting after another.
func TestDifferentEditsAreNoFight(t *testing.T) {
	s := newScene(t)
	desired := s.configMap(`{k0: a, k1: a, k2: a, k3: a}`)
	s.lands(desired)
	for i := range 4 {
		s.edit(desired, "kubectl-edit", fields{fmt.Sprint("/data/k", i): "b"})
		s.landsAs(drift.Repaired, desired)
	}
}

// Edits of other fields in between do not hide that one field is undone again and again.
func TestSameFieldAmongOthersIsAFight(t *testing.T) {
	s := newScene(t)
	desired := s.configMap(`{fought: a, k0: a, k1: a, k2: a}`)
	s.lands(desired)
	for i, want := range []drift.Action{drift.Repaired, drift.Repaired, drift.BackedOff} {
		s.edit(desired, "rival", fields{"/data/fought": "b", fmt.Sprint("/data/k", i): "b"})
		if result := s.landsAs(want, desired); result.Settled() != (want == drift.Repaired) {
			t.Errorf("after %s, Settled is %t", result.Action, result.Settled())
		}
	}
}

// A rival that takes a new field each time meets the ceiling for the whole object.
func TestRivalWithANewFieldEachTimeIsAFight(t *testing.T) {
	s := newScene(t)
	keys := many("/data")
	desired := s.set(s.configMap(`{}`), keys)
	s.lands(desired)
	for at := range keys {
		s.edit(desired, "rival", fields{at: "edited"})
		if s.lands(desired).Action == drift.BackedOff {
			return
		}
	}
	t.Errorf("it made %d repairs in a row", len(keys))
}
