package write

import (
	"context"
	"errors"

	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// Most changes are one apply to an object that nobody has edited. Such a change is planned from the
// cache's copy, which saves a read. The apply requires that copy's resourceVersion, so it fails if the copy is stale.

// ErrNeedsWholeCopy means that nothing was written, and that the write has to be planned from the server's copy.
var ErrNeedsWholeCopy = errors.New("the write needs the server's copy of the object")

// updateFromCache makes a write that was planned from a Go struct. What follows a refusal patches
// whole lists, and so would erase any field that the Go type lacks.
func (w *Writer) updateFromCache(ctx context.Context, p plan.Plan) (Written, error) {
	s, err := p.Draft().Predict()
	if err != nil {
		return Written{}, err
	}
	stored, err := w.apply(ctx, p, s, p.Live.Object)
	if applyWasNotTaken(err) {
		return Written{}, ErrNeedsWholeCopy
	} else if err != nil {
		return Written{}, err
	}
	out, err := w.written(p, stored)
	rollsUnplanned := out.Rolls && !p.MayRoll()
	if err == nil && rollsUnplanned {
		out.Rolls, err = rollsInGoType(p, stored)
	}
	if err != nil {
		return out, err
	}
	return w.confirm(ctx, p, s, out)
}

// rollsInGoType compares like with like. A default that the Go type lacks would otherwise pass for a change to the pod template.
func rollsInGoType(p plan.Plan, stored object.Object) (bool, error) {
	typed, err := p.Target.AsCached(stored)
	if err != nil {
		return false, err
	}
	after, err := object.Content(typed, p.Target.GVK, p.Target.Owner)
	return p.Rolls(after), err
}
