package years

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/testkit/testhistory"
	"github.com/hashdrift/hashdrift/test/years/operator"
	"github.com/hashdrift/hashdrift/test/years/world"
)

// game is one history in play.
type game struct {
	*stage
	ctx       context.Context
	world     *world.World
	databases map[string]*database

	release      operator.Release
	windowIsShut bool
	// account is the operator's client, with no cache.
	account   client.Client
	process   *process
	current   *pass
	obstacles []*obstacle
	// untold has the events of the current pass, which the operator's cache gets after it.
	untold []world.Event

	ledger
	// changes counts the events so far, and serial the calls of unique.
	changes, serial int
	// step is the index of the step that is being taken.
	step    int
	started time.Time
	// ended gets the outcome, from the game or from its watchdog.
	ended    chan testhistory.Outcome
	watchdog *time.Timer
	testhistory.Outcome
}

// firstFinding is the panic that ends a history. What else would go wrong might only follow from it.
type firstFinding struct{}

func (s *stage) play(ctx context.Context, h history) testhistory.Outcome {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	g := &game{
		stage: s, ctx: ctx, databases: map[string]*database{}, ledger: newLedger(),
		started: time.Now(), ended: make(chan testhistory.Outcome, 1),
	}
	go g.run(h)
	return <-g.ended
}

// run starts two databases, takes the steps, and lets the cluster come to rest.
// Any other panic, be it the library's or that of world.Must, is a finding too and does not end the run.
func (g *game) run(h history) {
	defer func() {
		if r := recover(); r != nil && r != (firstFinding{}) {
			g.Add(testhistory.Finding{Cause: "panic", Detail: fmt.Sprintf("%.500v", r), Step: g.step})
		}
		g.ended <- g.Outcome
	}()
	g.world = g.hub.NewWorld(g.ctx)
	defer g.world.Close()

	g.connect()
	g.restart()
	for _, name := range databaseNames {
		g.databases[name] = &database{name: name, manifest: firstManifest(name, g.world.Elsewhere), facts: newFacts()}
		g.take("create:" + name)
	}
	g.take("day")
	for ; g.step < len(h); g.step++ {
		g.take(h[g.step])
	}
	g.end()
}

// settle waits for Kubernetes' controllers, and tells the oracle and the operator's cache what has changed.
func (g *game) settle() {
	g.observe(g.world.Settle())
	for _, e := range g.untold {
		g.process.inform(e)
	}
	g.untold = nil
}

// blame ends the history. The cause names no object, so that histories can be grouped by it.
func (g *game) blame(cause, format string, args ...any) {
	g.Add(testhistory.Finding{Cause: cause, Detail: fmt.Sprintf(format, args...), Step: g.step})
	panic(firstFinding{})
}

// unique returns a text that it has not returned before.
func (g *game) unique() string {
	g.serial++
	return strconv.Itoa(g.serial)
}

func (g *game) tracef(format string, args ...any) {
	if g.trace != nil {
		fmt.Fprintf(g.trace, "%6.2f %s\n", time.Since(g.started).Seconds(), fmt.Sprintf(format, args...))
	}
}
