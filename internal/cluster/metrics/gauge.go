package metrics

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/apimachinery/pkg/types"
)

// Problem is a reason why an object is not being kept as desired right now.
type Problem string

// The values of the gauge's label.
const (
	NoProblem     Problem = ""
	Paused        Problem = "paused"
	BackedOff     Problem = "backed_off"
	Failing       Problem = "failing"
	WaitingToRoll Problem = "waiting_to_roll"
)

// Cache says whether an object still exists, if that can be known without an API call.
type Cache interface {
	Cached(types.NamespacedName) (exists, known bool)
}

type problem struct {
	Problem
	at    time.Time
	cache Cache
}

// isOver tells whether a problem has ended with no call to say so, as when the object is deleted with its parent.
func (t problem) isOver(key types.NamespacedName) bool {
	if t.cache != nil {
		if exists, known := t.cache.Cached(key); known && !exists {
			return true
		}
	}
	return t.Problem != Paused && time.Since(t.at) > longestRetry // Nothing retries a paused object.
}

// longestRetry is longer than controller-runtime waits to retry an error, and than any delay in a fight.
// An object that has not been tried for that long is no longer wanted, although nobody has said so.
const longestRetry = 20 * time.Minute

// SetProblem keeps the outcome of the latest call about an object. The cache is nil for an object that does not exist.
func (k *Kind) SetProblem(key types.NamespacedName, t Problem, cache Cache) {
	if k == nil {
		return
	}
	if t != NoProblem {
		k.problems.Store(key, problem{t, time.Now(), cache})
	} else if _, known := k.problems.Load(key); known {
		k.problems.Delete(key)
	}
}

var objects = prometheus.NewDesc("hashdrift_objects", "Objects that are paused, backed off, failing or waiting to roll now.",
	[]string{"owner", "kind", "state"}, nil)

// gauge counts the objects that have a problem each time that it is scraped.
type gauge struct{}

func (gauge) Describe(descriptions chan<- *prometheus.Desc) { descriptions <- objects }

func (gauge) Collect(values chan<- prometheus.Metric) {
	for _, value := range kinds.Range {
		k := value.(*Kind)
		for state, count := range k.countProblems() {
			values <- prometheus.MustNewConstMetric(objects, prometheus.GaugeValue, count, k.owner, k.kind, string(state))
		}
	}
}

func (k *Kind) countProblems() map[Problem]float64 {
	counts := map[Problem]float64{Paused: 0, BackedOff: 0, Failing: 0, WaitingToRoll: 0}
	for key, value := range k.problems.Range {
		if t := value.(problem); !t.isOver(key.(types.NamespacedName)) {
			counts[t.Problem]++
		} else {
			k.problems.CompareAndDelete(key, value)
		}
	}
	return counts
}
