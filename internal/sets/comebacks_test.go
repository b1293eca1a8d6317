package sets

import (
	"slices"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/core/memory"
)

func childNamed(kind, name string) memory.Key {
	return memory.Key{GroupKind: schema.GroupKind{Kind: kind}, NamespacedName: types.NamespacedName{Namespace: "shop", Name: name}}
}

func TestAChildThatKeepsComingBackIsPrunedEverMoreSlowly(t *testing.T) {
	comebacks, child, parent, now := newComebacks(), childNamed("ConfigMap", "web"), hash.Sum{1}, noon
	var waits []time.Duration
	for range 10 { // the rival creates the child again at once
		wait := comebacks.Admit(child, parent, now)
		now = now.Add(wait)
		if again := comebacks.Admit(child, parent, now); again != 0 {
			t.Fatalf("after waiting %s, the deletion must wait %s more", wait, again)
		}
		comebacks.Count(child, parent, now)
		waits = append(waits, wait/time.Second)
	}
	if want := []time.Duration{0, 0, 5, 10, 20, 40, 80, 160, 300, 300}; !slices.Equal(waits, want) {
		t.Errorf("waited %d seconds, want %d", waits, want)
	}
}

func TestWhatCountsAsAComeback(t *testing.T) {
	web, parent := childNamed("ConfigMap", "web"), hash.Sum{1}
	// In each case the ConfigMap web has been pruned twice, and has come back again.
	for _, c := range []struct {
		why         string
		child       memory.Key
		parent      hash.Sum
		after, want time.Duration
	}{
		{"asking again does not make the wait longer", web, parent, 0, 5 * time.Second},
		{"the wait runs from the first time that it was asked for", web, parent, 2 * time.Second, 3 * time.Second},
		{"a parent that has changed may have asked for the child in between", web, hash.Sum{2}, 0, 0},
		{"another name is another child", childNamed("ConfigMap", "api"), parent, 0, 0},
		{"so is another kind", childNamed("Secret", "web"), parent, 0, 0},
		{"a quiet spell ends the fight", web, parent, 2 * time.Minute, 0},
	} {
		t.Run(c.why, func(t *testing.T) {
			comebacks := newComebacks()
			comebacks.Count(web, parent, noon)
			comebacks.Count(web, parent, noon)
			comebacks.Admit(web, parent, noon)
			if got := comebacks.Admit(c.child, c.parent, noon.Add(c.after)); got != c.want {
				t.Errorf("the deletion must wait %s, want %s", got, c.want)
			}
		})
	}
}

// A pass asks several times before it deletes, and a deletion may fail.
func TestOnlyDeletionsCountTowardsAFight(t *testing.T) {
	comebacks := newComebacks()
	for i := range 20 {
		if wait := comebacks.Admit(childNamed("ConfigMap", "web"), hash.Sum{1}, noon); wait != 0 {
			t.Fatalf("attempt %d must wait %s", i+1, wait)
		}
	}
}

func TestPruningsFarApartAreNoFight(t *testing.T) {
	comebacks, child := newComebacks(), childNamed("ConfigMap", "web")
	for i := range 20 {
		now := noon.Add(time.Duration(i) * time.Minute)
		if wait := comebacks.Admit(child, hash.Sum{1}, now); wait != 0 {
			t.Fatalf("deletion %d must wait %s", i+1, wait)
		}
		comebacks.Count(child, hash.Sum{1}, now)
	}
}
