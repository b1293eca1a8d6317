package stamp

import (
	"slices"

	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
)

// additions describes what other managers have put beside our fields, other than the edits.
func (o *Decoded) additions(root *diff.Field, edits []*diff.Field) (added []diff.Change) {
	creator, containsAnEdit := creatorOf(root), diff.Above(edits)
	for _, edit := range edits {
		containsAnEdit[edit] = true
	}
	o.walkOthersFields(root, func(f *diff.Field, by *ownership.Entry) {
		mayBeDefault := by == creator && f.CanBeDefault() // Whoever creates an object comes to own its defaults.
		if mayBeDefault || !o.mayHaveAdditions(by) || f.Ignored() {
			return
		}
		if !containsAnEdit[f] && !slices.Contains(o.Stamp.Whole, f.Path().String()) {
			added = append(added, f.ChangeFrom(nil))
		}
	})
	return added
}

// mayHaveAdditions is false for our own entries, and for those of controllers that write status.
func (o *Decoded) mayHaveAdditions(e *ownership.Entry) bool {
	return e.Manager != o.Owner && e.Subresource != "status"
}

// walkOthersFields visits each list item, leaf and atomic value that we did not write and another manager did.
func (o *Decoded) walkOthersFields(root *diff.Field, visit func(f *diff.Field, by *ownership.Entry)) {
	pausePaths := object.PausePaths(o.Owner)
	root.Walk(func(f *diff.Field) bool {
		by := f.LastManager()
		if by == nil || !f.HasLiveValue() || f.Follow(pausePaths).Covers() {
			return false
		}
		isOurs := f.Desired != nil || f.AppliedByUs()
		isWhole := f.IsUnit() || f.IsItem()
		if isOurs || !isWhole || !f.AddedBy(by.Is) {
			return !f.IsUnit() // the fields inside say more
		}
		// Controllers write status, and some annotations with it, all the time.
		if by.Subresource != "status" {
			visit(f, by)
		}
		return false
	})
}

// creatorOf returns the entry of the manager that created or restored the object, if we did not. It owns most of our fields.
func creatorOf(root *diff.Field) *ownership.Entry {
	ours, owned := 0, map[*ownership.Entry]int{}
	root.Walk(func(f *diff.Field) bool {
		if isOwnableValue(f) && isAsWeWroteIt(f) {
			ours++
			for _, entry := range root.Entries() {
				if f.OwnedBy(entry.Is) {
					owned[entry]++
				}
			}
		}
		return !f.IsUnit()
	})
	for _, entry := range root.Entries() {
		if !entry.Applied && 2*owned[entry] > ours {
			return entry
		}
	}
	return nil
}

// isOwnableValue tells whether f is a live leaf or atomic value that managedFields can list. It never lists apiVersion or kind.
func isOwnableValue(f *diff.Field) bool { return f.IsUnit() && f.HasLiveValue() && !f.IsTypeField() }

// isAsWeWroteIt tells whether our apply entry or the record shows that the live value is ours.
func isAsWeWroteIt(f *diff.Field) bool { return f.AppliedByUs() || (f.Desired != nil && f.AsStored()) }
