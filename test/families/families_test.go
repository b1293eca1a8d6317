package families

import (
	"flag"
	"slices"
	"testing"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// The defaults are the quick run of make test, and make families sets others.
var (
	seed      = flag.Uint64("seed", 1, "the seed of the histories")
	count     = flag.Int("histories", quickCount, "how many histories to play")
	replay    = flag.String("replay", "", "play this history instead, given as steps with spaces between them")
	shrinking = flag.Bool("shrink", false, "shrink one history for each fault")
)

const quickCount = 40

var cluster *testcluster.Cluster

func TestMain(m *testing.M) { testcluster.Main(m, &cluster, testcluster.Options{}) }

// A set must be right after any order of changes, stale reads, pauses and crashes, and nobody can list those orders.
func TestFamilyHistories(t *testing.T) {
	histories := generate(*seed, *count)
	if *replay != "" {
		h, err := parse(*replay)
		testcluster.Must(t, err)
		histories = []history{h}
	}
	suite, err := newSuite(t.Context(), cluster)
	testcluster.Must(t, err)
	report := suite.Run(histories)
	if *shrinking {
		report.Shrink()
	}
	report.Print(t.Output())
	if report.Passed < report.Played {
		t.Errorf("%d histories do not hold.", report.Played-report.Passed)
	}
	for _, what := range tallied {
		if report.Played >= quickCount && report.Tally[what] == 0 {
			t.Errorf("The run had no %s, so it shows too little.", what)
		}
	}
}

// These are the shortest histories for the main hazards, which a quick run may happen not to draw.
func TestKnownHazards(t *testing.T) {
	suite, err := newSuite(t.Context(), cluster)
	testcluster.Must(t, err)
	for reason, text := range map[string]string{
		"a stale parent of the same generation wants the old child": "annotate:far reconcile stale-parent",
		"a stale parent does not show the pause":                    "want:image pause:parent stale-parent",
		"old pods still run as the old ServiceAccount":              "want:account reconcile reconcile",
		"a paused Deployment still mounts the old ConfigMap":        "pause:web want:files reconcile",
		"the cache shows the status from before our write":          "freeze:deployments want:files reconcile reconcile",
		"the cache still shows a child that we pruned":              "freeze:all want:far reconcile want:far reconcile",
		"a new process finds a successor that has no ready pod":     "want:web crash-after:3 reconcile restart reconcile",
		"pods have started on an edit during a pause":               "pause:parent edit:settings rollout-restart reconcile resume",
		"the operator dies between a repair and the roll":           "edit:settings rollout-restart crash-after:3 reconcile",
		"a config changes and changes back around a restart":        "want:settings refuse:deployments rollout-restart want:settings",
		"a new process finds a roll that is held":                   "window:close want:image want:password reconcile restart reconcile",
		"a claim is renamed":                                        "want:claim reconcile",
		"the children are orphaned":                                 "orphan",
	} {
		t.Run(reason, func(t *testing.T) {
			t.Parallel()
			h, err := parse(text)
			testcluster.Must(t, err)
			for _, f := range suite.Play(0, h).Findings {
				t.Errorf("%s, in %q", f, h)
			}
		})
	}
}

// A mistyped replay must not pass for a history that holds, and a printed one must be accepted.
func TestParseTakesOnlyRealSteps(t *testing.T) {
	for _, text := range []string{"want:file", "crash-after", "fail:lost", "orphan reconcile"} {
		if _, err := parse(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
	for _, h := range generate(1, quickCount) {
		if got, err := parse(h.String()); err != nil || !slices.Equal(got, h) {
			t.Errorf("got %q and %v, want %q", got, err, h)
		}
	}
}
