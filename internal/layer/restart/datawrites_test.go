package restart_test

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/hashdrift/hashdrift/internal/layer/restart"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

func TestDataWritesSince(t *testing.T) {
	at := func(second int64) time.Time { return time.Unix(second, 0) }
	var none *restart.DataWrites
	repaired := none.With(restart.DataRepairedAfterPause, nil, at(10))
	both := repaired.With(restart.DataReplaced, nil, at(20))
	for _, c := range []struct {
		why    string
		writes *restart.DataWrites
		since  time.Time
		want   restart.DataWrite
	}{
		{"most configs were never written", none, time.Time{}, restart.DataNotWritten},
		{"a later write does not hide one that says more", both, at(5), restart.DataRepairedAfterPause},
		{"a write that a workload has accounted for is over", both, at(10), restart.DataReplaced},
		{"another call may still hold the copy from before a write", repaired, at(10), restart.DataNotWritten},
	} {
		if got := c.writes.Since(c.since); got != c.want {
			t.Errorf("%s: got %d, want %d", c.why, got, c.want)
		}
	}
}

// Only the last edit is kept, so it cannot vouch for an earlier one that a workload has yet to account for.
func TestDataWritesEditedSince(t *testing.T) {
	at := func(second int64) time.Time { return time.Unix(second, 0) }
	first, second := &corev1.ConfigMap{}, &corev1.ConfigMap{}
	writes := new(restart.DataWrites).With(restart.DataRepairedAfterPause, first, at(10)).With(restart.DataRepairedAfterPause, second, at(20))
	for since, want := range map[int64]object.Object{5: nil, 15: second, 25: nil} {
		if got := writes.EditedSince(at(since)); got != want {
			t.Errorf("since second %d, got %p, want %p", since, got, want)
		}
	}
}
