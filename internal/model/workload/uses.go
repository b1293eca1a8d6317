package workload

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/internal/model/object"
)

// The kinds that a pod names, and cannot start without. All are in the core group and in the pod's namespace.
const (
	ConfigMap      = "ConfigMap"
	Secret         = "Secret"
	ServiceAccount = "ServiceAccount"
	Claim          = "PersistentVolumeClaim"
)

// CanUse tells whether pods can name an object of this kind.
func CanUse(gvk schema.GroupVersionKind) bool {
	return gvk.Group == "" && slices.Contains([]string{ConfigMap, Secret, ServiceAccount, Claim}, gvk.Kind)
}

// Reference names an object in the workload's namespace.
type Reference struct{ Kind, Name string }

// referringFields are the fields of a pod spec, at any depth, that name another object.
// They cover variables, volumes, projected volumes, and the credentials of volume drivers.
var referringFields = map[string]struct{ kind, nameField string }{
	"configMap":             {ConfigMap, "name"},
	"configMapRef":          {ConfigMap, "name"},
	"configMapKeyRef":       {ConfigMap, "name"},
	"secret":                {Secret, "secretName"}, // in a projected volume, it is "name"
	"secretRef":             {Secret, "name"},
	"secretKeyRef":          {Secret, "name"},
	"imagePullSecrets":      {Secret, "name"},
	"nodePublishSecretRef":  {Secret, "name"},
	"azureFile":             {Secret, "secretName"},
	"persistentVolumeClaim": {Claim, "claimName"},
}

// Account returns the name of the pods' ServiceAccount.
func (w *Workload) Account() string {
	return cmp.Or(object.Text(w.pod, "serviceAccountName"), object.Text(w.pod, "serviceAccount"), "default")
}

// Uses returns what the pods of the current template name.
func (w *Workload) Uses() []Reference {
	uses := []Reference{{ServiceAccount, w.Account()}}
	visitReferences("", w.pod, func(r Reference, _ bool) { uses = append(uses, r) })
	for _, name := range w.claimsFromTemplates() {
		uses = append(uses, Reference{Claim, name})
	}
	return uses
}

// TakesAsOptional tells whether the pods name an object, and say each time that they can do without it.
func (w *Workload) TakesAsOptional(wanted Reference) bool {
	isNamed, isRequired := false, false
	visitReferences("", w.pod, func(r Reference, isOptional bool) {
		if r == wanted {
			isNamed, isRequired = true, isRequired || !isOptional
		}
	})
	return isNamed && !isRequired
}

// visitReferences finds the references in the value of a field, and in all that lies beneath it.
func visitReferences(field string, value any, visit func(r Reference, isOptional bool)) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			visitReferences(field, item, visit)
		}
	case map[string]any:
		if refers, ok := referringFields[field]; ok {
			name := cmp.Or(object.Text(value, refers.nameField), object.Text(value, "name"))
			visit(Reference{refers.kind, name}, value["optional"] == true)
			return
		}
		if isSourceOfAClone(field, value) {
			visit(Reference{Claim, object.Text(value, "name")}, false)
			return
		}
		for inner, part := range value {
			visitReferences(inner, part, visit)
		}
	}
}

// isSourceOfAClone tells whether a field names the claim that an ephemeral volume copies for each new pod.
func isSourceOfAClone(field string, value map[string]any) bool {
	isSource := field == "dataSource" || field == "dataSourceRef"
	return isSource && object.Text(value, "kind") == Claim
}

// ClaimPrefix returns how the names of the claims from one template of a StatefulSet begin, such as data-db- for data-db-0.
func ClaimPrefix(template, statefulSet string) string { return template + "-" + statefulSet + "-" }

// ClaimPrefixes returns the [ClaimPrefix] of each of a StatefulSet's templates.
func (w *Workload) ClaimPrefixes() (prefixes []string) {
	for _, template := range w.ClaimTemplates() {
		prefixes = append(prefixes, ClaimPrefix(template.Name, w.GetName()))
	}
	return prefixes
}

// HasOrdinalAfter tells whether a name is the prefix and a number, as those of a StatefulSet's pods and claims are.
func HasOrdinalAfter(name, prefix string) bool {
	rest, hasPrefix := strings.CutPrefix(name, prefix)
	ordinal, err := strconv.ParseUint(rest, 10, 31)
	return hasPrefix && err == nil && strconv.FormatUint(ordinal, 10) == rest
}

// claimsFromTemplates returns the names of the claims that a StatefulSet makes for its pods, such as data-db-0.
func (w *Workload) claimsFromTemplates() (names []string) {
	const mostPods = 150_000 // which a cluster can have
	first := object.Number(w.Object, "spec", "ordinals", "start")
	pods := min(max(w.Replicas(), w.count("replicas")), mostPods)
	for _, prefix := range w.ClaimPrefixes() {
		for i := range pods {
			names = append(names, fmt.Sprintf("%s%d", prefix, first+i))
		}
	}
	return names
}
