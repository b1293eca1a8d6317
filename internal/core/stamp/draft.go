package stamp

import (
	"cmp"
	"slices"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/record"
	"github.com/hashdrift/hashdrift/internal/core/target"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
)

// Draft is what a stamp is made from: a write that is about to be made.
type Draft struct {
	Target *target.Target
	// Root lays the target over Previous, which is nil for a create.
	Root     *diff.Field
	Previous *Decoded
	// Body is what is applied. It differs from desired where ignored or unwatched fields stay as they are.
	Body map[string]any
	// NoLongerDesired tells whether the write removes a field because desired has dropped it.
	NoLongerDesired func(*diff.Field) bool
	// MakesNewRevision tells whether the write brings a new desired pod template.
	MakesNewRevision func() bool
}

// Prediction is the stamp that goes with a body.
type Prediction struct {
	annotate.Stamp
	// write and room are what the record was made from. They are zero if it is that of an earlier write.
	write record.Write
	room  int
	// isNew is false if the live digest is that of an earlier write, and so covers what the server did to that.
	isNew bool
}

// Predict returns the stamp to send with the body. If the server stores what it
// is sent, or does to it what it did last time, no second write is needed.
func (d Draft) Predict() (Prediction, error) {
	s, ok, err := d.previousStamp()
	if err == nil && !ok {
		s, err = d.newStamp()
	}
	if err != nil {
		return Prediction{}, err
	}
	if d.Previous != nil {
		s.Repair, s.Adopted = d.Previous.Stamp.Repair, d.Previous.Stamp.Adopted
	}
	s.Adopted = slices.Compact(slices.Sorted(slices.Values(slices.Concat(s.Adopted, d.Target.Adopt))))
	if s.Record != "" {
		return Prediction{Stamp: s}, nil
	}
	room, err := d.roomForRecord(s.LiveCheck)
	if err != nil {
		return Prediction{}, err
	}
	write := d.write(d.Root)
	s.Record = write.Encode(s.Hash, room)
	return Prediction{s, write, room, !ok}, nil
}

// previousStamp returns the stamp of our last write, if that was for the same target.
func (d Draft) previousStamp() (s annotate.Stamp, ok bool, err error) {
	o := d.Previous
	if o == nil || o.RecordMayBeOld() || !o.writtenByEnsure() {
		return s, false, nil
	}
	if ok, err = o.IsFor(d.Target); !ok {
		return s, false, err
	}
	digests, err := d.Target.Digests()
	s = annotate.Stamp{Hash: o.Stamp.Hash, LiveCheck: o.Stamp.LiveCheck}
	s.Extra = digests.Extra
	return s, true, err
}

func (d Draft) newStamp() (annotate.Stamp, error) {
	rules := d.Root.IndexesToKeys(d.Target.Rules)
	asSent := &diff.Field{}
	if !d.isPlain() {
		asSent = d.compare(d.Body, &Decoded{Content: d.Body}, rules)
	}
	s, err := d.stampWithPaths(asSent, rules)
	if err != nil {
		return s, err
	}
	everything := digestInput{gvk: d.Target.GVK, owner: d.Target.Owner, check: s.LiveCheck}
	everything.check.Whole = []string{fieldpath.Path{{Kind: fieldpath.Every}}.String()}
	live, err := everything.filtered(d.Body, nil)
	s.Live = unlessSame(live, s.Hash)
	// Only the server knows the keys that a custom resource's indexes stand for.
	// Until they are recorded, the stamp must not pass for finished.
	if d.Previous == nil && !d.Target.IsBuiltIn() && d.Target.Rules.HasIndex() {
		s.Intent = ""
	}
	return s, err
}

// isPlain tells whether the body is all of desired, and has nothing that the canonical form passes over or that may
// be filled in unseen. Its live check then needs no path, and a digest shows all that the server has done to it.
func (d Draft) isPlain() bool {
	needsAPath := func(f *diff.Field) bool {
		isAlwaysSent := f.Is("metadata") || f.Is("metadata", "annotations")
		mayNotShow := f.IsExplicitZero() || f.Desired == any(diff.Null{}) || isEmptyObject(f.Desired)
		return (mayNotShow && !isAlwaysSent) || (f.Desired != nil && f.Ignored())
	}
	return d.Target.Rules.Empty() && !d.Root.Any(needsAPath) && object.Equal(d.Body, d.desired())
}

func unlessSame(live, desired hash.Sum) hash.Sum {
	if live == desired {
		return hash.Sum{}
	}
	return live
}

// compare lays a tree over an object, with no record.
func (d Draft) compare(tree map[string]any, over *Decoded, rules fieldpath.Rules) *diff.Field {
	t := d.Target
	return diff.Compare(diff.Input{
		GVK: t.GVK, Owner: t.Owner, Desired: tree, Live: over.Content, Entries: over.Entries, Rules: sparingPause(rules, t.Owner),
	})
}

// CompareBody lays the body over what the server made of it.
func (d Draft) CompareBody(stored *Decoded) *diff.Field {
	return d.compare(d.Body, stored, fieldpath.Rules{})
}

func (d Draft) desired() map[string]any { return d.Root.Desired.(map[string]any) }

// Confirm returns the stamp for what the server made of the body that went with
// the sent stamp, and the paths of the values that it dropped.
func (d Draft) Confirm(sent Prediction, stored *Decoded) (s annotate.Stamp, dropped []string, err error) {
	if d.Target.KeptDigests != nil || d.wasStoredAsPredicted(sent, stored) {
		return sent.Stamp, nil, nil
	}
	// Only now are the keys of a new custom resource's lists known.
	asDesired := d.compare(d.desired(), stored, d.Target.Rules)
	rules := asDesired.IndexesToKeys(d.Target.Rules)
	asSent := asDesired
	if d.Target.Rules.HasIndex() || !object.Equal(d.Body, d.desired()) {
		asSent = d.compare(d.Body, stored, rules)
	}
	if s, err = d.stampWithPaths(asSent, rules); err != nil {
		return s, nil, err
	}
	if stored.AppliedWithStamp() {
		s.Live, s.View, err = d.digestsOf(stored, s, cmp.Or(sent.Live, sent.Hash))
	} else { // there is no entry to take a digest of, and the record is the whole check
		s.Live, s.View, s.Whole, s.Open = sent.Live, sent.View, sent.Whole, sent.Open
		s.Truncated = s.Truncated && len(s.Absent) > 0
	}
	if err != nil {
		return s, nil, err
	}
	for _, f := range NotStored(asSent) {
		dropped = append(dropped, f.Path().String())
	}
	s.Repair, s.Adopted = sent.Repair, sent.Adopted
	room, err := d.roomForRecord(s.LiveCheck)
	write := d.write(asDesired)
	write.Untracked, write.Removals.Stayed = ownership.Stripped(stored.Object), stored.stillBackFromAnUndo(asDesired)
	write.Stored, _ = storedValue(asDesired).(map[string]any)
	s.Record = sent.Record
	if room != sent.room || !write.IsAsPredicted(sent.write) {
		s.Record = write.Encode(s.Hash, room)
	}
	return s, dropped, err
}

// wasStoredAsPredicted is true of most writes. It takes a digest of the answer, as a reader would, and needs no diff.
func (d Draft) wasStoredAsPredicted(sent Prediction, stored *Decoded) bool {
	answer := stored.Live
	answer.Stamp = sent.Stamp // A webhook may have changed the stored one.
	if !sent.isNew || !answer.AppliedWithStamp() || !answer.digestCoversAll() || !d.isPlain() {
		return false
	}
	in, predicted := answer.digestInput(), cmp.Or(sent.Live, sent.Hash)
	cached, err := d.Target.AsCached(answer.Object)
	if err != nil || !in.streamsTo(predicted, answer.Object) {
		return false
	}
	return (cached == answer.Object || in.streamsTo(predicted, cached)) && d.write(d.Root).IsAsPredicted(sent.write)
}

// NotStored returns the desired values, other than zeros, that live lacks. Right after a write, the server has dropped them.
func NotStored(root *diff.Field) []*diff.Field {
	return slices.DeleteFunc(root.Differences(diff.NothingUnwanted), func(f *diff.Field) bool {
		return f.Live != nil || diff.Blank(f.Desired)
	})
}

// digestsOf returns the Live and the View of a stamp, for the object as it was stored.
func (d Draft) digestsOf(stored *Decoded, s annotate.Stamp, predicted hash.Sum) (live, view hash.Sum, err error) {
	in := digestInput{gvk: d.Target.GVK, owner: d.Target.Owner, check: s.LiveCheck, owned: stored.Applied.Set}
	live = predicted
	if !in.streamsTo(predicted, stored.Object) {
		if live, err = in.filtered(stored.Content, stored.Entries); err != nil {
			return live, view, err
		}
	}
	typed, _ := d.Target.AsCached(stored.Object) // If the object does not fit the Go type, the cache will say so.
	if typed == nil || object.IsUnstructured(typed) || in.streamsTo(live, typed) {
		return unlessSame(live, s.Hash), view, nil
	}
	content, err := object.Content(typed, in.gvk, in.owner)
	if err != nil {
		return live, view, err
	}
	seen, err := in.filtered(content, stored.Entries)
	if seen != live {
		view = in.viewDigest(seen)
	}
	return unlessSame(live, s.Hash), view, err
}

// write returns what the record says about the write before the server has answered.
func (d Draft) write(root *diff.Field) record.Write {
	t := d.Target
	write := record.Write{
		GVK: t.GVK, Key: t.Key, ParentKey: annotate.ParentKey(t.Owner), Sent: d.desired(), Removals: d.removals(),
	}
	if mayIgnoreSome := !t.Rules.Empty() || kinds.TakesInjectedBundle(t.GVK); mayIgnoreSome {
		write.Sent, _ = sentValue(d.compare(d.desired(), &Decoded{}, root.IndexesToKeys(t.Rules))).(map[string]any)
	}
	return write
}

// roomForRecord goes by the rest of the live check, and by the other annotations that the object may have afterwards.
func (d Draft) roomForRecord(rest annotate.LiveCheck) (int, error) {
	annotations := map[string]any{}
	for _, f := range d.Root.Part("metadata").Part("annotations").Parts {
		annotations[f.Step.Name] = f.Live
		if f.Desired != nil {
			annotations[f.Step.Name] = f.Desired
		}
	}
	rest.Record, rest.Repair = "", nil
	text, err := rest.Encode()
	return record.Room(text, annotations), err
}

// LiveCheckText returns the text of a stamp's live check. The evidence of a repair is left out if it does not fit.
func LiveCheckText(s annotate.Stamp) (string, error) {
	text, err := s.Encode()
	if err != nil && s.Repair != nil {
		s.Repair = nil
		return s.Encode()
	}
	return text, err
}
