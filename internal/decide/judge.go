package decide

import (
	"slices"
	"strings"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/compare"
	"github.com/hashdrift/hashdrift/internal/fieldpath"
	"github.com/hashdrift/hashdrift/internal/kinds"
	"github.com/hashdrift/hashdrift/internal/object"
	"github.com/hashdrift/hashdrift/internal/ownership"
)

// Need is why an object needs a write.
type Need uint8

const (
	// None means that the object is in sync.
	None Need = iota
	// Changed means that the stamp is for another desired object or other options, or that there is none.
	Changed
	// Rotated means that a Secret's values differ while they are still ours.
	// Either desired changed or a webhook rewrites them: no digest can say which.
	Rotated
	// Edited means that someone changed a field of ours.
	Edited
	// Tampered means that someone changed our stamp.
	Tampered
)

// Judgment is the outcome of comparing a target with a live object.
type Judgment struct {
	Need  Need
	Stamp annotate.Stamp
	// Applied tells whether the object has an apply entry of ours.
	Applied bool
	// Edited tells whether the live check failed, which it can besides any need.
	Edited bool
}

// Judge decides whether live needs a write.
func (t *Target) Judge(live object.Object) (j Judgment, err error) {
	want, err := t.stamp()
	if err != nil {
		return j, err
	}
	entry, err := ownership.Applied(live, t.Owner)
	if err != nil {
		return j, err
	}
	stamp, corrupt := annotate.Get(live, t.Owner)
	j = Judgment{Stamp: stamp, Applied: entry != nil}
	if !j.Applied {
		j.Need, err = t.judgeByValue(live, stamp)
		j.Edited = j.Need == Edited
		return j, err
	}
	intact, unreadable := liveCheck{t.GVK, t.Owner, stamp, entry.Set}.intact(live)
	j.Edited = !intact
	switch {
	case corrupt != nil || unreadable != nil || !entry.OwnsAnnotation(annotate.HashKey(t.Owner)):
		j.Need = Tampered
	case stamp.Hash != want.hash || stamp.Intent != want.intent:
		j.Need = Changed
	case t.Secret() || stamp.Truncated || t.Adopt != nil:
		j.Need, err = t.judgeBeyondDigest(live, j)
	case j.Edited:
		j.Need = Edited
	}
	return j, err
}

// judgeBeyondDigest looks at what the annotations do not cover.
func (t *Target) judgeBeyondDigest(live object.Object, j Judgment) (Need, error) {
	entries, err := ownership.Entries(live)
	switch {
	case err != nil:
		return None, err
	case slices.ContainsFunc(entries, t.stillToAdopt):
		return Changed, nil
	case j.Edited:
		return Edited, nil
	case !t.Secret() && !j.Stamp.Truncated:
		return None, nil
	}
	root, err := t.join(live)
	if err != nil {
		return None, err
	}
	for _, n := range root.Differences() {
		switch {
		case t.rotated(n):
			return Rotated, nil
		case n.ExplicitZero() && !n.Unwatched() && !n.Ours() && n.Stranger() != nil:
			return Edited, nil
		}
	}
	return None, nil
}

func (t *Target) rotated(n *compare.Node) bool {
	return t.Secret() && n.Want != nil && n.Have != nil && n.Ours() && kinds.Veiled(n.Path())
}

func (t *Target) stillToAdopt(entry *ownership.Entry) bool {
	return slices.Contains(t.Adopt, entry.Manager) && !entry.Of(t.Owner) && entry.Subresource == "" && entry.Set.HoldsContent()
}

// judgeByValue compares field by field, for an object that we have not applied:
// one that the operator's own Update wrote, or one read without managedFields.
func (t *Target) judgeByValue(live object.Object, stamp annotate.Stamp) (Need, error) {
	legacy := stamp.Foreign != ""
	switch {
	case legacy && (t.Secret() || !t.recipeGives(stamp.Foreign)): // that digest of a Secret confirms a guess
		return Changed, nil
	case !legacy && stamp.Hash != t.digests.hash && !t.setGives(stamp):
		return Changed, nil
	}
	root, err := t.join(live)
	if err != nil {
		return None, err
	}
	writer := t.stampWriter(root)
	compare.Sweep{Adopted: func(*ownership.Entry) bool { return false }}.Mark(root)
	need := None
	for _, n := range root.Differences() {
		switch {
		case !counts(n, writer):
		case legacy:
			return Changed, nil // which hashstructure may have missed
		case t.Secret() && n.Have != nil && kinds.Veiled(n.Path()) && (!n.Recorded() || n.AddedBy(writer)):
			return Rotated, nil
		case !n.Unwatched():
			need = Edited
		}
	}
	if legacy && root.Recorded() && !ownsAllWanted(root, writer) {
		return Changed, nil
	}
	return need, nil
}

// setGives tells whether the stamp is what annotate.Set, which knows of no ignored field, makes of the desired object.
func (t *Target) setGives(stamp annotate.Stamp) bool {
	if len(t.Rules.Ignore) == 0 {
		return false
	}
	plain := Target{Object: t.Object, GVK: t.GVK}
	sum, err := plain.Hash()
	return err == nil && sum == stamp.Hash
}

// counts tells whether a difference is an edit, and not something that the server did to the writer's object.
func counts(n *compare.Node, writer *ownership.Entry) bool {
	_, isFlag := n.Want.(bool) // the server defaults no plain bool
	mayBeDefault := n.Want == nil && (!n.IsItem() || n.Dropped) || n.ExplicitZero() && !isFlag
	switch {
	case !mayBeDefault:
		return true
	case writer == nil:
		return n.Rules.Exact.Covers() && n.Want == nil
	}
	return !n.AddedBy(writer) && n.ClaimedBy(func(e *ownership.Entry) bool {
		// Times are whole seconds. On a tie, the larger entry is the one that created the object.
		return e != writer && (e.Time.After(writer.Time) || e.Time.Equal(writer.Time) && e.Set.Size() <= writer.Set.Size())
	})
}

func ownsAllWanted(root *compare.Node, writer *ownership.Entry) bool {
	all := true
	root.Walk(func(n *compare.Node) bool {
		if n.Want == nil || n.Ignored() || isTypeField(n) {
			return false
		}
		all = all && (!n.Unit() || compare.Blank(n.Want) || n.AddedBy(writer))
		return !n.Unit()
	})
	return all
}

func isTypeField(n *compare.Node) bool {
	return n.Parent.Parent == nil && (n.Step.Name == "apiVersion" || n.Step.Name == "kind")
}

// stampWriter returns the entry that holds the hash annotation, or nil.
func (t *Target) stampWriter(root *compare.Node) *ownership.Entry {
	return stampWriter(root.Entries(), t.Owner)
}

func stampWriter(entries []*ownership.Entry, owner string) *ownership.Entry {
	if i := slices.IndexFunc(entries, func(e *ownership.Entry) bool { return e.OwnsAnnotation(annotate.HashKey(owner)) }); i >= 0 {
		return entries[i]
	}
	return nil
}

// adopted returns the test for the entries whose fields count as ours in the next write.
func (t *Target) adopted(root *compare.Node, j Judgment) func(*ownership.Entry) bool {
	// Whoever stamped an object that we have not applied is this operator's earlier code, unless it copied the stamp.
	earlier := t.stampWriter(root)
	if j.Applied || earlier != nil && copies(earlier) {
		earlier = nil
	}
	return func(e *ownership.Entry) bool {
		unfinished := j.Edited && e.Manager == t.Owner // our own patch, cut off before its apply
		return !e.Of(t.Owner) && e.Subresource == "" && (e == earlier || unfinished || slices.Contains(t.Adopt, e.Manager))
	}
}

// copies tells whether an entry is that of a person or of the server, which can only have copied a stamp.
func copies(entry *ownership.Entry) bool {
	return strings.HasPrefix(entry.Manager, "kubectl") || entry.Manager == "before-first-apply"
}

// join lays the desired object over live.
func (t *Target) join(live object.Object) (*compare.Node, error) {
	want, err := t.tree()
	if err != nil {
		return nil, err
	}
	return t.joinWith(want, live)
}

func (t *Target) joinWith(want map[string]any, live object.Object) (*compare.Node, error) {
	entries, err := ownership.Entries(live)
	if err != nil {
		return nil, err
	}
	var have map[string]any
	if len(entries) > 0 {
		have, err = object.Content(live, t.GVK)
	} else if have, err = object.Body(live, t.GVK); err == nil {
		err = kinds.Normalize(have, t.shape()) // which the fake client has not done
	}
	if err != nil {
		return nil, err
	}
	return compare.Join(want, have, t.scene(entries)), nil
}

func (t *Target) scene(entries []*ownership.Entry) compare.Scene {
	rules := t.Rules
	if len(rules.Exact) > 0 {
		rules.Ignore = append(slices.Clip(rules.Ignore), fieldpath.Of("metadata", "annotations", annotate.PausedKey(t.Owner)))
	}
	return compare.Scene{Shape: t.shape(), Rules: rules, Owner: t.Owner, Entries: entries}
}
