package memory

import (
	"fmt"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
)

// allGone is a kind of which the cache has no object.
type allGone struct{}

func (allGone) Cached(types.NamespacedName) (exists, known bool) { return false, true }
func (allGone) Version() string                                  { return "v1" }
func (allGone) Forget(types.NamespacedName)                      {}

func TestSweepSparesAReplacementForAnHour(t *testing.T) {
	var m Memory
	key := func(name string) Key { return Key{NamespacedName: types.NamespacedName{Name: name}} }
	gone := Child{Kind: allGone{}}
	for name, age := range map[string]time.Duration{"waiting": time.Minute, "abandoned": 2 * time.Hour} {
		replacement := &Replacement{Old: &unstructured.Unstructured{}, At: start.Add(-age)}
		m.Store(key(name), Notes{Child: gone, History: History{Replacement: replacement}}, start)
	}
	for i := m.Len(); i < firstSweep; i++ {
		m.Store(key(fmt.Sprint(i)), Notes{Child: gone}, start)
	}
	if m.Len() != 1 || m.Load(key("waiting")).Predecessor(start) == nil {
		t.Errorf("%d entries are left, want only the one that awaits its replacement", m.Len())
	}
}

func TestInSetOfFollowsTheNotes(t *testing.T) {
	var m Memory
	key := Key{NamespacedName: types.NamespacedName{Name: "web"}}
	notes := func(parent string, conclusion Conclusion) Notes {
		return Notes{Conclusion: conclusion, Child: Child{Tie: parent, LastCall: LastCall{Membership: Membership{InSetOf: parent}}, Kind: allGone{}}}
	}
	for _, step := range []struct {
		why   string
		notes Notes
		want  int
	}{
		{"a set has ensured it", notes("parent", InSync), 1},
		{"it was given to another parent", notes("other", InSync), 0},
		{"it waits to be pruned", notes("parent", Surplus), 1},
		{"it has been pruned", notes("parent", Pruned), 0},
		{"it is not ours to prune", notes("parent", NotPrunable), 0},
		{"it has left the set", notes("", InSync), 0},
		{"it has returned", notes("parent", InSync), 1},
	} {
		m.Store(key, step.notes, start)
		if got := m.InSetOf("parent"); len(got) != step.want {
			t.Errorf("%s: the parent has the children %v, want %d", step.why, got, step.want)
		}
	}
	if m.Forget(key); len(m.inSetOf)+len(m.inFlight) > 0 {
		t.Errorf("a forgotten object has left %v and %v behind", m.inSetOf, m.inFlight)
	}
}
