// Package sets looks after a parent's children as a whole: their order, their readiness, the inventory, and pruning.
//
// A [Set] collects the children that one pass wants. [Pruner.Prune] then gathers the others from the cache and the
// server, has package prune give a verdict on each, and carries the verdicts out.
package sets

import (
	"context"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/core/decide"
	"github.com/hashdrift/hashdrift/internal/core/family"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/engine"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
)

// Set is the children that a parent is to have. A nil one stands for a call outside any set, and has none.
type Set struct {
	Parent *family.Parent
	// Inventory, if set, names more children to prune, and is brought up to date.
	Inventory *Inventory

	// wanted has an item for each call, and indexOf that of the last call about each child.
	wanted  []Member
	indexOf map[memory.Key]int
	// definitions has the index of each CustomResourceDefinition, by the kind that it defines.
	definitions map[schema.GroupKind]int
	// rolledOn are the configs of RollOn that had not been ensured when their workload was.
	rolledOn []memory.Key
}

// NewSet returns a set with no child.
func NewSet(parent *family.Parent) *Set {
	const usualSize = 8
	return &Set{Parent: parent, wanted: make([]Member, 0, usualSize), indexOf: map[memory.Key]int{}}
}

// Add adds a child, which was given as desired.
func (s *Set) Add(m Member, desired client.Object) {
	if m.Source != nil && kinds.IsDefinition(m.Source.GVK) {
		if s.definitions == nil {
			s.definitions = map[schema.GroupKind]int{}
		}
		s.definitions[kinds.DefinedBy(desired)] = len(s.wanted)
	}
	s.indexOf[m.Key], s.wanted = len(s.wanted), append(s.wanted, m)
}

// member returns the child that was ensured under that key, or nil.
func (s *Set) member(key memory.Key) *Member {
	if s == nil {
		return nil
	}
	if i, ok := s.indexOf[key]; ok {
		return &s.wanted[i]
	}
	return nil
}

// DefinitionOf returns the child that defines a kind, or nil.
func (s *Set) DefinitionOf(kind schema.GroupKind) *Member {
	if s == nil {
		return nil
	}
	if i, ok := s.definitions[kind]; ok {
		return &s.wanted[i]
	}
	return nil
}

// HasEnsured tells whether the set has a child under that key.
func (s *Set) HasEnsured(key memory.Key) bool { return s.member(key) != nil }

func (s *Set) isUnwanted(key memory.Key) bool { return !s.HasEnsured(key) }

// IsHeldBack tells whether the creation of that child, or a change to it, has failed or waits.
func (s *Set) IsHeldBack(key memory.Key) bool { return s.HasEnsured(key) && s.member(key).HeldBack }

// ServersCopy returns a child as the server has shown it to this pass, or nil if it has not.
func (s *Set) ServersCopy(key memory.Key) client.Object {
	if m := s.member(key); m != nil && m.IsFromServer && m.Settled {
		return m.Live
	}
	return nil
}

// IsTied tells whether an object is tied to the set's parent.
func (s *Set) IsTied(obj client.Object) bool { return s != nil && s.Parent.Has(obj) }

// Layer is on each call for a child of a set.
type Layer struct {
	engine.Base
	*Set
	// WaitsFor is what [Set.WaitFor] has given as the reason.
	WaitsFor string
}

// Want holds back a child that comes after another.
func (l *Layer) Want(_ context.Context, _ *engine.Object, w *engine.Want) error {
	w.WaitFor(l.WaitsFor)
	return nil
}

// Perform lists a child in the inventory before it is created. One that exists is listed at the end of the pass.
func (l *Layer) Perform(ctx context.Context, o *engine.Object, s engine.Step, next engine.Next) (engine.Result, error) {
	if s.Verb == decide.Create && l.Inventory != nil {
		collectorWouldMissIt := l.Parent.HasByLabel(s.Want.Target().Object)
		if err := l.Inventory.Add(ctx, o.Key, o.GVK.Version, collectorWouldMissIt); err != nil {
			return engine.Result{}, err
		}
	}
	return next.Do(ctx, s)
}
