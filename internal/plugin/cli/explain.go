package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/hashdrift/hashdrift/internal/plugin/audit"
)

type explainCommand struct {
	selection
	reportFlags
}

func newExplain(e *env) *cobra.Command {
	x := &explainCommand{selection: selection{env: e}}
	cmd := &cobra.Command{
		Use:   "explain TYPE/NAME...",
		Short: "Show all that is known about one object",
		Long: `Show all that is known about one object: its edits, what others added, its last repair and its recent events.
With -f and no name, it explains every object in the dump.`,
		Example: `  kubectl drift explain deployment/web -n shop
  kubectl drift explain deployment/web -f dump.yaml`,
		RunE: func(cmd *cobra.Command, args []string) error { return x.run(cmd.Context(), args) },
	}
	x.addSourceFlags(cmd)
	x.addTo(cmd, "json", "yaml")
	return cmd
}

func (x *explainCommand) run(ctx context.Context, args []string) error {
	named, err := parseArguments(args)
	if err != nil || (named.objects == nil && x.files == nil) {
		return cmp.Or(err, errNameOneObject)
	}
	r, err := x.newReport(x.IOStreams, func(colors palette) printer {
		return &explanation{diffWriter: diffWriter{out: bufio.NewWriter(x.Out), colors: colors}, env: x.env}
	})
	if err != nil {
		return err
	}
	r.foreignIsAnswer = named.objects != nil
	if x.files == nil {
		cluster, err := x.connect(r)
		if err != nil {
			return err
		}
		r.printer = withEvents{r.printer, func(f *audit.Finding) {
			if f.Events, err = cluster.Events(ctx, f); err != nil {
				r.Note(fmt.Sprintf("Events are missing, because they could not be read: %v", err))
			}
			r.clear()
		}}
	}
	return x.scan(ctx, r, args)
}

// withEvents is a printer that first adds its events to each finding.
type withEvents struct {
	printer
	addEvents func(*audit.Finding)
}

func (p withEvents) print(f *audit.Finding) {
	p.addEvents(f)
	p.printer.print(f)
}
