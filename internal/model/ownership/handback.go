package ownership

import (
	"bytes"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	smd "sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
)

// HandBack gives the fields that a new object has from its predecessor back to the managers that owned them there.
// Otherwise such a manager's next apply would be refused as a conflict, and could not remove what it had added.
type HandBack struct {
	// Creator is the manager that has created the new object, and so owns all of it. Once Owner has applied its part, it is to own nothing.
	Creator, Owner string
	// Earlier are the managedFields of the predecessor.
	Earlier []metav1.ManagedFieldsEntry
	Fields  []fieldpath.Path
}

// Apply returns the managedFields of the new object after that.
func (h HandBack) Apply(successor metav1.Object) (entries []metav1.ManagedFieldsEntry, err error) {
	entries = successor.GetManagedFields()
	creator := slices.IndexFunc(entries, func(e metav1.ManagedFieldsEntry) bool { return e.Manager == h.Creator })
	if creator < 0 {
		return entries, nil
	}
	created, err := fieldsOf(entries[creator])
	if err != nil {
		return nil, err
	}
	rest := created
	for _, old := range h.Earlier {
		owned, err := h.ownedIn(old)
		if err != nil {
			return nil, err
		}
		owned = owned.Intersection(created) // Anyone who has written a field since keeps it.
		if old.Manager == h.Creator {       // An earlier replacement has left it fields whose managers are not known. It needs an entry apart for those.
			old.Manager = h.Creator + "-earlier"
		}
		if entries, err = withFields(entries, old, owned); err != nil {
			return nil, err
		}
		rest = rest.Difference(owned)
	}
	if Has(successor, func(e *Entry) bool { return e.AppliedBy(h.Owner) }) {
		return slices.Delete(entries, creator, creator+1), nil
	}
	return entries, setFields(&entries[creator], rest)
}

// withFields adds fields to the entry that is like the old one. There is one already if its manager has written to the new object.
func withFields(entries []metav1.ManagedFieldsEntry, old metav1.ManagedFieldsEntry, fields *smd.Set) ([]metav1.ManagedFieldsEntry, error) {
	if fields.Empty() {
		return entries, nil
	}
	header := headerOf(old)
	i := slices.IndexFunc(entries, func(e metav1.ManagedFieldsEntry) bool { return header.Is(new(headerOf(e))) })
	if i < 0 {
		i, old.FieldsV1 = len(entries), nil
		entries = append(entries, old)
	}
	since, err := fieldsOf(entries[i])
	if err != nil {
		return nil, err
	}
	return entries, setFields(&entries[i], fields.Union(since))
}

// ownedIn returns what an entry owns of the fields, and of the list items that they are in.
func (h HandBack) ownedIn(entry metav1.ManagedFieldsEntry) (*smd.Set, error) {
	all, err := fieldsOf(entry)
	if err != nil {
		return nil, err
	}
	owned := smd.NewSet()
	for path := range all.All() {
		isItem := path[len(path)-1].FieldName == nil
		isAbout := func(field fieldpath.Path) bool {
			return hasPrefix(path, field) || (isItem && hasPrefix(path, field[:min(len(field), len(path))]))
		}
		if slices.ContainsFunc(h.Fields, isAbout) {
			owned.Insert(path)
		}
	}
	return owned, nil
}

func fieldsOf(entry metav1.ManagedFieldsEntry) (*smd.Set, error) {
	fields := smd.NewSet()
	if entry.FieldsV1 == nil {
		return fields, nil
	}
	text, err := entry.FieldsV1.MarshalJSON()
	if err == nil {
		err = fields.FromJSON(bytes.NewReader(text))
	}
	if err != nil {
		return nil, fmt.Errorf("managedFields of %q: %w", entry.Manager, err)
	}
	return fields, nil
}

func setFields(entry *metav1.ManagedFieldsEntry, fields *smd.Set) error {
	text, err := fields.ToJSON()
	if err != nil {
		return err
	}
	entry.FieldsV1 = &metav1.FieldsV1{}
	return entry.FieldsV1.UnmarshalJSON(text)
}
