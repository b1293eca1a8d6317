package restart

import (
	"context"
	"errors"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/internal/cluster/notes"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
	"github.com/hashdrift/hashdrift/internal/core/target"
	"github.com/hashdrift/hashdrift/internal/engine"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// FirstNote returns the annotation that keeps a roll due for a workload which has no note yet, and whose whole write has to wait.
// Without it, only the running process would know that the pods are on an older config. The text is empty if there is nothing to note.
func (u Update) FirstNote(t *target.Target, live object.Object) (key, text string) {
	key = t.Owner + noteSuffix
	_, hasNote := object.Annotation(live, key)
	wouldBeRemoved := t.Rules.Exact.CoversPath(fieldpath.Of("metadata", "annotations", key))
	if u.Causes == nil || hasNote || wouldBeRemoved {
		return key, ""
	}
	return key, u.held.note
}

// NewInTemplate returns the changes to the pod template that desired brings. It leaves out those that only put back an edit.
func NewInTemplate(p plan.Plan) []diff.Change {
	template := p.Root.Descend(p.Facts().PodTemplate)
	hasOurRecord := p.Live.Confirmed() && !p.Live.RecordMayBeOld()
	return diff.Changes(slices.DeleteFunc(p.Differences(), func(f *diff.Field) bool {
		return !f.Within(template) || (hasOurRecord && p.PutsBackAnEdit(f))
	}))
}

// WithoutRestart returns the desired workload with the pod template of our last write, so that all else can land.
// It returns nil if that would restart the pods too, because a value of that template is unknown, other fields of it
// are now ignored, or it differs from the live one by more than an edit that was to be put back.
func (u Update) WithoutRestart(p plan.Plan, last stamp.LastWrite) (object.Object, error) {
	t, path := p.Target, p.Facts().PodTemplate
	toTemplate := fieldpath.Of(path...)
	isInTemplate := func(f *diff.Field) bool { return f.Follow(fieldpath.Set{toTemplate}).Covers() }
	ignoredInTemplate := func(rules fieldpath.Rules) []string { return rules.Ignore.At(toTemplate).Strings() }
	ignoresTheSame := slices.Equal(ignoredInTemplate(p.Root.IndexesToKeys(t.Rules)), ignoredInTemplate(p.Live.Rules))
	template := toTemplate.Find(last.Content)
	if template == nil || !ignoresTheSame || slices.ContainsFunc(last.Unknown, isInTemplate) {
		return nil, nil
	}
	desired, err := t.Tree()
	if err != nil {
		return nil, err
	}
	if all := object.Annotations(desired); all[t.Owner+noteSuffix] != nil {
		all[t.Owner+noteSuffix], all[t.Owner+markSuffix] = u.held.note, u.held.mark
		if u.held.mark == "" {
			delete(all, t.Owner+markSuffix)
		}
	}
	if err := unstructured.SetNestedField(desired, template, path...); err != nil {
		return nil, err
	}
	standIn := t.With(object.Wrap(desired))
	meanwhile, err := plan.Update(&standIn, p.Live, plan.Everything)
	if err != nil {
		return nil, err
	}
	if restartsPods := len(NewInTemplate(meanwhile)) > 0; restartsPods {
		return nil, nil
	}
	return standIn.Object, nil
}

// keepRollDue gives a workload its first note, although nothing else of desired may land yet. A wait can outlast many
// restarts of the operator.
func (l *Configs) keepRollDue(ctx context.Context, o *engine.Object, r *engine.Result) error {
	held := o.Held()
	key, text := l.update.FirstNote(held.Target, o.Live())
	if text == "" {
		return nil
	}
	// Policies and webhooks change, so the note is tried again after a minute.
	wasDeclined := func() bool { return o.Now.Sub(l.pods.Load(o.Key).noteDeclinedAt) < time.Minute }
	if !wasDeclined() {
		if err := l.writeFirstNote(ctx, o, r, key, text); err != nil {
			return err
		}
	}
	if wasDeclined() {
		const risk = "; a restart of the operator would lose this roll, as the server does not take a note of it alone"
		held.Reason += risk
		if r.Action == engine.Waiting {
			r.Reason += risk
		}
	}
	return nil
}

func (l *Configs) writeFirstNote(ctx context.Context, o *engine.Object, r *engine.Result, key, text string) error {
	if mayWrite, err := o.MayWriteBeside(ctx, r); !mayWrite {
		return err
	}
	switch stored, err := notes.OnWorkload(ctx, o.Server(), o.Live(), key, text); {
	case o.LostRace(err): // The pods may have been restarted since this copy was read.
		o.Held().Poll = engine.CatchUpPoll
		r.RequeueWithin(engine.CatchUpPoll)
	case errors.Is(err, notes.ErrCannotAnnotate):
		l.remember(o, l.Source, func(m *podsMemory) { m.noteDeclinedAt = o.Now })
	case err != nil:
		return err
	default:
		return o.Stored(stored)
	}
	return nil
}
