package write

import (
	"context"
	"errors"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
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
	defaults, err := w.findDefaults(ctx, p, p.PossibleDefaults())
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
	echo, err := w.applyNothing(ctx, p.Live)
	if applyWasNotTaken(err) {
		return p, nil
	} else if err != nil {
		return p, err
	}
	live := *p.Live
	withEntries := w.Server.Named(unstructuredOf(p.Live).Object)
	withEntries.SetManagedFields(echo.GetManagedFields())
	live.Object = withEntries
	if live.Entries, err = ownership.Entries(withEntries); err != nil {
		return p, err
	}
	return p.Over(&live)
}

func (w *Writer) applyNothing(ctx context.Context, live *stamp.Decoded) (*unstructured.Unstructured, error) {
	nothing := w.Server.Named(nil)
	unstructured.RemoveNestedField(nothing.Object, "metadata", "annotations")
	return w.Server.Apply(ctx, requiring(nothing, live.Object), server.How{DryRun: true, Manager: otherManager})
}

// findDefaults returns those of the fields that come back when a dry run removes them.
func (w *Writer) findDefaults(ctx context.Context, p plan.Plan, fields []*diff.Field) ([]*diff.Field, error) {
	const keptForTheSearch = 12
	if len(fields) == 0 || w.Server.DryRunsLeft() <= keptForTheSearch {
		return nil, nil
	}
	without := map[*diff.Field]any{}
	for _, f := range fields {
		without[f] = nil
	}
	trial, err := w.patchTo(ctx, unstructuredOf(p.Live), w.withStampOf(p.Live, p.Root.LiveWith(without)), nil, server.How{DryRun: true})
	switch half := len(fields) / 2; {
	case server.IsRefusal(err) && half == 0:
		return nil, nil // it is required, so someone gave it
	case server.IsRefusal(err):
		first, firstErr := w.findDefaults(ctx, p, fields[:half])
		second, secondErr := w.findDefaults(ctx, p, fields[half:])
		return slices.Concat(first, second), errors.Join(firstErr, secondErr)
	case err != nil:
		return nil, err
	}
	after := diff.In(trial.Object)
	return slices.DeleteFunc(slices.Clone(fields), func(f *diff.Field) bool { return !after.HasLiveValueOf(f) }), nil
}
