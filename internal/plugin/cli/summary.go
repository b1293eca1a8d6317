package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/plugin/audit"
)

// summary is the last part of every format.
type summary struct {
	Stamped      int `json:"stamped"`
	Intact       int `json:"intact"`
	Edited       int `json:"edited"`
	Missing      int `json:"missing"`
	Unverifiable int `json:"unverifiable"`
	Foreign      int `json:"foreign"`
	Inherited    int `json:"inherited"`
	Added        int `json:"added"`
	AddedByHand  int `json:"addedByHand"`
	Paused       int `json:"paused"`
	Repaired     int `json:"repaired"`

	Deletions deletions `json:"deletions"`
	// WithoutManagedFields are the dumps that were made without them.
	WithoutManagedFields []string `json:"withoutManagedFields,omitempty"`
	Excluded             []string `json:"excluded,omitempty"`
	NotChecked           []miss   `json:"notChecked"`

	coverage      coverage
	namespace     string // empty for all
	showInherited bool
}

// deletions says how far a deleted object would have shown.
type deletions struct {
	// Checked tells whether there was a baseline or an inventory, and the scan was complete.
	Checked bool `json:"checked"`
	// Incomplete tells that there was one, and that something could not be read.
	Incomplete bool `json:"incomplete,omitempty"`
	// Inventories counts the parents that have one, and Unlisted the objects that are in none and not in the baseline.
	Inventories int `json:"inventories"`
	Unlisted    int `json:"unlisted"`
	// NotDumped names what an inventory lists and the files have none of.
	NotDumped []string `json:"notDumped,omitempty"`
}

// describeDeletions is called when the scan is over.
func (s *summary) describeDeletions(census *audit.Census) {
	hasSource, isComplete := s.coverage.Baseline != "" || census.Inventories > 0, len(s.NotChecked) == 0
	s.Deletions = deletions{
		Checked: hasSource && isComplete, Incomplete: hasSource && !isComplete,
		Inventories: census.Inventories, Unlisted: census.Unlisted, NotDumped: census.NotDumped,
	}
}

func (s *summary) deletionsSentence() string {
	if s.Deletions.Incomplete {
		return "Deletions were not checked where the scan is incomplete: an object that was not read is not listed as missing."
	}
	if !s.Deletions.Checked {
		return "Deletions were not checked. That takes --baseline, or an inventory on the parent."
	}
	var sources []string
	if s.coverage.Baseline != "" {
		sources = append(sources, "the baseline "+s.coverage.Baseline)
	}
	if s.Deletions.Inventories > 0 {
		sources = append(sources, "the inventory of "+counted(s.Deletions.Inventories, "parent"))
	}
	text := "Deletions were checked against " + strings.Join(sources, " and ") + "."
	if s.Deletions.Unlisted > 0 {
		text += fmt.Sprintf(" That leaves out %d of the objects found, and any like them that are gone.", s.Deletions.Unlisted)
	}
	if s.Deletions.NotDumped != nil {
		text += " The files hold no " + object.Enumerate(s.Deletions.NotDumped, 3) + ", so those were not checked. To have them count as missing, name their types."
	}
	return text
}

type miss struct {
	What  string `json:"what"`
	Error string `json:"error"`
}

func (s *summary) count(f *audit.Finding) {
	if f.State == drift.Inherited {
		s.Inherited++
		return
	}
	s.Stamped++
	if f.State == drift.Intact {
		s.Intact++
	}
	if len(f.AddedByHand) > 0 {
		s.AddedByHand++
	}
	for name, n := range map[string]*int{
		"edited": &s.Edited, "missing": &s.Missing,
		"unverifiable": &s.Unverifiable, "foreign": &s.Foreign, "added": &s.Added, "paused": &s.Paused, "repaired": &s.Repaired,
	} {
		if conditions[name](f) {
			*n++
		}
	}
}

// isEmpty tells whether the scan has nothing to show, not even a failure.
func (s *summary) isEmpty() bool {
	listsInherited := s.showInherited && s.Inherited > 0
	return s.Stamped == 0 && !listsInherited && len(s.NotChecked) == 0
}

// tally is a count and what it counts.
type tally struct {
	n    int
	name string
}

func nonZero(tallies ...tally) (texts []string) {
	for _, each := range tallies {
		if each.n > 0 {
			texts = append(texts, fmt.Sprint(each.n, " ", each.name))
		}
	}
	return texts
}

// String is the summary in sentences, a line for each subject.
func (s *summary) String() string {
	states := append([]string{fmt.Sprint(s.Intact, " intact"), fmt.Sprint(s.Edited, " edited")},
		nonZero(tally{s.Missing, "missing"}, tally{s.Unverifiable, "unverifiable"}, tally{s.Foreign, "foreign"})...)
	first := fmt.Sprintf("Found %s%s: %s.", counted(s.Stamped, "stamped object"), inNamespace(s.namespace), strings.Join(states, ", "))
	if more := nonZero(tally{s.Added, "with additions"}, tally{s.Repaired, "repaired"}, tally{s.Paused, "paused"}); more != nil {
		first += " Among them: " + strings.Join(more, ", ") + "."
	}
	lines := []string{first}
	if s.Inherited > 0 && !s.showInherited {
		lines = append(lines, fmt.Sprintf("Left out %s with a copy of another object's stamp.", counted(s.Inherited, "object")))
	}
	if s.Excluded != nil {
		lines = append(lines, "Left out these types: "+strings.Join(s.Excluded, ", ")+".")
	}
	var missed []string
	for _, m := range s.NotChecked {
		missed = append(missed, m.What)
	}
	if missed != nil {
		lines = append(lines, "Could not check "+strings.Join(slices.Compact(missed), ", ")+".")
	}
	if s.WithoutManagedFields != nil {
		lines = append(lines, "Without --show-managed-fields, "+object.Enumerate(s.WithoutManagedFields, 3)+
			" cannot show managers, additions, an undo of a Deployment or an edit to a Secret's values.")
	}
	lines = append(lines, s.deletionsSentence(), s.coverage.String())
	for i := range lines {
		lines[i] = object.Escape(lines[i])
	}
	return strings.Join(lines, "\n")
}
