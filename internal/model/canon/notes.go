package canon

import "strings"

// The annotations that a parent keeps about its children change while no child is to. Operators pass a parent's annotations on
// to children, to pod templates and into custom resources, so these keys are left out of every map, whichever owner they are of.
const (
	InventorySuffix    = "/hashdrift-inventory"
	ReplacementsSuffix = "/hashdrift-replacements"
)

// ConfigsSuffix ends the key of a workload's note of the configs that its pods started on.
const ConfigsSuffix = "/configs"

// ReplacingSuffix ends the key of the mark on an object that is being replaced.
const ReplacingSuffix = "/hashdrift-replacing"

// IsParentsNote tells whether key is that of such an annotation.
func IsParentsNote(key string) bool {
	return strings.HasSuffix(key, InventorySuffix) || strings.HasSuffix(key, ReplacementsSuffix)
}

// hasOnlyNotes tells whether a map exists only for them. It counts as null, which it was before the parent got its first note.
func hasOnlyNotes[K ~string, V any](m map[K]V) bool {
	for key := range m {
		if !IsParentsNote(string(key)) {
			return false
		}
	}
	return len(m) > 0
}
