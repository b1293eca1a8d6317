package diff

import (
	"maps"
	"slices"

	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
)

// An item may leave one of its keys to a default. For a custom resource, we do not know that default. So unless
// an entry of ours owns the live item, only the server can say whether our {port: 53} is the live {port: 53, protocol: UDP}.

// KeyDefaults are the defaults of key fields that the server has shown, by the path of the list in the schema.
type KeyDefaults map[string]map[string]string

// pathInSchema is the path of f without its list items.
func (f *Field) pathInSchema() string {
	switch {
	case f.Parent == nil:
		return ""
	case f.IsItem():
		return f.Parent.pathInSchema()
	}
	return f.Parent.pathInSchema() + "." + f.Step.Name
}

// keyDefaults returns what the server is known to put into the key fields of this list's items.
func (f *Field) keyDefaults() map[string]string {
	if f.HasGoType() {
		return kinds.Of(f.shape.Item()).KeyDefaults
	}
	if f.input.KeyDefaults == nil {
		return nil
	}
	return f.input.KeyDefaults[f.pathInSchema()]
}

// partialKeys returns the sets of keys that our items give, where they leave the rest to an unknown default.
func (f *Field) partialKeys(ours []any, keys []string) (sets [][]string) {
	for _, item := range ours {
		known := f.knownKeys(item, keys)
		lacksItsKey := len(known) == 0 && f.HasGoType() // only a CRD may default all the keys
		isNew := !slices.ContainsFunc(sets, func(set []string) bool { return slices.Equal(set, known) })
		if len(known) < len(keys) && !lacksItsKey && isNew {
			sets = append(sets, known)
		}
	}
	return sets
}

// ownsItem tells whether an entry of ours owns a live item of this list.
func (f *Field) ownsItem(item any) bool {
	return slices.ContainsFunc(f.sharesOfItem(item), func(c share) bool { return f.IsOurEntry(c.Entry) })
}

// mayBeOurs tells whether a live item that we do not own may be ours all the same.
// It may if nobody owns it, or if managedFields has no trace of our writes to this list, as after a restore.
func (f *Field) mayBeOurs(item any) bool {
	noTraceOfOurWrites := f.OwnEntry() == nil && !f.OwnedBy(f.IsOurEntry)
	return noTraceOfOurWrites || f.sharesOfItem(item) == nil
}

// desiredOrSent returns our item as desired has it or, if desired has dropped it, as the record does.
func (f *Field) desiredOrSent() any {
	if f.Desired != nil {
		return f.Desired
	}
	return f.Sent
}

// CandidateCounts returns the ambiguous items beneath f. Those are ours, leave a key to an unknown default, and have
// candidates: live items that agree in the other keys, and that no entry of ours owns. With each, it counts them.
func (f *Field) CandidateCounts() (candidates map[*Field]int) {
	candidates = map[*Field]int{}
	f.Walk(func(list *Field) bool {
		if list.IsUnit() || list.Ignored() {
			return false
		}
		if !list.HasGoType() && list.Parts[0].IsItem() {
			list.countCandidates(candidates)
		}
		return true
	})
	return candidates
}

func (f *Field) countCandidates(into map[*Field]int) {
	keys := f.ListKeys()
	unsettled := slices.DeleteFunc(slices.Clone(f.Parts), func(item *Field) bool {
		hasAllOurKeys := item.desiredOrSent() != nil && len(f.knownKeys(item.desiredOrSent(), keys)) == len(keys)
		return hasAllOurKeys || item.AddedBy(f.IsOurEntry)
	})
	ours := map[*Field]any{}
	for _, item := range unsettled {
		if value := item.desiredOrSent(); value != nil {
			ours[item] = value
		}
	}
	inLive := map[string]int{}
	for _, known := range f.partialKeys(slices.Collect(maps.Values(ours)), keys) {
		for _, item := range unsettled {
			if item.Live != nil {
				inLive[f.identity(item.Live, known)]++
			}
		}
	}
	for item, value := range ours {
		if n := inLive[f.identity(value, keys)]; n > 0 {
			into[item] = n
		}
	}
}

// KeysOnly returns an ambiguous item with nothing but the keys that we give.
// Applied, it changes nothing if the item is there, and may be invalid if it is not.
func (f *Field) KeysOnly() any {
	item := maps.Clone(fieldsOf(f.desiredOrSent()))
	maps.DeleteFunc(item, func(name string, value any) bool { return value == nil || !slices.Contains(f.Parent.ListKeys(), name) })
	return item
}

// WholeItem returns an ambiguous item as desired has it. If desired has dropped it, the live one stands in, less the keys that we left out.
func (f *Field) WholeItem() any {
	if f.Desired != nil {
		return f.Desired
	}
	item := maps.Clone(fieldsOf(f.Live))
	for _, name := range f.Parent.ListKeys() {
		if fieldsOf(f.Sent)[name] == nil {
			delete(item, name)
		}
	}
	return item
}

// ConfigFor returns a configuration that has only those items, in the given form, and the keys of the items around them.
// It may only be called on the root.
func (f *Field) ConfigFor(items map[*Field]int, form func(item *Field) any) map[string]any {
	containsOne := Above(slices.Collect(maps.Keys(items)))
	var valueOf func(*Field) any
	valueOf = func(part *Field) (value any) {
		isAmbiguous := items[part] > 0
		switch {
		case containsOne[part]:
			value, _ = part.Assemble(part.Parts, valueOf)
			if isAmbiguous {
				value = withFields(form(part), value, part.Parent.ListKeys())
			}
		case isAmbiguous:
			value = form(part)
		case part.IsKey():
			value = part.Live
		}
		return value
	}
	return fieldsOf(valueOf(f))
}

// withFields returns a copy of item with the fields of more, other than the keys.
func withFields(item, more any, keys []string) any {
	all := maps.Clone(fieldsOf(item))
	for name, value := range fieldsOf(more) {
		if !slices.Contains(keys, name) {
			all[name] = value
		}
	}
	return all
}

// ShownKeyDefaults returns the defaults that the server has put into the keys of the items that our apply entry owns.
func (f *Field) ShownKeyDefaults() KeyDefaults {
	shown := KeyDefaults{}
	f.Walk(func(item *Field) bool {
		if item.IsItem() && item.Desired != nil && item.AppliedByUs() {
			item.learnKeyDefaults(shown)
		}
		return !item.IsUnit()
	})
	return shown
}

func (f *Field) learnKeyDefaults(shown KeyDefaults) {
	list := f.pathInSchema()
	for _, name := range f.Parent.ListKeys() {
		if _, known := f.Parent.keyOf(f.Desired, name); known {
			continue
		}
		if shown[list] == nil {
			shown[list] = map[string]string{}
		}
		shown[list][name] = fieldpath.KeyText(f.Live, name)
	}
}
