package write

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/types"

	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

const configMap = `kind: ConfigMap, data: {color: red}`

func TestBudgets(t *testing.T) {
	s, w, _ := serve(t, History{Ensure(configMap)}, configMap, acceptAll)
	for _, c := range []struct {
		why     string
		reserve reserve
		total   int
	}{
		{"finding defaults leaves most for a search", toFindDefaults, 8},
		{"the search goes on from there, and leaves enough to check its result", toSearch, 16},
		{"an earlier purpose gets nothing more", toFindDefaults, 16},
		{"a decision may use the last one", toDecide, 20},
	} {
		var last answer
		for range server.MaxDryRuns + 1 {
			last = w.probe(c.reserve).patch(t.Context(), types.MergePatchType, map[string]any{})
		}
		if len(s.requests) != c.total || !errors.Is(last.err, server.ErrNoDryRunsLeft) {
			t.Errorf("%s: %d dry runs were made, want %d, and the last error is %v", c.why, len(s.requests), c.total, last.err)
		}
	}
}

func TestAnswersToATrialCreate(t *testing.T) {
	for _, c := range []struct {
		why, name                string
		err                      error
		object, refusal, failure bool
	}{
		{why: "under a free name, the object comes back", name: "free", object: true},
		{why: "a taken name is checked last, so all else was accepted", name: "web"},
		{why: "a webhook's no is a refusal", name: "web", err: denied, refusal: true},
		{why: "a 500 is neither a yes nor a no", name: "web", err: leaderChanged, failure: true},
	} {
		t.Run(c.why, func(t *testing.T) {
			s, w, p := serve(t, History{Ensure(configMap)}, configMap, func(request) error { return c.err })
			obj := w.trialReplacement(p)
			obj.SetName(c.name)
			a := w.probe(toDecide).create(t.Context(), obj)
			got := []bool{a.object != nil, a.refusal != nil, a.err != nil, a.accepted()}
			if !slices.Equal(got, []bool{c.object, c.refusal, c.failure, c.err == nil}) {
				t.Errorf("got %+v", a)
			}
			s.wantRequests("create?")
		})
	}
}

// withKeys returns a refused write to a ConfigMap in which another manager has n keys, and the fields of those.
func withKeys(t *testing.T, n int, answers script) (*scriptedServer, *refused, []*diff.Field) {
	t.Helper()
	history := History{Ensure(configMap)}
	for i := range n {
		history = append(history, Edit("team", fmt.Sprintf(`data: {k%d: v}`, i)))
	}
	s, w, p := serve(t, history, configMap, answers)
	var keys []*diff.Field
	for i := range n {
		keys = append(keys, p.Root.Part("data").Part(fmt.Sprint("k", i)))
	}
	return s, &refused{Writer: w, Update: Update{Plan: p}, stamp: stamp.Prediction{Stamp: p.Live.Stamp}}, keys
}

func TestBisectionFindsWhatMustGo(t *testing.T) {
	for _, c := range []struct {
		why      string
		inTheWay []string
		dryRuns  int
	}{
		{"the first of eight takes one dry run for each halving", []string{"data.k0"}, 3},
		{"the last takes two", []string{"data.k7"}, 6},
		{"two neighbours are found together", []string{"data.k0", "data.k1"}, 4},
		{"with one in each half, each half is searched with the other removed", []string{"data.k1", "data.k4"}, 7},
	} {
		t.Run(c.why, func(t *testing.T) {
			s, r, keys := withKeys(t, 8, func(r request) error { return errorIf(slices.ContainsFunc(c.inTheWay, r.has), denied) })
			var all []plan.Adjustment
			for _, key := range keys {
				all = append(all, plan.Adjustment{Field: key, Remove: true})
			}
			needed, err := r.fewest(t.Context(), all)
			Must(t, err)
			var got []string
			for _, a := range needed {
				got = append(got, a.Field.Path().String())
			}
			if !slices.Equal(got, c.inTheWay) || len(s.requests) != c.dryRuns {
				t.Errorf("found %q in %d dry runs, want %q in %d", got, len(s.requests), c.inTheWay, c.dryRuns)
			}
		})
	}
}

func TestFindDefaults(t *testing.T) {
	// k0 is a default, because the server fills it in again.
	withDefault := func(required ...string) script {
		return func(r request) error {
			r.result["data"].(map[string]any)["k0"] = "v"
			return errorIf(slices.ContainsFunc(required, func(path string) bool { return !r.has(path) }), denied)
		}
	}
	for _, c := range []struct {
		why     string
		script  script
		found   bool
		dryRuns int
	}{
		{"one dry run shows what comes back", withDefault(), true, 1},
		{"a required field is narrowed down by halves", withDefault("data.k7"), true, 7},
		{"when the budget ends, the rest count as no defaults", func(request) error { return denied }, false, 8},
	} {
		t.Run(c.why, func(t *testing.T) {
			s, r, keys := withKeys(t, 8, c.script)
			got, err := r.findDefaults(t.Context(), r.Plan, keys, toFindDefaults)
			Must(t, err)
			var want []*diff.Field
			if c.found {
				want = keys[:1]
			}
			if !slices.Equal(got, want) || len(s.requests) != c.dryRuns {
				t.Errorf("found %d defaults in %d dry runs, want %d in %d", len(got), len(s.requests), len(want), c.dryRuns)
			}
		})
	}
}
