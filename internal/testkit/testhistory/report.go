package testhistory

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
)

// Report sums up a run.
type Report[H History[H]] struct {
	// Passed counts the histories with no finding.
	Played, Passed int
	Tally          map[string]int
	// Groups has the commonest cause first.
	Groups []*Group[H]

	suite Suite[H]
}

// Group is the histories that fail for one cause.
type Group[H History[H]] struct {
	// Numbers are their positions in the run, counted from 1.
	Numbers []int
	// Example is the one that fails soonest.
	Example Failure[H]
}

func newReport[H History[H]](suite Suite[H], histories []H, outcomes []Outcome) *Report[H] {
	r := &Report[H]{Played: len(histories), Tally: map[string]int{}, suite: suite}
	for i, outcome := range outcomes {
		if len(outcome.Findings) == 0 {
			r.Passed++
		}
		for what, n := range outcome.Tally {
			r.Tally[what] += n
		}
		for _, f := range outcome.Findings {
			r.add(i+1, newFailure(histories[i], f))
		}
	}
	slices.SortStableFunc(r.Groups, func(a, b *Group[H]) int { return len(b.Numbers) - len(a.Numbers) })
	return r
}

func (r *Report[H]) add(number int, f Failure[H]) {
	i := slices.IndexFunc(r.Groups, func(g *Group[H]) bool { return g.Example.Finding.Cause == f.Finding.Cause })
	if i < 0 {
		i, r.Groups = len(r.Groups), append(r.Groups, &Group[H]{Example: f})
	}
	g := r.Groups[i]
	g.Numbers = append(g.Numbers, number)
	if f.History.Len() < g.Example.History.Len() {
		g.Example = f
	}
}

// Shrink shortens the example of each group.
func (r *Report[H]) Shrink() {
	r.suite.inParallel(len(r.Groups), func(worker, i int) {
		r.Groups[i].Example = r.suite.shrink(worker, r.Groups[i].Example)
	})
}

// Print writes each cause with its example and the way to replay that, and then the totals.
func (r *Report[H]) Print(w io.Writer) {
	const mostNumbers = 12
	for _, g := range r.Groups {
		f, first := g.Example.Finding, g.Numbers[:min(len(g.Numbers), mostNumbers)]
		fmt.Fprintf(w, "FAIL %s\n    in %d of %d histories, first in %v\n", f.Cause, len(g.Numbers), r.Played, first)
		for line := range strings.Lines(r.suite.Replay(g.Example.History)) {
			fmt.Fprintf(w, "    %s\n", strings.TrimSuffix(line, "\n"))
		}
		if f.Detail != "" {
			fmt.Fprintf(w, "    => %s\n", f.Detail)
		}
		fmt.Fprintln(w)
	}
	for _, what := range slices.Sorted(maps.Keys(r.Tally)) {
		fmt.Fprintf(w, "%7d %s\n", r.Tally[what], what)
	}
	fmt.Fprintf(w, "%d of %d %s hold\n", r.Passed, r.Played, r.suite.Name)
}
