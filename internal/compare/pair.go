package compare

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashdrift/hashdrift/internal/fieldpath"
	"github.com/hashdrift/hashdrift/internal/kinds"
	"github.com/hashdrift/hashdrift/internal/ownership"
)

// pairing gives an item's position in each list, or -1.
type pairing struct{ want, have int }

// keys names the fields that identify this list's items: as the server records them, or else as the Go type says.
func (n *Node) keys() []string {
	for _, c := range n.claims {
		if keys := c.set.Keys(); keys != nil {
			return keys
		}
	}
	if s := n.shape.Value(); s != nil {
		return s.Keys
	}
	return nil
}

// keysOf returns an item's key fields. One that is left to a default that we do not know is left out.
func (n *Node) keysOf(item any, names []string) (keys []fieldpath.Key) {
	defaults := kinds.Of(n.shape.Item()).KeyDefaults
	for _, name := range names {
		if text := cmp.Or(fieldpath.KeyText(item, name), defaults[name]); text != "" {
			keys = append(keys, fieldpath.Key{Name: name, Value: text})
		}
	}
	if keys == nil {
		return []fieldpath.Key{{Name: names[0]}}
	}
	return keys
}

// pair finds each desired item in the live list, in linear time.
func (n *Node) pair(want, have []any, keys []string) []pairing {
	pairs := make([]pairing, len(want))
	for i := range pairs {
		pairs[i] = pairing{i, -1}
	}
	taken := make([]bool, len(have))
	match := func(names []string, eligible func(item any) bool) {
		free := map[string][]int{}
		for j, item := range have {
			if id := n.identity(item, names); !taken[j] && eligible(item) {
				free[id] = append(free[id], j)
			}
		}
		for i, item := range want {
			if id := n.identity(item, names); pairs[i].have < 0 && len(free[id]) > 0 {
				pairs[i].have, free[id] = free[id][0], free[id][1:]
				taken[pairs[i].have] = true
			}
		}
	}
	anyItem := func(any) bool { return true }
	if keys == nil {
		if chosen := n.selectorKeys(); chosen != nil {
			match(chosen, anyItem)
		} else {
			match(n.heededFields(want), anyItem)
			match(nil, anyItem) // with no key, all are alike, and pair by position
		}
	} else {
		match(keys, anyItem)
		for _, given := range n.partialKeys(want, pairs, keys) {
			match(given, n.mayBeOurs)
		}
	}
	for j := range have {
		if !taken[j] {
			pairs = append(pairs, pairing{-1, j})
		}
	}
	return pairs
}

func (n *Node) identity(item any, names []string) string {
	if names == nil {
		return ""
	}
	var id []byte
	for _, key := range n.keysOf(item, names) {
		id = ownership.AppendKey(ownership.AppendKey(id, key.Name), key.Value)
	}
	return string(id)
}

// selectorKeys returns the fields by which the options' paths choose items of a list that has no keys of its own.
func (n *Node) selectorKeys() (names []string) {
	for _, path := range slices.Concat(n.Rules.Ignore, n.Rules.Watch, n.Rules.Exact) {
		if len(path) > 0 && path[0].Kind == fieldpath.Item {
			for _, key := range path[0].Keys {
				names = append(names, key.Name)
			}
			break
		}
	}
	return names
}

// heededFields returns the text fields of the desired items that count, if a path treats a field of
// every item apart. The values that do not count must then stay with their items when the list changes.
func (n *Node) heededFields(want []any) (names []string) {
	rules := n.Rules.Enter(func(step fieldpath.Step) bool { return step.Kind == fieldpath.Every })
	if len(rules.Ignore) == 0 && rules.Watch.Covers() {
		return nil
	}
	for _, item := range want {
		fields, _ := item.(map[string]any)
		for name, value := range fields {
			field := rules.Enter(func(step fieldpath.Step) bool { return step.MatchesField(name) })
			if _, text := value.(string); text && field.Ignore == nil && field.Watch.Covers() && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// partialKeys returns the sets of keys that unpaired desired items give, where they leave the rest to a default.
func (n *Node) partialKeys(want []any, pairs []pairing, keys []string) (sets [][]string) {
	seen := map[string]bool{}
	for i, item := range want {
		var given []string
		for _, key := range n.keysOf(item, keys) {
			given = append(given, key.Name)
		}
		if id := strings.Join(given, ","); pairs[i].have < 0 && len(given) < len(keys) && !seen[id] {
			seen[id], sets = true, append(sets, given)
		}
	}
	return sets
}

// mayBeOurs tells whether a live item of this list is not known to be someone else's.
func (n *Node) mayBeOurs(item any) bool {
	i := slices.IndexFunc(n.claims, func(c claim) bool { return c.Of(n.scene.Owner) })
	return i < 0 || n.claims[i].set.Item(item) != nil
}
