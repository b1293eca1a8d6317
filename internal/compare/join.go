// Package compare lays a desired and a live object over each other, field by
// field, with the managers of each field beside it. Explaining a mismatch and
// preparing a write both read that one tree. A settled object never gets here.
package compare

import (
	"maps"
	"slices"

	"github.com/hashdrift/hashdrift/internal/canon"
	"github.com/hashdrift/hashdrift/internal/fieldpath"
	"github.com/hashdrift/hashdrift/internal/kinds"
	"github.com/hashdrift/hashdrift/internal/ownership"
	"github.com/hashdrift/hashdrift/internal/shape"
)

// Scene is what is known about the two objects besides their content.
type Scene struct {
	Shape   *shape.Shape
	Rules   fieldpath.Rules
	Owner   string
	Entries []*ownership.Entry
	// Whole lists the values that were ours by the last stamp, whoever owns them now.
	Whole fieldpath.Set
	// Forsaken lists containers that must go although they hold ignored fields.
	Forsaken fieldpath.Set
}

// Node is one place in the two objects. Want or Have is nil where that object has nothing.
type Node struct {
	Parent     *Node
	Step       fieldpath.Step
	Want, Have any
	// Children are in desired order, followed by those that only live has.
	Children []*Node
	// Rules are the options' paths as seen from here.
	Rules fieldpath.Rules
	// Atomic marks a map or list that is owned and written as a whole, and Inside marks all beneath one.
	Atomic, Inside bool
	// Dropped marks a live value that the next write is to remove.
	Dropped bool

	scene                *Scene
	shape                *shape.Shape
	omit                 shape.Omit
	claims               []claim
	wantIndex, haveIndex int
}

// Join returns the root of the tree. Neither object is changed, then or later.
func Join(want, have map[string]any, scene Scene) *Node {
	root := &Node{Want: want, Have: have, Rules: scene.Rules.AtRoot(), scene: &scene, shape: scene.Shape}
	for _, entry := range scene.Entries {
		root.claims = append(root.claims, claim{entry, entry.Set})
	}
	root.grow()
	return root
}

func (n *Node) grow() {
	wantMap, wantsMap := n.Want.(map[string]any)
	haveMap, hasMap := n.Have.(map[string]any)
	wantList, wantsList := n.Want.([]any)
	haveList, hasList := n.Have.([]any)
	switch {
	case wantsMap || n.Want == nil && hasMap:
		n.Atomic = !n.Inside && (n.shape.Value() != nil && n.shape.Value().Selector || len(haveMap) > 0 && n.claimedWhole())
		n.growFields(wantMap, haveMap)
	case wantsList || n.Want == nil && hasList:
		keys := n.keys()
		n.Atomic = !n.Inside && (keys == nil || len(haveList) > 0 && n.claimedWhole())
		n.growItems(wantList, haveList, keys)
	}
}

// claimedWhole tells whether someone owns this value and nobody a part of it.
func (n *Node) claimedWhole() bool {
	// Labels and annotations are never atomic, though an entry that has lost all its keys looks so.
	return len(n.claims) > 0 && !slices.ContainsFunc(n.claims, func(c claim) bool { return !c.set.Leaf() }) &&
		n.Parent.Step.Name != "metadata"
}

func (n *Node) growFields(want, have map[string]any) {
	names := slices.AppendSeq(slices.Collect(maps.Keys(want)), maps.Keys(have))
	slices.Sort(names)
	converts := kinds.Of(n.shape).Converts
	for _, name := range slices.Compact(names) {
		if want[name] == nil && have[name] == nil {
			continue
		}
		child := &Node{Step: fieldpath.Step{Name: name}, Want: want[name], Have: have[name]}
		child.shape, child.omit = n.shape.Child(name)
		claimed := n.claimedAs(name, converts)
		n.attach(child, func(set *ownership.Set) *ownership.Set { return set.Field(claimed) })
	}
}

func (n *Node) growItems(want, have []any, keys []string) {
	for _, p := range n.pair(want, have, keys) {
		child := &Node{shape: n.shape.Item(), wantIndex: p.want, haveIndex: p.have}
		item, index := any(nil), p.have
		if p.want >= 0 {
			child.Want, item, index = want[p.want], want[p.want], p.want
		}
		if p.have >= 0 {
			child.Have, item = have[p.have], have[p.have]
		}
		child.Step = fieldpath.Step{Kind: fieldpath.Index, Index: index}
		if keys != nil {
			child.Step = fieldpath.Step{Kind: fieldpath.Item, Keys: n.keysOf(item, keys)}
		}
		n.attach(child, func(set *ownership.Set) *ownership.Set { return set.Item(item) })
	}
}

func (n *Node) attach(child *Node, enter func(*ownership.Set) *ownership.Set) {
	child.Parent, child.scene, child.Rules = n, n.scene, n.Rules.Enter(child.ChosenBy)
	if n.scene.Forsaken != nil && child.Follow(n.scene.Forsaken).Covers() {
		child.Rules.Ignore = nil
	}
	if child.Inside = n.Atomic || n.Inside; child.Inside {
		child.claims = n.claims
	} else {
		for _, c := range n.claims {
			if set := enter(c.set); set != nil {
				child.claims = append(child.claims, claim{c.Entry, set})
			}
		}
	}
	child.grow()
	n.Children = append(n.Children, child)
}

// ChosenBy tells whether a step from n's parent leads to n. In a keyed list, an index counts desired items only.
func (n *Node) ChosenBy(step fieldpath.Step) bool {
	if !n.IsItem() {
		return step.MatchesField(n.Step.Name)
	}
	index := n.wantIndex
	if n.Step.Kind == fieldpath.Index {
		index = n.Step.Index
	}
	return step.MatchesItem(index, n.Want) || step.MatchesItem(index, n.Have)
}

// Follow returns paths from the root as seen from n.
func (n *Node) Follow(paths fieldpath.Set) fieldpath.Set {
	if n.Parent == nil {
		return paths
	}
	return n.Parent.Follow(paths).Enter(n.ChosenBy)
}

// Walk visits the nodes beneath n from the top, and goes into those for which visit returns true.
func (n *Node) Walk(visit func(*Node) bool) {
	for _, child := range n.Children {
		if visit(child) {
			child.Walk(visit)
		}
	}
}

// Depth is 0 at the root.
func (n *Node) Depth() (depth int) {
	for ; n.Parent != nil; n = n.Parent {
		depth++
	}
	return depth
}

// Path leads from the root to n.
func (n *Node) Path() fieldpath.Path {
	path := make(fieldpath.Path, n.Depth())
	for i := len(path) - 1; i >= 0; i-- {
		path[i], n = n.Step, n.Parent
	}
	return path
}

// Ignored tells whether n lies under an ignored path.
func (n *Node) Ignored() bool { return n.Rules.Ignore.Covers() }

// Unwatched tells whether an edit at or beneath n is none of our business.
func (n *Node) Unwatched() bool { return n.Ignored() || len(n.Rules.Watch) == 0 }

// IsItem tells whether n is an item of a list.
func (n *Node) IsItem() bool { return n.Step.Kind != fieldpath.Field }

// IsKey tells whether n is a field by which its list item is known.
func (n *Node) IsKey() bool {
	return !n.IsItem() && slices.ContainsFunc(n.Parent.Step.Keys, func(k fieldpath.Key) bool { return k.Name == n.Step.Name })
}

// IsMap tells whether the Go type makes n a map, whose keys have nothing to do with each other.
func (n *Node) IsMap() bool { return n.shape.Value().Is(shape.Map) }

// Unit tells whether n is owned as a whole: a scalar, an empty container or an atomic one.
func (n *Node) Unit() bool { return n.Atomic || len(n.Children) == 0 }

// Stored tells whether live has a value here. To a built-in kind, a zero is none.
func (n *Node) Stored() bool {
	return n.Have != nil && (!Blank(n.Have) || canon.Value(n.Have, n.shape, n.omit) != "")
}

// Blank tells whether a JSON value holds nothing but zeros.
func Blank(value any) bool {
	switch v := value.(type) {
	case map[string]any:
		for _, field := range v {
			if !Blank(field) {
				return false
			}
		}
		return true
	case []any:
		return len(v) == 0
	}
	return value == nil || value == false || value == "" || value == int64(0) || value == 0.0
}
