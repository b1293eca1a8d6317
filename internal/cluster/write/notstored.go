package write

import (
	"context"
	"slices"

	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/plan"
)

// WouldNowStore tells whether the server would now store any of the values that it once dropped. It makes one dry run.
func (w *Writer) WouldNowStore(ctx context.Context, p plan.Plan, dropped []*diff.Field) (bool, error) {
	values := map[*diff.Field]any{}
	for _, f := range dropped {
		for f.Parent.Live == nil {
			f = f.Parent
		}
		values[f] = f.Desired
	}
	trial, err := w.patchTo(ctx, p.Live.Object, w.withStampOf(p.Live, p.Root.LiveWith(values)), nil, server.How{DryRun: true})
	if server.IsRefusal(err) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	return slices.ContainsFunc(dropped, func(f *diff.Field) bool { return f.Path().Find(trial.Object) != nil }), nil
}
