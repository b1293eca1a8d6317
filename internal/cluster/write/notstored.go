package write

import (
	"context"
	"slices"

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
	trial := w.probe(toDecide).patchValues(ctx, p, values)
	if !trial.accepted() {
		return false, trial.err
	}
	return slices.ContainsFunc(dropped, func(f *diff.Field) bool { return f.Path().Find(trial.object.Object) != nil }), nil
}
