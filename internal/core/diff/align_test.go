package diff

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// Whatever is deleted and inserted, each item that stays must be paired with itself, although the server has added a default to it.
func TestAlignFindsEachItemThatStays(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 300 {
		var ours, other []any
		stays := map[int]int{}
		for i := range random.IntN(40) {
			if random.IntN(8) == 0 {
				other = append(other, map[string]any{"name": int64(-1 - i), "severity": "page", "protocol": "TCP"})
			}
			ours = append(ours, map[string]any{"name": int64(i), "severity": "page"})
			if random.IntN(8) > 0 {
				stays[i] = len(other)
				other = append(other, map[string]any{"name": int64(i), "severity": "page", "protocol": "TCP"})
			}
		}
		found := align(ours, other)
		for i, want := range stays {
			if found[i] != want {
				t.Fatalf("round %d: item %d is paired with %d, want %d, in %v", round, i, found[i], want, other)
			}
		}
	}
}

// An edit can only go unseen if an item is used twice, or if two pairs cross.
func TestAlignKeepsTheOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	list := func() (items []any) {
		for range random.IntN(1 << random.IntN(10)) {
			items = append(items, int64(random.IntN(5)))
		}
		return items
	}
	for range 500 {
		ours, other := list(), list()
		paired := slices.DeleteFunc(align(ours, other), func(j int) bool { return j == nowhere })
		if !slices.IsSorted(paired) || len(slices.Compact(slices.Clone(paired))) != len(paired) {
			t.Fatalf("%v and %v are paired as %v", ours, other, paired)
		}
	}
}

func TestAlignFindsADeletionAtTheStartOfALongList(t *testing.T) {
	var ours, other []any
	for i := range int64(20_000) {
		ours, other = append(ours, map[string]any{"port": i}), append(other, map[string]any{"port": i, "protocol": "TCP"})
	}
	if found := align(ours, other[1:]); found[0] != nowhere || found[1] != 0 || found[len(found)-1] != len(other)-2 {
		t.Errorf("the pairs start with %v", found[:3])
	}
}
