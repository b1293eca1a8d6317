package write

import (
	"context"
	"fmt"
	"slices"

	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
)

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
		return p, fmt.Errorf("an item of %s leaves a key to its default, so set that key in desired; the server would not say which live item it is: %w", firstListOf(ambiguous), err)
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
