package drift

import (
	"context"
	"errors"
	"fmt"
	"slices"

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
	if _, err := c.growClaimsOf(ctx, c.target.Object); err != nil || !c.canNoteReplacement() {
		return err
	}
	excerpt := replace.Excerpt(r.Old.Object, c.source.GVK)
	inExcerpt, carried := diff.In(excerpt), p.CarriedOver()
	others := slices.DeleteFunc(slices.Clone(carried), inExcerpt.HasLiveValueOf)
	excerptIsNeeded := len(others) < len(carried) || c.orphansNeedANote()
	others, err := c.writer().WithoutDefaults(ctx, p, others)
	if err != nil {
		return err
	}
	what := "what the new object gets from it"
	switch isAdjusted := !equality.Semantic.DeepEqual(c.unadjusted, c.afterFromLive); {
	case isAdjusted:
		excerpt, what = nil, "what FromLive takes from it"
	case len(others) > 0:
		excerpt, what = nil, object.Enumerate(diff.Paths(diff.Changes(others)), 3)
	case !excerptIsNeeded:
		return nil
	}
	if err := c.asReplaced().Begin(ctx, r, excerpt, c.lendsPods()); err != nil {
		return fmt.Errorf("it is not recreated, as %s could not be noted: %w", what, err)
	}
	return c.lendPods(ctx, r.Old)
}

// orphansNeedANote tells whether the old object says something about its orphaned pods that desired does not.
func (c *call) orphansNeedANote() bool {
	restartsAreTracked := c.configs != nil || c.hasGate()
	return c.recreate.Orphans() && (restartsAreTracked || c.lendsPods())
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
	if c.recreate.Paths == nil || !c.canNoteReplacement() {
		return remembered, nil
	}
	note, err := c.asReplaced().Note()
	if note == nil || (remembered != nil && remembered.Old.GetUID() == note.UID) {
		return remembered, err
	}
	noted, err := c.asReplaced().Recall(ctx, note)
	if noted == nil && err == nil {
		c.warnOfLostValues("the Secret that held them is gone")
	}
	return noted, err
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

// abandonedReplacements tells of each workload that was deleted around its pods, and that the set has not asked for since.
func (s *Set) abandonedReplacements() (results []Result) {
	notes, _ := replace.Notes(s.parent, s.tracker.replacementsKey) // Damage is reported by a call that needs a note.
	for _, note := range notes {
		if key := note.Key(); note.Orphans && s.memberAt(key) == nil {
			results = append(results, Result{
				Action: Retained, Kind: key.Kind, Key: key.NamespacedName,
				Reason: "it was being replaced when it ceased to be wanted, so its pods may be left running",
			})
		}
	}
	return results
}
