package kinds

import (
	"encoding/base64"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
	"github.com/hashdrift/hashdrift/internal/model/shape"
)

// Hidden stands for a Secret's value in anything that people read.
const Hidden = "(hidden)"

// IsSecret tells whether objects of that kind have values that must not get out.
func IsSecret(gvk schema.GroupVersionKind) bool { return gvk.Group == "" && gvk.Kind == "Secret" }

// Hashable returns obj as its hash annotation covers it: a Secret loses its values.
func Hashable(obj object.Object, gvk schema.GroupVersionKind) (object.Object, error) {
	if !IsSecret(gvk) {
		return obj, nil
	}
	body, err := object.Body(obj, gvk, "")
	return object.Wrap(Redact(body, nil)), err
}

// Redact returns a copy of a Secret with its keys but not its values, since a
// digest of those would confirm a guess. kubectl's annotation repeats them.
// If own is given, a value outside it is marked, as ownership is all that can show its edit.
func Redact(secret tree, own *ownership.Set) tree {
	mark := func(part *ownership.Set) string {
		if own != nil && part == nil {
			return "AA=="
		}
		return ""
	}
	out := tree{}
	maps.Copy(out, secret)
	keys := tree{}
	for _, field := range []string{"data", "stringData"} {
		values, _ := out[field].(tree)
		for key := range values {
			keys[key] = mark(own.Field("data").Field(key))
		}
		delete(out, field)
	}
	if len(keys) > 0 {
		out["data"] = keys
	}
	return replaceLastApplied(out, mark(own.Field("metadata").Field("annotations").Field(corev1.LastAppliedConfigAnnotation)))
}

var lastApplied = fieldpath.Of("metadata", "annotations", corev1.LastAppliedConfigAnnotation)

// IsSecretValue tells whether [Redact] keeps the value at path out of digests.
func IsSecretValue(path fieldpath.Path) bool {
	return path[0].Name == "data" || path[len(path)-1].Name == corev1.LastAppliedConfigAnnotation
}

// Showable tells whether a Secret's value at path may be shown. Annotations may
// not, since deployment tools copy whole manifests into them.
func Showable(path fieldpath.Path) bool {
	if path[0].Name == "metadata" {
		return len(path) > 1 && path[1].Name != "annotations"
	}
	return path[0].Name == "type" || path[0].Name == "immutable"
}

// ReplaceSecretValues returns a copy of a Secret with a placeholder for each value that is not [Showable]
// and is not an ordinary annotation. That includes a misspelt field, such as stringdata.
func ReplaceSecretValues(secret tree, placeholder any) tree {
	out := maps.Clone(secret)
	for name, value := range secret {
		if slices.Contains([]string{"apiVersion", "kind", "metadata", "type", "immutable"}, name) {
			continue
		}
		out[name] = placeholder
		if values, ok := value.(tree); ok {
			keys := tree{}
			for key := range values {
				keys[key] = placeholder
			}
			out[name] = keys
		}
	}
	return replaceLastApplied(out, placeholder)
}

// replaceLastApplied replaces kubectl's annotation, if there is one. It changes only the top level of secret in place.
func replaceLastApplied(secret tree, value any) tree {
	if lastApplied.Find(secret) != nil {
		secret["metadata"] = maps.Clone(object.Map(secret, "metadata"))
		annotations := maps.Clone(object.Annotations(secret))
		annotations[corev1.LastAppliedConfigAnnotation] = value
		object.Map(secret, "metadata")["annotations"] = annotations
	}
	return secret
}

// foldStringData also refuses a field that a Secret does not have. The server would
// drop a misspelt stringdata, but the hash would cover its values and confirm a guess at them.
func foldStringData(secret tree) error {
	known := shape.OfKind(corev1.SchemeGroupVersion.WithKind("Secret"))
	for name := range secret {
		if known.Field(name) == nil {
			return fmt.Errorf("a Secret has no field %s", fieldpath.Of(name))
		}
	}
	for _, field := range []string{"data", "stringData"} {
		values, ok := secret[field].(tree)
		if !ok && secret[field] != nil {
			return fmt.Errorf("%s is not a map", field)
		}
		for key, value := range values {
			text, ok := value.(string)
			if !ok {
				return fmt.Errorf("%s is not a string", fieldpath.Of(field, key))
			}
			if field == "stringData" {
				object.Map(secret, "data")[key] = base64.StdEncoding.EncodeToString([]byte(text))
			}
		}
	}
	delete(secret, "stringData")
	return nil
}
