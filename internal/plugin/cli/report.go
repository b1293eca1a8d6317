package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/plugin/audit"
)

// printer writes findings in one format, as they come.
type printer interface {
	print(*audit.Finding)
	// end writes what remains. It returns the first error of any write.
	end(*summary) error
}

// report is the audit.Sink that prints, counts, and decides the exit code.
type report struct {
	summary
	*progress
	flags   *reportFlags
	printer printer
	errOut  io.Writer
	// foreignIsAnswer is set when the question is what one object is, and not whether objects are intact.
	foreignIsAnswer bool

	// named are the objects that the command line names, and wasFound tells which of them have had a finding.
	named    []audit.Named
	wasFound []bool

	failed           bool
	notes, forbidden []string
}

func (f *reportFlags) newReport(streams genericiooptions.IOStreams, text func(palette) printer) (*report, error) {
	if err := f.validate(); err != nil {
		return nil, err
	}
	colors, err := newPalette(f.color, streams.Out)
	if err != nil {
		return nil, err
	}
	r := &report{summary: summary{showInherited: f.showInherited, NotChecked: []miss{}}, progress: newProgress(streams.ErrOut), errOut: streams.ErrOut, flags: f}
	switch f.output {
	case "json":
		r.printer = newJSON(streams.Out)
	case "yaml":
		r.printer = newYAML(streams.Out)
	case "name":
		r.printer = newNames(streams.Out, streams.ErrOut)
	default:
		r.printer = text(colors)
	}
	return r, nil
}

// expect is told of the objects that the command line names.
func (r *report) expect(named []audit.Named) {
	r.named, r.wasFound = named, make([]bool, len(named))
	r.showInherited = r.showInherited || named != nil // to ask for an object by name is to ask to see it
}

func (r *report) Found(f *audit.Finding) {
	r.found++
	for i, named := range r.named {
		r.wasFound[i] = r.wasFound[i] || named.Names(f)
	}
	if repair := f.Stamp.Repair; repair != nil && r.flags.since > 0 && time.Since(repair.Time) > r.flags.since {
		f.Stamp.Repair = nil
	}
	r.count(f)
	if f.State != drift.Inherited { // its pause and its repair were copied too
		r.failed = r.failed || slices.ContainsFunc(r.flags.failOn, func(name string) bool { return conditions[name](f) })
	}
	if r.lists(f) {
		r.clear()
		r.printer.print(f)
	}
}

func (r *report) lists(f *audit.Finding) bool {
	if f.State == drift.Inherited {
		return r.showInherited
	}
	return !r.flags.findingsOnly || f.State != drift.Intact || len(notes(f)) > 0
}

func (r *report) Missed(what string, why error) {
	r.NotChecked = append(r.NotChecked, miss{what, why.Error()})
	if apierrors.IsForbidden(why) && shellSafe.MatchString(what) {
		r.forbidden = append(r.forbidden, what)
	}
}

func (r *report) Note(sentence string) { r.notes = append(r.notes, sentence) }

func (r *report) LacksManagedFields(file string) {
	r.WithoutManagedFields = append(r.WithoutManagedFields, file)
	if slices.Contains(r.flags.failOn, "added") {
		r.Missed(file, errors.New("--fail-on added needs managedFields: dump it with kubectl get --show-managed-fields"))
	}
}

// missUnstamped keeps a named object with no stamp from passing unmentioned beside those that have one.
func (r *report) missUnstamped() {
	if !slices.Contains(r.wasFound, true) {
		return // the report is empty, and says so
	}
	for i, name := range r.coverage.Scope.Objects {
		if !r.wasFound[i] {
			r.Missed(name, errNoStamp)
		}
	}
}

// errNoStamp ends a report that has nothing to show.
var errNoStamp = errors.New("found no object with a hashdrift stamp")

// finish prints the summary, the notes and the errors, and returns the exit code.
func (r *report) finish() error {
	r.clear()
	r.missUnstamped()
	if err := r.printer.end(&r.summary); err != nil {
		return err
	}
	for _, m := range r.NotChecked {
		fmt.Fprintf(r.errOut, "error: %s: %s\n", object.Escape(m.What), object.Escape(m.Error))
	}
	if r.forbidden != nil {
		r.Note("To leave out the types that you may not list, add --exclude " + strings.Join(r.forbidden, ","))
	}
	for _, note := range r.notes {
		printNote(r.errOut, note)
	}
	switch {
	case len(r.NotChecked) > 0:
		return exit(exitError)
	case r.isEmpty():
		return fmt.Errorf("%w%s", errNoStamp, inNamespace(r.namespace))
	case r.Foreign > 0 && r.Foreign == r.Stamped && !r.foreignIsAnswer:
		return errors.New("nothing could be checked, because every stamp is in another tool's format")
	case r.WithoutManagedFields != nil && r.Unverifiable+r.Foreign == r.Stamped:
		return errors.New("nothing could be checked without managedFields: dump the objects with kubectl get --show-managed-fields")
	case r.failed:
		return exit(exitFindings)
	}
	return nil
}

func printNote(errOut io.Writer, sentence string) {
	fmt.Fprintln(errOut, "note:", object.Escape(sentence))
}
