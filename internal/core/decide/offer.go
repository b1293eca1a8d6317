package decide

import (
	"slices"
	"time"

	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
)

// offerInterval is how often values that the server dropped are offered again. A feature gate may have been turned on.
const offerInterval = 24 * time.Hour

func (in *Input) offerIsDue() bool {
	dropped := in.Memory.Dropped
	return dropped != nil && in.Now.Sub(dropped.OfferedAt) > offerInterval && in.reasonToSkip() == ""
}

// whenInSync looks for values that the server dropped and that this tracker has not offered lately.
func (in *Input) whenInSync(live *stamp.Live) (Decision, error) {
	offeredLately := in.Memory.Dropped != nil && !in.offerIsDue()
	mayOffer := in.Source != Caller && in.reasonToSkip() == ""
	if len(live.Stamp.Absent) == 0 || offeredLately || !mayOffer {
		return Decision{Verb: Keep}, nil
	}
	opened, err := live.Open()
	if err != nil {
		return Decision{}, err
	}
	p, err := plan.Update(in.Target, opened, plan.WatchedFields)
	if err != nil {
		return Decision{}, err
	}
	dropped := slices.DeleteFunc(stamp.Dropped(p.Root), func(f *diff.Field) bool { return !slices.Contains(live.Stamp.Absent, f.Path().String()) })
	if len(dropped) == 0 {
		return Decision{Verb: Keep}, nil
	}
	return Decision{Verb: Offer, Plan: p, Dropped: dropped}, nil
}
