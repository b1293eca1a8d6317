// Package memory holds what a tracker has learnt about each object. Except in
// the middle of a replacement, losing an entry costs at most one check or one read.
package memory

import (
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/hashdrift/hashdrift/annotate"
)

// Key names an object.
type Key struct {
	schema.GroupKind
	types.NamespacedName
}

// Memory is safe for concurrent use, and reading it takes no lock. Its zero value is empty.
type Memory struct {
	entries sync.Map // Key to *Entry
	size    atomic.Int64

	mu       sync.Mutex
	sweepAt  int64
	inFlight map[string]sets.Set[Key] // by tie
}

var none = new(Entry)

// Load returns the entry of an object, which may be empty. It must not be changed.
func (m *Memory) Load(key Key) *Entry {
	if e, ok := m.entries.Load(key); ok {
		return e.(*Entry)
	}
	return none
}

// Store replaces the entry of an object.
func (m *Memory) Store(key Key, e Entry, now time.Time) {
	e.At = now
	was, replaced := m.entries.Swap(key, &e)
	if !replaced {
		was = none
	}
	if was.(*Entry).isInFlight() || e.isInFlight() {
		m.index(key, was.(*Entry), &e)
	}
	if !replaced && m.sweepIsDue(m.size.Add(1)) {
		m.sweep(now)
	}
}

// NoteLostStamp sets [History.LostStamp], if the object has an entry that no call is storing at this moment.
func (m *Memory) NoteLostStamp(key Key, lost *annotate.Stamp) {
	was := m.Load(key)
	is := *was
	is.LostStamp = lost
	m.entries.CompareAndSwap(key, was, &is)
}

// Forget drops the entry of an object that is gone.
func (m *Memory) Forget(key Key) {
	if was, ok := m.entries.LoadAndDelete(key); ok {
		m.size.Add(-1)
		m.index(key, was.(*Entry), none)
		was.(*Entry).Kind.Forget(key.NamespacedName)
	}
}

// Len counts the entries.
func (m *Memory) Len() int { return int(m.size.Load()) }

// isInFlight tells whether the cache has yet to show that we have created the object, or deleted it.
func (e *Entry) isInFlight() bool { return e.Uncached || e.State == Pruned }

// InFlight lists the children with one of these ties whose creation or deletion the cache may not have shown yet.
func (m *Memory) InFlight(ties []string) (keys []Key) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, tie := range ties {
		keys = slices.AppendSeq(keys, maps.Keys(m.inFlight[tie]))
	}
	return keys
}

func (m *Memory) index(key Key, was, is *Entry) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.inFlight[was.Tie].Delete(key).Len() == 0 {
		delete(m.inFlight, was.Tie)
	}
	if !is.isInFlight() || is.Tie == "" {
		return
	}
	if m.inFlight == nil {
		m.inFlight = map[string]sets.Set[Key]{}
	}
	if m.inFlight[is.Tie] == nil {
		m.inFlight[is.Tie] = sets.Set[Key]{}
	}
	m.inFlight[is.Tie].Insert(key)
}

const firstSweep = 256

// sweepIsDue tells whether the entries have doubled since the last sweep, which keeps its cost per entry constant.
func (m *Memory) sweepIsDue(size int64) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	if size < max(m.sweepAt, firstSweep) {
		return false
	}
	m.sweepAt = 2 * size
	return true
}

// sweep forgets deleted objects. Nobody calls Ensure to say that one is gone.
func (m *Memory) sweep(now time.Time) {
	for key, e := range m.entries.Range {
		if e.(*Entry).isObsolete(key.(Key), now) {
			m.Forget(key.(Key))
		}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.sweepAt = 2 * m.size.Load()
}

func (e *Entry) isObsolete(key Key, now time.Time) bool {
	if e.Predecessor(now) != nil {
		return false
	}
	age := now.Sub(e.At)
	switch exists, known := e.Kind.Cached(key.NamespacedName); {
	case !known:
		return age > time.Hour
	case e.Uncached:
		return !exists && age > time.Second // a cache gets a moment to show a new object
	default:
		return !exists
	}
}
