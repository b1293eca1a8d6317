package metrics

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/apimachinery/pkg/types"
)

// Trouble is a reason why an object is not being kept as desired right now.
type Trouble string

// The values of the gauge's label.
const (
	NoTrouble Trouble = ""
	Paused    Trouble = "paused"
	BackedOff Trouble = "backed_off"
	Failing   Trouble = "failing"
)

// Cache says whether an object still exists, if that can be known without an API call.
type Cache interface {
	Cached(types.NamespacedName) (exists, known bool)
}

type trouble struct {
	Trouble
	at    time.Time
	cache Cache
}

// isOver tells whether a trouble has ended with no call to say so, as when the object is deleted with its parent.
func (t trouble) isOver(key types.NamespacedName) bool {
	if t.cache != nil {
		if exists, known := t.cache.Cached(key); known && !exists {
			return true
		}
	}
	return t.Trouble != Paused && time.Since(t.at) > longestRetry // Nothing retries a paused object.
}

// longestRetry is longer than controller-runtime waits to retry an error, and than any delay in a fight.
// An object that has not been tried for that long is no longer wanted, although nobody has said so.
const longestRetry = 20 * time.Minute

// SetTrouble notes the outcome of the latest call about an object. The cache is nil for an object that does not exist.
func (k *Kind) SetTrouble(key types.NamespacedName, t Trouble, cache Cache) {
	if k == nil {
		return
	}
	if t != NoTrouble {
		k.troubles.Store(key, trouble{t, time.Now(), cache})
	} else if _, known := k.troubles.Load(key); known {
		k.troubles.Delete(key)
	}
}

var objects = prometheus.NewDesc("hashdrift_objects", "Objects that are paused, backed off or failing now.", []string{"owner", "kind", "state"}, nil)

// gauge counts the objects in trouble each time that it is scraped.
type gauge struct{}

func (gauge) Describe(descriptions chan<- *prometheus.Desc) { descriptions <- objects }

func (gauge) Collect(values chan<- prometheus.Metric) {
	for _, value := range kinds.Range {
		k := value.(*Kind)
		for state, count := range k.countTroubles() {
			values <- prometheus.MustNewConstMetric(objects, prometheus.GaugeValue, count, k.owner, k.kind, string(state))
		}
	}
}

func (k *Kind) countTroubles() map[Trouble]float64 {
	counts := map[Trouble]float64{Paused: 0, BackedOff: 0, Failing: 0}
	for key, value := range k.troubles.Range {
		if t := value.(trouble); !t.isOver(key.(types.NamespacedName)) {
			counts[t.Trouble]++
		} else {
			k.troubles.CompareAndDelete(key, value)
		}
	}
	return counts
}
