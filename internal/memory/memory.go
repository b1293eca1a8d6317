// Package memory holds what a tracker has learnt about each object. Except in
// the middle of a replacement, losing a record costs at most one check or one read.
package memory

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/resourceversion"

	"github.com/hashdrift/hashdrift/hash"
)

// Key names an object.
type Key struct {
	schema.GroupKind
	types.NamespacedName
}

// Record is what is known about one object.
type Record struct {
	UID types.UID
	// Version is the latest resourceVersion that was judged, and Content a digest of the object then.
	Version string
	Content hash.Sum
	// Fingerprint and Identity are those of the target that it was judged against.
	Fingerprint, Identity hash.Sum
	// Landed is the identity of the last target that the object was in sync with.
	Landed hash.Sum
	// Writing is the hash that is being written at this moment.
	Writing hash.Sum
	// Written are the resourceVersions that our last write produced.
	Written []string
	// Replaced is set from when Recreate deletes the object until its successor is created.
	Replaced *Replaced

	InSync bool
	// Confirmed is set if it took the server to show that the object is in sync.
	Confirmed bool
	// Uncached is set while the cache has not shown the object.
	Uncached bool
	// Passed is set once Prune has deleted the object at Version, or found it not to be ours.
	Passed bool

	Fight Fight
	Churn Churn
	// Tie names the parent.
	Tie string
	// Cache, if it can, says whether the object still exists.
	Cache func(types.NamespacedName) (exists, known bool)

	stored time.Time
}

// Replaced is an object as it was when it was deleted.
type Replaced struct {
	Object *unstructured.Unstructured
	At     time.Time
}

// Predecessor returns the object that awaits its replacement, or nil. After an hour, none is expected.
func (r *Record) Predecessor() *unstructured.Unstructured {
	if r.Replaced == nil || time.Since(r.Replaced.At) > time.Hour {
		return nil
	}
	return r.Replaced.Object
}

// Ahead tells whether we have seen a later version of the object than this one.
func (r *Record) Ahead(version string) bool {
	if r.UID == "" || version == r.Version { // the fake client gives no uid, and reuses versions
		return false
	}
	order, err := resourceversion.CompareResourceVersion(version, r.Version)
	return err == nil && order < 0
}

// Recent tells whether a cache may still be catching up with the record. Past
// that, an older version is more likely an etcd that was restored.
func (r *Record) Recent() bool { return time.Since(r.stored) < time.Minute }

// Memory is safe for concurrent use, and reading it takes no lock. Its zero value is empty.
type Memory struct {
	records sync.Map // Key to *Record
	size    atomic.Int64

	mu       sync.Mutex
	sweepAt  int64
	uncached map[string][]Key // by tie
}

var none = new(Record)

// Load returns the record of an object, which may be empty. It must not be changed.
func (m *Memory) Load(key Key) *Record {
	if r, ok := m.records.Load(key); ok {
		return r.(*Record)
	}
	return none
}

// Store replaces the record of an object.
func (m *Memory) Store(key Key, r Record) {
	r.stored = time.Now()
	was, replaced := m.records.Swap(key, &r)
	if replaced && !was.(*Record).Uncached && !r.Uncached {
		return
	}
	if replaced {
		m.index(key, was.(*Record), &r)
		return
	}
	m.index(key, none, &r)
	if m.due(m.size.Add(1)) {
		m.sweep()
	}
}

// Forget drops the record of an object that is gone.
func (m *Memory) Forget(key Key) {
	if was, ok := m.records.LoadAndDelete(key); ok {
		m.size.Add(-1)
		m.index(key, was.(*Record), none)
	}
}

// Len counts the records.
func (m *Memory) Len() int { return int(m.size.Load()) }

// Uncached lists the children of a parent that we have written and the cache has not shown yet.
func (m *Memory) Uncached(tie string) []Key {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.uncached[tie])
}

func (m *Memory) index(key Key, was, is *Record) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if rest := slices.DeleteFunc(m.uncached[was.Tie], func(k Key) bool { return k == key }); len(rest) > 0 {
		m.uncached[was.Tie] = rest
	} else {
		delete(m.uncached, was.Tie)
	}
	if is.Uncached && is.Tie != "" {
		if m.uncached == nil {
			m.uncached = map[string][]Key{}
		}
		m.uncached[is.Tie] = append(m.uncached[is.Tie], key)
	}
}

const (
	firstSweep = 256
	// longestUnknown is how long a record is kept when no cache can say whether its object exists.
	longestUnknown = time.Hour
)

// due tells whether the records have doubled since the last sweep, which keeps its cost per record constant.
func (m *Memory) due(size int64) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	if size < max(m.sweepAt, firstSweep) {
		return false
	}
	m.sweepAt = 2 * size
	return true
}

// sweep forgets deleted objects. Nobody calls Ensure to say that one is gone.
func (m *Memory) sweep() {
	for key, value := range m.records.Range {
		k, r := key.(Key), value.(*Record)
		if r.Predecessor() != nil {
			continue
		}
		exists, known := r.Cache(k.NamespacedName)
		// A cache gets a moment to show a new object.
		if age := time.Since(r.stored); known && !exists && (!r.Uncached || age > time.Second) || !known && age > longestUnknown {
			m.Forget(k)
		}
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.sweepAt = 2 * m.size.Load()
}
