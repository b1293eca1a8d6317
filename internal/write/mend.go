package write

import (
	"context"
	"errors"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/compare"
	"github.com/hashdrift/hashdrift/internal/decide"
)

// mender does what an apply cannot: remove what is not ours alone. It does so
// in one patch with the rest of the change, so that a rejection harms nothing
// and pods roll once.
type mender struct {
	*Writer
	live     *unstructured.Unstructured
	plan     *decide.Plan
	released []any // the managedFields to set, or nil
}

func nothing(*compare.Node) bool { return false }

// mend finds the fewest live values whose removal gets a rejected change
// accepted, such as the other arm of a union, and marks them as dropped. It makes
// dry runs only. If there are none, it returns the rejection.
func (m *mender) mend(ctx context.Context, rejection error) error {
	// The server may not let go of a field that we only have by adoption.
	err := m.search(ctx, m.adoptedLeftovers(), rejection)
	// A rule about two fields may name only ours, or all of spec.
	if strangers := m.strangers(); apierrors.IsInvalid(err) && len(strangers) > 0 {
		if again := m.search(ctx, strangers, rejection); !apierrors.IsInvalid(again) {
			return again
		}
	}
	return err
}

// search flips the given nodes, and drops more near each field that the server
// names, until it accepts. If it never does, the nodes are left as they were.
func (m *mender) search(ctx context.Context, flipped []*compare.Node, rejection error) error {
	if len(flipped) == 0 {
		flipped = m.blockers(causes(rejection))
	}
	for more := flipped; ; flipped = append(flipped, more...) {
		flip(more)
		err := m.try(ctx, nothing)
		switch {
		case err == nil:
			return m.undoNeedless(ctx, flipped)
		case !apierrors.IsInvalid(err):
			return err
		}
		if more = m.blockers(causes(err)); len(more) == 0 {
			flip(flipped)
			return lasting(rejection, err)
		}
	}
}

// strangers returns what other managers have added to our content.
func (m *mender) strangers() (found []*compare.Node) {
	for _, top := range m.plan.Root.Children {
		if top.Step.Name != "metadata" && (top.Want != nil || top.Step.Name != "spec") {
			found = append(found, slices.DeleteFunc(unwanted(top), func(n *compare.Node) bool { return n.Stranger() == nil })...)
		}
	}
	return found
}

func flip(nodes []*compare.Node) {
	for _, n := range nodes {
		n.Dropped = !n.Dropped
	}
}

func (m *mender) adoptedLeftovers() (found []*compare.Node) {
	m.plan.Root.Walk(func(n *compare.Node) bool {
		if n.Dropped && !n.Ours() && !n.Rules.Exact.Covers() && slices.Contains(m.plan.Adopted, n.Stranger()) {
			found = append(found, n)
		}
		return true
	})
	return found
}

// blockers returns, for each field, the values that we do not want in the
// smallest node around it that has any. That is never a top-level field as a whole, and never metadata.
func (m *mender) blockers(fields []string) (found []*compare.Node) {
	for _, field := range fields {
		for n := locate(m.plan.Root, field); n.Depth() >= 2 && n.Path()[0].Name != "metadata"; n = n.Parent {
			if extras := unwanted(n); len(extras) > 0 {
				found = append(found, slices.DeleteFunc(extras, func(n *compare.Node) bool { return slices.Contains(found, n) })...)
				break
			}
		}
	}
	return found
}

func unwanted(n *compare.Node) (found []*compare.Node) {
	switch {
	case n.Dropped || n.Inside || n.Ignored() || n.IsKey():
		return nil
	case n.Want == nil && n.Stored() && (len(n.Rules.Ignore) == 0 || n.IsItem()):
		return []*compare.Node{n}
	}
	for _, child := range n.Children {
		found = append(found, unwanted(child)...)
	}
	return found
}

// undoNeedless flips back as many of the nodes as the server allows, by halves.
func (m *mender) undoNeedless(ctx context.Context, nodes []*compare.Node) error {
	if len(nodes) == 0 {
		return nil
	}
	flip(nodes)
	err := m.try(ctx, nothing)
	if !apierrors.IsInvalid(err) {
		return err
	}
	flip(nodes)
	if half := len(nodes) / 2; half > 0 {
		return errors.Join(m.undoNeedless(ctx, nodes[:half]), m.undoNeedless(ctx, nodes[half:]))
	}
	// Of a map, such as someone's limits, one key may be all that is in the way.
	if n := nodes[0]; n.Dropped && n.IsMap() && !n.Unit() {
		keys := slices.DeleteFunc(slices.Clone(n.Children), func(key *compare.Node) bool { return key.Dropped })
		n.Dropped = false
		flip(keys)
		return m.undoNeedless(ctx, keys)
	}
	return nil
}

func (m *mender) try(ctx context.Context, revert func(*compare.Node) bool) error {
	_, err := m.patch(ctx, m.mergePatch(revert), client.DryRunAll)
	return err
}
