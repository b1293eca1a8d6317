package cli

import (
	"bufio"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/plugin/audit"
)

func newDiff(e *env) *cobra.Command {
	chosen, options := &selection{env: e}, &reportFlags{}
	cmd := &cobra.Command{
		Use:   "diff [TYPE[,TYPE...] | TYPE/NAME...]",
		Short: "Show the old and the live value of each edited field, and what others added",
		Long: `Show the old and the live value of each edited field, with the field manager that changed it and when.
It also shows the fields that others added, and the objects that are missing.
It chooses objects as audit does, and has the same exit codes.`,
		Example: `  kubectl drift diff -n shop
  kubectl drift diff deployment/web service/web -n shop
  kubectl drift diff -f dump.yaml`,
		RunE: func(cmd *cobra.Command, args []string) error {
			r, err := options.newReport(e.IOStreams, func(colors palette) printer {
				return &diffPrinter{diffWriter{out: bufio.NewWriter(e.Out), colors: colors}}
			})
			if err != nil {
				return err
			}
			return chosen.scan(cmd.Context(), r, args)
		},
	}
	chosen.addFlags(cmd)
	options.addTo(cmd)
	return cmd
}

// diffPrinter prints the objects that are edited, added to or missing.
type diffPrinter struct{ diffWriter }

func (p *diffPrinter) print(f *audit.Finding) {
	if f.State == drift.Edited || f.State == audit.Missing || len(f.Added()) > 0 {
		p.object(f, f.Added(), pauseSentences(f)...)
		_ = p.out.Flush() // end gets the error again
	}
}

func (p *diffPrinter) end(s *summary) error {
	p.legend()
	if !s.isEmpty() {
		fmt.Fprintln(p.out, s)
	}
	if s.Unverifiable+s.Foreign > 0 {
		fmt.Fprintln(p.out, "To see which objects could not be checked, and why, run kubectl drift audit --findings.")
	}
	return p.out.Flush()
}
