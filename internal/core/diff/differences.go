package diff

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/hashdrift/hashdrift/internal/core/record"
	"github.com/hashdrift/hashdrift/internal/model/canon"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/shape"
)

// Differences returns the fields at which live is not as desired: a value is missing,
// different or added to an atomic one, or a list is out of order. Of the other fields that
// desired lacks, it returns those that are unwanted. Some differences may be the server's doing.
func (f *Field) Differences(unwanted func(*Field) bool) (found []*Field) {
	var collect func(parent *Field, inUnwanted bool)
	collect = func(parent *Field, inUnwanted bool) {
		for _, part := range parent.Parts {
			goesWithParent := inUnwanted || part.InAtomic
			isUnwanted := part.Desired == nil && (goesWithParent || unwanted(part))
			differs, deeper := part.differs(isUnwanted)
			if differs {
				found = append(found, part)
			}
			if deeper {
				collect(part, isUnwanted)
			}
		}
	}
	collect(f, false)
	return found
}

// NothingUnwanted has [Field.Differences] pass over all that desired lacks, outside atomic values.
func NothingUnwanted(*Field) bool { return false }

// differs tells whether to name f itself, and whether to look for differences inside it.
func (f *Field) differs(unwanted bool) (differs, deeper bool) {
	switch {
	case f.Ignored():
		return false, false
	case f.Desired == nil && !unwanted:
		return false, !f.Atomic
	case f.Desired == nil:
		return f.isNamedAsAWhole() && f.HasLiveValue(), !f.isNamedAsAWhole()
	case f.Live == nil && f.isNamedAsAWhole():
		return !f.IsExplicitZero(), false
	case f.IsLeaf():
		return !f.Same(f.Desired, f.Live), false
	}
	return f.Reordered(), true
}

// isNamedAsAWhole tells whether a field that only one side has is one difference.
// Of a struct or a map, the leaves say more, and some of them may be ignored.
func (f *Field) isNamedAsAWhole() bool {
	countsAsOneValue := f.Atomic && !f.ContainsIgnored()
	return f.IsItem() || f.IsLeaf() || countsAsOneValue
}

// Same tells whether two values mean the same at this field. A Secret's value in the record equals any.
func (f *Field) Same(a, b any) bool {
	switch a.(type) {
	case record.Placeholder:
		return a == any(record.SecretValue) && b != nil
	case Null:
		return b == any(Null{})
	}
	switch b.(type) {
	case record.Placeholder, Null:
		return false
	}
	return object.Equal(a, b) || canon.Value(a, f.shape, f.omit) == canon.Value(b, f.shape, f.omit)
}

// LiveText returns path=value for f. It is the same for all live values that mean the same.
func (f *Field) LiveText() string {
	return f.Path().String() + "=" + canon.Value(f.Live, f.shape, f.omit)
}

// LooksRewritten tells whether a difference is one that neither defaulting nor rounding explains: another value, or one more item.
func (f *Field) LooksRewritten() bool {
	if f.Desired == nil {
		return f.IsItem() && f.InAtomic
	}
	return f.Live != nil && !Blank(f.Desired) && !f.IsRounded()
}

// IsRounded tells whether f is a quantity that the server has rounded up to a thousandth, as it does resource requests.
func (f *Field) IsRounded() bool {
	if !f.shape.Value().Is(shape.Quantity) { // Any other text may look like a huge exponent, which takes hours to parse.
		return false
	}
	quantity, err := resource.ParseQuantity(fieldpath.Text(f.Desired))
	if err != nil {
		return false
	}
	quantity.RoundUp(resource.Milli)
	return f.Same(quantity.String(), f.Live)
}

// AsStored tells whether the record shows that live is here as the server stored it after our last write.
func (f *Field) AsStored() bool {
	switch {
	case !f.HasRecord:
		return false
	case f.Ignored():
		return true
	case f.Live == nil || f.IsLeaf():
		return f.Same(f.Stored, f.Live)
	case f.Stored == nil:
		return !f.HasLiveValue()
	}
	return f.InStoredOrder() && !slices.ContainsFunc(f.Parts, func(part *Field) bool { return !part.AsStored() })
}

// WantedBefore tells whether the record shows that our last write asked for the same here as desired does now.
func (f *Field) WantedBefore() bool { return f.HasRecord && f.Same(f.Sent, f.Desired) }

// Reordered tells whether f is a list whose desired items stand in another order in live.
func (f *Field) Reordered() bool {
	isList := !f.IsLeaf() && f.Parts[0].IsItem()
	return isList && !slices.IsSortedFunc(f.paired(), byLivePosition)
}

// InStoredOrder tells whether the items of f stand in the order that the server gave them.
func (f *Field) InStoredOrder() bool {
	stored := slices.DeleteFunc(slices.Clone(InLiveOrder(f.Parts)), func(c *Field) bool { return c.Live == nil || c.Stored == nil })
	return f.HasRecord && slices.IsSortedFunc(stored, func(a, b *Field) int { return a.slot.stored - b.slot.stored })
}

func (f *Field) paired() []*Field {
	return slices.DeleteFunc(slices.Clone(f.Parts), func(c *Field) bool { return c.Desired == nil || c.Live == nil || c.Ignored() })
}

// InLiveOrder returns the items of a list in the order that live has them. It may return its argument.
func InLiveOrder(items []*Field) []*Field {
	if slices.IsSortedFunc(items, byLivePosition) {
		return items
	}
	return slices.SortedStableFunc(slices.Values(items), byLivePosition)
}

func byLivePosition(a, b *Field) int { return a.slot.live - b.slot.live }

// IndexesToKeys returns the rules with each list index replaced by the keys of the desired
// item that it counts to, so that they can be followed without the desired object.
func (f *Field) IndexesToKeys(rules fieldpath.Rules) fieldpath.Rules {
	return fieldpath.Rules{Watch: f.indexesToKeys(rules.Watch), Ignore: f.indexesToKeys(rules.Ignore), Exact: f.indexesToKeys(rules.Exact)}
}

func (f *Field) indexesToKeys(paths fieldpath.Set) (keyed fieldpath.Set) {
	for _, path := range paths {
		last := -1
		for i, step := range path {
			if step.Kind == fieldpath.Index {
				last = i
			}
		}
		found := f.desiredAt(path[:last+1])
		if len(found) == 0 {
			keyed = append(keyed, path)
		}
		for _, field := range found {
			keyed = append(keyed, append(field.Path(), path[last+1:]...))
		}
	}
	return keyed
}

func (f *Field) desiredAt(path fieldpath.Path) (found []*Field) {
	if len(path) == 0 {
		return []*Field{f}
	}
	for _, part := range f.Parts {
		if part.Desired != nil && part.chosenBy(path[0]) {
			found = append(found, part.desiredAt(path[1:])...)
		}
	}
	return found
}
