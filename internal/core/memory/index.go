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
	return m.inFlight.keys(ties)
}

// InASet lists the children with one of these ties that were last ensured in a set, and that pruning has not done with.
func (m *Memory) InASet(ties []string) []Key {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.inASet.keys(ties)
}

// filing has the tie under which each index lists an object. An empty one means that the index does not list it.
type filing struct{ inFlight, inASet string }

func (e *Notes) filing() (f filing) {
	if e.Uncached || e.Conclusion == Pruned {
		f.inFlight = e.Tie
	}
	if isOver := e.Conclusion == Pruned || e.Conclusion == NotPrunable; e.Place == InASet && !isOver {
		f.inASet = e.Tie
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
	m.inASet.move(key, from.inASet, to.inASet)
}

// byTie finds some of a parent's children. Its zero value is empty.
type byTie map[string]sets.Set[Key]

func (x byTie) keys(ties []string) (keys []Key) {
	for _, tie := range ties {
		keys = slices.AppendSeq(slices.Grow(keys, len(x[tie])), maps.Keys(x[tie]))
	}
	return keys
}

func (x *byTie) move(key Key, from, to string) {
	if (*x)[from].Delete(key).Len() == 0 {
		delete(*x, from)
	}
	if to == "" {
		return
	}
	if *x == nil {
		*x = byTie{}
	}
	if (*x)[to] == nil {
		(*x)[to] = sets.Set[Key]{}
	}
	(*x)[to].Insert(key)
}
