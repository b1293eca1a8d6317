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
	"missing":      func(f *audit.Finding) bool { return f.State == audit.Missing || f.ParentGone() },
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
	flags.Func("since", "Leave out the repairs that are older than this `duration`, such as 30m or 24h", f.setSince)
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
	return nil
}

// setSince names the units in its error, which time.ParseDuration does not.
func (f *reportFlags) setSince(text string) (err error) {
	f.since, err = time.ParseDuration(text)
	if err != nil || f.since < 0 {
		return errors.New("give a positive number and one of the units h, m, s, ms, us or ns, such as 30m, or 48h for two days")
	}
	return nil
}
