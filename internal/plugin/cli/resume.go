package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/plugin/audit"
)

type resumeCommand struct {
	*env
	owner, color, dryRun string
}

// dryRunModes are kubectl's.
var dryRunModes = []string{"none", "client", "server"}

func newResume(e *env) *cobra.Command {
	r := &resumeCommand{env: e}
	cmd := &cobra.Command{
		Use:   "resume TYPE/NAME",
		Short: "End a pause, after showing the edits that the operator will put back",
		Example: `  kubectl drift resume deployment/web -n shop --dry-run
  kubectl drift resume app/shop -n shop`,
		Args:              cobra.MaximumNArgs(2),
		ValidArgsFunction: e.completeObjects,
		RunE:              func(cmd *cobra.Command, args []string) error { return r.run(cmd.Context(), args) },
	}
	flags := cmd.Flags()
	flags.StringVar(&r.owner, "owner", "", "End only the pause of this owner")
	flags.StringVar(&r.dryRun, "dry-run", "none", "Only show what would be put back. With =server, also ask whether the server would let you resume")
	flags.Lookup("dry-run").NoOptDefVal = "client"
	addColorFlag(cmd, &r.color)
	return cmd
}

func (r *resumeCommand) run(ctx context.Context, args []string) error {
	if !slices.Contains(dryRunModes, r.dryRun) {
		return fmt.Errorf("--dry-run: %q is not one of %s", r.dryRun, strings.Join(dryRunModes, ", "))
	}
	colors, err := newPalette(r.color, r.Out)
	if err != nil {
		return err
	}
	s, err := r.readSubject(ctx, args, r.owner)
	if err != nil {
		return err
	}
	defer s.printRemarks()
	owners, err := pausedOwners(ctx, s)
	if err != nil {
		return err
	}
	if len(owners) == 0 {
		return nothingToResume(s)
	}
	if err := previewResume(s, owners, colors); err != nil {
		return err
	}
	if r.dryRun != "client" {
		if err := s.setPause(ctx, owners, "", r.dryRun == "server"); err != nil {
			return err
		}
	}
	if r.dryRun == "none" {
		s.say("Resumed %s.", s.name())
	} else {
		s.say("%s is still paused, because this was a dry run.", s.name())
	}
	s.namePausedChildren()
	return nil
}

// pausedOwners returns the owners for which the subject is paused, and finds their distant and listed children.
// Other tools have keys such as crossplane.io/paused, so the key alone does not make an owner.
func pausedOwners(ctx context.Context, s *subject) ([]string, error) {
	if len(s.own)+len(s.children)+len(s.inventoryOwners) == 0 {
		if err := s.findItselfListed(ctx); err != nil {
			return nil, err
		}
	}
	known := s.owners(audit.PausedByPlugin(s.obj)...)
	if len(known) == 0 {
		return nil, s.errNoOwner()
	}
	var owners []string
	for _, owner := range known {
		if _, paused := object.PauseOf(s.obj, owner); paused {
			owners = append(owners, owner)
		}
		if s.mayBeParent() {
			if err := s.findDistantChildren(ctx, owner); err != nil {
				return nil, err
			}
		}
	}
	s.findListedChildren(ctx)
	return owners, nil
}

// nothingToResume is no error, unless a pause somewhere else still applies to the object.
func nothingToResume(s *subject) error {
	if i := slices.IndexFunc(s.own, (*audit.Finding).ParentPaused); i >= 0 {
		f := s.own[i]
		return fmt.Errorf("%s is not paused itself, but its parent is; run %s", s.name(), s.suggest(f.ParentNamespace(), "drift", "resume", f.Parent.Resource()))
	}
	s.say("%s is not paused.", s.name())
	s.namePausedChildren()
	return nil
}

// namePausedChildren says which children the owner will still not write to, and how to end that.
func (s *subject) namePausedChildren() {
	for _, f := range s.children {
		if f.Stamp.Paused {
			s.say("%s stays paused, because it has a pause of its own (%s). To end that, run:", nameAndNamespace(f), pauseReason(f.Stamp.Pause))
			fmt.Fprintf(s.Out, "  %s\n", s.suggest(f.Namespace, "drift", "resume", f.Resource()))
		}
	}
}
