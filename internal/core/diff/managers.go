package diff

import (
	"slices"

	"github.com/hashdrift/hashdrift/internal/model/canon"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
)

// share is what one entry of managedFields owns at a field.
type share struct {
	*ownership.Entry
	set *ownership.Set
}

func (f *Field) sharesOfField(name string, facts *kinds.Facts) (shares []share) {
	shares = f.enterShares(func(set *ownership.Set) *ownership.Set { return set.Field(name) })
	if counterpart, ok := facts.OwnedAs[name]; ok && shares == nil {
		return f.enterShares(func(set *ownership.Set) *ownership.Set { return set.Field(counterpart) })
	}
	if source, ok := facts.FoldedFrom[name]; ok {
		shares = append(shares, f.enterShares(func(set *ownership.Set) *ownership.Set { return set.Field(source) })...)
	}
	return shares
}

func (f *Field) sharesOfItem(item any) []share {
	return f.enterShares(func(set *ownership.Set) *ownership.Set { return set.Item(item) })
}

func (f *Field) enterShares(enter func(*ownership.Set) *ownership.Set) (shares []share) {
	for _, c := range f.shares {
		if set := enter(c.set); set != nil {
			shares = append(shares, share{c.Entry, set})
		}
	}
	return shares
}

// Entries returns the live object's managedFields.
func (f *Field) Entries() []*ownership.Entry { return f.input.Entries }

// HasManagedFields tells whether anything is known about who owns the fields of the live object.
func (f *Field) HasManagedFields() bool { return len(f.input.Entries) > 0 }

// OwnEntry returns our apply entry, or nil.
func (f *Field) OwnEntry() *ownership.Entry {
	if i := slices.IndexFunc(f.input.Entries, f.IsOwnApply); i >= 0 {
		return f.input.Entries[i]
	}
	return nil
}

// StampEntry returns the entry that owns our hash annotation, or nil. If several do, ours comes first.
func (f *Field) StampEntry() *ownership.Entry {
	return ownership.EntryWithAnnotation(f.input.Entries, f.input.Owner+canon.HashSuffix, f.input.Owner)
}

// OwnedBy tells whether an entry that passes the test owns f, or something beneath it.
func (f *Field) OwnedBy(test func(*ownership.Entry) bool) bool {
	return slices.ContainsFunc(f.shares, func(c share) bool { return test(c.Entry) })
}

// AddedBy tells whether an entry that passes the test put f there, and did not only write beneath it.
func (f *Field) AddedBy(test func(*ownership.Entry) bool) bool {
	return slices.ContainsFunc(f.shares, func(c share) bool { return c.set.Member() && test(c.Entry) })
}

// HasManager tells whether any entry owns f. What none does is a default, or a webhook's doing.
func (f *Field) HasManager() bool { return len(f.shares) > 0 }

// IsOwnApply tells whether an entry is that of our applies.
func (f *Field) IsOwnApply(e *ownership.Entry) bool { return e.AppliedBy(f.input.Owner) }

// IsOurEntry tells whether an entry is that of our applies or that of our patches.
func (f *Field) IsOurEntry(e *ownership.Entry) bool { return e.ManagedBy(f.input.Owner) }

// IsOtherManager tells whether an entry is neither that of our applies nor that of our patches.
func (f *Field) IsOtherManager(e *ownership.Entry) bool { return !f.IsOurEntry(e) }

// AppliedByUs tells whether our apply entry owns f.
func (f *Field) AppliedByUs() bool { return f.OwnedBy(f.IsOwnApply) }

// AppliedByAnotherManager tells whether someone else's apply entry owns f.
func (f *Field) AppliedByAnotherManager() bool {
	return f.OwnedBy(func(e *ownership.Entry) bool { return e.Applied && f.IsOtherManager(e) })
}

// StillOurs tells whether nobody has changed f since our last write. Any change takes
// a field from our apply entry. If our last write was a patch, its entry counts too.
func (f *Field) StillOurs() bool {
	if f.AppliedAsStringData() {
		return false
	}
	return f.AppliedByUs() || f.OwnedBy(func(e *ownership.Entry) bool { return f.IsOurEntry(e) && e == f.StampEntry() })
}

// AppliedAsStringData tells whether f is a key of a Secret that another manager applies as
// stringData. That overwrites the value without taking the key from whoever owns it in data.
func (f *Field) AppliedAsStringData() bool {
	if f.Parent == nil || !f.Parent.Is("data") {
		return false
	}
	return f.OwnedBy(func(e *ownership.Entry) bool {
		return f.IsOtherManager(e) && e.Set.Field("stringData").Field(f.Step.Name) != nil
	})
}

// HasOtherManager tells whether anyone but us owns f.
func (f *Field) HasOtherManager() bool { return f.OwnedBy(f.IsOtherManager) }

// LastManager returns the latest entry that owns f, other than our apply entry, or nil.
func (f *Field) LastManager() (latest *ownership.Entry) {
	for _, c := range f.shares {
		if !f.IsOwnApply(c.Entry) && (latest == nil || !c.Time.Before(latest.Time)) {
			latest = c.Entry
		}
	}
	return latest
}
