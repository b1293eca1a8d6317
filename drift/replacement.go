package drift

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/internal/cluster/write"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/family"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/replace"
)

// A replacement takes several requests, and the process may end after any. This file keeps the note on the parent from which another goes on.

func (c *call) asReplaced() replace.Child {
	return replace.Child{Sources: &c.sources, Parent: c.parent, GVK: c.source.GVK, Key: c.key}
}

func (c *call) canNoteReplacement() bool { return c.parent != nil && c.parent.CanBeConfirmed() }

// beginReplacement does all that has to come before the deletion. After an error, nothing may be deleted.
func (c *call) beginReplacement(ctx context.Context, p plan.Plan, r *memory.Replacement) error {
	if _, err := c.growClaimsOf(ctx, c.target.Object, replace.All); err != nil {
		return err
	}
	if !c.canNoteReplacement() {
		return nil
	}
	needs, err := c.needsOfSuccessor(ctx, p, r)
	if err != nil || needs == (successorsNeeds{}) {
		return err
	}
	if err := c.asReplaced().Begin(ctx, r, needs.beyondExcerpt != "", c.lendsPods()); err != nil {
		return fmt.Errorf("it is not recreated, as %s could not be noted: %w", cmp.Or(needs.beyondExcerpt, "what the new object gets from it"), err)
	}
	return c.lendPods(ctx, r.Old)
}

// successorsNeeds says how much of the old object has to outlive the process. The zero value is nothing.
type successorsNeeds struct {
	excerpt bool
	// beyondExcerpt names what calls for the whole object, if anything does.
	beyondExcerpt string
}

func (c *call) needsOfSuccessor(ctx context.Context, p plan.Plan, r *memory.Replacement) (needs successorsNeeds, err error) {
	if !equality.Semantic.DeepEqual(c.unadjusted, c.afterFromLive) {
		return successorsNeeds{beyondExcerpt: "what FromLive takes from it"}, nil
	}
	if c.leavesPodsThatRoll(r) {
		needs.excerpt = c.configs != nil || c.hasGate() || c.lendsPods()
		if p, err = c.writer().KeepingThePodTemplate(ctx, p); err != nil {
			return needs, err
		}
	}
	var beyond []*diff.Field
	excerpt := diff.In(replace.Excerpt(r.Old.Object, c.source.GVK))
	for _, f := range p.CarriedOver() {
		if excerpt.HasLiveValueOf(f) {
			needs.excerpt = true
		} else {
			beyond = append(beyond, f)
		}
	}
	if beyond, err = c.writer().WithoutDefaults(ctx, p, beyond); len(beyond) > 0 {
		needs.beyondExcerpt = object.Enumerate(diff.Paths(diff.Changes(beyond)), 3)
	}
	return needs, err
}

// lendsPods tells whether the StatefulSet's pods go with the parent, and so must have it as an owner until they are adopted.
func (c *call) lendsPods() bool {
	return c.growClaims && c.canNoteReplacement() && c.tie == family.ByReference
}

func (c *call) lendPods(ctx context.Context, old *unstructured.Unstructured) error {
	if !c.lendsPods() {
		return nil
	}
	return named("GrowClaims", c.asReplaced().LendPods(ctx, old))
}

// replacementUnderWay returns what is known of the object that a missing one is to replace, or nil if there was none.
// The parent has just been read from the server, so its note is current.
func (c *call) replacementUnderWay(ctx context.Context) (*memory.Replacement, error) {
	var remembered *memory.Replacement
	if c.notes.Predecessor(c.in.Now) != nil {
		remembered = c.notes.Replacement
	}
	if !c.canNoteReplacement() {
		return remembered, nil
	}
	// A note is acted on only under an option that can have written it, so that a forged one cannot shape just any child.
	note, err := c.asReplaced().Note()
	switch mayReplace := c.recreate.Paths != nil; {
	case note == nil && !mayReplace:
		return remembered, nil
	case note == nil, remembered != nil && remembered.Old.GetUID() == note.UID:
		return remembered, err
	case !mayReplace:
		return nil, fmt.Errorf("it was being replaced, and is not created without Recreate or GrowClaims while the parent's annotation %s says so", c.replacementsKey)
	}
	return c.recall(ctx, note)
}

func (c *call) recall(ctx context.Context, note *replace.Note) (*memory.Replacement, error) {
	r, err := c.asReplaced().Recall(ctx, note)
	secretIsGone := err == nil && note.InSecret && (r == nil || r.IsExcerpt)
	switch {
	case !secretIsGone:
	case note.Orphans != nil && c.fromLive != nil: // The count of the orphaned pods may have come from there.
		return nil, fmt.Errorf("the Secret that held the old object is gone, so create it by hand, or remove the parent's annotation %s", c.replacementsKey)
	default:
		c.warnOfLostValues("the Secret that held them is gone")
	}
	return r, err
}

// endReplacement clears away the note once the object is as desired, whether it was replaced or that turned out not to be needed.
func (c *call) endReplacement(ctx context.Context, result *Result) error {
	if c.parent == nil || !result.Settled() {
		return nil
	}
	if _, hasNotes := object.Annotation(c.parent.Latest(), c.replacementsKey); !hasNotes {
		return nil
	}
	if note, _ := c.asReplaced().Note(); note == nil { // Damage is reported by a call that needs the note.
		return nil
	}
	if mayWrite, err := c.mayWriteBeside(ctx, result); !mayWrite {
		return err
	}
	// A cache may still show the old object. The server's copy of the parent may have no note any more.
	live, err := c.server().Fresh(ctx, c.notes.IsAheadOf)
	note, _ := c.asReplaced().Note()
	if live == nil || live.GetDeletionTimestamp() != nil || note == nil {
		return err
	}
	if err := c.finishHandBack(ctx, note, live); err != nil {
		return err
	}
	hasEnded, err := c.asReplaced().End(ctx, note, live)
	if !hasEnded {
		result.requeueWithin(catchUpPoll)
	}
	switch {
	case errors.Is(err, write.ErrParentForbids):
		return nil
	case !hasEnded && err == nil:
		result.Reason = "it has yet to adopt its pods"
	}
	return err
}

// finishHandBack is for a replacement that was cut short just after the creation.
func (c *call) finishHandBack(ctx context.Context, note *replace.Note, live *unstructured.Unstructured) error {
	if c.recreate.Paths == nil || live.GetUID() == note.UID || !write.AwaitsHandBack(live) {
		return nil
	}
	r, err := c.asReplaced().Recall(ctx, note)
	if r == nil {
		return err
	}
	p, err := c.planOver(r.Old)
	if err == nil {
		_, err = c.writer().HandBack(ctx, p, write.Written{Stored: live})
	}
	return err
}
