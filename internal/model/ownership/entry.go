package ownership

import (
	"fmt"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Entry is one element of managedFields.
type Entry struct {
	Manager     string
	Applied     bool // by server-side apply; otherwise by a create, an update or another patch
	APIVersion  string
	Subresource string
	Time        time.Time
	Set         *Set
}

// ManagedBy tells whether the entry is for writes of that manager to the object itself, not to a subresource.
func (e *Entry) ManagedBy(manager string) bool { return e.Manager == manager && e.Subresource == "" }

// AppliedBy tells whether this is the entry that the manager's applies go to.
func (e *Entry) AppliedBy(manager string) bool { return e.Applied && e.ManagedBy(manager) }

// Is tells whether the server takes the two for the same entry.
func (e *Entry) Is(other *Entry) bool {
	sameManager := e.Manager == other.Manager && e.Subresource == other.Subresource
	return sameManager && e.Applied == other.Applied && e.APIVersion == other.APIVersion
}

// OwnsAnnotation tells whether the entry owns the annotation with that key.
func (e *Entry) OwnsAnnotation(key string) bool {
	return e.Set.Field("metadata").Field("annotations").Field(key) != nil
}

// EntryWithAnnotation returns the entry that owns an annotation, or nil. If several do, the owner's come first.
func EntryWithAnnotation(entries []*Entry, annotation, owner string) (found *Entry) {
	for _, e := range entries {
		switch {
		case !e.OwnsAnnotation(annotation):
		case e.AppliedBy(owner):
			return e
		case found == nil, e.ManagedBy(owner):
			found = e
		}
	}
	return found
}

// OnlyCopies tells whether the entry is that of a person or of the server. Neither makes a stamp: they can only have copied it.
func (e *Entry) OnlyCopies() bool {
	return strings.HasPrefix(e.Manager, "kubectl") || e.Manager == "before-first-apply" || e.Manager == "ancient-changes"
}

// Stripped tells whether obj lacks managedFields that the server may have.
// An object with no uid is the fake client's, which has no server to ask.
func Stripped(obj metav1.Object) bool { return !HasManagedFields(obj) && obj.GetUID() != "" }

// HasManagedFields tells whether obj has managedFields at all. A cache may have stripped them.
func HasManagedFields(obj metav1.Object) bool {
	if u, ok := obj.(*unstructured.Unstructured); ok {
		return len(unstructuredEntries(u)) > 0
	}
	return len(obj.GetManagedFields()) > 0
}

// Applied returns owner's apply entry, or nil. It parses no other.
func Applied(obj metav1.Object, owner string) (*Entry, error) {
	entries, err := read(obj, func(e Entry) bool { return e.AppliedBy(owner) })
	if len(entries) == 0 {
		return nil, err
	}
	return entries[0], nil
}

// Has tells whether an entry passes the test, which is given no fields. It parses none.
func Has(obj metav1.Object, test func(*Entry) bool) (found bool) {
	_, _ = read(obj, func(e Entry) bool {
		found = found || test(&e)
		return false
	})
	return found
}

// LastWrite returns when a manager last changed the object. It is zero if managedFields does not say.
func LastWrite(obj metav1.Object, manager string) (at time.Time) {
	Has(obj, func(e *Entry) bool {
		if e.ManagedBy(manager) && e.Time.After(at) {
			at = e.Time
		}
		return false
	})
	return at
}

// Entries returns all of obj's entries.
func Entries(obj metav1.Object) ([]*Entry, error) {
	return read(obj, func(Entry) bool { return true })
}

func read(obj metav1.Object, wanted func(Entry) bool) (entries []*Entry, err error) {
	add := func(e Entry, fields func() (*Set, error)) {
		if err != nil || !wanted(e) {
			return
		}
		entry := e
		entry.Set, err = fields()
		if err != nil {
			err = fmt.Errorf("managedFields of %q: %w", e.Manager, err)
		} else if !entry.Set.Leaf() { // an empty entry owns nothing
			entries = append(entries, &entry)
		}
	}
	// Unstructured's GetManagedFields takes longer than a whole check.
	if u, ok := obj.(*unstructured.Unstructured); ok {
		for _, item := range unstructuredEntries(u) {
			e, _ := item.(map[string]any)
			fields, _ := e["fieldsV1"].(map[string]any)
			add(header(e), func() (*Set, error) { return fromTree(fields) })
		}
		return entries, err
	}
	for _, e := range obj.GetManagedFields() {
		if e.FieldsV1 != nil {
			add(headerOf(e), func() (*Set, error) { return fromFields(e.FieldsV1) })
		}
	}
	return entries, err
}

func unstructuredEntries(u *unstructured.Unstructured) []any {
	metadata, _ := u.Object["metadata"].(map[string]any)
	entries, _ := metadata["managedFields"].([]any)
	return entries
}

// headerOf reads a typed entry, all but its fields.
func headerOf(e metav1.ManagedFieldsEntry) Entry {
	var when time.Time
	if e.Time != nil {
		when = e.Time.UTC()
	}
	return Entry{e.Manager, e.Operation == metav1.ManagedFieldsOperationApply, e.APIVersion, e.Subresource, when, nil}
}

// header reads an unstructured entry, all but its fields.
func header(entry map[string]any) Entry {
	text := func(key string) string { s, _ := entry[key].(string); return s }
	when, _ := time.Parse(time.RFC3339, text("time")) // the time is optional
	return Entry{text("manager"), text("operation") == "Apply", text("apiVersion"), text("subresource"), when.UTC(), nil}
}

// NotesManager is the field manager for what we keep on a parent, on a pod, or on a workload whose write waits.
// It is not the owner, whose child such an object may be.
const NotesManager = "hashdrift-notes"
