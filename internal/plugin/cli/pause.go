package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/plugin/audit"
)

const longestReason = 1024 // bytes

type pauseCommand struct {
	*env
	owner, reason string
}

func newPause(e *env) *cobra.Command {
	p := &pauseCommand{env: e}
	cmd := &cobra.Command{
		Use:   "pause TYPE/NAME --reason TEXT",
		Short: "Stop an operator from writing to an object, or to all the children of a parent",
		Long: `Stop an operator from writing to an object, or to all the children of a parent, so that your edits stay.
The pause is a label. It survives kubectl rollout undo. If you will use kubectl replace, pause the parent.`,
		Example: `  kubectl drift pause deployment/web -n shop --reason 'incident 4711'
  kubectl drift pause app/shop -n shop --reason 'incident 4711'`,
		Args:              cobra.MaximumNArgs(2),
		ValidArgsFunction: e.completeObjects,
		RunE:              func(cmd *cobra.Command, args []string) error { return p.run(cmd.Context(), args) },
	}
	cmd.Flags().StringVar(&p.reason, "reason", "", "Why you are pausing it, for whoever finds it paused (required)")
	cmd.Flags().StringVar(&p.owner, "owner", "", "Pause only this owner. Without it, the owners are read from the object and its children")
	return cmd
}

func (p *pauseCommand) run(ctx context.Context, args []string) error {
	reason := strings.TrimSpace(strings.ToValidUTF8(p.reason, "?"))
	switch {
	case reason == "":
		return errors.New("say why with --reason, for whoever finds the object paused")
	case len(reason) > longestReason:
		return fmt.Errorf("--reason is longer than the limit of %d bytes", longestReason)
	}
	s, err := p.readSubject(ctx, args, p.owner)
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(s.own, isInherited); i >= 0 {
		return errInherited(s.own[i])
	}
	defer s.printRemarks()
	owners := s.owners()
	if len(owners) == 0 {
		return s.errNoOwner()
	}
	if err := s.setPause(ctx, owners, reason, false); err != nil {
		return err
	}
	p.confirm(s, owners)
	return nil
}

func errInherited(f *audit.Finding) error {
	source := "the object that it was copied from"
	if f.Parent != nil {
		source = f.Parent.Resource()
	}
	return fmt.Errorf("%s does not write to %s, which only has a copy of a stamp; pause %s instead", f.Owner, f.Resource(), source)
}

func (p *pauseCommand) confirm(s *subject, owners []string) {
	paused := "it"
	switch {
	case len(s.own) == 0:
		paused = "its children"
	case len(s.children) > 0:
		paused = "it or to its children"
	}
	s.say("Paused %s. %s will not write to %s until you run:", s.name(), strings.Join(owners, " and "), paused)
	resume := []string{"drift", "resume", s.name()}
	if p.owner != "" {
		resume = append(resume, "--owner", p.owner)
	}
	fmt.Fprintf(p.Out, "  %s\n", p.suggest(s.obj.GetNamespace(), resume...))

	// Every release that knows the label also writes a record.
	hasRecord := func(f *audit.Finding) bool { return f.Stamp.Recorded }
	switch findings := slices.Concat(s.own, s.children); {
	case slices.Contains(s.inventoryOwners, owners[0]): // every release that keeps one knows the label
	case len(findings) == 0:
		s.sink.Remark(fmt.Sprintf("Found no stamp of %s on it or on a child beside it. Check how --owner is spelt.", p.owner))
	case !slices.ContainsFunc(findings, hasRecord):
		s.sink.Remark(fmt.Sprintf("No stamp here shows that the operator's release of hashdrift knows this label. "+
			"If it still puts edits back, also set the annotation %s on each object that you edit.", object.PauseKey(owners[0])))
	}
}
