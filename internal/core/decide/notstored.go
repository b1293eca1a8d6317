package decide

import (
	"slices"
	"time"

	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
)

// retryInterval is how often values that the server did not store are tried again. A feature gate may have been turned on.
const retryInterval = 24 * time.Hour

func (in *Input) retryIsDue() bool {
	dropped := in.Memory.NotStored
	return dropped != nil && in.Now.Sub(dropped.TriedAt) > retryInterval && in.reasonToSkip() == ""
}

// whenInSync looks for values that the server did not store, and that this tracker has not tried lately.
func (in *Input) whenInSync(live *stamp.Live) (Decision, error) {
	triedLately := in.Memory.NotStored != nil && !in.retryIsDue()
	mayRetry := in.ReadFrom != Caller && in.reasonToSkip() == ""
	if len(live.Stamp.Absent) == 0 || triedLately || !mayRetry {
		return Decision{Verb: Keep}, nil
	}
	decoded, err := live.Decode()
	if err != nil {
		return Decision{}, err
	}
	p, err := plan.Update(in.Target, decoded, plan.WatchedFields)
	if err != nil {
		return Decision{}, err
	}
	dropped := slices.DeleteFunc(stamp.NotStored(p.Root), func(f *diff.Field) bool { return !slices.Contains(live.Stamp.Absent, f.Path().String()) })
	if len(dropped) == 0 {
		return Decision{Verb: Keep}, nil
	}
	return Decision{Verb: RetryNotStored, Plan: p, NotStored: dropped}, nil
}
