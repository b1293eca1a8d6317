package memory

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"
)

// InFlight lists the children with one of these ties whose creation or deletion the cache may not have shown yet.
func (m *Memory) InFlight(ties []string) []Key {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.inFlight.keys(ties...)
}

// InSetOf lists the children that have this [Membership.InSetOf], less those that are pruned or have turned out not to be ours.
func (m *Memory) InSetOf(parent string) []Key {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.inSetOf.keys(parent)
}

// filing has the parent under which each index lists an object. An empty one means that the index does not list it.
type filing struct{ inFlight, inSetOf string }

func (e *Notes) filing() (f filing) {
	if e.Uncached || e.Conclusion == Pruned {
		f.inFlight = e.Tie
	}
	if e.Conclusion != Pruned && e.Conclusion != NotPrunable {
		f.inSetOf = e.InSetOf
	}
	return f
}

// index takes no lock unless the object has to be filed anew.
func (m *Memory) index(key Key, was, is *Notes) {
	from := was.filing()
	if from == is.filing() {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	to := m.Load(key).filing() // An event and a call may both have changed the notes, and may come here in either order.
	m.inFlight.move(key, from.inFlight, to.inFlight)
	m.inSetOf.move(key, from.inSetOf, to.inSetOf)
}

// byParent finds some of a parent's children. Its zero value is empty.
type byParent map[string]sets.Set[Key]

func (x byParent) keys(parents ...string) (keys []Key) {
	for _, parent := range parents {
		keys = slices.AppendSeq(slices.Grow(keys, len(x[parent])), maps.Keys(x[parent]))
	}
	return keys
}

func (x *byParent) move(key Key, from, to string) {
	if (*x)[from].Delete(key).Len() == 0 {
		delete(*x, from)
	}
	if to == "" {
		return
	}
	if *x == nil {
		*x = byParent{}
	}
	if (*x)[to] == nil {
		(*x)[to] = sets.Set[Key]{}
	}
	(*x)[to].Insert(key)
}
