package cli

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/plugin/audit"
)

// conditions are the values of --fail-on.
var conditions = map[string]func(*audit.Finding) bool{
	"edited":       func(f *audit.Finding) bool { return f.State == drift.Edited },
	"missing":      func(f *audit.Finding) bool { return f.State == audit.Missing },
	"added":        func(f *audit.Finding) bool { return len(f.Added()) > 0 },
	"paused":       func(f *audit.Finding) bool { return f.Stamp.Paused || f.ParentPaused() },
	"repaired":     func(f *audit.Finding) bool { return f.Stamp.Repair != nil },
	"unverifiable": func(f *audit.Finding) bool { return f.State == drift.Unverifiable },
	"foreign":      func(f *audit.Finding) bool { return f.State == drift.Foreign },
}

// reportFlags are the flags that say what a report shows, and when it fails.
type reportFlags struct {
	output, color               string
	failOn                      []string
	since                       time.Duration
	showInherited, findingsOnly bool
	formats                     []string
}

func (f *reportFlags) addTo(cmd *cobra.Command, formats ...string) {
	f.formats = formats
	names := slices.Sorted(maps.Keys(conditions))
	flags := cmd.Flags()
	if formats != nil {
		flags.StringVarP(&f.output, "output", "o", "", "Print in another format: "+strings.Join(formats, ", "))
		complete(cmd, "output", cobra.FixedCompletions(formats, cobra.ShellCompDirectiveNoFileComp))
	}
	addColorFlag(cmd, &f.color)
	flags.Var((*durationFlag)(&f.since), "since", "Leave out the repairs that are older than this, such as 30m or 24h")
	flags.StringSliceVar(&f.failOn, "fail-on", []string{"edited", "missing"}, "Exit with 1 if an object is any of these: "+strings.Join(names, ", "))
	complete(cmd, "fail-on", cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp))
}

func (f *reportFlags) validate() error {
	for _, name := range f.failOn {
		if conditions[name] == nil {
			return fmt.Errorf("--fail-on: %q is not one of %s", name, strings.Join(slices.Sorted(maps.Keys(conditions)), ", "))
		}
	}
	if f.output != "" && !slices.Contains(f.formats, f.output) {
		return fmt.Errorf("--output: %q is not one of %s", f.output, strings.Join(f.formats, ", "))
	}
	if f.since < 0 {
		return fmt.Errorf("--since: %s is negative", f.since)
	}
	return nil
}

// durationFlag is a time.Duration as a flag. Its error names the units, which that of time.ParseDuration does not.
type durationFlag time.Duration

func (d *durationFlag) Type() string { return "duration" }

func (d *durationFlag) String() string {
	if *d == 0 {
		return "0" // so that the help shows no default
	}
	return time.Duration(*d).String()
}

func (d *durationFlag) Set(text string) error {
	parsed, err := time.ParseDuration(text)
	if err != nil {
		return errors.New("give a number and one of the units h, m, s, ms, us or ns, such as 30m, or 48h for two days")
	}
	*d = durationFlag(parsed)
	return nil
}
