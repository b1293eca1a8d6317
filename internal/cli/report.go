package cli

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"k8s.io/cli-runtime/pkg/genericiooptions"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/audit"
	"github.com/hashdrift/hashdrift/internal/show"
)

// conditions are the values of --fail-on.
var conditions = map[string]func(*audit.Finding) bool{
	"edited":       func(f *audit.Finding) bool { return f.State == drift.Edited },
	"added":        func(f *audit.Finding) bool { return len(f.AddedByHand) > 0 },
	"paused":       func(f *audit.Finding) bool { return f.Stamp.Paused && f.State != drift.Inherited },
	"unverifiable": func(f *audit.Finding) bool { return f.State == drift.Unverifiable },
	"foreign":      func(f *audit.Finding) bool { return f.State == drift.Foreign },
}

// reportFlags are the flags that audit and explain share.
type reportFlags struct {
	owner, output, color string
	failOn               []string
	inherited            bool
	formats              []string
}

func (f *reportFlags) addTo(cmd *cobra.Command, formats ...string) {
	f.formats = formats
	names := slices.Sorted(maps.Keys(conditions))
	flags := cmd.Flags()
	flags.StringVar(&f.owner, "owner", "", "Only the stamps of this owner, the prefix of its annotations")
	flags.StringVarP(&f.output, "output", "o", "", "Output format: "+strings.Join(formats, ", "))
	flags.StringVar(&f.color, "color", "auto", "Colour the output: auto, always, never")
	flags.StringSliceVar(&f.failOn, "fail-on", []string{"edited"}, "Exit with 1 on any of: "+strings.Join(names, ", "))
	for flag, values := range map[string][]string{"output": formats, "color": colorModes, "fail-on": names} {
		complete(cmd, flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
	}
}

// printer writes findings in one format, as they come.
type printer interface {
	print(*audit.Finding)
	// end writes what remains. It returns the first error of any write.
	end(*summary) error
}

// summary is the last part of every format.
type summary struct {
	Stamped      int `json:"stamped"`
	Intact       int `json:"intact"`
	Edited       int `json:"edited"`
	Unverifiable int `json:"unverifiable"`
	Foreign      int `json:"foreign"`
	Inherited    int `json:"inherited"`
	Added        int `json:"addedByHand"`
	Paused       int `json:"paused"`

	NotChecked []miss `json:"notChecked"`

	namespace string // empty for all
	inherited bool   // whether those are listed
}

type miss struct {
	What  string `json:"what"`
	Error string `json:"error"`
}

// report is the audit.Sink that prints, counts, and decides the exit code.
type report struct {
	summary
	*progress
	printer printer
	errOut  io.Writer
	failOn  []string
	failed  bool
}

func (f *reportFlags) newReport(streams genericiooptions.IOStreams, text func(palette) printer) (*report, error) {
	for _, name := range f.failOn {
		if conditions[name] == nil {
			return nil, fmt.Errorf("--fail-on: %q is not one of %s", name, strings.Join(slices.Sorted(maps.Keys(conditions)), ", "))
		}
	}
	if f.output != "" && !slices.Contains(f.formats, f.output) {
		return nil, fmt.Errorf("--output: %q is not one of %s", f.output, strings.Join(f.formats, ", "))
	}
	if err := annotate.ValidateOwner(f.owner); err != nil && f.owner != "" {
		return nil, fmt.Errorf("--owner: %w", err)
	}
	colors, err := newPalette(f.color, streams.Out)
	if err != nil {
		return nil, err
	}
	r := &report{summary: summary{inherited: f.inherited, NotChecked: []miss{}}, progress: newProgress(streams.ErrOut), errOut: streams.ErrOut, failOn: f.failOn}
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

func (r *report) Found(f *audit.Finding) {
	r.found++
	r.count(f)
	r.failed = r.failed || slices.ContainsFunc(r.failOn, func(name string) bool { return conditions[name](f) })
	if f.State != drift.Inherited || r.inherited {
		r.clear()
		r.printer.print(f)
	}
}

func (r *report) Missed(what string, why error) {
	r.NotChecked = append(r.NotChecked, miss{what, why.Error()})
}

func (s *summary) count(f *audit.Finding) {
	byState := map[drift.State]*int{
		drift.Intact: &s.Intact, drift.Edited: &s.Edited, drift.Unverifiable: &s.Unverifiable, drift.Foreign: &s.Foreign, drift.Inherited: &s.Inherited,
	}
	*byState[f.State]++
	if f.State != drift.Inherited {
		s.Stamped++
	}
	if conditions["added"](f) {
		s.Added++
	}
	if conditions["paused"](f) {
		s.Paused++
	}
}

// finish prints the summary and the errors, and returns the exit code.
func (r *report) finish() error {
	r.clear()
	if err := r.printer.end(&r.summary); err != nil {
		return err
	}
	for _, m := range r.NotChecked {
		fmt.Fprintf(r.errOut, "error: %s: %s\n", show.Text(m.What), show.Text(m.Error))
	}
	switch {
	case len(r.NotChecked) > 0:
		return exit(exitError)
	case r.Stamped == 0 && (r.Inherited == 0 || !r.inherited):
		return fmt.Errorf("no stamped object found%s", r.where())
	case r.failed:
		return exit(exitFindings)
	}
	return nil
}

func (s *summary) where() string {
	if s.namespace == "" {
		return ""
	}
	return " in namespace " + show.Text(s.namespace)
}

// String is the summary line.
func (s *summary) String() string {
	counts := []string{fmt.Sprint(s.Intact, " intact"), fmt.Sprint(s.Edited, " edited")}
	for _, each := range []struct {
		n    int
		name string
	}{{s.Unverifiable, "unverifiable"}, {s.Foreign, "foreign"}, {s.Added, "with additions by hand"}, {s.Paused, "paused"}} {
		if each.n > 0 {
			counts = append(counts, fmt.Sprint(each.n, " ", each.name))
		}
	}
	line := fmt.Sprintf("%d stamped%s: %s.", s.Stamped, s.where(), strings.Join(counts, ", "))
	switch {
	case s.Inherited > 0 && s.inherited:
		line += fmt.Sprintf(" %d inherited.", s.Inherited)
	case s.Inherited > 0:
		line += fmt.Sprintf(" %d inherited (--show-inherited).", s.Inherited)
	}
	var missed []string
	for _, m := range s.NotChecked {
		missed = append(missed, show.Text(m.What))
	}
	if missed != nil {
		line += " Not checked: " + strings.Join(slices.Compact(missed), ", ") + "."
	}
	return line
}
