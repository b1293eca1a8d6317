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

// print writes an object for the command diff, if it is edited, added to or missing.
func (d *diffWriter) print(f *audit.Finding) {
	if conditions["edited"](f) || conditions["missing"](f) || conditions["added"](f) {
		d.object(f, f.Added(), pauseSentences(f)...)
		_ = d.out.Flush() // end gets the error again
	}
}

func (d *diffWriter) end(s *summary) error {
	d.legend()
	if !s.isEmpty() {
		fmt.Fprintln(d.out, s)
	}
	return d.out.Flush()
}

// object writes an object's header, some remarks, its edits, some additions and an empty line.
func (d *diffWriter) object(f *audit.Finding, additions []drift.Change, remarks ...string) {
	d.line(bold, fmt.Sprintf("--- %s, as %s wrote it", nameAndNamespace(f), f.Owner))
	if f.State == audit.Missing {
		d.line(bold, fmt.Sprintf("+++ %s is missing", nameAndNamespace(f)))
	} else {
		d.line(bold, fmt.Sprintf("+++ %s, as it is now", nameAndNamespace(f)))
	}
	if why := reasonOf(f); why != "" {
		d.line(plain, "# "+sentence(why))
	}
	d.lines(plain, "# ", remarks)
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

// field writes one hunk.
func (d *diffWriter) field(change drift.Change, how string) {
	d.line(cyan, fmt.Sprintf("@@ %s @@ %s", change.Path, attribution(change, how)))
	old, live := hunkLines(change)
	d.lines(red, "-  ", old)
	d.lines(green, "+  ", live)
	if how != possiblyChanged && strings.Contains(strings.Join(old, ""), drift.NotRecorded) {
		d.needs("The old value of free text is not recorded, because it could be a credential.")
	}
	if change.Desired == audit.Hidden || change.Live == audit.Hidden {
		d.needs("A value that could give away a Secret is hidden.")
	}
}

func (d *diffWriter) lines(color, sign string, lines []string) {
	for _, text := range lines {
		d.line(color, sign+text)
	}
}

func (d *diffWriter) needs(legend string) {
	if !slices.Contains(d.legends, legend) {
		d.legends = append(d.legends, legend)
	}
}

// legend explains the placeholders that were written since it was last called.
func (d *diffWriter) legend() {
	d.lines(plain, "", d.legends)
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
