package memory

import (
	"time"

	"github.com/hashdrift/hashdrift/hash"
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
