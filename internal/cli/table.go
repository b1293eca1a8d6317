package cli

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"k8s.io/apimachinery/pkg/util/duration"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/audit"
	"github.com/hashdrift/hashdrift/internal/show"
)

// batch is how many rows are aligned together. Later ones can only widen the columns.
const batch = 500

const stateColumn = 3

type table struct {
	out    *bufio.Writer
	colors palette
	wide   bool
	rows   [][]string
	widths []int

	suspects bool // some row has one
}

func newTable(out io.Writer, colors palette, wide bool) *table {
	return &table{out: bufio.NewWriter(out), colors: colors, wide: wide}
}

func (t *table) print(f *audit.Finding) {
	if t.widths == nil {
		t.add("NAMESPACE", "OBJECT", "PARENT", "STATE", "MANAGER", "AGE", "OWNER", "FIELDS")
	}
	t.suspects = t.suspects || len(f.Suspects) > 0
	parent := ""
	if f.Parent != nil {
		parent = f.Parent.Kind + "/" + f.Parent.Name
	}
	var fields []string
	var first note
	for i, n := range notes(f) {
		fields = append(fields, n.spell(t.wide, i > 0))
		if i == 0 {
			first = n
		}
	}
	t.add(f.Namespace, f.Resource(), parent, string(f.State), first.manager, age(first.time), f.Owner, strings.Join(fields, "; "))
	if len(t.rows) >= batch {
		t.flush()
	}
}

// add takes the cells of the wide table. The plain one has no owner.
func (t *table) add(cells ...string) {
	if !t.wide {
		cells = slices.Delete(cells, len(cells)-2, len(cells)-1)
	}
	if t.widths == nil {
		t.widths = make([]int, len(cells))
	}
	for i := range cells {
		cells[i] = cmp.Or(show.Text(cells[i]), "-")
		t.widths[i] = max(t.widths[i], utf8.RuneCountInString(cells[i]))
	}
	t.rows = append(t.rows, cells)
}

func (t *table) flush() {
	for _, cells := range t.rows {
		last := len(cells) - 1
		for i, cell := range cells[:last] {
			padding := t.widths[i] - utf8.RuneCountInString(cell) + 2
			if i == stateColumn {
				cell = t.colors.state(drift.State(cell))
			}
			fmt.Fprintf(t.out, "%s%*s", cell, padding, "")
		}
		fmt.Fprintln(t.out, cells[last])
	}
	t.rows = t.rows[:0]
	_ = t.out.Flush() // end gets the error again
}

func (t *table) end(s *summary) error {
	t.flush()
	if t.widths != nil {
		fmt.Fprintln(t.out)
	}
	if t.widths != nil || len(s.NotChecked) > 0 {
		fmt.Fprintln(t.out, s)
	}
	if t.suspects {
		fmt.Fprintln(t.out, "A suspect was written after the owner's last write. It may be a harmless addition, and the edit a deletion.")
	}
	return t.out.Flush()
}

// note is one thing to say in a row's FIELDS.
type note struct {
	label   string
	items   []string
	manager string
	time    time.Time
}

// notes lists what there is to say about an object, the most pressing first. The row's manager and age are those of the first.
func notes(f *audit.Finding) (all []note) {
	switch {
	case len(f.Suspects) > 0:
		all = append(all, noteOn("suspect", f.Suspects))
	case f.Reason != "":
		all = append(all, note{label: f.Reason})
	case f.State == drift.Edited:
		all = append(all, note{label: "a field was deleted or reordered, by an unknown manager"})
	}
	if f.State == drift.Inherited {
		return all // the rest was copied too
	}
	if len(f.AddedByHand) > 0 {
		all = append(all, noteOn("added", f.AddedByHand))
	}
	if repair := f.Stamp.Repair; repair != nil {
		all = append(all, note{"repaired", repair.Paths, repair.Manager, repair.Time})
	}
	if f.Stamp.Paused {
		all = append(all, note{label: "paused", items: []string{cmp.Or(f.Stamp.PauseReason, "no reason given")}})
	}
	return all
}

func noteOn(label string, changes []drift.Change) note {
	n := note{label: label}
	var managers []string
	for _, change := range changes {
		n.items, managers = append(n.items, change.Path), append(managers, change.Manager)
		if change.Time.After(n.time) {
			n.time = change.Time
		}
	}
	slices.Sort(managers)
	n.manager = strings.Join(slices.Compact(managers), ",")
	return n
}

// spell names the manager too if the row's own column does not.
func (n note) spell(wide, withManager bool) string {
	text, most := n.label, 2
	if withManager && n.manager != "" {
		text += " (" + n.manager + ")"
	}
	if wide {
		most = len(n.items)
	}
	if len(n.items) > 0 {
		text += ": " + show.Some(n.items, most)
	}
	return text
}

func age(when time.Time) string {
	if when.IsZero() {
		return ""
	}
	return duration.HumanDuration(max(0, time.Since(when)))
}
