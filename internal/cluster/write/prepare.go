package write

import (
	"context"
	"errors"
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
