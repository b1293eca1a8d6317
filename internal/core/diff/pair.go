package diff

import (
	"slices"

	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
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

// pathsLeadInside tells whether an option's path singles out an item of this list, or a field of each. That path then says how items are paired.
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
