package memory

import (
	"fmt"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
)

func TestSweepSparesAReplacementForAnHour(t *testing.T) {
	var m Memory
	key := func(name string) Key { return Key{NamespacedName: types.NamespacedName{Name: name}} }
	gone := func(types.NamespacedName) (exists, known bool) { return false, true }
	for name, age := range map[string]time.Duration{"waiting": time.Minute, "abandoned": 2 * time.Hour} {
		m.Store(key(name), Record{Cache: gone, Replaced: &Replaced{&unstructured.Unstructured{}, time.Now().Add(-age)}})
	}
	for i := m.Len(); i < firstSweep; i++ {
		m.Store(key(fmt.Sprint(i)), Record{Cache: gone})
	}
	if m.Len() != 1 || m.Load(key("waiting")).Predecessor() == nil {
		t.Errorf("%d records are left, want only the one that awaits its replacement", m.Len())
	}
}
