package diff

import (
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/internal/core/record"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
	"github.com/hashdrift/hashdrift/internal/model/shape"
)

// Input is what is compared. None of it is changed, then or later.
type Input struct {
	GVK           schema.GroupVersionKind
	Owner         string
	Desired, Live map[string]any
	// Sent and Stored are the resolved trees of the record, or nil if there is none.
	Sent, Stored map[string]any
	// Entries are the managedFields of the live object.
	Entries []*ownership.Entry
	Rules   fieldpath.Rules
	// KeyDefaults is nil unless the server has been asked for them.
	KeyDefaults KeyDefaults
}

// Compare returns the root of the tree.
func Compare(in Input) *Field {
	root := &Field{
		Desired: in.Desired, Live: in.Live, Sent: in.Sent, Stored: in.Stored, HasRecord: in.Sent != nil,
		Rules: in.Rules.AtRoot(), input: &in, shape: shape.OfKind(in.GVK).Shape,
	}
	for _, entry := range in.Entries {
		root.shares = append(root.shares, share{entry, entry.Set})
	}
	root.grow()
	return root
}

// grow adds the parts of a map or a list. Where the two objects disagree about which it is, desired decides.
func (f *Field) grow() {
	guide := f.Desired
	if guide == nil {
		guide = f.Live
	}
	switch guide.(type) {
	case map[string]any:
		f.Atomic = !f.InAtomic && f.isAtomicMap()
		f.growFields()
	case []any:
		keys := f.ListKeys()
		f.Atomic = !f.InAtomic && (keys == nil || f.ownedOnlyAsAWhole())
		f.growItems(keys)
	}
}

func (f *Field) isAtomicMap() bool {
	if f.Parent == nil {
		return false
	}
	if s := f.shape.Value(); s != nil && s.Selector {
		return true
	}
	if slices.Contains(f.Parent.Facts().AtomicMaps, f.Step.Name) {
		return true
	}
	return f.ownedOnlyAsAWhole() && !f.wasSentEmpty()
}

// wasSentEmpty tells whether our entry owns f with no part named only because we sent it so, as
// with "securityContext: {}". What the server or a webhook has put into it does not make it atomic.
func (f *Field) wasSentEmpty() bool {
	sent := f.Sent
	if !f.HasRecord && f.HasGoType() {
		sent = f.Desired
	}
	fields, isObject := sent.(map[string]any)
	return isObject && len(fields) == 0 && f.LastManager() == nil
}

// ownedOnlyAsAWhole tells whether live has content here that someone owns, and that nobody owns a part of.
func (f *Field) ownedOnlyAsAWhole() bool {
	// Labels and annotations are never atomic, though an entry that has lost all its keys looks so.
	if len(f.shares) == 0 || f.Parent.Step.Name == "metadata" {
		return false
	}
	hasContent := len(fieldsOf(f.Live))+len(itemsOf(f.Live)) > 0
	return hasContent && !slices.ContainsFunc(f.shares, func(c share) bool { return !c.set.Leaf() })
}

// keepsServerAdditions tells whether the tree has parts for what the server added to our write here, even if live
// has lost them. Inside an atomic value or under an exact path, such a loss may be an edit.
func (f *Field) keepsServerAdditions() bool {
	everyValueCounts := f.Atomic || f.InAtomic || len(f.Rules.Exact) > 0
	return f.Live != nil && everyValueCounts
}

func (f *Field) growFields() {
	desired, live, sent, stored := fieldsOf(f.Desired), fieldsOf(f.Live), fieldsOf(f.Sent), fieldsOf(f.Stored)
	names := make([]string, 0, 16) // on the stack, as most structs have fewer fields
	for name := range desired {
		names = append(names, name)
	}
	for name := range live {
		names = append(names, name)
	}
	if f.keepsServerAdditions() {
		for name := range stored {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	names = slices.Compact(names)
	parts, facts := f.makeParts(len(names)), f.Facts()
	for i, name := range names {
		part := &parts[i]
		part.Step.Name = name
		part.Desired, part.Live, part.Sent, part.Stored = member(desired, name), member(live, name), member(sent, name), member(stored, name)
		part.shape, part.omit = f.shape.Part(name)
		f.attach(part, f.sharesOfField(name, facts))
	}
}

// makeParts allocates all of a field's parts at once.
func (f *Field) makeParts(n int) []Field {
	f.Parts = make([]*Field, 0, n)
	return make([]Field, n)
}

func (f *Field) growItems(keys []string) {
	desired, live, sent, stored := itemsOf(f.Desired), itemsOf(f.Live), itemsOf(f.Sent), itemsOf(f.Stored)
	desiredKeys := map[string]bool{}
	slots := f.slots(desired, live, sent, stored, keys)
	parts := f.makeParts(len(slots))
	for i, at := range slots {
		part := &parts[i]
		part.shape, part.slot = f.shape.Item(), at
		part.Desired, part.Live = item(desired, at.desired), item(live, at.live)
		part.Sent, part.Stored = item(sent, at.sent), item(stored, at.stored)
		known, index := part.knownAs()
		part.Step = f.stepTo(known, index, keys)
		if keys != nil {
			id := f.identity(known, keys)
			part.RepeatsKey = part.Desired == nil && part.Live != nil && desiredKeys[id]
			part.IsRepeat = part.Desired != nil && desiredKeys[id]
			desiredKeys[id] = desiredKeys[id] || part.Desired != nil
		}
		f.attach(part, f.sharesOfItem(known))
	}
}

// knownAs returns the value that has an item's keys, and the position by which it is named in a list without keys.
func (f *Field) knownAs() (value any, index int) {
	switch {
	case f.Desired != nil && f.Live != nil:
		return f.Live, f.slot.desired // live has the keys that desired leaves to a default
	case f.Desired != nil:
		return f.Desired, f.slot.desired
	case f.Live != nil:
		return f.Live, f.slot.live
	}
	return f.Stored, f.slot.stored
}

func (f *Field) attach(part *Field, shares []share) {
	part.Parent, part.input, part.shares = f, f.input, shares
	part.InAtomic = f.Atomic || f.InAtomic
	if part.InAtomic {
		part.shares = f.shares
	}
	part.Rules = f.Rules.Enter(part.chosenBy)
	part.HasRecord = f.HasRecord && part.Sent != any(record.Collapsed) && part.Stored != any(record.Collapsed)
	if part.isSpared() {
		part.Rules.Ignore = fieldpath.All
	}
	if part.Desired == any(Null{}) {
		part.interpretNull()
	}
	part.grow()
	f.Parts = append(f.Parts, part)
}

// interpretNull decides what a null in desired asks for. Most often it only says that the field is not set, as
// "replicas: null" does in a rendered chart, and a nil slice in a Go type. It must not erase another manager's value then.
func (f *Field) interpretNull() {
	sentBefore := f.HasRecord && f.Sent == any(Null{})
	switch {
	case f.IsItem():
	case sentBefore && f.Stored != any(Null{}): // the server has shown that it stores none here
		f.Desired, f.Sent = nil, nil
	case f.InAtomic || !f.HasLiveValue():
	case !sentBefore: // the rules of removal say how much of the value goes
		f.Desired, f.NullOnceRemoved = nil, true
	case f.IsReplicaCount() || f.ListKeys() != nil || f.AppliedByAnotherManager():
		f.Desired, f.Sent = nil, nil
	}
}

func fieldsOf(value any) map[string]any {
	fields, _ := value.(map[string]any)
	return fields
}

func itemsOf(value any) []any {
	items, _ := value.([]any)
	return items
}

func member(fields map[string]any, name string) any {
	value, ok := fields[name]
	if ok && value == nil {
		return Null{}
	}
	return value
}

func item(items []any, index int) any {
	switch {
	case index == nowhere:
		return nil
	case items[index] == nil:
		return Null{}
	}
	return items[index]
}
