package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/audit"
	"github.com/hashdrift/hashdrift/internal/show"
)

type explainCommand struct {
	*env
	reportFlags
}

func newExplain(e *env) *cobra.Command {
	x := &explainCommand{env: e}
	cmd := &cobra.Command{
		Use:               "explain TYPE/NAME",
		Short:             "Show all that one object says about itself",
		Example:           "  kubectl drift explain deployment/shop -n shop",
		Args:              cobra.MaximumNArgs(2),
		ValidArgsFunction: e.completeObjects,
		RunE:              func(cmd *cobra.Command, args []string) error { return x.run(cmd.Context(), args) },
	}
	x.addTo(cmd, "json", "yaml")
	return cmd
}

func (x *explainCommand) run(ctx context.Context, args []string) error {
	typ, name, err := typeAndName(args)
	if err != nil || name == "" {
		return cmp.Or(err, errors.New("name one object, as TYPE/NAME"))
	}
	r, err := x.newReport(x.IOStreams, func(p palette) printer {
		return &explanation{out: bufio.NewWriter(x.Out), colors: p, target: x.target()}
	})
	if err != nil {
		return err
	}
	cluster, err := x.connect(r)
	if err != nil {
		return err
	}
	cluster.Owner = x.owner
	if err := x.getOne(ctx, cluster, r, typ, name); err != nil {
		return err
	}
	return r.finish()
}

// target returns the flags that lead a suggested command to the same cluster.
func (x *explainCommand) target() (flags []string) {
	for _, flag := range [][2]string{{"--kubeconfig", *x.kube.KubeConfig}, {"--context", *x.kube.Context}, {"--cluster", *x.kube.ClusterName}, {"--server", *x.kube.APIServer}} {
		if flag[1] != "" {
			flags = append(flags, flag[:]...)
		}
	}
	return flags
}

// explanation prints findings at length.
type explanation struct {
	out     *bufio.Writer
	colors  palette
	target  []string
	printed bool
}

func (x *explanation) line(label string, values ...string) {
	label += ":"
	for _, value := range values {
		fmt.Fprintf(x.out, "%-14s%s\n", label, show.Text(value))
		label = ""
	}
}

func (x *explanation) print(f *audit.Finding) {
	if x.printed {
		fmt.Fprintln(x.out)
	}
	x.printed = true
	x.line("Object", f.Resource())
	if f.Namespace != "" {
		x.line("Namespace", f.Namespace)
	}
	if f.Parent != nil {
		x.line("Parent", f.Parent.Kind+"/"+f.Parent.Name)
	}
	x.line("Owner", f.Owner)
	fmt.Fprintf(x.out, "%-14s%s\n", "State:", x.colors.state(f.State))
	if f.Reason != "" {
		x.line("Reason", f.Reason)
	}
	x.stamp(f.Stamp)
	if f.State == drift.Inherited {
		return
	}
	if f.State == drift.Edited {
		x.suspects(f.Suspects)
	}
	x.fields("Added by hand, which is not drift", f.AddedByHand)
	x.fields("Added by others, which is not drift", f.AddedByOthers)
	x.repair(f.Stamp.Repair)
	x.pause(f)
}

func (x *explanation) stamp(s annotate.Stamp) {
	if s.Hash == (hash.Sum{}) {
		return // another tool's digest is not shown: that of a Secret confirms a guess
	}
	x.line("Hash", s.Hash.String())
	if s.Live != (hash.Sum{}) {
		x.line("Live digest", s.Live.String())
	}
	if len(s.Watch) == 0 {
		x.line("Watched", "every field that the owner sets")
	}
	x.line("Watched", s.Watch...)
	if len(s.Ignore) == 0 {
		x.line("Ignored", "nothing")
	}
	x.line("Ignored", s.Ignore...)
	x.line("Exact", s.Exact...)
	x.line("Kept absent", s.Absent...)
}

func (x *explanation) suspects(suspects []drift.Change) {
	if len(suspects) == 0 {
		fmt.Fprintln(x.out, "\nNo other manager has written a field that could be the edit, so one was deleted or reordered.")
		fmt.Fprintln(x.out, "Which field, and by whom, is not known: that leaves no trace on the object.")
		return
	}
	x.fields("Suspect fields, written since the owner's last write", suspects)
	fmt.Fprintln(x.out, "Old values are not recorded, so any of these may be a harmless addition. A deleted field would not be listed.")
}

func (x *explanation) fields(title string, changes []drift.Change) {
	if len(changes) > 0 {
		fmt.Fprintf(x.out, "\n%s:\n", title)
	}
	for _, c := range changes {
		fmt.Fprintf(x.out, "  %s = %s\n    by %s, who last wrote at %s\n", show.Text(c.Path), show.Value(c.Live), show.Text(c.Manager), moment(c.Time))
	}
}

func (x *explanation) repair(r *annotate.Repair) {
	if r == nil {
		return
	}
	fmt.Fprintf(x.out, "\nLast repair, at %s, of an edit by %s:\n", moment(r.Time), cmp.Or(show.Text(r.Manager), "an unknown manager"))
	for _, path := range r.Paths {
		fmt.Fprintf(x.out, "  %s\n", show.Text(path))
	}
}

func (x *explanation) pause(f *audit.Finding) {
	words := append([]string{"kubectl", "annotate", f.Resource()}, x.target...)
	if f.Namespace != "" {
		words = append(words, "-n", f.Namespace)
	}
	if key := annotate.PausedKey(f.Owner); f.Stamp.Paused {
		fmt.Fprintf(x.out, "\nPaused: %s\nTo let the owner write again:\n", cmp.Or(show.Text(f.Stamp.PauseReason), "no reason given"))
		words = append(words, key+"-")
	} else {
		fmt.Fprintln(x.out, "\nTo stop the owner from writing to this object:")
		words = append(words, key+"=your reason")
	}
	for i, word := range words {
		if !shellSafe.MatchString(word) {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	fmt.Fprintf(x.out, "  %s\n", show.Text(strings.Join(words, " ")))
}

var shellSafe = regexp.MustCompile(`^[\w./:=@-]+$`)

func (x *explanation) end(*summary) error { return x.out.Flush() }

func moment(when time.Time) string {
	if when.IsZero() {
		return "an unknown time"
	}
	return when.UTC().Format(time.RFC3339) + " (" + age(when) + " ago)"
}
