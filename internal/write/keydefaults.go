package write

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/hashdrift/hashdrift/internal/diff"
	"github.com/hashdrift/hashdrift/internal/ownership"
	"github.com/hashdrift/hashdrift/internal/plan"
	"github.com/hashdrift/hashdrift/internal/server"
)

// withKeyDefaults plans again if it is not known which live items are ours, because ours leave a key to the default of a CRD.
// If the server will not say, an apply can go ahead, because the server pairs the items for that. A patch cannot.
func (w *Writer) withKeyDefaults(ctx context.Context, p plan.Plan) (plan.Plan, error) {
	ambiguous := p.Root.AmbiguousItems()
	if len(ambiguous) == 0 {
		return p, nil
	}
	defaults, err := w.askForKeyDefaults(ctx, p, p.Root.ConfigFor(ambiguous, (*diff.Field).KeysOnly))
	if server.IsRefusal(err) {
		defaults, err = w.askForKeyDefaults(ctx, p, p.Root.ConfigFor(ambiguous, (*diff.Field).WholeItem))
	}
	wouldNotSay := server.IsRefusal(err) || server.ApplyIsTheObstacle(err)
	switch {
	case wouldNotSay && p.CanBeApplied() && !p.NeedsPatch():
		return p, nil
	case wouldNotSay:
		paths := diff.Paths(diff.Changes(slices.Collect(maps.Keys(ambiguous))))
		return p, fmt.Errorf("%s may be another manager's item, so give all its keys in desired; a dry run to find out was refused: %w", slices.Min(paths), err)
	case err != nil:
		return p, err
	}
	live := *p.Live
	live.KeyDefaults = defaults
	return p.Over(&live)
}

// askForKeyDefaults applies some items by a dry run, under another manager's name. That manager's entry then has their whole keys.
func (w *Writer) askForKeyDefaults(ctx context.Context, p plan.Plan, config map[string]any) (diff.KeyDefaults, error) {
	how := server.How{DryRun: true, Force: true, Manager: otherManager}
	answer, err := w.Server.Apply(ctx, requiring(w.Server.Named(config), p.Live.Object), how)
	if err != nil {
		return nil, err
	}
	entries, err := ownership.Entries(answer)
	applied := diff.Compare(diff.Input{GVK: w.Server.GVK, Owner: otherManager, Desired: config, Live: answer.Object, Entries: entries})
	return applied.ShownKeyDefaults(), err
}
