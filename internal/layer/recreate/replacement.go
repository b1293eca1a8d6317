package recreate

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/internal/cluster/notes"
	"github.com/hashdrift/hashdrift/internal/cluster/write"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/engine"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// A replacement takes several requests, and the process may end after any. This file keeps the note on the parent from which another goes on.

func (l *Layer) store(o *engine.Object) Store {
	return Store{Sources: l.Sources, Parent: l.Parent, GVK: o.GVK, Key: o.Key}
}

func (l *Layer) canBeNoted() bool { return l.Parent != nil && l.Parent.CanBeConfirmed() }

// begin does all that has to come before the deletion. After an error, nothing may be deleted.
func (l *Layer) begin(ctx context.Context, o *engine.Object, p plan.Plan, r *Replacement, lendsPods bool) error {
	if l.Claims != nil {
		if err := l.Claims.GrowAll(ctx, o, p.Target.Object); err != nil {
			return err
		}
	}
	if !l.canBeNoted() {
		return nil
	}
	needs, err := l.needsOfSuccessor(ctx, o, p, r, lendsPods)
	if err != nil || needs == (successorsNeeds{}) {
		return err
	}
	if err := l.store(o).Begin(ctx, r, needs.beyondExcerpt != "", lendsPods); err != nil {
		return fmt.Errorf("it is not recreated, as %s could not be noted: %w", cmp.Or(needs.beyondExcerpt, "what the new object gets from it"), err)
	}
	if !lendsPods {
		return nil
	}
	return engine.OptionError("GrowClaims", l.store(o).LendPods(ctx, r.Old))
}

// successorsNeeds says how much of the old object has to outlive the process. The zero value is nothing.
type successorsNeeds struct {
	excerpt bool
	// beyondExcerpt names what calls for the whole object, if anything does.
	beyondExcerpt string
}

func (l *Layer) needsOfSuccessor(ctx context.Context, o *engine.Object, p plan.Plan, r *Replacement, lendsPods bool) (needs successorsNeeds, err error) {
	if l.FromLive != nil && l.FromLive.HasChangedDesired() {
		return successorsNeeds{beyondExcerpt: "what FromLive takes from it"}, nil
	}
	if leavesPodsThatRoll(o, r) {
		needs.excerpt = l.KeepsTemplate || lendsPods
		if p, err = o.Writer().KeepingThePodTemplate(ctx, p); err != nil {
			return needs, err
		}
	}
	var beyond []*diff.Field
	excerpt := diff.In(Excerpt(r.Old.Object, o.GVK))
	for _, f := range p.CarriedOver() {
		if excerpt.HasLiveValueOf(f) {
			needs.excerpt = true
		} else {
			beyond = append(beyond, f)
		}
	}
	if beyond, err = o.Writer().WithoutDefaults(ctx, p, beyond); len(beyond) > 0 {
		needs.beyondExcerpt = object.Enumerate(diff.Paths(diff.Changes(beyond)), 3)
	}
	return needs, err
}

// underWay returns what is known of the object that a missing one is to replace, or nil if there was none.
// The parent has just been read from the server, so its note is current.
func (l *Layer) underWay(ctx context.Context, o *engine.Object) (*Replacement, error) {
	var remembered *Replacement
	if last := l.Memory.Load(o.Key); o.AwaitsSuccessor() && last != nil && last.Old != nil {
		remembered = last
	}
	if !l.canBeNoted() {
		return remembered, nil
	}
	// A note is acted on only under an option that can have written it, so that a forged one cannot shape just any child.
	note, err := l.store(o).Note()
	switch mayReplace := l.Paths != nil; {
	case note == nil && !mayReplace:
		return remembered, nil
	case note == nil, remembered != nil && remembered.Old.GetUID() == note.UID:
		return remembered, err
	case !mayReplace:
		return nil, fmt.Errorf("it was being replaced, and is not created without Recreate or GrowClaims while the parent's annotation %s says so", l.NotesKey)
	}
	return l.recall(ctx, o, note)
}

func (l *Layer) recall(ctx context.Context, o *engine.Object, note *Note) (*Replacement, error) {
	r, err := l.store(o).Recall(ctx, note)
	secretIsGone := err == nil && note.InSecret && (r == nil || r.IsExcerpt)
	switch {
	case !secretIsGone:
	case note.Orphans != nil && l.FromLive != nil: // The count of the orphaned pods may have come from there.
		return nil, fmt.Errorf("the Secret that held the old object is gone, so create it by hand, or remove the parent's annotation %s", l.NotesKey)
	default:
		warnOfLostValues(o, "the Secret that held them is gone")
	}
	return r, err
}

// end clears away the note once the object is as desired, whether it was replaced or that turned out not to be needed.
func (l *Layer) end(ctx context.Context, o *engine.Object, result *engine.Result) error {
	if l.Parent == nil {
		return nil
	}
	if _, hasNotes := object.Annotation(l.Parent.Latest(), l.NotesKey); !hasNotes {
		return nil
	}
	if note, _ := l.store(o).Note(); note == nil { // Damage is reported by a call that needs the note.
		return nil
	}
	if mayWrite, err := o.MayWriteBeside(ctx, result); !mayWrite {
		return err
	}
	// A cache may still show the old object. The server's copy of the parent may have no note any more.
	live, err := o.Server().Fresh(ctx, func(v string) bool { return object.IsOlder(v, o.Live().GetResourceVersion()) })
	note, _ := l.store(o).Note()
	if live == nil || live.GetDeletionTimestamp() != nil || note == nil {
		return err
	}
	if err := l.finishHandBack(ctx, o, note, live); err != nil {
		return err
	}
	hasEnded, err := l.store(o).End(ctx, note, live)
	if !hasEnded {
		result.RequeueWithin(engine.CatchUpPoll)
	}
	switch {
	case errors.Is(err, notes.ErrParentForbids):
		return nil
	case !hasEnded && err == nil:
		result.Reason = "it has yet to adopt its pods"
	}
	return err
}

// finishHandBack is for a replacement that was cut short just after the creation.
func (l *Layer) finishHandBack(ctx context.Context, o *engine.Object, note *Note, live *unstructured.Unstructured) error {
	if l.Paths == nil || live.GetUID() == note.UID || !write.AwaitsHandBack(live) {
		return nil
	}
	r, err := l.store(o).Recall(ctx, note)
	if r == nil {
		return err
	}
	p, err := planOver(o.Target(), r.Old)
	if err == nil {
		_, err = o.Writer().HandBack(ctx, p, write.Written{Stored: live})
	}
	return err
}
