package years

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/internal/testkit/testhistory"
)

// The defaults are the quick run of make test, and make years sets others.
var (
	seed      = flag.Uint64("seed", 1, "the seed of the histories")
	count     = flag.Int("histories", quickCount, "how many histories to play")
	replay    = flag.String("replay", "", "play these histories instead, with semicolons between them")
	shrinking = flag.Bool("shrink", false, "shrink one history for each cause of failure")
	workers   = flag.Int("workers", 12, "how many histories to play at once")
	waits     = flag.Bool("wait", false, "wait for the operator's long timers, and do not restart it instead")
	tracing   = flag.Bool("trace", false, "print each step, request and event, which is for one history")
)

const quickCount = 3

var controlPlane *testcluster.Cluster

func TestMain(m *testing.M) { testcluster.Main(m, &controlPlane, clusterOptions) }

func startSuite(t *testing.T) testhistory.Suite[history] {
	with := settings{workers: *workers, waits: *waits}
	if *tracing {
		with.trace = os.Stdout
	}
	suite, err := newSuite(t.Context(), controlPlane, with)
	testcluster.Must(t, err)
	return suite
}

func parseAll(t *testing.T, texts []string) (histories []history) {
	for _, text := range texts {
		h, err := parse(text)
		testcluster.Must(t, err)
		histories = append(histories, h)
	}
	return histories
}

// Features break where they meet each other or an ordinary event, and nobody can list those meetings.
func TestYears(t *testing.T) {
	t.Parallel()
	histories := generate(*seed, *count)
	if *replay != "" {
		histories = parseAll(t, strings.Split(*replay, ";"))
	}
	report := startSuite(t).Run(histories)
	if *shrinking {
		report.Shrink()
	}
	report.Print(t.Output())
	if report.Passed < report.Played {
		t.Fatalf("%d histories fail.", report.Played-report.Passed)
	}
	isDrawnRun := *replay == "" && *count >= quickCount
	for _, what := range []string{judgedDeletions, judgedRolls, judgedReplacements, judgedMigrations, failedRequests} {
		if isDrawnRun && report.Tally[what] == 0 {
			t.Errorf("The run had no %s, so it shows too little.", what)
		}
	}
}

// A mistyped replay must be refused, or it would pass for the wrong reason, and a printed one must be accepted.
func TestParseTakesOnlyRealSteps(t *testing.T) {
	for _, text := range []string{"grow", "grow:c", "day:a", "kill-after:0", "growl:a"} {
		if _, err := parse(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
	for _, h := range generate(1, 200) {
		if got, err := parse(h.String()); err != nil || !slices.Equal(got, h) {
			t.Errorf("got %q and %v, want %q", got, err, h)
		}
	}
}

// A step that no story has would be tested by nothing.
func TestEveryVerbIsDrawn(t *testing.T) {
	drawn := map[string]bool{}
	for _, step := range slices.Concat(generate(1, 200)...) {
		verb, _, _ := strings.Cut(step, ":")
		drawn[verb] = true
	}
	for verb := range verbs {
		if !drawn[verb] {
			t.Errorf("No history has the step %s.", verb)
		}
	}
}
