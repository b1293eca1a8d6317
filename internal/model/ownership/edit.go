package ownership

import (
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
