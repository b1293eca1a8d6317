package histories

import (
	"fmt"
	"io"
	"slices"
)

// report sums up the outcomes of a batch.
type report struct {
	played, held int
	tally        map[string]int
	// groups has the commonest cause first.
	groups []*group
}

// group is the histories that fail for one cause.
type group struct {
	count  int
	byKind map[string]int
	// example is the one that fails soonest.
	example failure
}

// failure is a history, cut off at the step of a finding.
type failure struct {
	history history
	finding finding
}

func newReport(histories []history, outcomes []outcome) *report {
	r := &report{played: len(histories), tally: map[string]int{}}
	for i, o := range outcomes {
		if len(o.findings) == 0 {
			r.held++
		}
		for what, n := range o.tally {
			r.tally[what] += n
		}
		for _, f := range o.findings {
			r.add(failure{history: histories[i].upTo(f.step), finding: f})
		}
	}
	slices.SortStableFunc(r.groups, func(a, b *group) int { return b.count - a.count })
	return r
}

func (r *report) add(f failure) {
	i := slices.IndexFunc(r.groups, func(g *group) bool { return g.example.finding.cause == f.finding.cause })
	if i < 0 {
		i = len(r.groups)
		r.groups = append(r.groups, &group{byKind: map[string]int{}, example: f})
	}
	g := r.groups[i]
	g.count++
	g.byKind[f.history.Kind]++
	if f.finding.step < g.example.finding.step {
		g.example = f
	}
}

// print writes each cause with its example, in words and as a history for testdata/regressions.yaml, and then the totals.
func (r *report) print(w io.Writer) {
	for _, g := range r.groups {
		fmt.Fprintf(w, "FAIL %s\n    in %d of %d histories: %v\n", g.example.finding.cause, g.count, r.played, g.byKind)
		fmt.Fprintf(w, "%s    => %s\n    history: %s\n\n", g.example.history, g.example.finding.detail, spell(g.example.history))
	}
	for _, what := range sortedKeys(r.tally) {
		fmt.Fprintf(w, "%7d %s\n", r.tally[what], what)
	}
	fmt.Fprintf(w, "%d of %d histories hold\n", r.held, r.played)
}
