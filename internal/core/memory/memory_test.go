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
