package memory_test

import (
	"testing"
	"time"

	"github.com/hashdrift/hashdrift/internal/core/memory"
)

func TestDataWritesSince(t *testing.T) {
	at := func(second int64) time.Time { return time.Unix(second, 0) }
	var none *memory.DataWrites
	repaired := none.With(memory.DataRepairedAfterPause, at(10))
	both := repaired.With(memory.DataReplaced, at(20))
	for _, c := range []struct {
		why    string
		writes *memory.DataWrites
		since  time.Time
		want   memory.DataWrite
	}{
		{"most configs were never written", none, time.Time{}, memory.DataNotWritten},
		{"a later write does not hide one that says more", both, at(5), memory.DataRepairedAfterPause},
		{"a write that a workload has accounted for is over", both, at(10), memory.DataReplaced},
		{"another call may still hold the copy from before a write", repaired, at(10), memory.DataNotWritten},
	} {
		if got := c.writes.Since(c.since); got != c.want {
			t.Errorf("%s: got %d, want %d", c.why, got, c.want)
		}
	}
}
