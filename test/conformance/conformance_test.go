package conformance_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/test/conformance"
)

var (
	cluster *testcluster.Cluster
	suite   *conformance.Suite
)

func TestMain(m *testing.M) { testcluster.Main(m, &cluster, testcluster.Options{Webhook: true}) }

func play(t *testing.T, strategy conformance.Strategy, strip bool) []conformance.Score {
	t.Helper()
	prepare(t)
	suite.Strip = strip
	scores, err := suite.Cases(strategy, os.Getenv("ONLY"))
	testcluster.Must(t, err)
	return scores
}

func prepare(t *testing.T) {
	t.Helper()
	if suite == nil {
		var err error
		suite, err = conformance.New(cluster)
		testcluster.Must(t, err)
	}
	suite.Strip = false
}

func report(t *testing.T, scores []conformance.Score) {
	t.Helper()
	if len(scores) == 0 {
		t.Fatal("nothing was played")
	}
	for _, score := range scores {
		for _, fault := range slices.Concat(score.Wrong, score.Noisy) {
			t.Errorf("%s: %.500s", score.Name, fault)
		}
	}
}

func TestCases(t *testing.T) { report(t, play(t, conformance.Hashdrift, false)) }

func TestCasesThroughAStrippingCache(t *testing.T) { report(t, play(t, conformance.Hashdrift, true)) }

func TestManifests(t *testing.T) {
	prepare(t)
	objects, err := conformance.Load(conformance.OwnManifests(), "")
	testcluster.Must(t, err)
	for seed := range uint64(2) { // an object is typed under one seed, and unstructured under the next
		tally := suite.Manifests(conformance.Hashdrift, objects, seed, 8)
		report(t, tally.Scores)
		if tally.Objects != len(objects) || tally.Edits == 0 || tally.Removals == 0 {
			t.Errorf("seed %d: %d of %d objects were played, with %d edits and %d removals", seed, tally.Objects, len(objects), tally.Edits, tally.Removals)
		}
	}
}

// No pass makes more than three writes, so these are all the gaps between two.
func TestCasesWhenKilledBetweenWrites(t *testing.T) {
	for writes := 1; writes <= 2; writes++ {
		t.Run(fmt.Sprint("after write ", writes), func(t *testing.T) {
			kills := 0
			scores := play(t, killedAfter(writes, &kills), false)
			for i := range scores {
				scores[i].Noisy = nil // the second attempt costs calls
			}
			report(t, scores)
			if kills == 0 && os.Getenv("ONLY") == "" {
				t.Error("no pass was killed")
			}
		})
	}
}

// killedAfter is an operator that dies when a pass tries one write too many. A new
// process then makes that pass and survives the next, or it could never notice a fight.
func killedAfter(writes int, kills *int) conformance.Strategy {
	return conformance.Strategy{Promises: true, Crashes: true, Start: func(c client.Client, r conformance.Rules) conformance.Reconcile {
		mortal := &mortalClient{Client: c}
		process, spared := conformance.Hashdrift.Start(mortal, r), false
		return func(desired client.Object) (string, error) {
			if mortal.left = writes; spared {
				mortal.left = -1
			}
			action, err := process(desired)
			if spared = errors.Is(err, errKilled); !spared {
				return action, err
			}
			*kills++
			mortal.left, process = -1, conformance.Hashdrift.Start(mortal, r)
			return process(desired)
		}
	}}
}

var errKilled = errors.New("killed")

type mortalClient struct {
	client.Client
	left int
}

func (c *mortalClient) Patch(ctx context.Context, obj client.Object, patch client.Patch, opts ...client.PatchOption) error {
	if c.left == 0 {
		return errKilled
	}
	err := c.Client.Patch(ctx, obj, patch, opts...)
	if err == nil && (&client.PatchOptions{}).ApplyOptions(opts).DryRun == nil {
		c.left--
	}
	return err
}
