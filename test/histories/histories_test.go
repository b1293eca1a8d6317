package histories

import (
	"flag"
	"fmt"
	"os"
	"testing"

	"sigs.k8s.io/yaml"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// quickBatches are what make test plays. Every history in them must hold.
var quickBatches = []batch{
	{seed: 1, count: 150, profile: "full"},
	{seed: 1, count: 100, profile: "bursts", options: 1},
}

// make histories sets these flags.
var (
	count     = flag.Int("histories", 0, "play this many random histories instead of the quick batches")
	seed      = flag.Uint64("seed", 1, "with -histories, the seed")
	profile   = flag.String("profile", "full", "with -histories, the mix of steps: calm, bursts or full")
	options   = flag.Float64("options", 0, "with -histories, the share of histories that use Ignore, Watch or Exact")
	shrinking = flag.Bool("shrink", true, "shrink one history for each cause of failure")
)

var cluster *testcluster.Cluster

func TestMain(m *testing.M) {
	testcluster.Main(m, &cluster, testcluster.Options{CRDs: "testdata/crds"})
}

func TestRandomHistories(t *testing.T) {
	batches := quickBatches
	if *count != 0 {
		batches = []batch{{seed: *seed, count: *count, profile: *profile, options: *options}}
	}
	for _, b := range batches {
		t.Run(fmt.Sprintf("%s-seed-%d", b.profile, b.seed), func(t *testing.T) {
			histories, err := b.histories()
			testcluster.Must(t, err)
			suite, err := newSuite(t.Context(), cluster)
			testcluster.Must(t, err)

			report := suite.Run(histories)
			if *shrinking {
				report.Shrink()
			}
			report.Print(t.Output())
			if report.Passed < report.Played {
				t.Errorf("Play these again with: make histories %s", b)
			}
			if report.Tally["settled states judged"] < report.Played/2 {
				t.Error("The oracle judged too few states for the run to show anything.")
			}
		})
	}
}

func TestRegressions(t *testing.T) {
	text, err := os.ReadFile("testdata/regressions.yaml")
	testcluster.Must(t, err)
	var cases []struct {
		Name    string  `json:"name"`
		Reason  string  `json:"reason"`
		History history `json:"history"`
	}
	testcluster.Must(t, yaml.UnmarshalStrict(text, &cases))
	suite, err := newSuite(t.Context(), cluster)
	testcluster.Must(t, err)

	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			outcome := suite.Play(0, c.History)
			for _, f := range outcome.Findings {
				t.Error(f)
			}
			if outcome.Tally["settled states judged"] == 0 {
				t.Error("The oracle judged no state.")
			}
			if t.Failed() {
				t.Logf("%s\n%s", c.Reason, c.History)
			}
		})
	}
}
