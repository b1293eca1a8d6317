package ownership

import (
	"bytes"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	smd "sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
)

// HandBack gives the fields that a new object has from its predecessor back to the managers that held them there.
// Otherwise such a manager's next apply would be refused as a conflict, and could not remove what it had added.
type HandBack struct {
	// Creator is the manager that has created the new object, and that is to hold nothing.
	Creator     string
	Predecessor metav1.Object
	Fields      []fieldpath.Path
}

// Apply returns the managedFields of the new object after that.
func (h HandBack) Apply(successor metav1.Object) ([]metav1.ManagedFieldsEntry, error) {
	entries := slices.DeleteFunc(successor.GetManagedFields(), func(e metav1.ManagedFieldsEntry) bool { return e.Manager == h.Creator })
	for _, old := range h.Predecessor.GetManagedFields() {
		held, err := h.heldIn(old)
		if err != nil {
			return nil, err
		}
		if held.Empty() {
			continue
		}
		// A controller may have written to the new object already.
		header := headerOf(old)
		i := slices.IndexFunc(entries, func(e metav1.ManagedFieldsEntry) bool { return header.Is(new(headerOf(e))) })
		if i < 0 {
			i, old.FieldsV1 = len(entries), nil
			entries = append(entries, old)
		}
		since, err := fieldsOf(entries[i])
		if err == nil {
			err = setFields(&entries[i], held.Union(since))
		}
		if err != nil {
			return nil, err
		}
	}
	return entries, nil
}

// heldIn returns what an entry holds of the fields, and of the list items that they are in.
func (h HandBack) heldIn(entry metav1.ManagedFieldsEntry) (*smd.Set, error) {
	all, err := fieldsOf(entry)
	if err != nil {
		return nil, err
	}
	held := smd.NewSet()
	for path := range all.All() {
		isItem := path[len(path)-1].FieldName == nil
		isAbout := func(field fieldpath.Path) bool {
			return hasPrefix(path, field) || (isItem && hasPrefix(path, field[:min(len(field), len(path))]))
		}
		if slices.ContainsFunc(h.Fields, isAbout) {
			held.Insert(path)
		}
	}
	return held, nil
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
