package cli

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/plugin/audit"
)

// explanation prints findings at length.
type explanation struct {
	diffWriter
	env     *env
	printed bool
}

func (x *explanation) fact(label string, values ...string) {
	label += ":"
	for _, value := range values {
		fmt.Fprintf(x.out, "%-14s%s\n", label, object.Escape(value))
		label = ""
	}
}

func (x *explanation) heading(text string) { fmt.Fprintf(x.out, "\n%s\n", object.Escape(text)) }

func (x *explanation) print(f *audit.Finding) {
	if x.printed {
		fmt.Fprintln(x.out)
	}
	x.printed = true
	x.fact("Object", f.Resource())
	if f.Namespace != "" {
		x.fact("Namespace", f.Namespace)
	}
	if f.Parent != nil {
		x.fact("Parent", f.Parent.Kind+"/"+f.Parent.Name+inNamespace(f.Parent.Namespace))
	}
	x.fact("Owner", f.Owner)
	fmt.Fprintf(x.out, "%-14s%s\n", "State:", x.colors.state(f.State))
	if why := reasonOf(f); why != "" {
		x.fact("Reason", sentence(why))
	}
	if f.State == drift.Inherited {
		return
	}
	if len(f.Suspects) > 0 {
		x.heading("These fields differ from what the owner wrote:")
		x.edits(f)
		x.legend()
	}
	x.additions("Other managers added these fields, and the owner leaves them alone:", f.Added())
	x.additions("Kubernetes and kubectl added these fields as defaults, or for their own use:", f.AddedRoutinely())
	x.repair(f.Stamp.Repair)
	x.events(f.Events)
	x.stamp(f.Stamp)
	x.advise(f)
}

// advise ends with the command that the reader is likely to want next.
func (x *explanation) advise(f *audit.Finding) {
	switch pauses := pauseSentences(f); {
	case f.ParentGone():
		x.heading("If it was orphaned on purpose, remove its stamp and its managedFields, so that audits pass over it:")
		x.command(f.Namespace, "patch", f.Resource(), "--type", "merge", "-p", unstampingPatch(f.Owner))
	case pauses != nil:
		x.heading(strings.Join(pauses, " ") + " To let the owner write again, run:")
		if f.Stamp.Paused {
			x.command(f.Namespace, "drift", "resume", f.Resource())
		}
		if f.ParentPaused() {
			x.command(f.ParentNamespace(), "drift", "resume", f.Parent.Resource())
		}
	case f.State != audit.Missing:
		x.heading("To stop the owner from writing to this object, run:")
		x.command(f.Namespace, "drift", "pause", f.Resource(), "--reason", "your reason")
	case f.Parent != nil:
		x.heading("To stop the owner from writing this object again, pause its parent:")
		x.command(f.ParentNamespace(), "drift", "pause", f.Parent.Resource(), "--reason", "your reason")
	}
}

func (x *explanation) command(namespace string, args ...string) {
	fmt.Fprintf(x.out, "  %s\n", x.env.suggest(namespace, args...))
}

// unstampingPatch clears managedFields too, since the owner's entry with no stamp would show as an edit.
func unstampingPatch(owner string) string {
	return fmt.Sprintf(`{"metadata":{"annotations":{%q:null,%q:null},"managedFields":[{}]}}`, annotate.HashKey(owner), annotate.LiveCheckKey(owner))
}

func (x *explanation) stamp(s audit.Stamp) {
	if s.Hash == (hash.Sum{}) {
		return
	}
	fmt.Fprintln(x.out)
	x.fact("Hash", s.Hash.String())
	if s.Live != (hash.Sum{}) {
		x.fact("Live digest", s.Live.String())
	}
	if len(s.Watch) == 0 {
		x.fact("Watched", "every field that the owner sets")
	}
	x.fact("Watched", s.Watch...)
	if len(s.Ignore) == 0 {
		x.fact("Ignored", "nothing")
	}
	x.fact("Ignored", s.Ignore...)
	x.fact("Exact", s.Exact...)
	if s.Absent != nil {
		x.fact("Kept absent", object.Enumerate(s.Absent, 2))
	}
}

func (x *explanation) additions(title string, changes []drift.Change) {
	if len(changes) > 0 {
		x.heading(title)
	}
	for _, c := range changes {
		fmt.Fprintf(x.out, "  %s = %s\n    %s\n", object.Escape(c.Path), diff.Spell(c.Live), object.Escape(attribution(c, added)))
	}
}

func (x *explanation) repair(r *annotate.Repair) {
	if r == nil {
		return
	}
	if !r.Deletion.IsZero() {
		x.heading(fmt.Sprintf("At %s, the owner wrote the object again, after someone had deleted it.", moment(r.Deletion)))
	}
	if len(r.Paths) > 0 {
		x.heading(fmt.Sprintf("At %s, the owner put back an edit to these fields:", moment(r.Time)))
	}
	for i, manager := range repairedManagers(r) {
		x.line(plain, fmt.Sprintf("  %s, by %s", r.Paths[i], cmp.Or(manager, "an unknown manager")))
		if i < len(r.Values) && r.Values[i] != "" {
			x.line(plain, "    which had set it to "+r.Values[i])
		}
	}
	if r.More > 0 {
		x.line(plain, fmt.Sprintf("  and %d more, which the stamp has no room for", r.More))
	}
}

func (x *explanation) events(events []audit.Event) {
	if len(events) > 0 {
		x.heading("Recent events:")
	}
	for _, e := range events {
		x.line(plain, fmt.Sprintf("  %s %s %s: %s", moment(e.Time), e.Type, e.Reason, e.Message))
	}
}

func (x *explanation) end(s *summary) error {
	if x.printed {
		fmt.Fprintln(x.out)
		x.lines(plain, "", s.coverage.Statement)
	}
	return x.out.Flush()
}
