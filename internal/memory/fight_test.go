package memory

import (
	"slices"
	"testing"
	"time"
)

func TestFightSlowsRepairsAndEnds(t *testing.T) {
	var fight Fight
	var waits []time.Duration
	now := time.Unix(1e9, 0)
	for range 11 { // the rival undoes each repair at once
		wait := fight.Admit(now)
		waits, now = append(waits, wait/time.Second), now.Add(wait)
		if again := fight.Admit(now); again != 0 {
			t.Fatalf("after waiting %s, the repair must wait %s more", wait, again)
		}
		fight.Repaired(now)
	}
	if want := []time.Duration{0, 0, 5, 10, 20, 40, 80, 160, 300, 300, 300}; !slices.Equal(waits, want) {
		t.Errorf("waited %d seconds, want %d", waits, want)
	}
	now = now.Add(7 * time.Minute)
	for range 2 {
		if wait := fight.Admit(now); wait != 0 {
			t.Errorf("after a quiet spell, a repair must wait %s", wait)
		}
		fight.Repaired(now)
	}
}

func TestEditsAMinuteApartAreNoFight(t *testing.T) {
	var fight Fight
	for i := range 10 {
		now := time.Unix(1e9, 0).Add(time.Duration(i) * 31 * time.Second)
		if wait := fight.Admit(now); wait != 0 {
			t.Fatalf("repair %d must wait %s", i+1, wait)
		}
		fight.Repaired(now)
	}
}
