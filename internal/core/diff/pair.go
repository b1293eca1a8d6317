package diff

import (
	"slices"
	"strings"

	"github.com/hashdrift/hashdrift/internal/core/record"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
)

// slot gives an item's position in each of the four lists.
type slot struct{ desired, live, sent, stored int }

// nowhere is the position of an item that a list lacks.
const nowhere = -1

// slots lines the four lists up: the desired items first, then those that only live has.
// An item of the record goes with the live item that it has become or, if that is gone, with the desired one.
func (f *Field) slots(desired, live, sent, stored []any, keys []string) []slot {
	slots := make([]slot, 0, max(len(desired), len(live)))
	liveOf := f.pair(desired, live, keys)
	taken := inverse(liveOf, len(live))
	for d, l := range liveOf {
		slots = append(slots, slot{desired: d, live: l})
	}
	for l, d := range taken {
		if d == nowhere {
			slots = append(slots, slot{desired: nowhere, live: l})
		}
	}
	positionIn := func(recorded []any) func(slot) int {
		byLive, byDesired := inverse(f.pair(recorded, live, keys), len(live)), f.pair(desired, recorded, keys)
		return func(at slot) int {
			if at.live != nowhere {
				return byLive[at.live]
			}
			return byDesired[at.desired]
		}
	}
	sentAt, storedAt := positionIn(sent), positionIn(stored)
	slotted := make([]bool, len(stored))
	for i, at := range slots {
		slots[i].sent, slots[i].stored = sentAt(at), storedAt(at)
		if slots[i].stored != nowhere {
			slotted[slots[i].stored] = true
		}
	}
	for s := range stored {
		if !slotted[s] && f.keepsServerAdditions() {
			slots = append(slots, slot{nowhere, nowhere, nowhere, s})
		}
	}
	return slots
}

func inverse(positions []int, length int) []int {
	back := slices.Repeat([]int{nowhere}, length)
	for from, to := range positions {
		if to != nowhere {
			back[to] = from
		}
	}
	return back
}

// pair returns the position of each item of ours in another list, in linear time.
func (f *Field) pair(ours, other []any, keys []string) []int {
	found := slices.Repeat([]int{nowhere}, len(ours))
	if len(ours) == 0 || len(other) == 0 {
		return found
	}
	if keys != nil && f.haveSameKeys(ours, other, keys) { // as is usual, and then no index is needed
		for i := range found {
			found[i] = i
		}
		return found
	}
	if keys == nil && !f.pathsLeadInside() {
		return align(ours, other)
	}
	taken := make([]bool, len(other))
	match := func(names []string, eligible func(item any) bool) {
		free := map[string][]int{}
		for j, item := range other {
			if id := f.identity(item, names); !taken[j] && eligible(item) {
				free[id] = append(free[id], j)
			}
		}
		if keys != nil {
			names = keys // Our {port: 80, protocol: UDP} must not be paired by its port alone.
		}
		for i, item := range ours {
			if id := f.identity(item, names); found[i] == nowhere && len(free[id]) > 0 {
				found[i], free[id] = free[id][0], free[id][1:]
				taken[found[i]] = true
			}
		}
	}
	anyItem := func(any) bool { return true }
	switch chosen := f.selectorKeys(); {
	case keys != nil:
		match(keys, anyItem)
		for _, given := range f.partialKeys(ours, keys) {
			match(given, f.ownsItem)
			match(given, f.mayBeOurs)
		}
	case chosen != nil:
		match(chosen, anyItem)
	default:
		match(f.watchedTextFields(ours), anyItem)
		match(nil, anyItem) // with no key, all are alike, and pair by position
	}
	return found
}

// pathsLeadInside tells whether an option's path singles out an item of this list, or a field of each. That path then
// says how items are paired.
func (f *Field) pathsLeadInside() bool {
	leadsInside := func(paths fieldpath.Set) bool { return len(paths) > 0 && !paths.Covers() }
	return leadsInside(f.Rules.Ignore) || leadsInside(f.Rules.Watch) || leadsInside(f.Rules.Exact)
}

// haveSameKeys tells whether the items of two lists agree in their keys, position by position.
func (f *Field) haveSameKeys(ours, other []any, keys []string) bool {
	return slices.EqualFunc(ours, other, func(a, b any) bool {
		return !slices.ContainsFunc(keys, func(name string) bool {
			ourKey, isKnown := f.keyOf(a, name)
			otherKey, otherIsKnown := f.keyOf(b, name)
			return ourKey != otherKey || isKnown != otherIsKnown
		})
	})
}

// selectorKeys returns the fields by which the options' paths choose items of a list that has no keys of its own.
func (f *Field) selectorKeys() (names []string) {
	for _, path := range slices.Concat(f.Rules.Ignore, f.Rules.Watch, f.Rules.Exact) {
		if len(path) > 0 && path[0].Kind == fieldpath.Item {
			for _, key := range path[0].Keys {
				names = append(names, key.Name)
			}
			break
		}
	}
	return names
}

// watchedTextFields returns the text fields of our items that are watched and not ignored, if a path singles out a field
// of every item, as rules[*].weight does. Items are paired by those, so that an ignored value stays with its item.
func (f *Field) watchedTextFields(ours []any) (names []string) {
	rules := f.Rules.Enter(func(step fieldpath.Step) bool { return step.Kind == fieldpath.Every })
	if len(rules.Ignore) == 0 && rules.Watch.Covers() {
		return nil
	}
	for _, item := range ours {
		for name, value := range fieldsOf(item) {
			field := rules.Enter(func(step fieldpath.Step) bool { return step.MatchesField(name) })
			_, isText := value.(string)
			counts := field.Ignore == nil && field.Watch.Covers()
			if isText && counts && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// ListForm spells how the items of a list are told apart: by which keys, or not at all. It is empty for anything else.
func (f *Field) ListForm() string {
	switch {
	case f.IsLeaf() || f.InAtomic:
		return ""
	case f.Atomic:
		return "atomic"
	}
	return strings.Join(f.ListKeys(), ",")
}

// ListKeys names the fields that identify this list's items: as the server records them, or else as the Go type says.
func (f *Field) ListKeys() []string {
	for _, c := range f.shares {
		if keys := c.set.Keys(); keys != nil && !f.InAtomic {
			return keys
		}
	}
	return f.shape.ListKeys()
}

// keyOf returns the text of one key field of an item. It is not known if the item leaves it to a default that we do not know.
func (f *Field) keyOf(item any, name string) (text string, known bool) {
	text = fieldpath.KeyText(item, name)
	isExplicitlyEmpty := !f.HasGoType() && fieldsOf(item)[name] == "" // a Go type would take that for unset
	if text != "" || isExplicitlyEmpty {
		return text, true
	}
	text, known = f.keyDefaults()[name]
	return text, known
}

// knownKeys returns those of the named keys that are known of an item.
func (f *Field) knownKeys(item any, names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		_, known := f.keyOf(item, name)
		return !known
	})
}

// keysOf returns the keys by which a path names an item. An item with none is named by its first key, with no value.
func (f *Field) keysOf(item any, names []string) (keys []fieldpath.Key) {
	for _, name := range names {
		if text, _ := f.keyOf(item, name); text != "" {
			keys = append(keys, fieldpath.Key{Name: name, Value: text})
		}
	}
	if keys == nil {
		return []fieldpath.Key{{Name: names[0]}}
	}
	return keys
}

// stepTo names an item by its keys. If the list has none, or the record has not kept them, it goes by position.
func (f *Field) stepTo(item any, index int, keys []string) fieldpath.Step {
	notRecorded := func(name string) bool {
		value := item
		if name != "" {
			value = fieldsOf(item)[name]
		}
		_, isPlaceholder := value.(record.Placeholder)
		return isPlaceholder
	}
	if keys == nil || slices.ContainsFunc(keys, notRecorded) {
		return fieldpath.Step{Kind: fieldpath.Index, Index: index}
	}
	return fieldpath.Step{Kind: fieldpath.Item, Keys: f.keysOf(item, keys)}
}

// identity is the same for two items of this list if they agree in the named keys.
func (f *Field) identity(item any, names []string) string {
	id := make([]byte, 0, 128) // on the stack
	for _, name := range names {
		if text, known := f.keyOf(item, name); known {
			id = ownership.AppendKey(ownership.AppendKey(id, name), text)
		}
	}
	return string(id)
}
