package audit

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/internal/model/ownership"
)

// These read an object's metadata with no copy. Unlike Unstructured's getters, they
// also read a dump in which someone has left a number unquoted.

func metadataMap(obj *unstructured.Unstructured, name string) map[string]any {
	metadata, _ := obj.Object["metadata"].(map[string]any)
	values, _ := metadata[name].(map[string]any)
	return values
}

func annotationsOf(obj *unstructured.Unstructured) map[string]any {
	return metadataMap(obj, "annotations")
}

func annotation(obj *unstructured.Unstructured, key string) string {
	text, _ := annotationsOf(obj)[key].(string)
	return text
}

// ownersIn returns, sorted, each owner whose key is among those of the labels or annotations.
func ownersIn(values map[string]any, keyFor func(owner string) string) (owners []string) {
	suffix := keyFor("")
	for key := range values {
		if owner, ok := strings.CutSuffix(key, suffix); ok {
			owners = append(owners, owner)
		}
	}
	slices.Sort(owners)
	return owners
}

// ownersEntry returns owner's Apply entry in managedFields, or else its Update entry, or the zero entry. It has no fields.
func ownersEntry(obj *unstructured.Unstructured, owner string) (found ownership.Entry) {
	ownership.Has(obj, func(e *ownership.Entry) bool {
		if e.ManagedBy(owner) {
			found = *e
		}
		return found.Applied
	})
	return found
}
