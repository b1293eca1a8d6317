package ownership

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/json"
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

// Release names claims that are to be given up.
type Release struct {
	// Adopted entries lose their content, so that nothing that they wrote can stick.
	Adopted []*Entry
	// Own loses the Parts of its set.
	Own   *Entry
	Parts []*Set
}

// From returns live's managedFields without the claims, or nil if it has none of them.
func (r Release) From(live *unstructured.Unstructured) (managedFields []any) {
	changed := false
	for _, item := range looseEntries(live) {
		raw, _ := item.(map[string]any)
		if kept := r.keep(raw); kept != nil {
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

// keep returns the fields that an entry is left with, or nil if it loses none.
func (r Release) keep(entry map[string]any) map[string]any {
	fields, _ := entry["fieldsV1"].(map[string]any)
	switch {
	case len(r.Parts) > 0 && r.Own.is(header(entry)):
		return without(fields, r.Own.Set, r.Parts)
	case slices.ContainsFunc(r.Adopted, func(e *Entry) bool { return e.is(header(entry)) && e.Set.HoldsContent() }):
		kept := onlyMetadata(fields)
		if status, ok := fields["f:status"]; ok {
			kept["f:status"] = status
		}
		return kept
	}
	return nil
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

// without returns fields, which were parsed into set, less some parts of that set.
func without(fields map[string]any, set *Set, parts []*Set) map[string]any {
	kept := map[string]any{}
	for key, value := range fields {
		children, _ := value.(map[string]any)
		child := set.byKey(key)
		// An empty map would claim what was only the way to a part.
		if inner := without(children, child, parts); !slices.Contains(parts, child) && (len(inner) > 0 || len(children) == 0) {
			kept[key] = inner
		}
	}
	return kept
}

// byKey returns the part of s that a key of the FieldsV1 format was parsed into.
func (s *Set) byKey(key string) *Set {
	prefix, rest, _ := strings.Cut(key, ":")
	if prefix == "f" {
		return s.Field(rest)
	}
	var item any
	if json.Unmarshal([]byte(rest), &item) != nil {
		return nil // the key "."
	}
	return s.Item(item)
}
