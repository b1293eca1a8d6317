package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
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

	failed             bool
	remarks, forbidden []string
}

func (r *report) Found(f *audit.Finding) {
	r.found++
	for i, named := range r.named {
		r.wasFound[i] = r.wasFound[i] || named.Names(f)
	}
	if r.flags.since > 0 && f.Stamp.Repair != nil {
		f.Stamp.Repair = repairSince(*f.Stamp.Repair, time.Now().Add(-r.flags.since))
	}
	r.count(f)
	if f.State != drift.Inherited { // its pause and its repair were copied too
		r.failed = r.failed || slices.ContainsFunc(r.flags.failOn, func(name string) bool { return conditions[name](f) })
	}
	switch {
	case r.lists(f):
		r.clear()
		r.printer.print(f)
	case f.ParentPaused():
		parent := fmt.Sprintf("%s%s (%s)", f.Parent.Resource(), inNamespace(f.ParentNamespace()), pauseReason(f.Parent.Pause))
		if !slices.Contains(r.PausedParents, parent) {
			r.PausedParents = append(r.PausedParents, parent)
		}
	}
}

// repairSince returns the part of a repair's evidence that is not older than start, or nil.
func repairSince(recent annotate.Repair, start time.Time) *annotate.Repair {
	if recent.Deletion.Before(start) {
		recent.Deletion = time.Time{}
	}
	switch {
	case !recent.Time.Before(start):
		return &recent
	case recent.Deletion.IsZero():
		return nil
	}
	return stamp.WithDeletion(nil, recent.Deletion)
}

func (r *report) lists(f *audit.Finding) bool {
	if f.State == drift.Inherited {
		return r.showInherited
	}
	isItsOwn := func(c clause) bool { return c.label != parentPaused }
	return !r.flags.findingsOnly || f.State != drift.Intact || slices.ContainsFunc(clauses(f), isItsOwn)
}

func (r *report) Missed(what string, why error) {
	r.NotChecked = append(r.NotChecked, miss{what, why.Error()})
	if apierrors.IsForbidden(why) && shellSafe.MatchString(what) {
		r.forbidden = append(r.forbidden, what)
	}
}

func (r *report) Remark(sentence string) { r.remarks = append(r.remarks, sentence) }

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

// finish prints the summary, the remarks and the errors, and returns the exit code.
func (r *report) finish(reach audit.Reach) error {
	r.clear()
	r.missUnstamped()
	r.Deletions.Reach = reach
	if wasAskedFor := r.coverage.Scope.For != "" && r.leavesOutChildren(); wasAskedFor && reach.Elsewhere > 0 {
		why := fmt.Errorf("the parent's inventory lists %d; add -A to check them", reach.Elsewhere)
		r.Missed("the children outside the namespace", why)
	}
	hasSource, isComplete := r.coverage.Baseline != "" || reach.Inventories > 0, len(r.NotChecked) == 0
	r.Deletions.Checked, r.Deletions.Incomplete = hasSource && isComplete, hasSource && !isComplete
	r.coverage.Statement = r.describeCoverage()
	if err := r.printer.end(&r.summary); err != nil {
		return err
	}
	for _, m := range r.NotChecked {
		printError(r.errOut, m)
	}
	if r.forbidden != nil {
		r.Remark("To leave out the types that you may not list, add --exclude " + strings.Join(r.forbidden, ","))
	}
	for _, remark := range r.remarks {
		printRemark(r.errOut, remark)
	}
	switch nothingWasChecked := r.Stamped > 0 && r.unverified() == r.Stamped; {
	case len(r.NotChecked) > 0:
		return exit(exitError)
	case r.isEmpty():
		return fmt.Errorf("%w%s", errNoStamp, inNamespace(r.namespace))
	case nothingWasChecked && r.WithoutManagedFields != nil:
		return errors.New("nothing could be checked without managedFields: dump the objects with kubectl get --show-managed-fields")
	case nothingWasChecked && (r.Unverifiable > 0 || !r.foreignIsAnswer):
		return errors.New("nothing could be checked, because every stamp is unverifiable or in another tool's format")
	case r.failed:
		return exit(exitFindings)
	}
	return nil
}

func printRemark(errOut io.Writer, sentence string) {
	fmt.Fprintln(errOut, "note:", object.Escape(sentence))
}

func printError(errOut io.Writer, m miss) {
	fmt.Fprintln(errOut, "error:", object.Escape(m.What+": "+m.Error))
}
