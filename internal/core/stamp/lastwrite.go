package stamp

import (
	"slices"

	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/record"
	"github.com/hashdrift/hashdrift/internal/core/target"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// While a change waits, the desired object of our last write is gone. But the record has its numbers,
// images and enums, and any other text is known if the live object or today's desired still has it.

// LastWrite is what we last sent, as far as that is known.
type LastWrite struct {
	// Content has the live value instead of each unknown one.
	Content map[string]any
	// Unknown are the fields that someone has edited, and whose old value is nowhere to be found.
	Unknown []*diff.Field
	// IsAmended is set if Content has taken over a field on which live and today's desired agree, as on a hotfix.
	IsAmended bool
	// PutsBackAnEdit is set if a write of Content would.
	PutsBackAnEdit bool

	desired diff.Finder
}

// LastWrite rebuilds our last write, amended by what live and desired agree on. It returns false if a write of the result could do harm.
func (o *Decoded) LastWrite(desired map[string]any) (last LastWrite, ok bool) {
	hasCurrentRecord := o.origin() == Tracker && o.Confirmed() && !o.RecordNamesAnotherObject()
	if !hasCurrentRecord {
		return last, false
	}
	root := o.compareWithRecord(desired)
	if root.Any(cannotBeSentAgain) {
		return last, false
	}
	last.desired = diff.In(desired)
	last.Content = last.valueOf(root).(map[string]any)
	return last, true
}

// LastWriteHas tells whether the record shows that our last write has set a field, and did not ignore it.
func (o *Decoded) LastWriteHas(path fieldpath.Path) bool {
	sent, _ := o.resolve(nil)
	return path.Find(sent) != nil
}

// LastWriteHasOwner tells whether the record shows that our last write has set an owner reference to that name.
func (o *Decoded) LastWriteHasOwner(kind, name string) bool {
	sent, _ := o.resolve(map[string]any{"kind": kind, "name": name})
	return slices.ContainsFunc(object.Items(sent, "metadata", "ownerReferences"), func(reference map[string]any) bool {
		return reference["kind"] == kind && reference["name"] == name
	})
}

// cannotBeSentAgain is true of a Secret's value and of a collapsed subtree, which no live value can
// stand in for. It is also true of an unknown text that a webhook has rewritten, and would rewrite once more.
func cannotBeSentAgain(f *diff.Field) bool {
	if isUnknownText(f) {
		return f.AsStored()
	}
	_, isPlaceholder := f.Desired.(record.Placeholder)
	return isPlaceholder
}

func isUnknownText(f *diff.Field) bool { return f.Desired == any(record.OtherText) }

func (last *LastWrite) valueOf(f *diff.Field) any {
	goesTogether := f.IsUnit() || f.Live == nil
	switch {
	case f.Desired == nil:
		return last.agreedAddition(f)
	case goesTogether && last.isAgreed(f) && !f.AsStored():
		last.IsAmended = true
		return last.desired.Find(f)
	case goesTogether && f.Any(isUnknownText):
		last.Unknown = append(last.Unknown, f)
		return f.Live
	case goesTogether:
		last.PutsBackAnEdit = last.PutsBackAnEdit || (!f.AsStored() && !f.Unwatched())
		return f.Desired
	}
	value, _ := f.Assemble(f.Parts, last.valueOf)
	return value
}

// isAgreed tells whether live and desired have the same value there, or both lack one.
func (last *LastWrite) isAgreed(f *diff.Field) bool {
	return !f.Ignored() && last.desired.HasLiveValueOf(f)
}

// agreedAddition returns what live and desired agree on in a field that our last write lacks. Of a list item, that is
// all or nothing, since a part of it could not be put back alone.
func (last *LastWrite) agreedAddition(f *diff.Field) any {
	wanted := last.desired.Find(f)
	disagrees := func(f *diff.Field) bool { return f.IsUnit() && last.desired.Find(f) != nil && !last.isAgreed(f) }
	switch {
	case f.Live == nil || diff.Blank(wanted):
		return nil
	case f.IsUnit() && last.isAgreed(f):
		last.IsAmended = true
		return wanted
	case f.IsUnit(), f.IsItem() && f.Any(disagrees):
		return nil
	}
	if value, isEmpty := f.Assemble(f.Parts, last.agreedAddition); !isEmpty {
		return value
	}
	return nil
}

// AsTarget returns the target of a write that only puts back edits. Today's rules are those of the waiting target, with
// keys for indexes. Unless the last write is amended it keeps the stamp, so that an edit which stays goes on showing.
func (last LastWrite) AsTarget(o *Decoded, waiting *target.Target, today fieldpath.Rules) target.Target {
	dropLostReferences(last.Content, o)
	obj := object.Wrap(last.Content)
	t := target.Target{
		Object: obj, Given: obj, GVK: o.GVK, Key: waiting.Key, Owner: o.Owner, View: waiting.View,
		Rules: withoutReleasedFields(o.Rules, today), Disposable: o.Stamp.Disposable,
	}
	if !last.IsAmended {
		t.KeptDigests = &target.Digests{Hash: o.Stamp.Hash, Intent: o.Stamp.Intent, Extra: o.Stamp.Extra}
	}
	return t
}

// withoutReleasedFields returns the last write's rules, less the fields that today's rules leave to others.
func withoutReleasedFields(last, today fieldpath.Rules) fieldpath.Rules {
	rules := fieldpath.Rules{Watch: last.Watch, Ignore: slices.Concat(last.Ignore, today.Ignore)}
	if watchedEverything := len(last.Watch) == 0; watchedEverything {
		rules.Watch = today.Watch
	}
	stillExact := today.Exact.Strings()
	rules.Exact = slices.DeleteFunc(slices.Clone(last.Exact), func(path fieldpath.Path) bool {
		return !slices.Contains(stillExact, path.String())
	})
	return rules
}

// dropLostReferences keeps an old write from tying the object again. Only today's parent and options can say whether that is right.
func dropLostReferences(content map[string]any, o *Decoded) {
	metadata := object.Map(content, "metadata")
	sent, _ := metadata["ownerReferences"].([]any)
	live := object.Items(o.Content, "metadata", "ownerReferences")
	metadata["ownerReferences"] = slices.DeleteFunc(slices.Clone(sent), func(reference any) bool {
		fields, _ := reference.(map[string]any)
		return !slices.ContainsFunc(live, func(other map[string]any) bool { return other["uid"] == fields["uid"] })
	})
}
