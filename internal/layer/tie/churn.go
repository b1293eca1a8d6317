package tie

import (
	"time"

	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/engine"
)

// Churn counts the updates of an object while its parent stays the same.
type Churn struct {
	parent hash.Sum
	since  time.Time
	count  int
}

// Updated counts one more, and tells whether it is the one that shows desired to be unstable.
func (c *Churn) Updated(parent hash.Sum, now time.Time) (unstable bool) {
	const window, limit = time.Hour, 3
	if parent != c.parent || now.Sub(c.since) > window {
		*c = Churn{parent: parent, since: now}
	}
	c.count++
	return c.count == limit
}

// watchChurn warns when desired keeps changing while its parent does not, and no other object is the reason.
func (l *Layer) watchChurn(o *engine.Object, r engine.Result) {
	if r.Action != engine.Updated || r.Triggers != nil {
		return
	}
	churn := l.Memory.Load(o.Key)
	if churn.Updated(l.Parent.Version(), o.Now) {
		o.Warn("DesiredUnstable", "desired keeps changing while its parent does not, as map order or a timestamp causes"+
			diff.Listed(r.Changes, diff.WithoutValues))
	}
	l.Memory.Store(o.Key, l.Source, churn)
}
