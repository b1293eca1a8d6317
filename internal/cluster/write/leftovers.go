package write

import (
	"context"
	"errors"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
)

// removeLeftovers finishes a removal that the apply has turned out not to make. See [plan.Plan.Leftovers].
func (w *Writer) removeLeftovers(ctx context.Context, p plan.Plan, s stamp.Prediction, first Written) (Written, error) {
	if !p.MayHaveLeftovers() {
		return first, nil
	}
	raced := false
	last, err := w.followUp(ctx, p, first, func(live *unstructured.Unstructured) (*unstructured.Unstructured, error) {
		stored, err := w.decode(live)
		if err != nil {
			return nil, err
		}
		next, found, err := p.Leftovers(stored)
		if !found {
			return live, err
		}
		patched, err := w.sendByPatch(ctx, next, s, next.CanBeApplied())
		raced = patched.OthersMayHaveWritten
		return patched.Stored, err
	})
	if last.Stored == first.Stored {
		return last, err
	}
	out, outcomeErr := w.written(p, last.Stored)
	out.OthersMayHaveWritten = raced || last.OthersMayHaveWritten
	return out, errors.Join(err, outcomeErr)
}
