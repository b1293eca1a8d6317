package testhistory

import (
	"slices"
	"strings"
	"testing"
)

// kitchen fails once a match follows the gas, and for another cause at any spill.
var kitchen = Suite[Steps]{
	Name: "meals", Workers: 2,
	Replay: func(h Steps) string { return "cook " + h.String() },
	Play: func(_ int, h Steps) (o Outcome) {
		for i, step := range h {
			o.Count("steps")
			if step == "match" && slices.Contains(h[:i], "gas") {
				o.Add(Finding{Cause: "fire", Detail: "it burns", Step: i})
			}
			if step == "spill" {
				o.Add(Finding{Cause: "mess", Step: i})
			}
		}
		return o
	},
}

// A failure is easiest to read with only the steps that cause it, and must not turn into another failure on the way.
func TestShrinkKeepsJustTheCause(t *testing.T) {
	report := kitchen.Run([]Steps{strings.Fields("stir match gas stir spill stir stir match stir spill")})
	report.Shrink()
	want := map[string]string{"fire": "gas match", "mess": "spill"}
	if len(report.Groups) != len(want) {
		t.Fatalf("got %d groups, want %d", len(report.Groups), len(want))
	}
	for _, g := range report.Groups {
		if cause, got := g.Example.Finding.Cause, g.Example.History.String(); got != want[cause] {
			t.Errorf("%s: got %q, want %q", cause, got, want[cause])
		}
	}
}

// A reader starts with the commonest cause, and with the history that shows it soonest.
func TestReportGroupsByCause(t *testing.T) {
	var got strings.Builder
	kitchen.Run([]Steps{{"gas", "match"}, {"stir", "spill"}, {"stir"}, {"spill", "spill"}}).Print(&got)
	const want = `FAIL mess
    in 2 of 4 histories, first in [2 4]
    cook spill

FAIL fire
    in 1 of 4 histories, first in [1]
    cook gas match
    => it burns

      7 steps
1 of 4 meals hold
`
	if got.String() != want {
		t.Errorf("got\n%s\nwant\n%s", &got, want)
	}
}
