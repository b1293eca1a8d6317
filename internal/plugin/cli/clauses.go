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

// clause is one thing to say in a row's FIELDS.
type clause struct {
	label string
	items []string
	// more counts the items that are not known by name.
	more    int
	manager string
	time    time.Time
}

// clauses lists what there is to say about an object, the most pressing first.
func clauses(f *audit.Finding) (all []clause) {
	if why := reasonOf(f); why != "" {
		all = append(all, clause{label: why})
	}
	if f.State == drift.Inherited {
		return all // the rest was copied too
	}
	edits := map[string][]drift.Change{}
	for _, change := range f.Suspects {
		how := verbFor(f, change)
		edits[how] = append(edits[how], change)
	}
	all = appendClause(all, changed, edits[changed])
	all = appendClause(all, possiblyChanged, edits[possiblyChanged])
	all = appendClause(all, "added and not allowed", edits[added])
	all = appendClause(all, deleted, edits[deleted])
	all = appendClause(all, reordered, edits[reordered])
	all = appendClause(all, added, f.Added())
	repair := cmp.Or(f.Stamp.Repair, &annotate.Repair{})
	if !repair.Deletion.IsZero() {
		all = append(all, clause{label: "repaired", items: []string{"the deletion of the object"}, time: repair.Deletion})
	}
	if len(repair.Paths) > 0 {
		all = append(all, clause{label: "repaired", items: repair.Paths, more: repair.More, manager: joinManagers(repairedManagers(repair)), time: repair.Time})
	}
	if f.Stamp.Paused {
		all = append(all, clause{label: "paused", items: []string{pauseReason(f.Stamp.Pause)}})
	}
	if f.ParentPaused() {
		all = append(all, clause{label: parentPaused, items: []string{pauseReason(f.Parent.Pause)}})
	}
	return all
}

func appendClause(all []clause, label string, changes []drift.Change) []clause {
	if len(changes) == 0 {
		return all
	}
	c := clause{label: label}
	var managers []string
	for _, change := range changes {
		c.items = append(c.items, change.Path)
		managers = append(managers, change.Manager)
		if change.Time.After(c.time) {
			c.time = change.Time
		}
	}
	c.manager = joinManagers(managers)
	return append(all, c)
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
func (c clause) spell(everyItem, withManager bool) string {
	text, most := c.label, 2
	if withManager && c.manager != "" {
		text += " (" + c.manager + ")"
	}
	if everyItem || len(c.items) < most {
		most = len(c.items)
	}
	if most > 0 {
		text += ": " + strings.Join(c.items[:most], ", ")
	}
	if more := len(c.items) - most + c.more; more > 0 {
		text += fmt.Sprintf(" and %d more", more)
	}
	return text
}
