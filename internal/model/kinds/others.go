package kinds

import (
	"encoding/base64"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// This file knows the values that the cluster's own machinery writes into an object of ours.

// controllersAnnotations are the keys, or their prefixes, that Kubernetes' controllers write again whenever they are gone.
var controllersAnnotations = []string{
	"deployment.kubernetes.io/",
	"deprecated.daemonset.template.generation",
	"endpoints.kubernetes.io/",
	"pv.kubernetes.io/",
	"volume.beta.kubernetes.io/storage-provisioner",
	"volume.kubernetes.io/",
}

// IsControllersAnnotation tells whether a controller keeps its own state under that key, as in a Deployment's revision.
func IsControllersAnnotation(key string) bool {
	return slices.ContainsFunc(controllersAnnotations, func(prefix string) bool { return strings.HasPrefix(key, prefix) })
}

// TakesInjectedBundle tells whether the kind has a caBundle that a tool such as cert-manager's cainjector may fill in.
func TakesInjectedBundle(gvk schema.GroupVersionKind) bool {
	return slices.Contains([]string{"admissionregistration.k8s.io", "apiextensions.k8s.io", "apiregistration.k8s.io"}, gvk.Group)
}

// UsualPlaceholders has those that a record has to recognise by their digests, as fields of an object.
var UsualPlaceholders = map[string]any{"a line break": "Cg==", "a backslash and an n": "XG4="}

// IsPlaceholderBundle tells whether a caBundle only stands in for one. Charts and
// Kubebuilder's scaffolds write an empty text, a line break, or a backslash and an n.
func IsPlaceholderBundle(value any) bool {
	text, isText := value.(string)
	bundle, err := base64.StdEncoding.DecodeString(text)
	return isText && err == nil && slices.Contains([]string{"", `\n`}, strings.TrimSpace(string(bundle)))
}
