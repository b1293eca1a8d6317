package memory

import (
	"fmt"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/types"
)

// allGone is a kind of which the cache has no object.
type allGone struct{}

func (allGone) Cached(types.NamespacedName) (exists, known bool) { return false, true }
func (allGone) Version() string                                  { return "v1" }
func (allGone) Forget(types.NamespacedName)                      {}

func named(name string) Key { return Key{NamespacedName: types.NamespacedName{Name: name}} }

var gone = Known{Seen: Copy{UID: "gone"}, Name: Name{Kind: allGone{}}}

func fillUntilTheSweep(m *Memory, now time.Time) {
	for i := m.Len(); i < firstSweep; i++ {
		m.Store(named(fmt.Sprint(i)), gone, now)
	}
}

func TestSweepSparesAReplacementForAnHour(t *testing.T) {
	var m Memory
	for name, age := range map[string]time.Duration{"waiting": time.Minute, "abandoned": 2 * time.Hour} {
		replaced := gone
		replaced.ReplacedAt = start.Add(-age)
		m.Store(named(name), replaced, start)
	}
	fillUntilTheSweep(&m, start)
	if m.Len() != 1 || !m.Load(named("waiting")).AwaitsSuccessor(start) {
		t.Errorf("%d entries are left, want only the one that awaits its replacement", m.Len())
	}
}

func TestRowGoesWithItsObject(t *testing.T) {
	for why, end := range map[string]func(*Memory){
		"an event has told of the deletion":   func(m *Memory) { m.Forget(named("web")) },
		"the engine has never known the name": func(m *Memory) { fillUntilTheSweep(m, time.Now().Add(2*time.Hour)) },
	} {
		var m Memory
		table := NewTable[int](&m)
		table.Store(named("web"), allGone{}, 7)
		if got := table.Load(named("web")); got != 7 {
			t.Fatalf("the row is %d", got)
		}
		if end(&m); table.Load(named("web")) != 0 {
			t.Errorf("%s, and the row is still there", why)
		}
	}
}
