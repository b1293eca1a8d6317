package decide

import (
	"cmp"
	"slices"

	"github.com/hashdrift/hashdrift/internal/compare"
	"github.com/hashdrift/hashdrift/internal/fieldpath"
	"github.com/hashdrift/hashdrift/internal/kinds"
	"github.com/hashdrift/hashdrift/internal/object"
	"github.com/hashdrift/hashdrift/internal/ownership"
	"github.com/hashdrift/hashdrift/internal/shape"
)

// Plan is a write, ready to be made.
type Plan struct {
	Judgment
	// Body is what to apply, less its name and its stamp.
	Body map[string]any
	// Root lays Body over the live object, with what must go marked as dropped.
	Root *compare.Node
	// Adopted are the entries whose fields become ours.
	Adopted []*ownership.Entry

	target      *Target
	live        object.Object
	asGiven     *compare.Node // the desired object itself over live: the options' indexes count in it
	onlyWatched bool
}

// PlanCreate plans the first write.
func (t *Target) PlanCreate() (*Plan, error) {
	body, err := t.tree()
	if err != nil {
		return nil, err
	}
	root := compare.Join(body, nil, t.scene(nil))
	return &Plan{Judgment: Judgment{Need: Changed}, Body: body, Root: root, target: t, asGiven: root}, nil
}

// Replacement plans the creation of an object to take the place of live. Ignored fields keep their values.
func (p *Plan) Replacement() (*Plan, error) {
	create, err := p.target.PlanCreate()
	if err == nil {
		create.Body, _ = p.asGiven.Carried().(map[string]any)
	}
	return create, err
}

// Plan plans the write that a judgment calls for.
func (t *Target) Plan(live object.Object, j Judgment) (*Plan, error) {
	return t.plan(live, j, func(*compare.Node) bool { return false })
}

// Yielding plans the same repair with the values that are still ours left as
// they are, or returns nil if none differs. Only a webhook can have changed those,
// and the server may not take them back.
func (p *Plan) Yielding() (*Plan, error) {
	if !slices.ContainsFunc(p.allDifferences(), (*compare.Node).Ours) {
		return nil, nil
	}
	return p.target.plan(p.live, p.Judgment, func(n *compare.Node) bool {
		return n.Want != nil && n.Unit() && n.Ours() && !p.target.rotated(n)
	})
}

func (t *Target) plan(live object.Object, j Judgment, hold func(*compare.Node) bool) (*Plan, error) {
	asGiven, err := t.join(live)
	if err != nil {
		return nil, err
	}
	p := &Plan{Judgment: j, target: t, live: live, asGiven: asGiven, onlyWatched: j.Need == Edited}
	p.Body, _ = asGiven.Body(func(n *compare.Node) bool {
		// A Secret's values have no digest, so one that is still ours may be waiting for its rotation.
		return hold(n) || p.onlyWatched && n.Unwatched() && !t.rotated(n)
	}).(map[string]any)
	p.Body["apiVersion"], p.Body["kind"] = t.GVK.ToAPIVersionAndKind()
	if p.Root, err = p.over(live); err != nil {
		return nil, err
	}
	adopted := t.adopted(p.Root, j)
	p.Adopted = slices.DeleteFunc(slices.Clone(p.Root.Entries()), func(e *ownership.Entry) bool { return !adopted(e) })
	compare.Sweep{Adopted: adopted, Renames: j.Edited}.Mark(p.Root)
	return p, nil
}

// over lays the body over an object. The body may lack items of desired, so the options' indexes are pinned first.
func (p *Plan) over(live object.Object) (*compare.Node, error) {
	pinned := *p.target
	pinned.Rules = pin(p.asGiven, p.target.Rules)
	return pinned.joinWith(p.Body, live)
}

func pin(root *compare.Node, rules fieldpath.Rules) fieldpath.Rules {
	return fieldpath.Rules{Watch: root.Pin(rules.Watch), Ignore: root.Pin(rules.Ignore), Exact: root.Pin(rules.Exact)}
}

// Facts returns what is special about the object's kind.
func (p *Plan) Facts() kinds.Facts { return kinds.Of(p.target.shape()) }

// Stuck returns a field of ours that the plan drops and that the server would silently keep, or nil.
func (p *Plan) Stuck() *compare.Node {
	stuck := p.Facts().Stuck
	if stuck == nil {
		return nil
	}
	have, _ := p.Root.Have.(map[string]any)
	if path := stuck(p.Body, have); path != nil {
		for _, n := range p.Root.Differences() {
			if n.Ours() && n.Path().String() == path.String() {
				return n
			}
		}
	}
	return nil
}

// OnlyZerosLost tells whether all that is wrong is that zeros are missing from a custom
// resource, as when a controller with omitempty fields has updated it. Putting the
// zeros back must give the recorded digest, so that no other edit is let through with them.
func (p *Plan) OnlyZerosLost() bool {
	if p.Need != Edited || !p.Applied || shape.OfKind(p.target.GVK).BuiltIn {
		return false
	}
	lost := func(n *compare.Node) bool { return n.Have == nil && !n.IsItem() && compare.Blank(n.Want) && !n.Ours() }
	restored, _ := p.Root.Restored(lost).(map[string]any)
	check := liveCheck{p.target.GVK, p.target.Owner, p.Stamp, p.target.ownSet(p.Root)}
	for _, n := range p.allDifferences() {
		if !lost(n) {
			continue
		}
		for n.Inside {
			n = n.Parent
		}
		check.stamp.Whole = append(slices.Clip(check.stamp.Whole), n.Path().String())
	}
	sum, err := check.digest(restored, p.Root.Entries())
	return err == nil && len(check.stamp.Whole) > len(p.Stamp.Whole) && sum == cmp.Or(p.Stamp.Live, p.Stamp.Hash)
}

// Forger returns the other manager that wrote our hash annotation, if one did.
func (p *Plan) Forger() string {
	if writer := p.target.stampWriter(p.Root); writer != nil && p.Need == Tampered && !writer.Of(p.target.Owner) {
		return writer.Manager
	}
	return ""
}
