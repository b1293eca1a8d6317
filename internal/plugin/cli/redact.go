package cli

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/internal/model/kinds"
)

// isMeantAsSecret also accepts a Secret whose kind or group is misspelt, since its values are as secret.
func isMeantAsSecret(obj *unstructured.Unstructured) bool {
	return strings.EqualFold(obj.GetKind(), "Secret")
}

// checkSecretDigest refuses a Secret whose digest would cover its values, and so confirm a guess at them.
func checkSecretDigest(obj *unstructured.Unstructured) error {
	gvk := obj.GroupVersionKind()
	if strings.Contains(gvk.Group, ".") {
		return nil // it is a custom resource of the same name
	}
	if gvk != corev1.SchemeGroupVersion.WithKind("Secret") {
		return fmt.Errorf("a Secret has apiVersion v1 and kind Secret, not %s and %s", obj.GetAPIVersion(), gvk.Kind)
	}
	return kinds.OfKind(gvk).Normalize(obj.DeepCopy().Object) // It refuses a field that a Secret does not have.
}

// redactSecret returns a Secret's canonical form with its kind, type, labels and keys, and no other value.
// Tools copy whole manifests into annotations, and people misspell stringData.
func redactSecret(canonical []byte) ([]byte, error) {
	var secret map[string]any
	if err := json.Unmarshal(canonical, &secret); err != nil {
		return nil, err
	}
	metadata, _ := secret["metadata"].(map[string]any)
	hideAllBut(metadata, "labels")
	hideAllBut(secret, "apiVersion", "kind", "type", "metadata")
	return json.Marshal(secret)
}

func hideAllBut(fields map[string]any, shown ...string) {
	for name, value := range fields {
		if slices.Contains(shown, name) {
			continue
		}
		values, isMap := value.(map[string]any)
		if !isMap {
			fields[name] = kinds.Hidden
		}
		for key, value := range values {
			if value != "" { // the canonical form has emptied those of data
				values[key] = kinds.Hidden
			}
		}
	}
}
