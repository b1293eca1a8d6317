package ownership

import (
	"fmt"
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

// Of tells whether this is the entry that owner's applies go to.
func (e *Entry) Of(owner string) bool { return e.Manager == owner && e.Applied && e.Subresource == "" }

// OwnsAnnotation tells whether the entry holds the annotation with that key.
func (e *Entry) OwnsAnnotation(key string) bool {
	return e.Set.Field("metadata").Field("annotations").Field(key) != nil
}

// Recorded tells whether obj has managedFields at all. A cache may have stripped them.
func Recorded(obj metav1.Object) bool {
	if u, ok := obj.(*unstructured.Unstructured); ok {
		return len(looseEntries(u)) > 0
	}
	return len(obj.GetManagedFields()) > 0
}

// Applied returns owner's apply entry, or nil. It parses no other.
func Applied(obj metav1.Object, owner string) (*Entry, error) {
	entries, err := read(obj, func(e Entry) bool { return e.Of(owner) })
	if len(entries) == 0 {
		return nil, err
	}
	return entries[0], nil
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
		if entry.Set, err = fields(); err != nil {
			err = fmt.Errorf("managedFields of %q: %w", e.Manager, err)
		} else if !entry.Set.Leaf() { // an empty entry owns nothing
			entries = append(entries, &entry)
		}
	}
	// Unstructured's GetManagedFields takes longer than a whole check.
	if u, ok := obj.(*unstructured.Unstructured); ok {
		for _, item := range looseEntries(u) {
			e, _ := item.(map[string]any)
			fields, _ := e["fieldsV1"].(map[string]any)
			add(header(e), func() (*Set, error) { return fromTree(fields) })
		}
		return entries, err
	}
	for _, e := range obj.GetManagedFields() {
		var when time.Time
		if e.Time != nil {
			when = e.Time.UTC()
		}
		if e.FieldsV1 != nil {
			add(Entry{e.Manager, e.Operation == metav1.ManagedFieldsOperationApply, e.APIVersion, e.Subresource, when, nil},
				func() (*Set, error) { return fromFields(e.FieldsV1) })
		}
	}
	return entries, err
}

// fromFields goes by MarshalJSON, which copies nothing and which every supported apimachinery
// has. GetRawBytes is missing from v0.35, and the field Raw is on its way out.
func fromFields(fields *metav1.FieldsV1) (*Set, error) {
	text, err := fields.MarshalJSON()
	if err != nil {
		return nil, err
	}
	return fromBytes(text)
}

func looseEntries(u *unstructured.Unstructured) []any {
	metadata, _ := u.Object["metadata"].(map[string]any)
	entries, _ := metadata["managedFields"].([]any)
	return entries
}

// header reads an unstructured entry, all but its fields.
func header(entry map[string]any) Entry {
	text := func(key string) string { s, _ := entry[key].(string); return s }
	when, _ := time.Parse(time.RFC3339, text("time")) // the time is optional
	return Entry{text("manager"), text("operation") == "Apply", text("apiVersion"), text("subresource"), when.UTC(), nil}
}
