package stamp

import (
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
)

// "kubectl rollout undo" brings back what we have removed from a pod template, such as an old command. On a Deployment,
// the old record comes back with it and says so. On a StatefulSet or a DaemonSet, only the template does. So for
// those, the record notes the values that our writes removed.

// mayBeAnUndo tells whether an entry has the manager of "kubectl rollout undo". kubectl edit, patch and set each have another.
func mayBeAnUndo(e *ownership.Entry) bool {
	return !e.Applied && (e.ManagedBy("kubectl") || e.ManagedBy("kubectl.exe"))
}

// mayHaveBeenUndone tells whether to look for [Decoded.BroughtBackByUndo], which the live digest cannot show.
func (l *Live) mayHaveBeenUndone() bool {
	return kinds.OfKind(l.GVK).UndoneWithoutStamp && ownership.Has(l.Object, mayBeAnUndo)
}

// BroughtBackByUndo tells whether f is a value that we removed, and that an undo has put back just as it was.
func (o *Decoded) BroughtBackByUndo(f *diff.Field) bool {
	if o.Record == nil || f.Desired != nil || !f.AddedBy(mayBeAnUndo) {
		return false
	}
	mustStay := f.ContainsIgnored() || f.AppliedByAnotherManager()
	return !mustStay && o.Record.HasRemoved(f.LiveText())
}

// stillBackFromAnUndo returns the text of the values that our write has failed to take away again. The server may have put one
// back as its default, or have refused the template without it. The record forgets those, or they would be edits for ever.
func (o *Decoded) stillBackFromAnUndo(root *diff.Field) []string {
	return liveTexts(root, o.BroughtBackByUndo)
}

// undoableRemovals returns the text of those of the write's removals that an undo could bring back without their record.
func (d Draft) undoableRemovals() []string {
	facts := kinds.OfKind(d.Target.GVK)
	if !facts.UndoneWithoutStamp {
		return nil
	}
	template := d.Root.Descend(facts.PodTemplate)
	return liveTexts(d.Root, func(f *diff.Field) bool { return d.NoLongerDesired(f) && f.Within(template) })
}

// liveTexts returns the text of each field that passes the test, in the order of the tree.
func liveTexts(root *diff.Field, test func(*diff.Field) bool) (texts []string) {
	root.Walk(func(f *diff.Field) bool {
		if test(f) {
			texts = append(texts, f.LiveText())
		}
		return true
	})
	return texts
}
