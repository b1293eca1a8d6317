package cli

import (
	"bufio"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hashdrift/hashdrift/drift"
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
	defer s.printNotes()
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
		if err := removePause(ctx, s, owners, r.dryRun == "server"); err != nil {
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

// pausedOwners returns the owners for which the subject is paused, and finds their children.
// Other tools have keys such as crossplane.io/paused, so the key alone does not make an owner.
func pausedOwners(ctx context.Context, s *subject) ([]string, error) {
	if s.mayBeParent() {
		if err := s.findChildren(ctx); err != nil {
			return nil, err
		}
	}
	if len(s.own)+len(s.children)+len(audit.InventoryOwners(s.obj)) == 0 {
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

// nothingToResume is no error, unless a pause somewhere else still holds the object.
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
			s.say("%s stays paused, because it has a pause of its own (%s). To end that, run:", placeOf(f), pauseReason(f.Stamp.Pause))
			fmt.Fprintf(s.Out, "  %s\n", s.suggest(f.Namespace, "drift", "resume", f.Resource()))
		}
	}
}

// previewResume prints the edits that the owners will put back, the missing objects that they will write again, and what keeps that list from being certain.
func previewResume(s *subject, owners []string, colors palette) error {
	var edited []*audit.Finding
	var remarks []string
	consider := func(f *audit.Finding) {
		switch {
		case !slices.Contains(owners, f.Owner):
		case f.State == drift.Edited, f.State == audit.Missing:
			edited = append(edited, f)
		case f.State == drift.Unverifiable, f.State == drift.Foreign:
			remarks = append(remarks, fmt.Sprintf("%s could not be checked for edits: %s.", placeOf(f), f.Reason))
		}
	}
	for _, f := range s.own {
		if !f.ParentPaused() {
			consider(f)
		} else if slices.Contains(owners, f.Owner) {
			remarks = append(remarks, placeOf(f)+" stays paused, because its parent is paused too.")
		}
	}
	for _, f := range s.children {
		if !f.Stamp.Paused {
			consider(f)
		}
	}
	for _, f := range s.orphans {
		if slices.Contains(owners, f.Owner) {
			remarks = append(remarks, fmt.Sprintf("%s has lost its stamp and its owner reference. If it is a child of %s, the operator will overwrite it.", placeOf(f), s.name()))
		}
	}
	for _, m := range s.unchecked {
		remarks = append(remarks, fmt.Sprintf("Could not check %s: %s.", m.What, m.Error))
	}
	d := diffWriter{out: bufio.NewWriter(s.Out), colors: colors}
	switch {
	case edited != nil:
		fmt.Fprint(d.out, "Once the pause ends, the operator will put back these edits:\n\n")
	case remarks == nil:
		d.line(plain, "Found no edit that the operator will put back.")
	}
	for _, f := range edited {
		if f.State == audit.Missing {
			d.object(f, nil, "The operator will write it again, over any object that has its name.")
		} else {
			d.object(f, nil)
		}
	}
	d.legend()
	for _, remark := range remarks {
		d.line(plain, remark)
	}
	lacksInventory := func(owner string) bool { return !slices.Contains(audit.InventoryOwners(s.obj), owner) }
	if isParent := len(s.own) == 0 || len(s.children) > 0; isParent && slices.ContainsFunc(owners, lacksInventory) {
		d.line(plain, s.name()+" has no inventory, so a child that was deleted or replaced may not show here. The operator will write such a child again.")
	}
	return d.out.Flush()
}

func removePause(ctx context.Context, s *subject, owners []string, dryRun bool) error {
	labels, annotations := map[string]any{}, map[string]any{}
	for _, owner := range owners {
		for _, key := range object.PauseLabels(owner) {
			labels[key] = nil
		}
		for _, key := range object.PauseAnnotations(owner) {
			annotations[key] = nil
		}
	}
	_, err := s.patch(ctx, labels, annotations, dryRun)
	return err
}
