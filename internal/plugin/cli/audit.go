package cli

import (
	"github.com/spf13/cobra"
)

func newAudit(e *env) *cobra.Command {
	chosen, options := &selection{env: e}, &reportFlags{}
	cmd := &cobra.Command{
		Use:   "audit [TYPE[,TYPE...] | TYPE/NAME...]",
		Short: "List the objects that operators manage, and what was changed on them",
		Long: `List the objects that operators manage with hashdrift, and what was changed on them.
With no type, it checks every kind in the namespace. -A adds the other namespaces and the cluster-scoped kinds.`,
		Example: `  kubectl drift audit -A --findings
  kubectl drift audit deploy,svc -n shop --fail-on edited,added
  kubectl drift audit --for app/shop
  kubectl drift audit -A --baseline yesterday.json
  kubectl get deploy -o yaml --show-managed-fields | kubectl drift audit -f -`,
		RunE: func(cmd *cobra.Command, args []string) error {
			r, err := options.newReport(e.IOStreams, func(colors palette) printer {
				if options.output == "wide" {
					return newWideTable(e.Out, colors)
				}
				return newTable(e.Out, colors, terminalWidth(e.Out))
			})
			if err != nil {
				return err
			}
			return chosen.scan(cmd.Context(), r, args)
		},
	}
	chosen.addFlags(cmd)
	options.addTo(cmd, "wide", "json", "yaml", "name")
	flags := cmd.Flags()
	flags.BoolVar(&options.showInherited, "show-inherited", false, "Also list the objects to which a controller copied the annotations, such as ReplicaSets")
	flags.BoolVar(&options.findingsOnly, "findings", false, "Hide the intact objects about which there is nothing to say")
	return cmd
}
