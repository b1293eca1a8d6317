package years

import "time"

const (
	// longestDay is far more moments than a whole fleet needs to roll.
	longestDay = 200
	// shortWait is the longest timer that a day really waits for. The library asks for it while its count of places,
	// which it keeps for a second, may be out of date.
	shortWait = 2 * time.Second
)

// pass has the operator reconcile each parent that an event has woken, or that has asked for another look.
// Its timers all fire at once, since a Reconcile may always come early.
func (g *game) pass() {
	p := g.process
	for _, name := range databaseNames {
		if isStillAlive := g.process == p; isStillAlive && p.isDue(name) {
			g.reconcile(g.databases[name])
		}
	}
}

// moment takes the pods and the disks one stage further, and then gives the operator a pass.
func (g *game) moment() {
	g.runNode()
	g.pass()
}

func (g *game) runNode() {
	g.world.RunStorage()
	g.settle()
	g.world.RunPods()
	g.settle()
}

// day lets moments pass until nothing changes any more.
func (g *game) day() {
	for g.untilQuiet(); g.mayGoOnShortly(); {
		time.Sleep(time.Until(g.process.soonestTimer()))
		if hasChanged := g.untilQuiet(); !hasChanged {
			return
		}
	}
}

func (g *game) mayGoOnShortly() bool {
	soonest := g.process.soonestTimer()
	return !soonest.IsZero() && time.Until(soonest) <= shortWait && !g.process.cache.Lags()
}

func (g *game) untilQuiet() (hasChanged bool) {
	start := g.changes
	for range longestDay {
		before := g.changes
		g.moment()
		if g.changes == before && len(g.process.woken) == 0 {
			return g.changes > start
		}
	}
	g.blame("rest: the cluster never stops changing", "%s", g.conditions())
	return true
}
