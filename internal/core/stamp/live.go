// Package stamp is what hashdrift's annotations mean: how they are made for a write, and
// what they show about a live object afterwards. It does no I/O.
//
// Two things show an edit. The live digest covers the fields that our apply entry in
// managedFields owns; any edit changes a value or takes its ownership, so a digest that
// still matches is the whole answer. When it does not match, or cannot be taken, the
// record says field by field what we wrote, and only a changed value is an edit.
package stamp

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/record"
	"github.com/hashdrift/hashdrift/internal/core/target"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
	"github.com/hashdrift/hashdrift/internal/model/shape"
)

// Live is a live object with its stamp and our apply entry, which is all that the live digest needs.
type Live struct {
	Object object.Object
	GVK    schema.GroupVersionKind
	Owner  string

	Stamp annotate.Stamp
	// Stamped tells whether there is a hash annotation, and Damage why the stamp cannot be read.
	Stamped bool
	Damage  error
	// Applied is our apply entry, or nil.
	Applied *ownership.Entry

	// digestChecked is set once digestMatched has the answer of [Live.DigestMatches].
	digestChecked, digestMatched bool
	// tree is nil until [Live.storedContent] is first called.
	tree map[string]any
}

// Read reads as much of an object as a settled one needs.
func Read(obj object.Object, gvk schema.GroupVersionKind, owner string) (l Live, err error) {
	l = Live{Object: obj, GVK: gvk, Owner: owner}
	_, l.Stamped = object.Annotation(obj, annotate.HashKey(owner))
	l.Stamp, l.Damage = annotate.Get(obj, owner)
	l.Applied, err = ownership.Applied(obj, owner)
	return l, err
}

// IsDamaged tells whether the stamp is corrupt, or in a newer format.
func (l *Live) IsDamaged() bool { return l.Damage != nil }

// AppliedWithStamp tells whether our last apply put the hash annotation there, so that the live digest can be taken.
func (l *Live) AppliedWithStamp() bool {
	return l.Applied != nil && l.Applied.OwnsAnnotation(annotate.HashKey(l.Owner))
}

// IsFor tells whether the stamp was written for this desired object and these options.
func (l *Live) IsFor(t *target.Target) (bool, error) {
	if !l.Stamped || l.IsDamaged() || l.Stamp.Disposable != t.Disposable {
		return false, nil
	}
	return t.Matches(target.Digests{Hash: l.Stamp.Hash, Intent: l.Stamp.Intent, Extra: l.Stamp.Extra}, l.Stamp.Record != "")
}

// WasAppliedForOtherDesired tells whether we have applied the stamp for another desired object. A write is then due,
// whatever else the object shows.
func (l *Live) WasAppliedForOtherDesired(t *target.Target) bool {
	if !l.AppliedWithStamp() || l.Stamp.Hash == (hash.Sum{}) {
		return false
	}
	if isForTarget, err := l.IsFor(t); isForTarget || err != nil {
		return false // judging the object reports the error
	}
	hasHash, _ := t.HasHash(l.Stamp.Hash) // annotate.Set may have stamped it since
	return !hasHash
}

// Decoded is a live object with all that it takes to go through it field by field.
type Decoded struct {
	Live
	Content map[string]any
	Entries []*ownership.Entry
	// Record is nil if there is none, or if it is damaged.
	Record *record.Record
	// Rules are the options that the stamp was written with.
	Rules fieldpath.Rules
	// KeyDefaults is set by a writer that has asked the server for them.
	KeyDefaults diff.KeyDefaults

	recordFromMemory bool
}

// Decode reads the rest.
func (l *Live) Decode() (*Decoded, error) {
	o, err := l.DecodeWithoutRecord()
	if err != nil || o.IsDamaged() || l.Stamp.Record == "" {
		return o, err
	}
	o.Record, err = record.Decode(l.Stamp.Record, l.Stamp.Hash)
	if err != nil {
		o.Damage = fmt.Errorf("annotation %s: corrupt: %w", annotate.LiveCheckKey(l.Owner), err)
	}
	return o, nil
}

// DecodeWithoutRecord is for the answer to a write, whose record is the one that has just been sent.
func (l *Live) DecodeWithoutRecord() (o *Decoded, err error) {
	o = &Decoded{Live: *l}
	o.Entries, err = ownership.Entries(l.Object)
	if err != nil {
		return nil, err
	}
	o.Content, err = l.content()
	if err != nil {
		return nil, err
	}
	paths, err := parsePaths(l.Stamp.LiveCheck)
	o.Rules, o.Damage = paths.rules, cmp.Or(o.Damage, err)
	return o, nil
}

// Decode is [Read] and [Live.Decode] in one.
func Decode(obj object.Object, gvk schema.GroupVersionKind, owner string) (*Decoded, error) {
	live, err := Read(obj, gvk, owner)
	if err != nil {
		return nil, err
	}
	return live.Decode()
}

func (l *Live) content() (map[string]any, error) {
	if l.Object.GetUID() != "" || ownership.HasManagedFields(l.Object) {
		return l.storedContent()
	}
	// No server has seen this object, so its stringData has not been moved to data, for one.
	content, err := object.Body(l.Object, l.GVK, l.Owner)
	if err != nil {
		return nil, err
	}
	return content, kinds.Normalize(content, shape.OfKind(l.GVK).Shape)
}

// storedContent converts the object once, for the live digest and for decoding it.
func (l *Live) storedContent() (content map[string]any, err error) {
	if l.tree == nil {
		l.tree, err = object.Content(l.Object, l.GVK, l.Owner)
	}
	return l.tree, err
}

// StampEntry returns the entry that owns the hash annotation, or nil.
func (o *Decoded) StampEntry() *ownership.Entry {
	return ownership.EntryWithAnnotation(o.Entries, annotate.HashKey(o.Owner), o.Owner)
}

// HasOwnEntry tells whether managedFields shows any write of ours. After a restore, it does not.
func (o *Decoded) HasOwnEntry() bool { return slices.ContainsFunc(o.Entries, o.isOurs) }

// lostOurEntry tells whether Ensure has written the object, and managedFields no longer shows that.
func (o *Decoded) lostOurEntry() bool { return o.Confirmed() && !o.HasOwnEntry() }

func (o *Decoded) isOurs(e *ownership.Entry) bool { return e != nil && e.ManagedBy(o.Owner) }

// Confirmed tells whether there is a record that Ensure made, and so one that shows what the server stored.
func (o *Decoded) Confirmed() bool { return o.Record != nil && !o.Record.Unconfirmed() }

// writtenByEnsure tells whether a confirmed record or our apply entry shows that Ensure has written the object.
func (o *Decoded) writtenByEnsure() bool { return o.Confirmed() || o.Applied != nil }

// LostOurStamp tells whether someone has removed our stamp, or put another there.
// "kubectl rollout undo" does: it brings back the stamp of an older revision.
func (o *Decoded) LostOurStamp() bool {
	stamper := o.StampEntry()
	switch {
	case o.isOurs(stamper):
		return false
	case o.Applied != nil:
		return true
	case !o.Confirmed() || stamper == nil:
		return false
	}
	// A restore brings the stamp together with the whole map of annotations. An undo puts it into one that was there.
	return o.HasOwnEntry() || !stamper.Set.Field("metadata").Field("annotations").Member()
}

// RecordMayBeOld tells whether the record may be another than that of our last write to this object.
func (o *Decoded) RecordMayBeOld() bool {
	return !o.recordFromMemory && (o.LostOurStamp() || o.IsCopy())
}

// WithRecordOf returns an object that has no stamp with the record of the one that it lost, which may be nil.
func (o *Decoded) WithRecordOf(lost *annotate.Stamp) *Decoded {
	if lost == nil || o.Stamped {
		return o
	}
	restored := *o
	restored.Record, _ = record.Decode(lost.Record, lost.Hash) // a missing or damaged one is nil
	restored.recordFromMemory = true
	return &restored
}

// StrippedOnWrite tells whether a webhook removes our annotations from each write.
// Our entry then owns an annotation that is not there. If a person removes it, it does not.
func (o *Decoded) StrippedOnWrite() bool { return !o.Stamped && o.isOurs(o.StampEntry()) }

// Compare lays a target over the object and its record. Desired items that share a key are merged where that means
// the same, unless live has them too, as after a plain Create: to merge them then would restart the pods.
func (o *Decoded) Compare(t *target.Target) (*diff.Field, error) {
	desired, err := t.Tree()
	if err != nil {
		return nil, err
	}
	root := o.compareWith(desired, t.Rules)
	merged := t.WithoutRepeats(desired)
	if merged == nil || root.Any(func(f *diff.Field) bool { return f.IsRepeat && f.Live != nil }) {
		return root, nil
	}
	return o.compareWith(merged, t.Rules), nil
}

func (o *Decoded) compareWith(desired map[string]any, rules fieldpath.Rules) *diff.Field {
	in := o.input(rules)
	in.Desired = desired
	in.Sent, in.Stored = o.resolve(desired)
	return diff.Compare(in)
}

// compareWithRecord is Compare for when there is no target: what the record says was sent stands in.
// Its texts are looked for in the object, and in known if that is not nil.
func (o *Decoded) compareWithRecord(known map[string]any) *diff.Field {
	in := o.input(o.Rules)
	in.Sent, in.Stored = o.resolve(known)
	in.Desired = in.Sent
	return diff.Compare(in)
}

func (o *Decoded) input(rules fieldpath.Rules) diff.Input {
	return diff.Input{
		GVK: o.GVK, Owner: o.Owner, Live: o.Content, Entries: o.Entries,
		Rules: sparingPause(rules, o.Owner), KeyDefaults: o.KeyDefaults,
	}
}

func (o *Decoded) resolve(desired map[string]any) (sent, stored map[string]any) {
	if o.Record == nil || o.Record.GVK().Kind != o.GVK.Kind {
		return nil, nil
	}
	sent, stored = o.Record.Resolve(o.Content, desired)
	if !record.HasCollapsed(sent) && !record.HasCollapsed(stored) {
		return sent, stored
	}
	// A collapsed subtree is found among our own fields even when others have added theirs beside them.
	ours, _ := o.digestInput().covered(o.Content, o.Entries) // Decode has found the paths readable
	return o.Record.Resolve(o.Content, desired, ours)
}

// sparingPause keeps a pause from counting as an addition under an exact path.
func sparingPause(rules fieldpath.Rules, owner string) fieldpath.Rules {
	if len(rules.Exact) > 0 {
		rules.Ignore = slices.Concat(rules.Ignore, object.PausePaths(owner))
	}
	return rules
}
