package histories

import (
	"cmp"
	"maps"
)

// model is what the oracle remembers of the object.
type model struct {
	// sent is the desired object that last landed.
	sent content
	// everSent holds every path that we have sent, with its last value, or sentOnce if that may not have landed.
	everSent leaves
	// attempting is what an Ensure that is under way wants.
	attempting leaves
	// theirs is what other managers added, which must survive.
	theirs leaves
	// allowed is what may be there or not, because another manager applies it, it is unwatched, or it has been reported.
	allowed leaves
	// notes say what has happened to a field of ours since it last landed. They become the cause if it stays.
	notes leaves
	// restoredBy names the last restore.
	restoredBy string
	// settled is set if nothing has happened since the last Ensure that was judged.
	settled bool
}

// These stand in for a value, and are no JSON.
const (
	anyValue = "any"
	sentOnce = "sent"
)

// These are notes.
const (
	editedFirst = "edited, then dropped from desired before a repair"
	interrupted = "sent by an interrupted Ensure"
	broughtBack = "a field that we removed, brought back by an undo"
)

func newModel() model {
	return model{sent: content{leaves: leaves{}}, everSent: leaves{}, theirs: leaves{}, allowed: leaves{}, notes: leaves{}}
}

func (m model) clone() model {
	m.everSent, m.theirs = maps.Clone(m.everSent), maps.Clone(m.theirs)
	m.allowed, m.notes = maps.Clone(m.allowed), maps.Clone(m.notes)
	return m
}

// noteUndo notes that the object was put back to an earlier state. What we had sent then is nobody's addition.
func (g *game) noteUndo(earlier model) {
	for path := range earlier.sent.leaves {
		if g.theirs.at(path) {
			delete(g.theirs, path)
			g.notes[path], g.everSent[path] = broughtBack, sentOnce
		}
	}
}

// noteRestore notes that the object has lost its managedFields.
func (g *game) noteRestore(by string) {
	for path := range g.everSent {
		undisturbed := g.sent.leaves.at(path) && !g.notes.at(path)
		if undisturbed || g.notes[path] == interrupted {
			g.notes[path] = "dropped from desired right after a restore (" + by + ")"
		}
	}
	g.restoredBy, g.settled = by, false
}

// noteAttempt notes an Ensure that wanted these leaves and is not judged. Unless it finished, they may or may not have landed.
func (g *game) noteAttempt(wanted leaves, finished bool) {
	for path := range wanted {
		g.everSent[path] = sentOnce
		if value, ok := g.theirs[path]; ok {
			delete(g.theirs, path)
			g.allowed[path] = value
		}
		if !finished {
			g.notes[path] = cmp.Or(g.notes[path], interrupted)
		}
	}
	if finished {
		g.sent = g.intent(g.manifest(g.wish))
	} else {
		g.noteLandedRemovals(wanted)
	}
	// The loss of an addition is judged only in an Ensure that settles.
	g.forgetLostAdditions(g.view(g.live).leaves)
	g.settled = false
}

// noteLandedRemovals notes the fields that an unfinished Ensure has removed all the same. They are no longer ours:
// if someone sets one again, that is an addition, just as it is after an Ensure that nothing disturbed.
func (g *game) noteLandedRemovals(wanted leaves) {
	live, stillSent := g.view(g.live).leaves, maps.Clone(g.sent.leaves)
	for path, value := range g.sent.leaves {
		isGone := live[path] == "" || (live[path] != value && g.notes[path] == "")
		if !wanted.at(path) && isGone {
			delete(stillSent, path)
			delete(g.notes, path)
		}
	}
	g.sent.leaves = stillSent
}

// noteSettled notes that desired has landed, and forgets what no longer bears on the live object.
func (g *game) noteSettled(want content, live, fresh leaves) {
	g.forgetLostAdditions(live)
	maps.DeleteFunc(g.allowed, func(path, value string) bool { return value != anyValue && live[path] != value })
	maps.DeleteFunc(g.notes, func(path, _ string) bool { return want.leaves.at(path) || live[path] == fresh[path] })
	g.sent = want
	maps.Copy(g.everSent, want.leaves)
}

func (g *game) forgetLostAdditions(live leaves) {
	maps.DeleteFunc(g.theirs, func(path, value string) bool { return live[path] != value })
}

// afterRestore returns the end of a cause, which keeps the findings after a restore apart from the others.
func (g *game) afterRestore() string {
	if g.restoredBy == "" {
		return ""
	}
	return ", after a restore (" + g.restoredBy + ")"
}

func (g *game) ignored(path string) bool { return g.option == "ignore" && under(path, g.kind.ignore) }

func (g *game) exact(path string) bool { return g.option == "exact" && under(path, g.kind.exact) }

func (g *game) unwatched(path string) bool {
	if g.option == "watch" {
		return !under(path, g.kind.watch)
	}
	return g.ignored(path)
}
