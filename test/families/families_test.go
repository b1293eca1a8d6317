package families

import (
	"context"
	"flag"
	"fmt"
	"os"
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

func TestMain(m *testing.M) {
	var err error
	if cluster, err = testcluster.Start(testcluster.Options{}); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	defer cluster.Stop()
	must(prepare(context.Background(), cluster))
	cluster.StopOnInterrupt()
	m.Run()
}

// A set must be right after any order of changes, stale reads, pauses and crashes, and nobody can list those orders.
func TestFamilyHistories(t *testing.T) {
	histories := generate(*seed, *count)
	if *replay != "" {
		h, err := parse(*replay)
		testcluster.Must(t, err)
		histories = []history{h}
	}
	report := playAll(t.Context(), cluster, histories)
	if *shrinking {
		shrinkAll(t.Context(), cluster, report.groups)
	}
	report.print(t.Output())
	if report.held < report.played {
		t.Errorf("%d histories do not hold.", report.played-report.held)
	}
	for _, what := range tallied {
		if report.played >= quickCount && report.tally[what] == 0 {
			t.Errorf("The run had no %s, so it shows too little.", what)
		}
	}
}

// These are the shortest histories for the main hazards, which a quick run may happen not to draw.
func TestKnownHazards(t *testing.T) {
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
			for _, f := range play(t.Context(), cluster, h).faults {
				t.Errorf("%s: %s, in %q", f.subject, f.text, h)
			}
		})
	}
}

// A failure is easiest to read with only the steps that cause it.
func TestShrinkKeepsJustTheCause(t *testing.T) {
	cause := history{"first", "second"}
	h := slices.Insert(slices.Insert(generate(1, 1)[0], 17, cause[1]), 4, cause[0])
	got := shrink(h, func(h history) bool { return slices.Contains(h, cause[0]) && slices.Contains(h, cause[1]) })
	if !slices.Equal(got, cause) {
		t.Errorf("got %q, want %q", got, cause)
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
