package situation

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
)

// ensure calls Ensure on a new tracker, as an operator does that has just started.
func (s Situation) ensure(ctx context.Context, c client.Client, trackerOptions ...drift.Option) (drift.Result, error) {
	desired, err := s.asGiven(s.Desired)
	if err != nil {
		return drift.Result{}, err
	}
	options, err := s.forEnsure()
	if err != nil {
		return drift.Result{}, err
	}
	tracker, err := drift.New(c, Owner, trackerOptions...)
	if err != nil {
		return drift.Result{}, err
	}
	parent := s.Options.ControlledBy
	if s.InSet {
		set := tracker.For(parent)
		result := set.Ensure(ctx, desired, options...)
		_, err := set.Finish(ctx, desired)
		return result, err
	}
	if parent != nil {
		options = append(options, drift.ControlledBy(parent))
	}
	return tracker.Ensure(ctx, desired, options...)
}

// forEnsure returns all options but ControlledBy, which a Set does not take.
func (s Situation) forEnsure() ([]drift.Option, error) {
	options := s.Options.forCheck()
	for _, config := range s.Options.RollOn {
		given, err := s.asGiven(config)
		if err != nil {
			return nil, err
		}
		options = append(options, drift.RollOn(given))
	}
	return options, nil
}
