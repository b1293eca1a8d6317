package families

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/internal/testkit/testhistory"
)

// history is a list of steps, each a verb and its arguments, such as "want:files" or "fail:lost:3".
type history = testhistory.Steps

const (
	// inventoryStep turns that option on. Every second history starts with it.
	inventoryStep = "inventory"
	historyLength = 24
	// latestRequest is the last request of a pass that a crash or a fault is drawn for. Few passes make more.
	latestRequest = 12
)

// draw is one sort of step, with how often it is drawn.
type draw struct {
	weight int
	// steps are equally likely.
	steps []string
	// restarts is set if the step ends the operator's process.
	restarts bool
	// needsWork is set if the step shows nothing in a settled family, whose passes make no request.
	needsWork bool
}

var draws = []draw{
	{weight: 24, steps: []string{"reconcile"}},
	{weight: 9, steps: []string{"rollouts-finish"}},
	{weight: 5, steps: []string{"stale-parent"}},
	{weight: 16, steps: spell("want", choices...)},
	{weight: 8, steps: spell("annotate", choices...)},
	{weight: 4, steps: spell("freeze", "all", "all", deployments, configMaps)},
	{weight: 2, steps: []string{"thaw"}},
	{weight: 4, steps: spell("pause", "parent", web)},
	{weight: 5, steps: []string{"resume"}},
	{weight: 3, steps: spell("edit", settings, password)},
	{weight: 4, steps: spell("delete", web, settings)},
	{weight: 4, steps: []string{"rollout-restart", "rollout-undo"}},
	{weight: 4, steps: spell("window", "close", "open")},
	{weight: 5, steps: spell("refuse", configMaps, secrets, serviceAccounts, deployments), needsWork: true},
	{weight: 5, steps: atEachRequest(spell("fail", slices.Sorted(maps.Keys(testcluster.Faults))...)...), needsWork: true},
	{weight: 8, steps: atEachRequest("crash-before", "crash-after"), restarts: true, needsWork: true},
	{weight: 2, steps: []string{"restart"}, restarts: true},
}

// spell returns a step for each argument.
func spell(verb string, arguments ...string) (steps []string) {
	for _, argument := range arguments {
		steps = append(steps, verb+":"+argument)
	}
	return steps
}

// atEachRequest returns each step for each request of a pass. Early requests come more often, since most passes are short.
func atEachRequest(verbs ...string) (steps []string) {
	for _, verb := range verbs {
		for n := 1; n <= latestRequest; n++ {
			steps = append(steps, slices.Repeat([]string{fmt.Sprint(verb, ":", n)}, latestRequest+1-n)...)
		}
	}
	return steps
}

// generate returns the first histories of a seed. A larger count only adds to them.
func generate(seed uint64, count int) []history {
	histories := make([]history, count)
	for i := range histories {
		random := rand.New(rand.NewPCG(seed, uint64(i)))
		// Every third operator keeps one tracker, which has the whole history in its memory.
		isLongLived := i%3 == 0
		var pool []draw
		for _, d := range draws {
			if !isLongLived || !d.restarts {
				pool = append(pool, slices.Repeat([]draw{d}, d.weight)...)
			}
		}
		if i%2 == 1 {
			histories[i] = history{inventoryStep}
		}
		for range historyLength {
			d := testhistory.Pick(random, pool...)
			if d.needsWork && random.IntN(2) == 0 {
				histories[i] = append(histories[i], "want:"+testhistory.Pick(random, choices...))
			}
			histories[i] = append(histories[i], testhistory.Pick(random, d.steps...))
		}
		if random.IntN(5) == 0 {
			histories[i] = append(histories[i], orphanStep)
		}
	}
	return histories
}

// parse reads a history as String writes it.
func parse(text string) (history, error) {
	h := history(strings.Fields(text))
	for i, step := range h {
		isDrawn := slices.ContainsFunc(draws, func(d draw) bool { return slices.Contains(d.steps, step) })
		endsAsOrphan := step == orphanStep && i == len(h)-1
		startsWithInventory := step == inventoryStep && i == 0
		if !isDrawn && !endsAsOrphan && !startsWithInventory {
			return nil, fmt.Errorf("step %d, %q, is not one that a history can have there", i+1, step)
		}
	}
	return h, nil
}
