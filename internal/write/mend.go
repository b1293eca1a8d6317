package write

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strconv"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/compare"
	"github.com/hashdrift/hashdrift/internal/decide"
	"github.com/hashdrift/hashdrift/internal/object"
)

// mender does what an apply cannot: remove what is not ours alone. It does so
// in one patch with the rest of the change, so that a rejection harms nothing
// and pods roll once.
type mender struct {
	*Writer
	live     *unstructured.Unstructured
	plan     *decide.Plan
	released []any // managedFields without the adopted managers' content, or nil
}

func nothing(*compare.Node) bool { return false }

// mend finds the fewest live values whose removal gets a rejected change
// accepted, such as the other arm of a union, and marks them as dropped. It makes
// dry runs only. If there are none, it returns the rejection.
func (m *mender) mend(ctx context.Context, rejection error) (err error) {
	// The server may not let go of a field that we only have by adoption.
	flipped := m.adoptedLeftovers()
	flip(flipped)
	if len(flipped) > 0 {
		err = m.try(ctx, nothing)
	} else {
		err = rejection
	}
	for first := true; apierrors.IsInvalid(err); first = false {
		blockers := m.blockers(causes(err))
		if len(blockers) == 0 && !first {
			flip(flipped)
			return lasting(rejection, err)
		}
		flip(blockers)
		flipped = append(flipped, blockers...)
		err = m.try(ctx, nothing)
	}
	if err != nil {
		return err
	}
	return m.undoNeedless(ctx, flipped)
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

// mergePatch returns the whole change as a JSON merge patch. It leaves the stamp alone.
func (m *mender) mergePatch(revert func(*compare.Node) bool) map[string]any {
	have, _ := m.plan.Root.Have.(map[string]any)
	merged, _ := m.plan.Root.Merged(revert).(map[string]any)
	patch := difference(have, m.named(merged).Object)
	object.Wrap(patch).SetResourceVersion(m.live.GetResourceVersion())
	if m.released != nil {
		object.Map(patch, "metadata")["managedFields"] = m.released
	}
	return patch
}

func difference(from, to map[string]any) map[string]any {
	patch := map[string]any{}
	for name, was := range from {
		if was != nil && to[name] == nil {
			patch[name] = nil
		}
	}
	for name, value := range to {
		was, wasMap := from[name].(map[string]any)
		switch fields, isMap := value.(map[string]any); {
		case reflect.DeepEqual(from[name], value):
		case isMap && wasMap:
			patch[name] = difference(was, fields)
		default:
			patch[name] = value
		}
	}
	return patch
}

// causes returns the fields that a rejection names.
func causes(err error) (fields []string) {
	var answer apierrors.APIStatus
	if errors.As(err, &answer) && answer.Status().Details != nil {
		for _, cause := range answer.Status().Details.Causes {
			fields = append(fields, cause.Field)
		}
	}
	return fields
}

// locate follows a field of a rejection, such as spec.ports[1].name, through the merged object as far as it leads.
func locate(n *compare.Node, field string) *compare.Node {
	for i, child := range n.Survivors() {
		name := child.Step.Name
		if child.IsItem() {
			name = strconv.Itoa(i)
		}
		for _, spelling := range []string{"[" + name + "]", name} {
			if rest, ok := strings.CutPrefix(field, spelling); ok && (rest == "" || rest[0] == '.' || rest[0] == '[') {
				return locate(child, strings.TrimPrefix(rest, "."))
			}
		}
	}
	return n
}
