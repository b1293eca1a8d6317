// Package memory has what a tracker has learnt about each object. To lose that mostly costs one check or one read.
// The manual lists the cases in which it costs more.
//
// [Known] is the engine's part. Each layer keeps its own in a [Table], whose rows are forgotten with the object.
package memory

import (
	"sync"
	"sync/atomic"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/lru"

	"github.com/hashdrift/hashdrift/annotate"
)

// Memory is safe for concurrent use, and reading it takes no lock. Its zero value is empty.
type Memory struct {
	known sync.Map // Key to *Known
	size  atomic.Int64
	// tables has a function for each table, which drops one row.
	tables     []func(Key)
	makeTraces sync.Once
	deleted    *lru.Cache

	mu      sync.Mutex
	sweepAt int64
}

var nothing = new(Known)

// Load returns what is known about an object, which may be nothing. It must not be changed.
func (m *Memory) Load(key Key) *Known {
	if k, ok := m.known.Load(key); ok {
		return k.(*Known)
	}
	return nothing
}

// Store replaces what is known about an object.
func (m *Memory) Store(key Key, k Known, now time.Time) {
	k.At = now
	if _, replaced := m.known.Swap(key, &k); !replaced {
		m.grow(now)
	}
}

// track makes sure that an object is known, so that the sweep comes to it.
func (m *Memory) track(key Key, kind Kind) {
	if m.Load(key) != nothing {
		return
	}
	now := time.Now()
	if _, wasKnown := m.known.LoadOrStore(key, &Known{At: now, Name: Name{Kind: kind}}); !wasKnown {
		m.grow(now)
	}
}

// SetLostStamp sets [History.LostStamp], if the object is known and no call is storing it at this moment.
func (m *Memory) SetLostStamp(key Key, lost *annotate.Stamp) {
	was := m.Load(key)
	is := *was
	is.LostStamp = lost
	m.known.CompareAndSwap(key, was, &is)
}

// SetDeleted is told of an object that we have deleted for good, or have found to be gone.
func (m *Memory) SetDeleted(key Key, kind Kind, last metav1.Object, now time.Time) {
	k := m.Load(key).ForAnotherObject()
	k.Kind, k.Uncached, k.DeletedUID, k.Trace = kind, false, last.GetUID(), Trace{}
	m.traces().Remove(key)
	k.Seen = Copy{UID: last.GetUID(), Version: last.GetResourceVersion()}
	m.Store(key, k, now)
}

// SawDeletion forgets an object that an event has shown to be gone. The traces of the latest few are kept.
func (m *Memory) SawDeletion(key Key) {
	if trace := m.Load(key).Trace; trace.UID != "" {
		m.traces().Add(key, trace)
	}
	m.Forget(key)
}

// TakeTrace returns what [Memory.SawDeletion] has kept, once.
func (m *Memory) TakeTrace(key Key) Trace {
	kept, _ := m.traces().Get(key)
	m.traces().Remove(key)
	trace, _ := kept.(Trace)
	return trace
}

func (m *Memory) traces() *lru.Cache {
	const most = 1000
	m.makeTraces.Do(func() { m.deleted = lru.New(most) })
	return m.deleted
}

// Forget drops all that is known about an object that is gone.
func (m *Memory) Forget(key Key) {
	if was, ok := m.known.LoadAndDelete(key); ok {
		m.size.Add(-1)
		was.(*Known).Kind.Forget(key.NamespacedName)
	}
	for _, forget := range m.tables {
		forget(key)
	}
}

// Len counts the objects.
func (m *Memory) Len() int { return int(m.size.Load()) }

const firstSweep = 256

// grow counts a new object. It sweeps each time that their number has doubled, which keeps the cost for each constant.
func (m *Memory) grow(now time.Time) {
	size := m.size.Add(1)
	m.mu.Lock()
	defer m.mu.Unlock()
	if size >= max(m.sweepAt, firstSweep) {
		m.sweep(now)
		m.sweepAt = 2 * m.size.Load()
	}
}

// sweep forgets deleted objects. Nobody calls Ensure to say that one is gone.
func (m *Memory) sweep(now time.Time) {
	for key, k := range m.known.Range {
		if k.(*Known).isObsolete(key.(Key), now) {
			m.Forget(key.(Key))
		}
	}
}

// WaitIsKeptFor is how long a creation that was put off is remembered after the last call about it.
const WaitIsKeptFor = time.Hour

func (k *Known) isObsolete(key Key, now time.Time) bool {
	if k.AwaitsSuccessor(now) {
		return false
	}
	age := now.Sub(k.At)
	switch exists, known := k.Kind.Cached(key.NamespacedName); {
	case !known:
		return age > time.Hour
	case k.Conclusion == Postponed && k.Seen.UID == "":
		return age > WaitIsKeptFor
	case k.Uncached, k.Seen.UID == "":
		return !exists && age > time.Second // a cache gets a moment to show a new object
	default:
		return !exists
	}
}
