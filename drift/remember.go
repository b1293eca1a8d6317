package drift

import (
	"cmp"
	"time"

	"github.com/hashdrift/hashdrift/internal/cluster/write"
	"github.com/hashdrift/hashdrift/internal/core/decide"
	"github.com/hashdrift/hashdrift/internal/core/family"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
)

// remember stores what has been concluded about the copy at hand.
func (c *call) remember(state memory.Conclusion, pending *memory.Pending) (err error) {
	var seen memory.Copy
	if live := c.in.Live; live != nil {
		if seen, err = memory.CopyOf(live, &c.target); err != nil {
			return err
		}
		c.notes.Tie = family.TieOf(live, c.owner)
	}
	if state == memory.InSync {
		c.notes.LostStamp = nil
	}
	c.notes.Conclude(state, seen, c.in.Fingerprint, pending)
	c.storeAsOf(c.in.Now)
	return nil
}

// rememberWrite stores that the object is as our write left it, unless an edit has slipped in between our requests.
func (c *call) rememberWrite(out write.Written) error {
	if out.Discarded {
		return nil
	}
	c.notes.LastInSync, c.notes.NotStored = c.in.Fingerprint.WithoutIgnored, nil
	if len(out.Dropped) > 0 {
		c.notes.NotStored = &memory.NotStored{Paths: out.Dropped, TriedAt: c.in.Now}
	}
	if out.OthersMayHaveWritten && c.needsAnotherWrite() {
		c.notes.Written = nil // so that the predicate passes the event
		return c.remember(memory.Unknown, nil)
	}
	return c.remember(memory.InSync, nil)
}

// rememberEnd stores what pruning and later calls have to know about how the call has ended, and finds out whether a wait for the parent is news.
func (c *call) rememberEnd(result Result) {
	end := memory.LastCall{
		Membership: c.membership(result), HeldBack: c.isHeldBack(result),
		WaitsForParent: c.waitsForParent, ConfigsCheckedAt: c.notes.ConfigsCheckedAt,
	}
	if c.held != nil {
		end.HeldFor = c.held.of
	}
	if c.configUpdate.Obstacle != "" {
		end.ObstacleSince = cmp.Or(c.notes.ObstacleSince, c.in.Now)
	}
	if c.configWasWritten && c.noteIsTrue(result) {
		end.ConfigsCheckedAt = c.in.Now
	}
	c.repeated = c.repeated || (c.waitsForParent && c.notes.WaitsForParent)
	if end != c.notes.LastCall {
		c.notes.LastCall = end
		c.storeAsOf(c.notes.At)
	}
}

// isHeldBack is false if all that the call has left undone is a repair.
func (c *call) isHeldBack(result Result) bool {
	if result.err == nil && (result.Action == Skipped || result.Action == BackedOff) {
		return !c.notes.Pending.OnlyRepairs || c.held != nil
	}
	return !result.Settled()
}

// noteIsTrue tells whether the workload's note now says all that memory does about its configs.
func (c *call) noteIsTrue(result Result) bool {
	switch {
	case result.err != nil, c.in.Live != nil && c.mayNotWrite(c.in.Live):
		return false
	case result.Settled(), c.configUpdate.Causes == nil:
		return true
	}
	restHasLanded := c.held != nil && c.held.standIn == allButTheTemplate
	return restHasLanded && result.Action == Waiting && !c.waitsForParent
}

func (c *call) needsAnotherWrite() bool {
	live, err := stamp.Read(c.in.Live, c.source.GVK, c.owner)
	if err != nil {
		return true
	}
	need, _, err := decide.Judge(&c.target, &live)
	return err != nil || need != decide.None
}

func (c *call) storeAsOf(at time.Time) {
	if at.IsZero() {
		at = c.in.Now
	}
	c.notes.Kind, c.notes.At = c.source, at
	c.memory.Store(c.key, c.notes, at)
}
