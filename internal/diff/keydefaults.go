package diff

import (
	"maps"
	"slices"

	"github.com/hashdrift/hashdrift/internal/fieldpath"
	"github.com/hashdrift/hashdrift/internal/kinds"
)

// An item may leave one of its keys to a default. For a custom resource, we do not know that default. So unless our
// apply entry holds the live item, only the server can say whether our {port: 53} is the live {port: 53, protocol: UDP}.

// KeyDefaults are the defaults of key fields that the server has shown, by the place of the list in the schema.
type KeyDefaults map[string]map[string]string

// placeInSchema is the path of f without its list items.
func (f *Field) placeInSchema() string {
	switch {
	case f.Parent == nil:
		return ""
	case f.IsItem():
		return f.Parent.placeInSchema()
	}
	return f.Parent.placeInSchema() + "." + f.Step.Name
}

// keyDefaults returns what the server is known to put into the key fields of this list's items.
func (f *Field) keyDefaults() map[string]string {
	if f.HasGoType() || f.input.KeyDefaults == nil {
		return kinds.Of(f.shape.Item()).KeyDefaults
	}
	return f.input.KeyDefaults[f.placeInSchema()]
}

// ours returns the item as desired has it or, if desired has dropped it, as the record does.
func (f *Field) ours() any {
	if f.Desired != nil {
		return f.Desired
	}
	return f.Sent
}

// ItemsInDoubt returns the items of ours beneath f that leave a key to an unknown default,
// and that agree in their other keys with a live item which our apply entry does not hold.
func (f *Field) ItemsInDoubt() (inDoubt []*Field) {
	f.Walk(func(list *Field) bool {
		if list.IsUnit() || list.Ignored() {
			return false
		}
		if !list.HasGoType() && list.Children[0].IsItem() {
			inDoubt = append(inDoubt, list.ownItemsInDoubt()...)
		}
		return true
	})
	return inDoubt
}

func (f *Field) ownItemsInDoubt() []*Field {
	keys := f.ListKeys()
	notApplied := slices.DeleteFunc(slices.Clone(f.Children), (*Field).AppliedByUs)
	var ours []any
	for _, item := range notApplied {
		ours = append(ours, item.ours())
	}
	inLive := map[string]bool{}
	for _, given := range f.partialKeys(ours, keys) {
		for _, item := range notApplied {
			if item.Live != nil {
				inLive[f.identity(item.Live, given)] = true
			}
		}
	}
	return slices.DeleteFunc(notApplied, func(item *Field) bool {
		return item.ours() == nil || !inLive[f.identity(item.ours(), keys)]
	})
}

// WithOnly returns a configuration that has nothing but those items in doubt, and the keys of the items around them.
// It may only be called on the root.
func (f *Field) WithOnly(inDoubt []*Field) map[string]any {
	isInDoubt, containsOne := map[*Field]bool{}, map[*Field]bool{}
	for _, item := range inDoubt {
		isInDoubt[item] = true
		for around := item.Parent; around != nil; around = around.Parent {
			containsOne[around] = true
		}
	}
	var valueOf func(*Field) any
	valueOf = func(part *Field) (value any) {
		switch {
		case isInDoubt[part]:
			value = part.withoutDefaultedKeys()
		case containsOne[part]:
			value, _ = part.Assemble(part.Children, valueOf)
		case part.IsKey():
			value = part.Live
		}
		return value
	}
	return fieldsOf(valueOf(f))
}

// withoutDefaultedKeys returns a valid form of our item. If desired has dropped it, that is made from the live one.
func (f *Field) withoutDefaultedKeys() any {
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

// ShownKeyDefaults returns the defaults that the items beneath f show. Those that our apply entry holds are surely ours.
func (f *Field) ShownKeyDefaults() KeyDefaults {
	shown := KeyDefaults{}
	f.Walk(func(part *Field) bool {
		isDefaultedKey := part.IsKey() && part.Desired == nil && part.Parent.Desired != nil
		if isDefaultedKey && part.Parent.AppliedByUs() {
			list := part.Parent.placeInSchema()
			if shown[list] == nil {
				shown[list] = map[string]string{}
			}
			shown[list][part.Step.Name] = fieldpath.KeyText(part.Parent.Live, part.Step.Name)
		}
		return !part.IsUnit()
	})
	return shown
}
