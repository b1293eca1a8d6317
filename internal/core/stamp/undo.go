package stamp

import (
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/record"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
)

// "kubectl rollout undo" brings back what we have removed from a pod template, such as an old command. On a Deployment,
// the old record comes back with it and says so. On a StatefulSet or a DaemonSet, only the template does. So for
// those, the record lists the values that our writes removed.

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
	if !o.mayHaveBeenUndone() {
		return nil
	}
	withRecord, _ := o.Decode() // All that can fail has been decoded before.
	return liveTexts(root, withRecord.BroughtBackByUndo)
}

// removals returns what the record has to know of the write's removals that an undo could bring back without their record.
func (d Draft) removals() record.Removals {
	facts := kinds.OfKind(d.Target.GVK)
	if !facts.UndoneWithoutStamp || d.Previous == nil {
		return record.Removals{}
	}
	template := d.Root.Descend(facts.PodTemplate)
	return record.Removals{
		Made:     liveTexts(d.Root, func(f *diff.Field) bool { return d.NoLongerDesired(f) && f.Within(template) }),
		Previous: d.Previous.Record, NewRevision: d.MakesNewRevision(), HistoryLimit: d.revisionHistoryLimit(),
	}
}

// revisionHistoryLimit returns the larger of the desired and the live limit, since an ignored field keeps its live value.
func (d Draft) revisionHistoryLimit() int {
	const serversDefault = 10
	f := d.Root.Part("spec").Part("revisionHistoryLimit")
	if f == nil {
		return serversDefault
	}
	desired, _ := f.Desired.(int64)
	live, _ := f.Live.(int64)
	return int(max(desired, live, 0))
}

// liveTexts returns the text of each field that passes the test, in the order of the tree.
func liveTexts(root *diff.Field, test func(*diff.Field) bool) (texts []string) {
	for _, f := range root.Where(test) {
		texts = append(texts, f.LiveText())
	}
	return texts
}
