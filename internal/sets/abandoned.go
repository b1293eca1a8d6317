package sets

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/hashdrift/hashdrift/internal/cluster/notes"
	"github.com/hashdrift/hashdrift/internal/cluster/read"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/layer/recreate"
	"github.com/hashdrift/hashdrift/internal/sets/prune"
)

// abandoned is a replacement that no call of Ensure will finish, because the parent has ceased to want the child midway.
type abandoned struct {
	recreate.Note
	source *read.Source
}

func (a abandoned) leavesPods() bool { return a.Orphans != nil && a.Orphans.HasPods }

// findAbandoned takes the notes on children that this pass would prune. Any other may be ensured outside the set.
func (p *pass) findAbandoned() {
	all, _ := recreate.Notes(p.Parent, p.replacementsKey) // Damage is reported by a call that needs a note.
	for _, note := range all {
		key := note.Key()
		if !p.isUnwanted(key) {
			continue
		}
		if source := cmp.Or(ofKind(p.kinds, key.GroupKind), p.former.members[key]); source != nil {
			p.abandoned = append(p.abandoned, abandoned{note, source})
		}
	}
}

// endAbandoned removes the note of each such child that is gone, and the copy of it in a Secret. If pods are left, the note is all that tells of them.
func (p *pass) endAbandoned(ctx context.Context) {
	p.abandoned = slices.DeleteFunc(p.abandoned, func(a abandoned) (hasEnded bool) {
		key := a.Key()
		switch isThere := func(c *candidate) bool { return c.key == key && !c.isGoneOrNotOurs() }; {
		case slices.ContainsFunc(p.surplus, isThere):
		case a.leavesPods():
			reason := "it was being replaced when it ceased to be wanted, so its pods may be left running: once they are gone, remove the parent's annotation " + p.replacementsKey
			p.reports = append(p.reports, Report{Source: a.source, Key: key, Verdict: prune.Verdict{Fate: prune.Retain, Reason: reason}})
		case !p.ReportOnly && p.doubt == "":
			return p.endNote(ctx, a)
		}
		return false
	})
}

func (p *pass) endNote(ctx context.Context, a abandoned) (hasEnded bool) {
	err := p.sources.ConfirmOnce(ctx, p.Parent)
	if err == nil && p.Parent.Standing().Doubt() == "" && p.Parent.AllowsWritesNow() {
		hasEnded, err = recreate.Store{Sources: p.sources, Parent: p.Parent, GVK: a.source.GVK, Key: a.Key()}.End(ctx, &a.Note, nil)
	}
	if hasEnded {
		p.known.Forget(a.Key())
	} else if err != nil && !errors.Is(err, notes.ErrParentForbids) {
		p.errs = append(p.errs, err)
	}
	return hasEnded
}

func (p *pass) isAbandoned(key memory.Key) bool {
	return slices.ContainsFunc(p.abandoned, func(a abandoned) bool { return a.Key() == key })
}
