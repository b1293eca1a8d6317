package write

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
)

// prepare asks the server, by dry runs, for what the plan could not know from the object alone.
func (w *Writer) prepare(ctx context.Context, p plan.Plan) (plan.Plan, error) {
	if p.Live.Object.GetUID() == "" {
		return p, nil // the fake client answers no dry run, and has no defaults
	}
	p, err := w.withManagedFields(ctx, p)
	if err != nil {
		return p, err
	}
	if p, err = w.withKeyDefaults(ctx, p); err != nil {
		return p, err
	}
	defaults, err := w.findDefaults(ctx, p, p.PossibleDefaults(), toFindDefaults)
	if len(defaults) > 0 {
		p = p.WithDefaults(defaults)
	}
	return p, err
}

// withManagedFields plans again for an object that has lost its managedFields, which also say which lists have
// keys. The server makes new ones at the next apply, and a dry run of an empty apply shows them in advance.
func (w *Writer) withManagedFields(ctx context.Context, p plan.Plan) (plan.Plan, error) {
	if len(p.Live.Entries) > 0 {
		return p, nil
	}
	trial := w.probe(toDecide).apply(ctx, p, nil)
	if applyWasNotTaken(trial.failure()) {
		return p, nil
	} else if trial.err != nil {
		return p, trial.err
	}
	live := *p.Live
	withEntries := w.Server.Named(unstructuredOf(p.Live).Object)
	withEntries.SetManagedFields(trial.object.GetManagedFields())
	entries, err := ownership.Entries(withEntries)
	if err != nil {
		return p, err
	}
	live.Object, live.Entries = withEntries, entries
	return p.Over(&live)
}

// findDefaults returns those of the fields that come back when a dry run removes them.
// One required field gets the whole dry run refused, so each half is then tried alone.
func (w *Writer) findDefaults(ctx context.Context, p plan.Plan, fields []*diff.Field, r reserve) ([]*diff.Field, error) {
	if len(fields) == 0 {
		return nil, nil
	}
	without := map[*diff.Field]any{}
	for _, f := range fields {
		without[f] = nil
	}
	trial := w.probe(r).patchValues(ctx, p, without)
	switch half := len(fields) / 2; {
	case errors.Is(trial.err, server.ErrNoDryRunsLeft):
		return nil, nil // A field that is not known to be a default stays.
	case trial.refusal != nil && half > 0:
		first, firstErr := w.findDefaults(ctx, p, fields[:half], r)
		second, secondErr := w.findDefaults(ctx, p, fields[half:], r)
		return slices.Concat(first, second), errors.Join(firstErr, secondErr)
	case !trial.accepted():
		return nil, trial.err // A single field that cannot be removed is required, so someone gave it.
	}
	after := diff.In(trial.object.Object)
	return slices.DeleteFunc(slices.Clone(fields), func(f *diff.Field) bool { return !after.HasLiveValueOf(f) }), nil
}

// withKeyDefaults plans again if it is not known which live items are ours, because ours leave a key to the default of a CRD.
// If the server will not say, an apply can go ahead, because the server pairs the items for that. A patch cannot.
func (w *Writer) withKeyDefaults(ctx context.Context, p plan.Plan) (plan.Plan, error) {
	ambiguous := p.Root.CandidateCounts()
	if len(ambiguous) == 0 {
		return p, nil
	}
	defaults, err := w.askForKeyDefaults(ctx, p, p.Root.ConfigFor(ambiguous, (*diff.Field).KeysOnly))
	if server.IsRefusal(err) {
		defaults, err = w.askForKeyDefaults(ctx, p, p.Root.ConfigFor(ambiguous, (*diff.Field).WholeItem))
	}
	wouldNotSay := applyWasNotTaken(err)
	switch {
	case wouldNotSay && p.IsOneApply():
		return p, nil
	case server.ApplyIsTheObstacle(err) && eachHasItsOnlyCandidate(ambiguous):
		return p, nil // No apply works on this object until a patch has been made, as when an entry is at a dropped version.
	case wouldNotSay:
		return p, fmt.Errorf("an item of %s leaves a key to its default, so set that key in desired; "+
			"the server would not say which live item it is: %w", firstListOf(ambiguous), err)
	case err != nil:
		return p, err
	}
	live := *p.Live
	live.KeyDefaults = defaults
	return p.Over(&live)
}

func eachHasItsOnlyCandidate(ambiguous map[*diff.Field]int) bool {
	for item, candidates := range ambiguous {
		if item.Live == nil || candidates > 1 {
			return false
		}
	}
	return true
}

func firstListOf(items map[*diff.Field]int) string {
	var lists []string
	for item := range items {
		lists = append(lists, item.Parent.Path().String())
	}
	return slices.Min(lists)
}

// askForKeyDefaults applies some items by a dry run, under another manager's name. That manager's entry then has their whole keys.
func (w *Writer) askForKeyDefaults(ctx context.Context, p plan.Plan, config map[string]any) (diff.KeyDefaults, error) {
	trial := w.probe(toDecide).apply(ctx, p, config)
	if !trial.accepted() {
		return nil, trial.failure()
	}
	entries, err := ownership.Entries(trial.object)
	applied := diff.Compare(diff.Input{GVK: w.Server.GVK, Owner: otherManager, Desired: config, Live: trial.object.Object, Entries: entries})
	return applied.ShownKeyDefaults(), err
}
