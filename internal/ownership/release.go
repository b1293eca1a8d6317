package ownership

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// HoldsContent tells whether anything is owned besides status and metadata, that of templates included.
func (s *Set) HoldsContent() bool {
	for name, child := range s.fields {
		if name != "status" && name != "metadata" && child.holdsMoreThanMetadata() {
			return true
		}
	}
	return false
}

func (s *Set) holdsMoreThanMetadata() bool {
	for name, child := range s.fields {
		if name != "metadata" && child.holdsMoreThanMetadata() {
			return true
		}
	}
	return s.member || s.items != nil
}

// Released returns live's managedFields with the content taken out of some
// entries, so that nothing that they wrote can stick. It is nil if they hold none.
func Released(live *unstructured.Unstructured, entries []*Entry) (managedFields []any) {
	changed := false
	for _, item := range looseEntries(live) {
		raw, _ := item.(map[string]any)
		if slices.ContainsFunc(entries, func(e *Entry) bool { return e.is(header(raw)) && e.Set.HoldsContent() }) {
			fields, _ := raw["fieldsV1"].(map[string]any)
			kept := onlyMetadata(fields)
			if status, ok := fields["f:status"]; ok {
				kept["f:status"] = status
			}
			raw = maps.Clone(raw)
			raw["fieldsV1"], changed = kept, true
		}
		managedFields = append(managedFields, raw)
	}
	if !changed {
		return nil
	}
	return managedFields
}

func (e *Entry) is(other Entry) bool {
	other.Set = e.Set
	return *e == other
}

func onlyMetadata(fields map[string]any) map[string]any {
	kept := map[string]any{}
	for key, value := range fields {
		children, _ := value.(map[string]any)
		if key == "f:metadata" {
			kept[key] = value
		} else if inner := onlyMetadata(children); len(inner) > 0 && key[0] == 'f' {
			kept[key] = inner
		}
	}
	return kept
}
