package cli

import (
	"slices"
	"strings"
	"time"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/plugin/audit"
)

// note is one thing to say in a row's FIELDS.
type note struct {
	label   string
	items   []string
	manager string
	time    time.Time
}

// notes lists what there is to say about an object, the most pressing first.
func notes(f *audit.Finding) (all []note) {
	if why := reasonOf(f); why != "" {
		all = append(all, note{label: why})
	}
	if f.State == drift.Inherited {
		return all // the rest was copied too
	}
	edits := map[string][]drift.Change{}
	for _, change := range f.Suspects {
		how := verbFor(f, change)
		edits[how] = append(edits[how], change)
	}
	all = appendNote(all, changed, edits[changed])
	all = appendNote(all, possiblyChanged, edits[possiblyChanged])
	all = appendNote(all, "added and not allowed", edits[added])
	all = appendNote(all, deleted, edits[deleted])
	all = appendNote(all, added, f.Added())
	if repair := f.Stamp.Repair; repair != nil {
		all = append(all, note{"repaired", repair.Paths, repair.Manager, repair.Time})
	}
	if f.Stamp.Paused {
		all = append(all, note{label: "paused", items: []string{pauseReason(f.Stamp.Pause)}})
	}
	if f.ParentPaused() {
		all = append(all, note{label: "parent paused", items: []string{pauseReason(f.Parent.Pause)}})
	}
	return all
}

func appendNote(all []note, label string, changes []drift.Change) []note {
	if len(changes) == 0 {
		return all
	}
	n := note{label: label}
	var managers []string
	for _, change := range changes {
		n.items = append(n.items, change.Path)
		if change.Manager != "" {
			managers = append(managers, change.Manager)
		}
		if change.Time.After(n.time) {
			n.time = change.Time
		}
	}
	slices.Sort(managers)
	n.manager = strings.Join(slices.Compact(managers), ",")
	return append(all, n)
}

// spell names the manager too if the row's own column does not.
func (n note) spell(everyItem, withManager bool) string {
	text, most := n.label, 2
	if withManager && n.manager != "" {
		text += " (" + n.manager + ")"
	}
	if everyItem {
		most = len(n.items)
	}
	if len(n.items) > 0 {
		text += ": " + object.Enumerate(n.items, most)
	}
	return text
}
