// Package memory holds what a tracker has learnt about each object. Losing an object's
// notes mostly costs one check or one read. docs/exceptions.md lists the cases in which it costs more.
package memory

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/hashdrift/hashdrift/annotate"
)

// Memory is safe for concurrent use, and reading it takes no lock. Its zero value is empty.
type Memory struct {
	notes sync.Map // Key to *Notes
	size  atomic.Int64

	mu                sync.Mutex
	sweepAt           int64
	inFlight, inSetOf byParent
}

var none = new(Notes)

// Load returns the notes on an object, which may be empty. They must not be changed.
func (m *Memory) Load(key Key) *Notes {
	if e, ok := m.notes.Load(key); ok {
		return e.(*Notes)
	}
	return none
}

// Store replaces the notes on an object.
func (m *Memory) Store(key Key, e Notes, now time.Time) {
	e.At = now
	was, replaced := m.notes.Swap(key, &e)
	if !replaced {
		was = none
	}
	m.index(key, was.(*Notes), &e)
	if !replaced && m.sweepIsDue(m.size.Add(1)) {
		m.sweep(now)
	}
}

// NoteLostStamp sets [History.LostStamp], if the object has notes that no call is storing at this moment.
func (m *Memory) NoteLostStamp(key Key, lost *annotate.Stamp) {
	was := m.Load(key)
	is := *was
	is.LostStamp = lost
	m.notes.CompareAndSwap(key, was, &is)
}

// Forget drops the notes on an object that is gone.
func (m *Memory) Forget(key Key) {
	if was, ok := m.notes.LoadAndDelete(key); ok {
		m.size.Add(-1)
		m.index(key, was.(*Notes), none)
		was.(*Notes).Kind.Forget(key.NamespacedName)
	}
}

// Len counts the objects.
func (m *Memory) Len() int { return int(m.size.Load()) }

const firstSweep = 256

// sweepIsDue tells whether the objects have doubled since the last sweep, which keeps its cost for each constant.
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
	for key, e := range m.notes.Range {
		if e.(*Notes).isObsolete(key.(Key), now) {
			m.Forget(key.(Key))
		}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.sweepAt = 2 * m.size.Load()
}

func (e *Notes) isObsolete(key Key, now time.Time) bool {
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
