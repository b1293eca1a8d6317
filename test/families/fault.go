package families

import "slices"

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

// fault is one way to break a promise. Its text names no object, so that histories can be grouped by it.
type fault struct {
	subject subject
	text    string
}

// verdict is what the oracle found in one history.
type verdict struct {
	faults []fault
	tally  map[string]int
}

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

func (g *game) count(what string) { g.verdict.tally[what]++ }

func (g *game) blame(about subject, text string) {
	if f := (fault{about, text}); !slices.Contains(g.verdict.faults, f) {
		g.verdict.faults = append(g.verdict.faults, f)
	}
}
