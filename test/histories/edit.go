package histories

import (
	"slices"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// edit is another manager's write. One that the server refuses is no step.
func (g *game) edit(s step) {
	if g.live == nil || (s.Op == opReplace && len(g.landed) == 0) {
		return
	}
	var (
		after   tree
		applied leaves
		err     error
	)
	switch {
	case s.Op == opReplace:
		after, err = g.replace(s)
	case s.Via == "apply":
		after, applied, err = g.applyAsGitOps(s)
	default:
		after, err = g.sendEdit(g.editedCopy(s), s.Via)
	}
	if err != nil {
		g.Count("edits that the server refused")
		return
	}
	g.Count("edits")
	before := g.live
	g.live = after
	g.judgeEdit(before, applied, s.Op == opReplace)
}

func (g *game) editedCopy(s step) tree {
	obj := clone(g.live)
	if s.Op == opEditOrder {
		reverse(obj, s.Slot)
		return obj
	}
	g.kind.slotNamed(s.Slot).set(obj, s.Choice, false)
	return g.withOwnPort(obj)
}

// sendEdit writes an edited copy as kubectl set, patch or edit would, and returns what the server stored.
func (g *game) sendEdit(edited tree, via string) (tree, error) {
	u := wrap(edited)
	var err error
	switch {
	case via == "strategic" && g.kind.goType() != nil:
		patch, failed := strategicpatch.CreateTwoWayMergePatch([]byte(spell(g.live)), []byte(spell(edited)), g.kind.goType())
		must(failed)
		err = g.admin.Patch(g.ctx, u, client.RawPatch(types.StrategicMergePatchType, patch), client.FieldOwner("kubectl-set"))
	case via == "strategic", via == "merge": // A custom resource takes no strategic patch.
		err = g.admin.Patch(g.ctx, u, client.MergeFrom(wrap(g.live)), client.FieldOwner("kubectl-patch"))
	default:
		err = g.admin.Update(g.ctx, u, client.FieldOwner("kubectl-edit"))
	}
	return u.Object, err
}

// replace is kubectl replace with the manifest that last landed, changed in one slot. That takes the stamp off.
func (g *game) replace(s step) (tree, error) {
	w := g.lastLanded()
	w.choices[g.kind.slotNamed(s.Slot).name] = s.Choice
	u := wrap(g.manifest(w))
	u.SetResourceVersion(wrap(g.live).GetResourceVersion())
	err := g.admin.Update(g.ctx, u, client.FieldOwner("kubectl-replace"))
	return u.Object, err
}

// applyAsGitOps changes one slot in the other applier's configuration, and applies all of that by force.
func (g *game) applyAsGitOps(s step) (after tree, applied leaves, err error) {
	config := g.stub()
	if g.gitops != nil {
		config = clone(g.gitops)
	}
	g.kind.slotNamed(s.Slot).set(config, s.Choice, true)
	pruneEmpty(config)
	config = g.withOwnPort(config)

	u, patch := wrap(clone(config)), client.RawPatch(types.ApplyPatchType, []byte(spell(config)))
	if err := g.admin.Patch(g.ctx, u, patch, client.FieldOwner("gitops"), client.ForceOwnership); err != nil {
		return nil, nil, err
	}
	g.gitops = config
	return u.Object, g.kind.flatten(asStored(config)).leaves, nil
}

// meaningfulWhenEmpty are the fields in which an empty object says something.
var meaningfulWhenEmpty = []string{"emptyDir", "disk", "selector", "podSelector", "namespaceSelector"}

// pruneEmpty removes the empty objects that emptying a slot leaves in an applied configuration.
func pruneEmpty(value any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			pruneEmpty(item)
		}
	case tree:
		for name, child := range value {
			pruneEmpty(child)
			fields, isObject := child.(tree)
			if isObject && len(fields) == 0 && !slices.Contains(meaningfulWhenEmpty, name) {
				delete(value, name)
			}
		}
	}
}
