// Package metrics has hashdrift's Prometheus metrics. Every label has a
// bounded set of values: none is the name of an object or of a rival.
package metrics

import (
	"sync"

	"github.com/prometheus/client_golang/prometheus"
	"sigs.k8s.io/controller-runtime/pkg/metrics"
)

var (
	decisions = counter("hashdrift_decisions_total", "Outcomes of Ensure and Prune. The action Failed counts errors.", "action")
	calls     = counter("hashdrift_api_calls_total",
		"Requests that hashdrift made itself, besides reads through the manager's client.", "verb")
	fights = counter("hashdrift_fights_total", "Repairs that were put off because another manager keeps undoing them.")
)

func counter(name, help string, labels ...string) *prometheus.CounterVec {
	return prometheus.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, append([]string{"owner", "kind"}, labels...))
}

// Register adds the metrics to controller-runtime's registry, once.
var Register = sync.OnceValue(func() error {
	for _, c := range []prometheus.Collector{decisions, calls, fights, gauge{}} {
		if err := metrics.Registry.Register(c); err != nil {
			return err
		}
	}
	return nil
})

// Kind counts for one owner and one kind. A nil *Kind counts nothing.
type Kind struct {
	owner, kind string
	unchanged   prometheus.Counter // looked up once, because a lookup takes a lock
	problems    sync.Map           // types.NamespacedName to problem
}

// kinds has every *Kind, by owner and kind.
var kinds sync.Map

// For returns the counters of one owner and one kind.
func For(owner, kind string) *Kind {
	fights.WithLabelValues(owner, kind) // so that the first fight is an increase
	k, _ := kinds.LoadOrStore([2]string{owner, kind},
		&Kind{owner: owner, kind: kind, unchanged: decisions.WithLabelValues(owner, kind, "Unchanged")})
	return k.(*Kind)
}

// Decision counts an outcome.
func (k *Kind) Decision(action string) {
	switch {
	case k == nil:
	case action == "Unchanged":
		k.unchanged.Inc()
	default:
		decisions.WithLabelValues(k.owner, k.kind, action).Inc()
	}
}

// Call counts a request.
func (k *Kind) Call(verb string) {
	if k != nil {
		calls.WithLabelValues(k.owner, k.kind, verb).Inc()
	}
}

// Fight counts a repair that was put off.
func (k *Kind) Fight() {
	if k != nil {
		fights.WithLabelValues(k.owner, k.kind).Inc()
	}
}
