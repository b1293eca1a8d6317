package histories

import (
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/event"

	"github.com/hashdrift/hashdrift/drift"
)

// orderless is the one keyed list whose order means nothing.
const orderless = "metadata.finalizers"

// effect is what another manager's write did to the object.
type effect struct {
	// hit are the watched fields of ours that it changed, and the lists in which it reordered our items.
	hit []string
	// nearOurs is set if it came so close to our fields that Verify may call it an edit or not.
	nearOurs bool
}

// judgeEdit notes another manager's write, and checks what Verify and the predicate make of it.
// If the write was an apply, applied holds its leaves. If it replaced the whole object, replaced is set.
func (g *game) judgeEdit(before tree, applied leaves, replaced bool) {
	was, is := g.view(before), g.view(g.live)
	moved := changed(was.leaves, is.leaves)
	e := effect{nearOurs: replaced}
	for _, path := range moved {
		g.noteEditedLeaf(&e, path, is.leaves)
	}
	g.noteApplied(&e, applied, is.leaves)
	g.noteReordered(&e, was, is)

	// An informer shows the predicate every update, whether or not the oracle judges its answer.
	passes := g.tracker.Predicate().Update(event.UpdateEvent{ObjectOld: g.object(before), ObjectNew: g.object(g.live)})
	if g.settled && g.attempting == nil {
		g.checkEditIsSeen(e, moved, passes)
	}
	if wrap(before).GetResourceVersion() != wrap(g.live).GetResourceVersion() {
		g.settled = false
	}
}

func (g *game) noteEditedLeaf(e *effect, path string, live leaves) {
	delete(g.theirs, path)
	delete(g.allowed, path)
	switch {
	case g.unwatched(path):
		g.allowed[path] = anyValue
	case g.sent.leaves[path] == emptyObject && isObjectAt(live, path):
		e.nearOurs = true // Others may fill an object that we sent empty, and empty it again.
	case g.sent.leaves.at(path):
		e.hit = append(e.hit, path)
		g.notes[path] = editedFirst
	case g.mayBeOurs(path):
		e.nearOurs = true
		if !g.notes.at(path) || g.notes[path] == interrupted {
			g.notes[path] = editedFirst
		}
	case live.at(path) && !g.exact(path):
		g.theirs[path] = live[path]
	}
}

// isObjectAt tells whether path holds an empty object, or something with leaves beneath it.
func isObjectAt(l leaves, path string) bool {
	if l.at(path) {
		return l[path] == emptyObject
	}
	return l.within(path)
}

// mayBeOurs tells whether we are sending path, have sent it lately, or have sent something beneath it.
func (g *game) mayBeOurs(path string) bool {
	return g.attempting.at(path) || g.notes.at(path) || g.sent.leaves.within(path)
}

// noteApplied notes that what another manager applies may stay, even if we have sent it too and then drop it.
func (g *game) noteApplied(e *effect, applied, live leaves) {
	for path := range applied {
		if g.sent.leaves.at(path) {
			e.nearOurs = true
		}
		if live.at(path) && !g.exact(path) && g.allowed[path] != anyValue {
			g.allowed[path] = live[path]
		}
	}
}

func (g *game) noteReordered(e *effect, was, is content) {
	for list, ours := range g.sent.order {
		if slices.Equal(among(was.order[list], ours), among(is.order[list], ours)) {
			continue
		}
		e.nearOurs = true
		if g.unwatched(list) {
			g.allowed[list] = anyValue
		} else if list != orderless {
			e.hit = append(e.hit, list)
		}
	}
}

// checkEditIsSeen requires that Verify and the predicate see an edit to a settled object, and that Verify takes no addition for one.
func (g *game) checkEditIsSeen(e effect, moved []string, passes bool) {
	verdict, err := drift.Verify(g.object(g.live), owner)
	g.checkLeak(verdict, verdict.Suspects, verdict.Added, err)

	edited := slices.DeleteFunc(slices.Clone(e.hit), func(path string) bool { return g.isUnsetZero(path, g.sent.leaves[path]) })
	switch {
	case len(edited) > 0 && verdict.State == drift.Intact:
		g.fail("verify: Intact after an edit", "%v", edited)
	case len(edited) > 0 && !passes:
		g.fail("predicate: drops an edit", "%v", edited)
	case g.isMereAddition(e, moved) && verdict.State != drift.Intact:
		g.fail("verify: "+string(verdict.State)+" after a mere addition", "%v; changed %v", verdict, moved)
	}
}

// isMereAddition tells whether a write changed only what is not ours, in an object with no option and no restore behind it.
func (g *game) isMereAddition(e effect, moved []string) bool {
	if g.option != "" || g.restoredBy != "" {
		return false
	}
	return len(moved) > 0 && len(e.hit) == 0 && !e.nearOurs
}
