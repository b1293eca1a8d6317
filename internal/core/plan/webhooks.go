package plan

import (
	"slices"

	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/core/diff"
)

// A webhook may rewrite a value of ours at creation only. A later write that sent the original again would give what no
// new object has, and would roll the pods or be refused. This file finds such values.

// possiblyRewritten returns the leaves and atomic values that are not as desired, other than those of a Secret.
// A webhook may have rewritten any of them.
func (p Plan) possiblyRewritten() []*diff.Field {
	return slices.DeleteFunc(outermost(p.possibleDifferences()), func(f *diff.Field) bool {
		return f.Desired == nil || !f.IsUnit() || f.IsSecretValue()
	})
}

// wasRewritten tells whether f differs only because of what the server made of the same desired value.
func (p Plan) wasRewritten(f *diff.Field) bool {
	if !f.HasRecord || !p.Live.Confirmed() {
		return p.stampIsForTarget && f.AppliedByUs()
	}
	// A crash may have come before the write that records what was stored.
	rewrittenButNotRecorded := f.StillOurs() && f.Live != nil
	return f.WantedBefore() && (f.AsStored() || rewrittenButNotRecorded)
}

// missingThoughStillOurs tells whether a value of ours is missing, although our entry owns it and the record has it.
// A webhook may have removed it just before a crash. Or the server has cleared it for someone's edit to another
// field, as it clears ipFamilyPolicy when a Service becomes an ExternalName.
func (p Plan) missingThoughStillOurs(f *diff.Field) bool {
	wasStored := p.Live.Confirmed() && f.WantedBefore() && f.Stored != nil
	return wasStored && f.Live == nil && f.StillOurs()
}

// NeedsDryRunCreate tells whether only a dry run of a create can show which values a webhook has rewritten.
func (p Plan) NeedsDryRunCreate() bool {
	return p.rewritesAreUnrecorded() || slices.ContainsFunc(p.possiblyRewritten(), p.missingThoughStillOurs)
}

// rewritesAreUnrecorded tells whether a webhook may have rewritten a value, and there is no record to say.
// A stamp without one still says whether it is for this desired object, and whether the server altered our last apply.
func (p Plan) rewritesAreUnrecorded() bool {
	if p.Live.Confirmed() || len(p.possiblyRewritten()) == 0 {
		return false
	}
	serverAlteredLastApply := p.Live.Stamp.Live != hash.Sum{}
	return p.Live.Applied == nil || (!p.stampIsForTarget && serverAlteredLastApply)
}

// MayUndoAWebhook tells whether the write sends again, as it first was, a value that a webhook may have rewritten.
func (p Plan) MayUndoAWebhook() bool { return len(p.rewrittenLeaves()) > 0 }

// rewrittenLeaves returns the differences that the record shows to be a webhook's. With no record, it
// returns those that could be a webhook's and would roll the pods, which are worth a dry run to find out.
func (p Plan) rewrittenLeaves() []*diff.Field {
	template, isUnknown := p.podTemplate(), p.rewritesAreUnrecorded()
	return slices.DeleteFunc(p.possibleDifferences(), func(f *diff.Field) bool {
		switch unit := f.Outermost(); {
		case !f.LooksRewritten(), f.IsSecretValue():
			return true
		case isUnknown:
			return template == nil || !unit.Within(template)
		default:
			unchangedSinceOurWrite := p.Live.Confirmed() && unit.WantedBefore() && unit.AsStored()
			return !unchangedSinceOurWrite
		}
	})
}

// NotRewrittenIn returns those of the rewritten values that the answer to a dry run has just as they were sent.
func (p Plan) NotRewrittenIn(answer map[string]any) []*diff.Field {
	leaves, found, rewrittenAgain := p.rewrittenLeaves(), diff.In(answer), map[*diff.Field]bool{}
	for _, f := range leaves {
		if !f.Same(f.Desired, found.Find(f)) {
			rewrittenAgain[f.Outermost()] = true
		}
	}
	return slices.DeleteFunc(outermost(leaves), func(unit *diff.Field) bool { return rewrittenAgain[unit] })
}

// KeepingCreationsValues returns the plan that leaves alone those of the values which a webhook rewrites at creation.
// created is the answer to a dry run that creates the desired object, or nil if that was refused.
// What the record shows to be a webhook's stays, unless created proves that the webhook is gone. Anything else needs created as proof.
func (p Plan) KeepingCreationsValues(values []*diff.Field, created map[string]any) Plan {
	newObject, webhookIsGone := diff.In(created), p.NotRewrittenIn(created)
	return p.With(Keeping(slices.DeleteFunc(slices.Clone(values), func(f *diff.Field) bool {
		if p.Live.Confirmed() {
			return created != nil && slices.Contains(webhookIsGone, f)
		}
		return !newObject.HasLiveValueOf(f)
	})))
}
