package restart_test

import (
	"errors"
	"testing"
	"time"

	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/layer/restart"
)

var start = time.Date(2026, 5, 4, 3, 0, 0, 0, time.UTC)

func second(n int) time.Time { return start.Add(time.Duration(n) * time.Second) }

func keyOf(name string) (key memory.Key) {
	key.Name = name
	return key
}

// fleet is a queue with one place and a patience of 100 seconds, and the cache that it counts from.
type fleet struct {
	*testing.T
	queue  restart.Queue
	cache  map[memory.Key]restart.Progress
	kinds  int
	counts int
}

func (f *fleet) asks(name string, at int, want bool) {
	f.Helper()
	admitted, _, err := f.queue.Admit(restart.Request{
		Limit: restart.Limit{Places: 1, Patience: 100 * time.Second}, Key: keyOf(name), Generation: 1, Now: second(at),
		Kinds: f.kinds,
		Count: func() (map[memory.Key]restart.Progress, error) {
			f.counts++
			return f.cache, nil
		},
	})
	if err != nil || admitted != want {
		f.Errorf("%s is admitted at second %d: %t, %v, want %t", name, at, admitted, err, want)
	}
}

func (f *fleet) showsRolling(name string, since time.Time) {
	f.cache[keyOf(name)] = restart.Progress{Generation: 2, WrittenAt: since}
}

func (f *fleet) showsDone(name string) {
	f.cache[keyOf(name)] = restart.Progress{Generation: 2, IsReady: true}
}

func TestQueue(t *testing.T) {
	for why, story := range map[string]func(*fleet){
		"a place is taken before the cache shows the write": func(f *fleet) {
			f.asks("a", 0, true)
			f.queue.Leave(keyOf("a"), true)
			f.asks("b", 5, false)
		},
		"a call that asks twice keeps its place": func(f *fleet) {
			f.asks("a", 0, true)
			f.asks("b", 0, false)
			f.asks("a", 1, true)
		},
		"a write that was not made gives its place back": func(f *fleet) {
			f.asks("a", 0, true)
			f.queue.Leave(keyOf("a"), false)
			f.asks("b", 0, true)
		},
		"a second change that is refused does not give back the place of the first": func(f *fleet) {
			f.asks("a", 0, true)
			f.showsRolling("a", start)
			f.asks("a", 0, true)
			f.queue.Leave(keyOf("a"), false)
			f.asks("b", 0, false)
		},
		"a write that the cache never shows does not keep its place for good": func(f *fleet) {
			f.asks("a", 0, true)
			f.asks("b", 59, false)
			f.asks("b", 61, true)
		},
		"the next in line is told of a free place, and gets it with no wait for a new count": func(f *fleet) {
			f.asks("a", 0, true)
			f.queue.Leave(keyOf("a"), true)
			f.asks("b", 1, false)
			f.asks("c", 2, false)
			f.showsDone("a")
			if next := f.queue.NextAfter(keyOf("a"), func() bool { return true }); len(next) != 1 || next[0] != keyOf("b") {
				f.Errorf("the next are %v", next)
			}
			f.asks("b", 2, true)
		},
		"a finished rollout frees its place": func(f *fleet) {
			f.asks("b", 0, true)
			f.showsDone("b")
			f.asks("c", 2, true)
		},
		"an earlier process's rollout holds a place until the patience since its write ends": func(f *fleet) {
			f.showsRolling("a", second(-90))
			f.asks("b", 9, false)
			f.asks("b", 10, true)
		},
		"without managedFields, the patience runs from when a rollout was first seen": func(f *fleet) {
			f.showsRolling("a", time.Time{})
			f.asks("b", 0, false)
			f.asks("b", 99, false)
			f.asks("b", 100, true)
		},
		"an earlier process's rollout counts as soon as its kind is known": func(f *fleet) {
			f.asks("a", 0, true)
			f.queue.Leave(keyOf("a"), false)
			f.kinds++
			f.showsRolling("of another kind", start)
			f.asks("b", 0, false)
		},
		"a workload does not wait for itself": func(f *fleet) {
			f.showsRolling("b", start)
			f.asks("b", 1, true)
		},
		"the longest wait goes first, whoever asks first": func(f *fleet) {
			f.showsRolling("a", start)
			f.asks("c", 1, false)
			f.asks("b", 2, false)
			f.showsDone("a")
			f.asks("b", 4, false)
			f.asks("c", 5, true)
		},
		"a workload that has stopped asking, as a deleted one does, loses its turn": func(f *fleet) {
			f.showsRolling("a", start)
			f.asks("b", 1, false)
			f.showsDone("a")
			f.asks("c", 30, false)
			f.asks("c", 32, true)
		},
		"a workload whose change was withdrawn leaves its turn at once": func(f *fleet) {
			f.showsRolling("a", start)
			f.asks("b", 1, false)
			f.queue.Leave(keyOf("b"), false)
			f.showsDone("a")
			f.asks("c", 3, true)
		},
		"a fleet that waits is counted once a second, and not once for each workload": func(f *fleet) {
			f.asks("a", 0, true)
			f.asks("b", 0, false)
			f.asks("c", 1, false)
			if f.counts != 2 {
				f.Errorf("it was counted %d times, want 2", f.counts)
			}
		},
	} {
		t.Run(why, func(t *testing.T) { story(&fleet{T: t, cache: map[memory.Key]restart.Progress{}}) })
	}
}

// An operator that may not list its workloads must not take that for a fleet in which nothing rolls.
func TestQueueAdmitsNobodyWithoutACount(t *testing.T) {
	var queue restart.Queue
	forbidden := errors.New("forbidden")
	for range 2 {
		admitted, _, err := queue.Admit(restart.Request{
			Limit: restart.Limit{Places: 1, Patience: time.Hour}, Now: start,
			Count: func() (map[memory.Key]restart.Progress, error) { return nil, forbidden },
		})
		if admitted || !errors.Is(err, forbidden) {
			t.Errorf("got %t, %v", admitted, err)
		}
	}
}
