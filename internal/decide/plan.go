package decide

import (
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/internal/compare"
	"github.com/hashdrift/hashdrift/internal/fieldpath"
	"github.com/hashdrift/hashdrift/internal/kinds"
	"github.com/hashdrift/hashdrift/internal/object"
	"github.com/hashdrift/hashdrift/internal/ownership"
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
	sweep       compare.Sweep
	onlyWatched bool
}

// PlanCreate plans the first write. If the object replaces an old one, ignored fields keep their values.
func (t *Target) PlanCreate(old object.Object) (*Plan, error) {
	body, err := t.tree()
	if err != nil {
		return nil, err
	}
	root := compare.Join(body, nil, t.scene(nil))
	if old != nil {
		overOld, err := t.join(old)
		if err != nil {
			return nil, err
		}
		body, _ = overOld.Carried().(map[string]any)
	}
	return &Plan{Judgment: Judgment{Need: Changed}, Body: body, Root: root, target: t, asGiven: root}, nil
}

// Replacement plans the creation of an object to take the place of live.
func (p *Plan) Replacement() (*Plan, error) { return p.target.PlanCreate(p.live) }

// Plan plans the write that a judgment calls for.
func (t *Target) Plan(live object.Object, j Judgment) (*Plan, error) {
	revised := *t
	revised.whole, _ = fieldpath.ParseAll(j.Stamp.Whole) // a corrupt stamp is about to be replaced
	return revised.plan(live, j, func(*compare.Node) bool { return false })
}

// Yielding plans the same write with the values that a webhook rewrote left as they
// are, or returns nil if there are none. The server may not take back the originals.
// If desired has changed, admitted must be what the server would make of it in a new object.
func (p *Plan) Yielding(admitted map[string]any) (*Plan, error) {
	rewritten := func(n *compare.Node) bool {
		return n.Ours() && !p.target.rotated(n) && (p.Need == Edited || n.Same(n.Have, n.Path().Find(admitted)))
	}
	if !slices.ContainsFunc(p.allDifferences(), rewritten) {
		return nil, nil
	}
	return p.target.plan(p.live, p.Judgment, func(n *compare.Node) bool { return n.Want != nil && n.Unit() && rewritten(n) })
}

// Forsaking plans the same write without the containers near the given nodes that
// are kept only for the ignored fields in them, or returns nil if there are none.
func (p *Plan) Forsaking(near []*compare.Node) (*Plan, error) {
	revised := *p.target
	p.asGiven.Walk(func(n *compare.Node) bool {
		if n.Want != nil || n.Ignored() || len(n.Rules.Ignore) == 0 {
			return n.Want != nil
		}
		if slices.ContainsFunc(near, func(cause *compare.Node) bool { return cause.Follow(fieldpath.Set{n.Path()}).Covers() }) {
			revised.forsaken = append(revised.forsaken, n.Path())
		}
		return false
	})
	if revised.forsaken == nil {
		return nil, nil
	}
	return revised.Plan(p.live, p.Judgment)
}

func (t *Target) plan(live object.Object, j Judgment, hold func(*compare.Node) bool) (*Plan, error) {
	asGiven, err := t.join(live)
	if err != nil {
		return nil, err
	}
	p := &Plan{Judgment: j, target: t, live: live, asGiven: asGiven, onlyWatched: j.Need == Edited}
	// A Secret's values have no digest, so one that is still ours may be waiting for its rotation.
	p.Body, _ = asGiven.Body(func(n *compare.Node) bool { return hold(n) || p.onlyWatched && n.Unwatched() && !t.rotated(n) }).(map[string]any)
	p.Body["apiVersion"], p.Body["kind"] = t.GVK.ToAPIVersionAndKind()
	if p.Root, err = p.over(live); err != nil {
		return nil, err
	}
	adopted := t.adopted(p.Root, j)
	p.Adopted = slices.DeleteFunc(slices.Clone(p.Root.Entries()), func(e *ownership.Entry) bool { return !adopted(e) })
	p.sweep = compare.Sweep{Adopted: adopted, Renames: j.Edited || len(t.Rules.Watch) > 0}
	p.sweep.Mark(p.Root)
	return p, nil
}

// Discount revises the plan for values that have turned out to be defaults, whoever owns them.
func (p *Plan) Discount(defaults []*compare.Node) {
	for _, n := range defaults {
		n.Disclaim()
	}
	p.sweep.Mark(p.Root)
}

// Released returns the managedFields that live needs before the apply, or nil if they will do as they are.
func (p *Plan) Released(live *unstructured.Unstructured) []any {
	return ownership.Release{Adopted: p.Adopted, Own: p.Root.OwnEntry(), Parts: p.Root.Ceded()}.From(live)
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

// Forger returns the other manager that wrote our hash annotation, if one did.
func (p *Plan) Forger() string {
	if writer := p.target.stampWriter(p.Root); writer != nil && p.Need == Tampered && !writer.Of(p.target.Owner) {
		return writer.Manager
	}
	return ""
}
