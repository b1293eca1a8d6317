//go:build unix

package fleet

import (
	"maps"
	"net/http"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"
)

// usage is what an operator's process has done since it was last asked.
type usage struct {
	// Requests are counted by verb and resource, as in "PATCH apps/status". Passes are counted by parent.
	Requests, Passes map[string]int
	CPU              time.Duration
	// Heap is zero unless it was asked for.
	Heap uint64
}

// meter counts an operator's requests and passes, and knows when it is at rest.
type meter struct {
	mu               sync.Mutex
	requests, passes map[string]int
	running          int
	lastEnded        time.Time
	cpuTaken         time.Duration
}

// begin counts a request or a pass. The operator is busy until end is called.
func (m *meter) begin(counts map[string]int, key string) (end func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	counts[key]++
	m.running++
	return func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.running--
		m.lastEnded = time.Now()
	}
}

// roundTrip leaves out discovery and the cache's lists and watches, whose number does not grow with the fleet.
func (m *meter) roundTrip(r *http.Request, next http.RoundTripper) (*http.Response, error) {
	_, path, isNamespaced := strings.Cut(r.URL.Path, "/namespaces/")
	parts := strings.Split(path, "/") // These are the namespace, the resource, the name and the subresource.
	fillsTheCache := len(parts) == 2 && (r.URL.Query().Has("watch") || r.URL.Query().Has("resourceVersion"))
	if isNamespaced && !fillsTheCache {
		resource := slices.Concat(parts[1:min(2, len(parts))], parts[min(3, len(parts)):])
		defer m.begin(m.requests, r.Method+" "+strings.Join(resource, "/"))()
	}
	return next.RoundTrip(r)
}

// awaitRest returns once the operator has done nothing for a second. It seldom wakes, as that would cost CPU time.
func (m *meter) awaitRest() {
	for isAtRest := false; !isAtRest; {
		since := time.Now()
		time.Sleep(time.Second)
		m.mu.Lock()
		isAtRest = m.running == 0 && m.lastEnded.Before(since)
		m.mu.Unlock()
	}
}

// take returns the usage since the last call.
func (m *meter) take() (usage, error) {
	var self syscall.Rusage
	err := syscall.Getrusage(syscall.RUSAGE_SELF, &self)
	cpu := time.Duration(self.Utime.Nano()+self.Stime.Nano()) - m.cpuTaken
	m.cpuTaken += cpu
	m.mu.Lock()
	defer m.mu.Unlock()
	defer clear(m.requests)
	defer clear(m.passes)
	return usage{Requests: maps.Clone(m.requests), Passes: maps.Clone(m.passes), CPU: cpu}, err
}

func liveHeap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // The second collection empties the pools.
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}
