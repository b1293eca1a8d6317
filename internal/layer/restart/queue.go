package restart

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/core/readiness"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
	"github.com/hashdrift/hashdrift/internal/model/workload"
)

// Limit is the option MaxRolling.
type Limit struct {
	Places   int
	Patience time.Duration
}

// With returns the limit that keeps both. The zero limit is none.
func (l Limit) With(other Limit) Limit {
	return Limit{min(cmp.Or(l.Places, other.Places), other.Places), max(l.Patience, other.Patience)}
}

// Progress is how far a workload of ours is.
type Progress struct {
	Generation int64
	// IsReady is false while the workload rolls, and also while it is scaled or is broken.
	IsReady bool
	// WrittenAt is when it was deleted, or else when we last changed it. That is zero if the cache strips managedFields.
	WrittenAt time.Time
}

// ProgressOf reads a workload's status.
func ProgressOf(obj object.Object, gvk schema.GroupVersionKind, owner string, now time.Time) Progress {
	writtenAt := ownership.LastWrite(obj, owner)
	if deletedAt := obj.GetDeletionTimestamp(); deletedAt != nil { // A replacement begins so, and stops the pods.
		writtenAt = deletedAt.Time
	}
	return Progress{obj.GetGeneration(), readiness.Judge(obj, gvk, now).Status == readiness.Ready, writtenAt}
}

// IsBroken tells whether a workload is not ready, and has no ready pod or a roll that is unfinished. A change may then
// be its cure. One that has only lost a pod to a drain, or is being scaled, is the worst one to restart.
func IsBroken(obj object.Object, gvk schema.GroupVersionKind, now time.Time) bool {
	whole, err := object.WithStatus(obj, gvk)
	if err != nil || !workload.RestartsPods(gvk) || readiness.Judge(whole, gvk, now).Status == readiness.Ready {
		return false
	}
	w := workload.Of(whole, gvk)
	return w.IsObserved() && (!w.HasReadyPods() || w.HasUnfinishedRoll())
}

const (
	// recountAfter keeps a fleet that waits from listing every workload in every pass.
	recountAfter = time.Second
	// cacheCatchesUpIn is how long a place is taken for a write that the cache does not show.
	cacheCatchesUpIn = time.Minute
	// turnLapsesIn is how long a workload keeps its turn without asking again.
	turnLapsesIn = 30 * time.Second
)

// Queue gives out the places of MaxRolling. Its zero value is ready for use, and it is safe for concurrent use.
type Queue struct {
	lock      sync.Mutex
	countedAt time.Time
	// countedKinds is the number of kinds that were known then.
	countedKinds int
	// unready has the time since which each workload that is not ready has had a place.
	unready map[memory.Key]time.Time
	// granted has the places that the cache has yet to show as taken.
	granted map[memory.Key]grant
	waiting map[memory.Key]turn
}

type grant struct {
	at time.Time
	// generation is that of the workload before the write.
	generation int64
}

type turn struct {
	since, lastAsked time.Time
	// places is the limit that the workload has asked under.
	places int
}

// Request asks for a place.
type Request struct {
	Limit
	Key        memory.Key
	Generation int64
	Now        time.Time
	// Count returns the progress of all our workloads. Kinds is the number of kinds that it lists, which only grows.
	Kinds int
	Count func() (map[memory.Key]Progress, error)
}

// Admit tells whether the workload may roll now, and takes a place for it if so. If not, ahead is how many have waited longer.
func (q *Queue) Admit(r Request) (admitted bool, ahead int, err error) {
	q.lock.Lock()
	defer q.lock.Unlock()
	if err := q.recount(r); err != nil {
		return false, 0, err
	}
	own, isWaiting := q.waiting[r.Key]
	if !isWaiting {
		own.since = r.Now
	}
	for _, other := range q.waiting {
		if other.since.Before(own.since) {
			ahead++
		}
	}
	if _, hasPlace := q.granted[r.Key]; !hasPlace && q.takenByOthers(r)+ahead >= r.Places {
		q.waiting[r.Key] = turn{own.since, r.Now, r.Places}
		return false, ahead, nil
	}
	q.granted[r.Key] = grant{r.Now, r.Generation}
	return true, 0, nil
}

func (q *Queue) recount(r Request) error {
	if isRecent := r.Now.Sub(q.countedAt) < recountAfter; isRecent && r.Kinds <= q.countedKinds {
		return nil
	}
	all, err := r.Count()
	if err != nil {
		return err
	}
	if q.granted == nil {
		q.granted, q.waiting = map[memory.Key]grant{}, map[memory.Key]turn{}
	}
	unready := map[memory.Key]time.Time{}
	for key, progress := range all {
		if !progress.IsReady {
			unready[key] = q.startOf(key, progress, r.Now)
		}
	}
	q.countedAt, q.countedKinds, q.unready = r.Now, r.Kinds, unready
	maps.DeleteFunc(q.granted, func(key memory.Key, g grant) bool {
		return all[key].Generation > g.generation || r.Now.Sub(g.at) > cacheCatchesUpIn
	})
	maps.DeleteFunc(q.waiting, func(_ memory.Key, t turn) bool { return r.Now.Sub(t.lastAsked) > turnLapsesIn })
	return nil
}

// startOf returns when a workload that is not ready took its place. Without managedFields, that is when the queue first saw it so.
func (q *Queue) startOf(key memory.Key, progress Progress, now time.Time) time.Time {
	if !progress.WrittenAt.IsZero() {
		return progress.WrittenAt
	}
	if g, isNew := q.granted[key]; isNew {
		return g.at
	}
	if start, isKnown := q.unready[key]; isKnown {
		return start
	}
	return now
}

func (q *Queue) takenByOthers(r Request) int {
	taken := map[memory.Key]bool{}
	for key, start := range q.unready {
		if r.Now.Sub(start) < r.Patience {
			taken[key] = true
		}
	}
	for key := range q.granted {
		taken[key] = true
	}
	delete(taken, r.Key)
	return len(taken)
}

// NextAfter returns those that may have a place now, if the workload has held one and is done. It asks that only if someone waits.
func (q *Queue) NextAfter(key memory.Key, isDone func() bool) (next []memory.Key) {
	q.lock.Lock()
	defer q.lock.Unlock()
	_, isUnready := q.unready[key]
	_, isGranted := q.granted[key]
	if hasPlace := isUnready || isGranted; !hasPlace || len(q.waiting) == 0 || !isDone() {
		return nil
	}
	q.countedAt = time.Time{}
	inOrder := slices.SortedFunc(maps.Keys(q.waiting), func(a, b memory.Key) int { return q.waiting[a].since.Compare(q.waiting[b].since) })
	for ahead, waiter := range inOrder {
		if ahead < q.waiting[waiter].places {
			next = append(next, waiter)
		}
	}
	return next
}

// Leave is told of a workload that no longer waits for a place. Unless its pods may be rolling, it also gives back one that it was granted.
func (q *Queue) Leave(key memory.Key, mayBeRolling bool) {
	q.lock.Lock()
	defer q.lock.Unlock()
	delete(q.waiting, key)
	if _, isGranted := q.granted[key]; isGranted && !mayBeRolling {
		delete(q.granted, key)
		q.countedAt = time.Time{} // The grant may also have stood for an earlier roll, which the last count has not seen.
	}
}
