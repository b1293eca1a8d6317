package memory

import (
	"fmt"
	"slices"
	"testing"
	"time"
)

var start = time.Unix(1e9, 0)

// repairWhenDue waits for as long as a repair of the paths must, makes it, and returns how long that was.
func repairWhenDue(t *testing.T, fight *Fight, now *time.Time, paths ...string) time.Duration {
	t.Helper()
	admitted, wait := fight.Admit(paths, *now)
	*now = now.Add(wait)
	admitted, again := admitted.Admit(paths, *now)
	if again != 0 {
		t.Fatalf("after waiting %s, the repair must wait %s more", wait, again)
	}
	*fight = admitted.Repaired(paths, *now)
	return wait
}

func TestFightSlowsRepairsAndEnds(t *testing.T) {
	var waits []time.Duration
	fight, now := Fight{}, start
	for range 11 { // the rival undoes each repair at once
		waits = append(waits, repairWhenDue(t, &fight, &now, "spec.replicas")/time.Second)
	}
	if want := []time.Duration{0, 0, 5, 10, 20, 40, 80, 160, 300, 300, 300}; !slices.Equal(waits, want) {
		t.Errorf("waited %d seconds, want %d", waits, want)
	}
	now = now.Add(7 * time.Minute)
	for range 2 {
		if wait := repairWhenDue(t, &fight, &now, "spec.replicas"); wait != 0 {
			t.Errorf("after a quiet spell, a repair must wait %s", wait)
		}
	}
}

func TestEditsAMinuteApartAreNoFight(t *testing.T) {
	fight, now := Fight{}, start
	for i := range 20 {
		if wait := repairWhenDue(t, &fight, &now, "spec.replicas"); wait != 0 {
			t.Fatalf("repair %d must wait %s", i+1, wait)
		}
		now = now.Add(31 * time.Second)
	}
}

// A person may edit several fields in turn. A rival that takes a new one each time is stopped all the same.
func TestOtherFieldsHaveAHigherLimit(t *testing.T) {
	fight, now := Fight{}, start
	for i := range repairsOfOneObject + 1 {
		if wait := repairWhenDue(t, &fight, &now, fmt.Sprint("data.key", i)); (wait > 0) != (i == repairsOfOneObject) {
			t.Errorf("repair %d must wait %s", i+1, wait)
		}
	}
}
