package families

import (
	"cmp"
	"fmt"
	"io"
	"slices"
)

// report sums up the verdicts of a run.
type report struct {
	// held counts the histories with no fault.
	played, held int
	tally        map[string]int
	// groups are in the order of their subjects.
	groups []*group
}

// group is the histories that have one fault.
type group struct {
	fault   fault
	count   int
	example history
}

func newReport(histories []history, verdicts []verdict) *report {
	r := &report{played: len(histories), tally: map[string]int{}}
	for i, v := range verdicts {
		if len(v.faults) == 0 {
			r.held++
		}
		for what, n := range v.tally {
			r.tally[what] += n
		}
		for _, f := range v.faults {
			r.add(f, histories[i])
		}
	}
	slices.SortFunc(r.groups, func(a, b *group) int {
		return cmp.Or(cmp.Compare(a.fault.subject, b.fault.subject), cmp.Compare(a.fault.text, b.fault.text))
	})
	return r
}

func (r *report) add(f fault, h history) {
	for _, g := range r.groups {
		if g.fault == f {
			g.count++
			return
		}
	}
	r.groups = append(r.groups, &group{fault: f, count: 1, example: h})
}

// print writes each fault with the command that replays it, and then the totals.
func (r *report) print(w io.Writer) {
	for _, g := range r.groups {
		fmt.Fprintf(w, "FAIL %s: %s, in %d of %d histories\n", g.fault.subject, g.fault.text, g.count, r.played)
		fmt.Fprintf(w, "    make families REPLAY='%s'\n", cmp.Or(g.example.String(), "reconcile"))
	}
	for _, what := range tallied {
		fmt.Fprintf(w, "%7d %s\n", r.tally[what], what)
	}
	fmt.Fprintf(w, "%d of %d family histories hold\n", r.held, r.played)
}
