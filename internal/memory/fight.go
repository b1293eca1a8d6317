package memory

import (
	"time"

	"github.com/hashdrift/hashdrift/hash"
)

const (
	fightWindow  = time.Minute
	firstDelay   = 5 * time.Second
	longestDelay = 5 * time.Minute
)

// Fight paces the repairs of one object. The zero Fight is peace.
type Fight struct {
	// Rival is the manager behind the last edit that had one.
	Rival string

	repairs [2]time.Time  // the last two, oldest first
	delay   time.Duration // between repairs; zero in peace
	next    time.Time     // when the next repair is due
}

// Admit returns how long a repair that is needed now must wait. A third repair within
// the window starts a fight, and a whole window of quiet after a repair was due ends it.
func (f *Fight) Admit(now time.Time) time.Duration {
	switch {
	case f.delay > 0 && now.Sub(f.next) > fightWindow:
		*f = Fight{}
	case f.delay == 0 && now.Sub(f.repairs[0]) < fightWindow:
		f.delay, f.next = firstDelay, now.Add(firstDelay)
	}
	return f.Wait(now)
}

// Wait is Admit without the consequences, for a fight that is already on.
func (f Fight) Wait(now time.Time) time.Duration { return max(0, f.next.Sub(now)) }

// Repaired counts a repair that was made.
func (f *Fight) Repaired(now time.Time) {
	f.repairs = [2]time.Time{f.repairs[1], now}
	if f.delay > 0 {
		f.delay = min(2*f.delay, longestDelay)
		f.next = now.Add(f.delay)
	}
}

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
