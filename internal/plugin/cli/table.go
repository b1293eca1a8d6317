package cli

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/plugin/audit"
)

// batch is how many rows are aligned together. Later ones can only widen the columns.
const batch = 500

// The columns of the table.
const (
	namespaceColumn = iota
	objectColumn
	parentColumn
	stateColumn
	managerColumn
	ageColumn
	ownerColumn
	fieldsColumn
	columnCount
)

type row [columnCount]string

var header = row{"NAMESPACE", "OBJECT", "PARENT", "STATE", "MANAGER", "AGE", "OWNER", "FIELDS"}

type table struct {
	out    *bufio.Writer
	colors palette
	wide   bool
	// limit is the width of the terminal, or 0 if there is none.
	limit int

	rows   []row
	widths [columnCount]int
	layout *layout // of the first batch, whose header the others share
	// hasSuspects tells whether some row has a field that is only possibly changed.
	hasSuspects bool
}

func (t *table) print(f *audit.Finding) {
	if t.layout == nil && t.rows == nil {
		t.add(header)
	}
	parent := ""
	if f.Parent != nil {
		parent = f.Parent.Kind + "/" + f.Parent.Name
	}
	// The row's manager and age are those of the first clause that lists anything.
	var lead clause
	var fields []string
	for _, c := range clauses(f) {
		fields = append(fields, c.spell(t.wide, lead.items != nil))
		if lead.items == nil {
			lead = c
		}
		t.hasSuspects = t.hasSuspects || c.label == possiblyChanged
	}
	t.add(row{f.Namespace, f.Resource(), parent, string(f.State), lead.manager, age(lead.time), f.Owner, strings.Join(fields, "; ")})
	if len(t.rows) >= batch {
		t.flush()
	}
}

func (t *table) add(cells row) {
	for i := range cells {
		cells[i] = cmp.Or(object.Escape(cells[i]), "-")
		t.widths[i] = max(t.widths[i], widthOf(cells[i]))
	}
	t.rows = append(t.rows, cells)
}

func (t *table) flush() {
	if t.rows == nil {
		return
	}
	if t.layout == nil {
		t.layout = chooseLayout(t.widths, t.limit, t.wide)
	}
	widths := t.layout.fit(t.widths)
	for _, cells := range t.rows {
		t.writeRow(cells, widths)
	}
	t.rows = nil
	_ = t.out.Flush() // end gets the error again
}

func (t *table) writeRow(cells row, widths [columnCount]int) {
	var line strings.Builder
	for _, column := range t.layout.columns {
		cell := shorten(cells[column], widths[column])
		padding := widths[column] - widthOf(cell) + gap
		if column == stateColumn {
			cell = t.colors.state(drift.State(cell))
		}
		line.WriteString(cell + strings.Repeat(" ", padding))
	}
	fields, indent := wrap(cells[fieldsColumn], widths[fieldsColumn]), t.layout.indent(widths)
	switch {
	case !t.layout.fieldsBelow:
		line.WriteString(fields[0])
		fields = fields[1:]
	case cells == header || cells[fieldsColumn] == "-":
		fields = nil
	}
	fmt.Fprintln(t.out, strings.TrimRight(line.String(), " "))
	for _, text := range fields {
		fmt.Fprintf(t.out, "%*s%s\n", indent, "", text)
	}
}

func (t *table) end(s *summary) error {
	t.flush()
	var footer []string
	if t.layout != nil {
		footer = append(footer, "")
	}
	if !s.isEmpty() {
		footer = slices.AppendSeq(footer, strings.SplitSeq(s.String(), "\n"))
	}
	if t.hasSuspects {
		footer = append(footer, suspectLegend)
	}
	for _, text := range footer {
		fmt.Fprintln(t.out, strings.Join(wrap(text, t.limit), "\n"))
	}
	return t.out.Flush()
}
