package cli

import (
	"bufio"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	goyaml "go.yaml.in/yaml/v2"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/plugin/audit"
)

// diffWriter writes edits in the look of a unified diff, for diff, explain and resume.
type diffWriter struct {
	out    *bufio.Writer
	colors palette
	// legends are the sentences that the lines so far need.
	legends []string
}

func (d *diffWriter) line(color, text string) {
	fmt.Fprintln(d.out, d.colors.paint(color, object.Escape(text)))
}

// object writes an object's header, some remarks, its edits, some additions and an empty line.
func (d *diffWriter) object(f *audit.Finding, additions []drift.Change, remarks ...string) {
	d.line(bold, fmt.Sprintf("--- %s, as %s wrote it", placeOf(f), f.Owner))
	if f.State == audit.Missing {
		d.line(bold, fmt.Sprintf("+++ %s is missing", placeOf(f)))
	} else {
		d.line(bold, fmt.Sprintf("+++ %s, as it is now", placeOf(f)))
	}
	if why := reasonOf(f); why != "" {
		d.line(plain, "# "+sentence(why))
	}
	for _, remark := range remarks {
		d.line(plain, "# "+remark)
	}
	d.edits(f)
	if len(additions) > 0 {
		d.line(plain, "# The owner leaves these additions alone:")
	}
	for _, change := range additions {
		d.field(change, added)
	}
	fmt.Fprintln(d.out)
}

func (d *diffWriter) edits(f *audit.Finding) {
	for _, change := range f.Suspects {
		how := verbFor(f, change)
		if how == possiblyChanged {
			change.Desired = drift.NotRecorded
			d.needs(suspectLegend)
		}
		d.field(change, how)
	}
}

// field writes one hunk. The lines with which both values start or end are its context.
func (d *diffWriter) field(change drift.Change, how string) {
	d.line(cyan, fmt.Sprintf("@@ %s @@ %s", change.Path, attribution(change, how)))
	old, live := valueLines(change.Desired), valueLines(change.Live)
	var before, after []string
	if !slices.Equal(old, live) { // two hidden values look the same
		for len(old) > 0 && len(live) > 0 && old[0] == live[0] {
			before, old, live = append(before, old[0]), old[1:], live[1:]
		}
		for len(old) > 0 && len(live) > 0 && old[len(old)-1] == live[len(live)-1] {
			after, old, live = append(after, old[len(old)-1]), old[:len(old)-1], live[:len(live)-1]
		}
		slices.Reverse(after)
	}
	d.lines(plain, " ", before)
	d.lines(red, "-", old)
	d.lines(green, "+", live)
	d.lines(plain, " ", after)
	if how != possiblyChanged && strings.Contains(strings.Join(old, ""), drift.NotRecorded) {
		d.needs("The old value of free text is not recorded, because it could be a credential.")
	}
	if change.Desired == audit.Hidden || change.Live == audit.Hidden {
		d.needs("A value that could give away a Secret is hidden.")
	}
}

func (d *diffWriter) lines(color, sign string, lines []string) {
	for _, text := range lines {
		d.line(color, sign+"  "+text)
	}
}

func (d *diffWriter) needs(legend string) {
	if !slices.Contains(d.legends, legend) {
		d.legends = append(d.legends, legend)
	}
}

// legend explains the placeholders that were written since it was last called.
func (d *diffWriter) legend() {
	for _, text := range d.legends {
		fmt.Fprintln(d.out, text)
	}
	d.legends = nil
}

// attribution says who made a change, and when.
func attribution(change drift.Change, how string) string {
	switch {
	case how == deleted && change.Manager == "": // inside a value that is written as a whole, it has one
		return "deleted (Kubernetes does not record who deletes a field)"
	case change.Time.IsZero():
		return fmt.Sprintf("%s by %s", how, cmp.Or(change.Manager, "an unknown manager"))
	}
	return fmt.Sprintf("%s by %s, which last wrote at %s", how, change.Manager, moment(change.Time))
}

// valueLines spells a whole JSON value: one line of text in quotes, and anything else as YAML.
func valueLines(value any) []string {
	text, isText := value.(string)
	switch {
	case value == nil:
		return nil
	case text == drift.NotRecorded, text == audit.Hidden:
		return []string{text}
	case isText && !strings.Contains(text, "\n"):
		return []string{strconv.Quote(text)}
	}
	encoded, _ := goyaml.Marshal(value) // it was decoded from JSON
	return strings.Split(strings.TrimSuffix(string(encoded), "\n"), "\n")
}
