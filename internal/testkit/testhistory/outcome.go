package testhistory

import (
	"fmt"
	"slices"
)

// Outcome is what came of one history. The history passes if it has no findings.
type Outcome struct {
	Findings []Finding
	// Tally counts what happened, by a description. It shows that a run has put the oracle to work.
	Tally map[string]int
}

// Finding is a broken rule.
type Finding struct {
	// Cause names no object, so that the findings of different histories can be grouped by it.
	Cause  string
	Detail string
	// Step is the index of the step that showed it. It is past the last one for what showed afterwards.
	Step int
}

// String has the cause and the detail on one line.
func (f Finding) String() string {
	if f.Detail == "" {
		return fmt.Sprintf("at step %d, %s", f.Step+1, f.Cause)
	}
	return fmt.Sprintf("at step %d, %s: %s", f.Step+1, f.Cause, f.Detail)
}

// Add adds a finding, unless there already is one with its cause.
func (o *Outcome) Add(f Finding) {
	if _, isKnown := o.find(f.Cause); !isKnown {
		o.Findings = append(o.Findings, f)
	}
}

// Count adds one to the tally.
func (o *Outcome) Count(what string) {
	if o.Tally == nil {
		o.Tally = map[string]int{}
	}
	o.Tally[what]++
}

func (o *Outcome) find(cause string) (Finding, bool) {
	i := slices.IndexFunc(o.Findings, func(f Finding) bool { return f.Cause == cause })
	if i < 0 {
		return Finding{}, false
	}
	return o.Findings[i], true
}
