package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/plugin/audit"
)

const parentPaused = "parent paused"

// note is one thing to say in a row's FIELDS.
type note struct {
	label string
	items []string
	// more counts the items that are not known by name.
	more    int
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
	all = appendNote(all, reordered, edits[reordered])
	all = appendNote(all, added, f.Added())
	repair := cmp.Or(f.Stamp.Repair, &annotate.Repair{})
	if !repair.Deletion.IsZero() {
		all = append(all, note{label: "repaired", items: []string{"the deletion of the object"}, time: repair.Deletion})
	}
	if len(repair.Paths) > 0 {
		all = append(all, note{label: "repaired", items: repair.Paths, more: repair.More, manager: joinManagers(repairedManagers(repair)), time: repair.Time})
	}
	if f.Stamp.Paused {
		all = append(all, note{label: "paused", items: []string{pauseReason(f.Stamp.Pause)}})
	}
	if f.ParentPaused() {
		all = append(all, note{label: parentPaused, items: []string{pauseReason(f.Parent.Pause)}})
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
		managers = append(managers, change.Manager)
		if change.Time.After(n.time) {
			n.time = change.Time
		}
	}
	n.manager = joinManagers(managers)
	return append(all, n)
}

// joinManagers names each manager once. A deletion has none.
func joinManagers(managers []string) string {
	distinct := slices.Compact(slices.Sorted(slices.Values(managers)))
	return strings.Join(slices.DeleteFunc(distinct, func(manager string) bool { return manager == "" }), ",")
}

// repairedManagers returns the manager behind each path of a repair.
func repairedManagers(r *annotate.Repair) []string {
	if len(r.Managers) == len(r.Paths) {
		return r.Managers
	}
	return slices.Repeat([]string{r.Manager}, len(r.Paths))
}

// spell names the manager too if the row's own column does not.
func (n note) spell(everyItem, withManager bool) string {
	text, most := n.label, 2
	if withManager && n.manager != "" {
		text += " (" + n.manager + ")"
	}
	if everyItem || len(n.items) < most {
		most = len(n.items)
	}
	if most > 0 {
		text += ": " + strings.Join(n.items[:most], ", ")
	}
	if more := len(n.items) - most + n.more; more > 0 {
		text += fmt.Sprintf(" and %d more", more)
	}
	return text
}
