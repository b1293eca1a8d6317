package situation

import (
	"context"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
)

// ensure calls Ensure on a new tracker, as an operator does that has just started.
func (s Situation) ensure(ctx context.Context, c client.Client, trackerOptions ...drift.Option) (drift.Result, error) {
	desired, options, err := s.arguments()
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

// ensureWithConfigs uses one tracker, which therefore knows what it has written to the configs. It takes no parent.
func (s Situation) ensureWithConfigs(ctx context.Context, c client.Client) error {
	tracker, err := drift.New(c, Owner)
	if err != nil {
		return err
	}
	var all []Situation
	for _, config := range s.Options.RollOn {
		all = append(all, Situation{Desired: config, Typed: s.Typed})
	}
	for _, one := range append(all, s) {
		desired, options, err := one.arguments()
		if err != nil {
			return err
		}
		if _, err := tracker.Ensure(ctx, desired, options...); err != nil {
			return err
		}
	}
	return nil
}

// arguments returns those of Ensure, without ControlledBy, which a Set does not take.
func (s Situation) arguments() (client.Object, []drift.Option, error) {
	desired, err := s.asGiven(s.Desired)
	if err != nil {
		return nil, nil, err
	}
	options := s.Options.forEnsure()
	for _, config := range s.Options.RollOn {
		given, err := s.asGiven(config)
		if err != nil {
			return nil, nil, err
		}
		options = append(options, s.Options.rollOn(given))
	}
	return desired, options, nil
}
