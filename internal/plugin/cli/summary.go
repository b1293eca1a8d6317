package cli

import (
	"fmt"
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
	Orphaned     int `json:"orphaned"`
	Unverifiable int `json:"unverifiable"`
	Foreign      int `json:"foreign"`
	Inherited    int `json:"inherited"`
	Added        int `json:"added"`
	AddedByHand  int `json:"addedByHand"`
	Paused       int `json:"paused"`
	Repaired     int `json:"repaired"`
	// PausedParents names the paused parents of the objects that --findings hides, each with its reason.
	PausedParents []string `json:"pausedParents,omitempty"`

	Deletions deletions `json:"deletions"`
	// WithoutManagedFields are the dumps that were made without them.
	WithoutManagedFields []string `json:"withoutManagedFields,omitempty"`
	Excluded             []string `json:"excluded,omitempty"`
	NotChecked           []miss   `json:"notChecked"`

	coverage       coverage
	namespace      string // empty for all
	showInherited  bool
	baselineCovers string
}

// deletions says how far a deleted object would have shown.
type deletions struct {
	// Checked tells whether there was a baseline or an inventory, and the scan was complete.
	Checked bool `json:"checked"`
	// Incomplete tells that there was one, and that something could not be read.
	Incomplete bool `json:"incomplete,omitempty"`
	audit.Reach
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
	byState := map[drift.State]*int{
		drift.Intact: &s.Intact, drift.Edited: &s.Edited, audit.Missing: &s.Missing, audit.Orphaned: &s.Orphaned,
		drift.Unverifiable: &s.Unverifiable, drift.Foreign: &s.Foreign,
	}
	*byState[f.State]++
	if len(f.AddedByHand) > 0 {
		s.AddedByHand++
	}
	for name, n := range map[string]*int{"added": &s.Added, "paused": &s.Paused, "repaired": &s.Repaired} {
		if conditions[name](f) {
			*n++
		}
	}
}

// unverified counts the objects that were found, and whose fields could not be checked.
func (s *summary) unverified() int { return s.Unverifiable + s.Foreign }

// isEmpty tells whether the scan has nothing to show, not even a failure.
func (s *summary) isEmpty() bool {
	listsInherited := s.showInherited && s.Inherited > 0
	return s.Stamped == 0 && !listsInherited && len(s.NotChecked) == 0
}

// ifAny spells a count as the next item of a list, unless it is zero.
func ifAny(n int, what string) string {
	if n == 0 {
		return ""
	}
	return fmt.Sprintf(", %d %s", n, what)
}

// String is the summary in sentences, a line for each subject.
func (s *summary) String() string {
	rarer := ifAny(s.Missing, "missing") + ifAny(s.Orphaned, "orphaned") +
		ifAny(s.Unverifiable, "unverifiable") + ifAny(s.Foreign, "foreign")
	first := fmt.Sprintf("Found %s%s: %d intact, %d edited%s.",
		counted(s.Stamped, "stamped object"), inNamespace(s.namespace), s.Intact, s.Edited, rarer)
	if more := ifAny(s.Added, "with additions") + ifAny(s.Repaired, "repaired") + ifAny(s.Paused, "paused"); more != "" {
		first += " Among them:" + strings.TrimPrefix(more, ",") + "."
	}
	lines := []string{first}
	for _, parent := range s.PausedParents {
		lines = append(lines, "This parent is paused, and so are its children: "+parent+".")
	}
	lines = append(lines, s.coverage.Statement...)
	for i := range lines {
		lines[i] = object.Escape(lines[i])
	}
	return strings.Join(lines, "\n")
}
