package ownership

import (
	"bytes"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	smd "sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
)

// Edits are changes to managedFields, which a patch can make together with the content.
type Edits struct {
	Owner string
	// Release names the fields that the owner's apply entry gives up, with all beneath them.
	Release []fieldpath.Path
	// Adopted entries give up their content, so that nothing that they wrote can stick.
	Adopted []*Entry
	// StringData names the keys of a Secret that other managers are to own as keys of data.
	// The server folds stringData into data only after it has recorded who applied what.
	StringData []string
	// Annotation, if set, is an annotation that the owner's patches are to own although they do not change it.
	Annotation string
	// APIVersion, if set, becomes that of every entry.
	APIVersion string
}

// Empty tells whether there is nothing to change.
func (e Edits) Empty() bool {
	noFields := len(e.Release)+len(e.Adopted)+len(e.StringData) == 0
	return noFields && e.Annotation == "" && e.APIVersion == ""
}

// Apply returns the managedFields of live after the edits, as JSON values.
func (e Edits) Apply(live *unstructured.Unstructured) ([]any, error) {
	entries := live.GetManagedFields()
	if e.Annotation != "" && !slices.ContainsFunc(entries, e.isOwnPatch) {
		entries = append(entries, metav1.ManagedFieldsEntry{
			Manager: e.Owner, Operation: metav1.ManagedFieldsOperationUpdate, APIVersion: live.GetAPIVersion(),
			FieldsType: "FieldsV1", FieldsV1: &metav1.FieldsV1{},
		})
	}
	var edited []any
	for _, entry := range entries {
		if err := e.edit(&entry); err != nil {
			return nil, err
		}
		value, err := runtime.DefaultUnstructuredConverter.ToUnstructured(&entry)
		if err != nil {
			return nil, err
		}
		edited = append(edited, value)
	}
	return edited, nil
}

func (e Edits) isOwnPatch(entry metav1.ManagedFieldsEntry) bool {
	header := headerOf(entry)
	return header.ManagedBy(e.Owner) && !header.Applied
}

func (e Edits) edit(entry *metav1.ManagedFieldsEntry) error {
	header := headerOf(*entry)
	if e.APIVersion != "" {
		entry.APIVersion = e.APIVersion
	}
	if entry.FieldsV1 == nil {
		return nil
	}
	before, err := fieldsOf(*entry)
	if err != nil {
		return err
	}
	after := smd.NewSet()
	for path := range before.All() {
		if !e.releases(&header, path) {
			after.Insert(e.folded(path))
		}
	}
	if e.Annotation != "" && e.isOwnPatch(*entry) {
		after.Insert(smd.MakePathOrDie("metadata", "annotations", e.Annotation))
	}
	return setFields(entry, after)
}

func (e Edits) releases(entry *Entry, path smd.Path) bool {
	if entry.AppliedBy(e.Owner) {
		return slices.ContainsFunc(e.Release, func(prefix fieldpath.Path) bool { return hasPrefix(path, prefix) })
	}
	return slices.ContainsFunc(e.Adopted, entry.Is) && isContent(path)
}

func (e Edits) folded(path smd.Path) smd.Path {
	isStringData := len(path) == 2 && fieldName(path[0]) == "stringData"
	if isStringData && slices.Contains(e.StringData, fieldName(path[1])) {
		return smd.MakePathOrDie("data", fieldName(path[1]))
	}
	return path
}

// isContent tells whether a path leads neither to status nor to the metadata of the object or of a template.
func isContent(path smd.Path) bool {
	for _, element := range path {
		if element.FieldName == nil {
			return true // a list item goes whole, with any metadata in it
		}
		if *element.FieldName == "metadata" {
			return false
		}
	}
	return fieldName(path[0]) != "status"
}

func fieldName(element smd.PathElement) string {
	if element.FieldName == nil {
		return ""
	}
	return *element.FieldName
}

func hasPrefix(path smd.Path, prefix fieldpath.Path) bool {
	return len(path) >= len(prefix) && slices.EqualFunc(prefix, path[:len(prefix)], isStep)
}

func isStep(step fieldpath.Step, element smd.PathElement) bool {
	switch {
	case element.FieldName != nil:
		return step.MatchesField(*element.FieldName)
	case element.Key != nil:
		item := map[string]any{}
		for _, key := range *element.Key {
			item[key.Name] = key.Value.Unstructured()
		}
		return step.MatchesItem(-1, item)
	case element.Value != nil:
		return step.MatchesItem(-1, (*element.Value).Unstructured())
	}
	return false
}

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
		if old.Manager == h.Creator {
			// An earlier replacement has left it fields whose managers are not known. It needs an entry apart for those.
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
