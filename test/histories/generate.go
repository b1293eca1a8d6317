package histories

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/hashdrift/hashdrift/internal/testkit/testhistory"
)

// batch stands for a list of random histories. The same batch always gives the same list.
type batch struct {
	seed    uint64
	count   int
	profile string
	// options is the share of the histories that use Ignore, Watch or Exact.
	options float64
}

// profiles weigh the steps.
var profiles = map[string]map[op]int{
	// This has only what every operator meets, and a reconcile after each edit.
	"calm": {opWant: 30, opWantOrder: 3, opRollback: 4, opEdit: 25, opEditOrder: 2, opEnsure: 25, opRestart: 5},
	// This has several steps between reconciles, and caches that are stale.
	"bursts": {opWant: 28, opWantOrder: 3, opRollback: 4, opEdit: 25, opEditOrder: 2, opEnsure: 25, opRestart: 5, opStale: 4},
	// This also has restores, crashes, races and old replicas.
	"full": {
		opWant: 26, opWantOrder: 3, opRollback: 4, opEdit: 22, opEditOrder: 2, opEnsure: 25, opRestart: 4, opStale: 4,
		opRetype: 1, opOldReplica: 3, opCrash: 3, opRace: 3, opReplace: 2, opRestore: 3, opDelete: 1,
	},
}

// randomSteps is how many steps are drawn after the object's creation.
const randomSteps = 25

func (b batch) String() string {
	return fmt.Sprintf("SEED=%d N=%d PROFILE=%s OPTIONS=%g", b.seed, b.count, b.profile, b.options)
}

func (b batch) histories() ([]history, error) {
	switch {
	case profiles[b.profile] == nil:
		return nil, fmt.Errorf("the profile %q is none of %v", b.profile, sortedKeys(profiles))
	case b.count < 1:
		return nil, fmt.Errorf("the number of histories is %d, and must be at least 1", b.count)
	case b.options < 0 || b.options > 1:
		return nil, fmt.Errorf("the share of histories with options is %g, and must be from 0 to 1", b.options)
	}
	histories := make([]history, b.count)
	for i := range histories {
		histories[i] = b.generate(rand.New(rand.NewPCG(b.seed, uint64(i))))
	}
	return histories, nil
}

func (b batch) generate(r *rand.Rand) history {
	k := testhistory.Pick(r, kinds...)
	h := history{Kind: k.name, Typed: r.IntN(2) == 0}
	if r.Float64() < b.options {
		h.Option = testhistory.Pick(r, "ignore", "watch", "exact")
	}
	calm := b.profile == "calm"
	if !calm {
		h.Cache = testhistory.Pick(r, "", "", "", laggingCache, laggingCache, strippedCache)
	}

	g := generator{random: r, kind: k}
	h.Steps = g.creation()
	ops := weighted(profiles[b.profile])
	for range randomSteps {
		s, ok := g.step(testhistory.Pick(r, ops...))
		if !ok {
			continue
		}
		h.Steps = append(h.Steps, s)
		if calm && (s.Op == opEdit || s.Op == opEditOrder) {
			h.Steps = append(h.Steps, step{Op: opEnsure})
		}
	}
	return h
}

// generator draws the steps of one history.
type generator struct {
	random       *rand.Rand
	kind         *kind
	ours, theirs []slot
	// hot are a few slots of ours that get most of the attention, so that steps collide.
	hot []slot
}

// creation sorts the kind's slots, and returns the steps that create an object with about half of ours filled.
func (g *generator) creation() []step {
	var steps []step
	for _, s := range g.kind.slots {
		if s.theirs {
			g.theirs = append(g.theirs, s)
			continue
		}
		g.ours = append(g.ours, s)
		if g.random.IntN(2) == 0 {
			steps = append(steps, step{Op: opWant, Slot: s.name, Choice: g.random.IntN(len(s.choices))})
		}
	}
	for range 4 {
		g.hot = append(g.hot, testhistory.Pick(g.random, g.ours...))
	}
	return append(steps, step{Op: opEnsure})
}

// step draws the details of a step. It returns false if the kind allows none of that sort.
func (g *generator) step(op op) (step, bool) {
	r, s := g.random, step{Op: op}
	switch op {
	case opWant, opEdit, opReplace:
		s = g.change(op)
	case opRace:
		s = g.change(op)
		s.At = 1 + r.IntN(2)
	case opWantOrder, opEditOrder:
		if len(g.kind.lists) == 0 {
			return s, false
		}
		s.Slot = testhistory.Pick(r, g.kind.lists...)
		s.Via = testhistory.Pick(r, "update", "merge")
	case opCrash:
		s.At = 1 + r.IntN(2)
		s.Via = testhistory.Pick(r, "before", "after", "after")
	case opRestore:
		s.At = r.IntN(2)
		s.Via = testhistory.Pick(r, "backup-tool", "kubectl-create", "kubectl-replace", "strip")
	}
	return s, true
}

// change draws a step that fills or empties a slot.
func (g *generator) change(op op) step {
	r, s := g.random, step{Op: op, Choice: noChoice}
	slot := testhistory.Pick(r, testhistory.Pick(r, g.hot, g.hot, g.ours)...)
	if op == opEdit || op == opRace {
		s.Via = testhistory.Pick(r, "update", "merge", "strategic", "apply")
		if r.IntN(3) == 0 {
			slot = testhistory.Pick(r, g.theirs...)
		}
	}
	s.Slot = slot.name
	if r.IntN(3) > 0 || slot.required {
		s.Choice = r.IntN(len(slot.choices))
	}
	return s
}

// weighted lists each op as often as its weight says.
func weighted(weights map[op]int) []op {
	var ops []op
	for _, o := range slices.Sorted(maps.Keys(weights)) {
		ops = append(ops, slices.Repeat([]op{o}, weights[o])...)
	}
	return ops
}
