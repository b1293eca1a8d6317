package drift

import (
	"context"
	"errors"
	"time"

	"github.com/hashdrift/hashdrift/internal/cluster/write"
)

// noteDueRoll gives a workload its first note of RollOn, although nothing else of desired may land yet. A wait can outlast many restarts of the operator.
func (c *call) noteDueRoll(ctx context.Context, result *Result) error {
	if c.held == nil || c.waitsForParent {
		return nil
	}
	key, text := c.configUpdate.FirstNote(&c.given, c.in.Live)
	if text == "" {
		return nil
	}
	if !c.noteWasDeclined() {
		if err := c.writeFirstNote(ctx, result, key, text); err != nil {
			return named("RollOn", err)
		}
	}
	if c.noteWasDeclined() {
		const risk = "; a restart of the operator would lose this roll, as the server does not take a note of it alone"
		c.held.reason += risk
		if result.Action == Waiting {
			result.Reason += risk
		}
	}
	return nil
}

// noteWasDeclined is true for a minute after that, since policies and webhooks change.
func (c *call) noteWasDeclined() bool { return c.in.Now.Sub(c.notes.NoteDeclinedAt) < time.Minute }

func (c *call) writeFirstNote(ctx context.Context, result *Result, key, text string) error {
	if mayWrite, err := c.mayWriteBeside(ctx, result); !mayWrite {
		return err
	}
	switch stored, err := write.AnnotateWorkload(ctx, c.server(), c.in.Live, key, text); {
	case c.lostRace(err): // The pods may have been restarted since this copy was read.
		c.held.poll = catchUpPoll
		result.requeueWithin(catchUpPoll)
		return nil
	case errors.Is(err, write.ErrCannotAnnotate):
		c.notes.NoteDeclinedAt = c.in.Now
	case err != nil:
		return err
	default:
		c.in.Live = stored
	}
	return c.remember(c.notes.Conclusion, c.notes.Pending)
}
