package prune

import (
	"cmp"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/internal/model/kinds"
)

// survey is a family with the answers that the rules look up, so that no rule goes through
// the family for each child. The costly ones are worked out only if a rule asks for them.
type survey struct {
	Family
	heldBack heldBack
	// customResources are those that are surplus, and not retained.
	customResources []Surplus

	pods func() pods
	// staying has a child that is wanted or has data for each scope that one is in.
	staying func() occupants
	// leavingFirst names, for each scope, a surplus child in it that has to go before the scope may.
	leavingFirst func() occupants
}

func newSurvey(f Family) *survey {
	s := &survey{Family: f, heldBack: findHeldBack(f)}
	s.pods, s.staying, s.leavingFirst = sync.OnceValue(s.findPods), sync.OnceValue(s.findStaying), sync.OnceValue(s.findLeavingFirst)
	for _, c := range f.Surplus {
		if kinds.IsCustom(c.GVK) && !s.isRetained(c) {
			s.customResources = append(s.customResources, c)
		}
	}
	return s
}

// heldBack has the reasons to wait for a child that is held back: for the first of all, the first that does not exist,
// and the first of each kind.
type heldBack struct {
	first, missing string
	ofKind         map[string]string
	// forTheirTurn are those that do not count as the first, since less waits for them.
	forTheirTurn []Wanted
}

func findHeldBack(f Family) heldBack {
	h := heldBack{ofKind: map[string]string{}}
	for _, c := range f.Wanted {
		if !c.HeldBack {
			continue
		}
		keepFirst(h.ofKind, c.GVK.Kind, c.whyHeldBack())
		// A migration that waits for a week succeeds no route.
		mayBeASuccessor := !c.WaitsForItsTurn || kinds.IsRoute(c.GVK) || kinds.IsAutoscaler(c.GVK) || isKind(c.GVK, "", "Service")
		if c.Live == nil && mayBeASuccessor {
			h.missing = cmp.Or(h.missing, c.whyHeldBack())
		}
		if c.WaitsForItsTurn {
			h.forTheirTurn = append(h.forTheirTurn, c)
		} else {
			h.first = cmp.Or(h.first, c.whyHeldBack())
		}
	}
	for _, gvk := range f.Unlisted {
		reason := "the children of the kind " + gvk.Kind + " could not be listed"
		h.first = cmp.Or(h.first, reason)
		keepFirst(h.ofKind, gvk.Kind, reason)
	}
	return h
}

func (c Wanted) whyHeldBack() string {
	if c.Live == nil {
		return c.String() + " does not exist yet"
	}
	return c.String() + " is not as desired yet"
}

// keepFirst sets a key unless it is set. Children come in a fixed order, so each reason is the same from one pass to the next.
func keepFirst[K comparable, V any](m map[K]V, key K, value V) {
	if _, ok := m[key]; !ok {
		m[key] = value
	}
}

func isKind(gvk schema.GroupVersionKind, group, kind string) bool {
	return gvk.Group == group && gvk.Kind == kind
}
