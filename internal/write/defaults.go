package write

import (
	"context"
	"errors"
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/compare"
)

// discountDefaults lets a struct that we no longer want go, if all that others own
// in it is defaults. A default is what comes back when a dry run removes it.
func (m *mender) discountDefaults(ctx context.Context, holdouts []*compare.Node) error {
	if len(holdouts) == 0 {
		return nil
	}
	without := m.plan.Root.Restored(func(n *compare.Node) bool { return slices.Contains(holdouts, n) })
	trial, err := m.patch(ctx, m.patchTo(without), client.DryRunAll)
	switch half := len(holdouts) / 2; {
	case refused(err) && half == 0:
		return nil // it is required, so it was given
	case refused(err):
		return errors.Join(m.discountDefaults(ctx, holdouts[:half]), m.discountDefaults(ctx, holdouts[half:]))
	case err != nil:
		return err
	}
	m.plan.Discount(slices.DeleteFunc(holdouts, func(n *compare.Node) bool { return !n.Same(n.Have, n.Path().Find(trial.Object)) }))
	return nil
}
