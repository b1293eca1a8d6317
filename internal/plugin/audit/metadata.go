package audit

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// These read an object's metadata in place. Unlike Unstructured's getters, they
// also read a dump in which someone has left a number unquoted.

func metadataField(obj *unstructured.Unstructured, name string) any {
	value, _, _ := unstructured.NestedFieldNoCopy(obj.Object, "metadata", name)
	return value
}

func annotationsOf(obj *unstructured.Unstructured) map[string]any {
	annotations, _ := metadataField(obj, "annotations").(map[string]any)
	return annotations
}

func labelsOf(obj *unstructured.Unstructured) map[string]any {
	labels, _ := metadataField(obj, "labels").(map[string]any)
	return labels
}

func annotation(obj *unstructured.Unstructured, key string) string {
	text, _ := annotationsOf(obj)[key].(string)
	return text
}

// ownersIn returns, sorted, each owner whose key is among those of the labels or annotations.
func ownersIn(values map[string]any, keyOf func(owner string) string) (owners []string) {
	suffix := keyOf("")
	for key := range values {
		if owner, ok := strings.CutSuffix(key, suffix); ok {
			owners = append(owners, owner)
		}
	}
	slices.Sort(owners)
	return owners
}
