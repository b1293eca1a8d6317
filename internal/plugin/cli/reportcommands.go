package cli

import (
	"bufio"
	"cmp"
	"context"

	"github.com/spf13/cobra"
)

// reportCommand is audit, diff or explain. They choose objects and fail in the same way, and differ in what they print.
type reportCommand struct {
	selection
	reportFlags
	// text returns the printer for people.
	text func(diffWriter) printer
}

func (c *reportCommand) command(cmd *cobra.Command, formats ...string) *cobra.Command {
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return c.run(cmd.Context(), args) }
	c.addFlags(cmd)
	c.addTo(cmd, formats...)
	return cmd
}

func (c *reportCommand) run(ctx context.Context, args []string) error {
	named, err := parseArguments(args)
	if lacksName := c.explains && named.objects == nil && c.files == nil; err != nil || lacksName {
		return cmp.Or(err, errNameOneObject)
	}
	colors, err := newPalette(c.color, c.Out)
	if err := cmp.Or(c.validate(), err); err != nil {
		return err
	}
	r := &report{progress: newProgress(c.ErrOut), errOut: c.ErrOut, flags: &c.reportFlags}
	// To ask for an object by name is to ask to see it.
	r.summary = summary{showInherited: c.showInherited || named.objects != nil, NotChecked: []miss{}}
	r.foreignIsAnswer = c.explains && named.objects != nil
	switch data := (stream{Writer: bufio.NewWriter(c.Out), dropsFreeText: !c.explains}); c.output {
	case "json":
		r.printer = &jsonPrinter{data}
	case "yaml":
		r.printer = &yamlPrinter{data}
	case "name":
		r.printer = &namePrinter{stream: data, errOut: c.ErrOut}
	default:
		r.printer = c.text(diffWriter{out: data.Writer, colors: colors})
	}
	return c.scan(ctx, r, named)
}

func newAudit(e *env) *cobra.Command {
	c := &reportCommand{selection: selection{env: e}}
	c.text = func(d diffWriter) printer {
		if c.output == "wide" {
			return &table{out: d.out, colors: d.colors, wide: true}
		}
		return &table{out: d.out, colors: d.colors, limit: terminalWidth(e.Out)}
	}
	cmd := c.command(&cobra.Command{
		Use:   "audit [TYPE[,TYPE...] | TYPE/NAME...]",
		Short: "List the objects that operators manage, and what was changed on them",
		Long: `List the objects that operators manage with hashdrift, and what was changed on them.
With no type, it checks every kind in the namespace. -A adds the other namespaces and the cluster-scoped kinds.`,
		Example: `  kubectl drift audit -A --findings
  kubectl drift audit deploy,svc -n shop --fail-on edited,added
  kubectl drift audit --for app/shop
  kubectl drift audit -A --baseline yesterday.json
  kubectl get deploy -o yaml --show-managed-fields | kubectl drift audit -f -`,
	}, "wide", "json", "yaml", "name")
	flags := cmd.Flags()
	flags.BoolVar(&c.showInherited, "show-inherited", false, "Also list the objects to which a controller copied the annotations, such as ReplicaSets")
	flags.BoolVar(&c.findingsOnly, "findings", false, "Hide the intact objects about which there is nothing to say")
	return cmd
}

func newDiff(e *env) *cobra.Command {
	c := &reportCommand{selection: selection{env: e}, text: func(d diffWriter) printer { return &d }}
	return c.command(&cobra.Command{
		Use:   "diff [TYPE[,TYPE...] | TYPE/NAME...]",
		Short: "Show the old and the live value of each edited field, and what others added",
		Long: `Show the old and the live value of each edited field, with the field manager that changed it and when.
It also shows the fields that others added, and the objects that are missing.
It chooses objects as audit does, and has the same exit codes.`,
		Example: `  kubectl drift diff -n shop
  kubectl drift diff deployment/web service/web -n shop
  kubectl drift diff -f dump.yaml`,
	})
}

func newExplain(e *env) *cobra.Command {
	c := &reportCommand{selection: selection{env: e, explains: true}}
	c.text = func(d diffWriter) printer { return &explanation{diffWriter: d, env: e} }
	return c.command(&cobra.Command{
		Use:   "explain TYPE/NAME...",
		Short: "Show all that is known about one object",
		Long: `Show all that is known about one object: its edits, what others added, its last repair and its recent events.
With -f and no name, it explains every object in the dump.`,
		Example: `  kubectl drift explain deployment/web -n shop
  kubectl drift explain deployment/web -f dump.yaml`,
	}, "json", "yaml")
}
