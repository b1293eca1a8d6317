package families

import "github.com/hashdrift/hashdrift/internal/testkit/testhistory"

// subject is what a fault is about.
type subject string

const (
	deletion  subject = "deletion"
	tie       subject = "tie"
	pause     subject = "pause"
	readiness subject = "readiness"
	rest      subject = "rest"
	restarts  subject = "restarts"
	order     subject = "order"
	panics    subject = "panic"
)

// What the tally counts, to show that a run has put the oracle to work.
const (
	judgedDeletions = "deletions judged"
	judgedReady     = "ready outcomes judged"
	frozenPasses    = "passes with a frozen cache"
	stalePasses     = "passes with a stale parent"
	pausedPasses    = "passes with a paused parent"
	heldRolls       = "rolls held by RollWhen"
	failedRequests  = "requests made to fail"
)

var tallied = []string{judgedDeletions, judgedReady, frozenPasses, stalePasses, pausedPasses, heldRolls, failedRequests}

// blame adds a fault. Its text names no object, so that histories can be grouped by it.
func (g *game) blame(about subject, text string) {
	g.Add(testhistory.Finding{Cause: string(about) + ": " + text, Step: g.step})
}
