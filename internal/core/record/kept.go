package record

import (
	"reflect"
	"slices"
	"strings"

	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/shape"
)

// keptText lists the fields of built-in kinds whose text a record keeps, so that an audit can show their old values.
// It is keyed by the name of the Go type, which is the same in every API version. A field that is a list
// or a map of strings has all of them kept.
//
// A field belongs here only if it cannot be a credential. Commands, arguments, the values of variables
// and of headers, data, annotations, URLs and the options of drivers can, and so can any text in a custom resource.
var keptText = map[string][]string{
	// Who may do what.
	"PolicyRule":         {"apiGroups", "nonResourceURLs", "resourceNames", "resources", "verbs"},
	"RoleRef":            {"apiGroup", "kind", "name"},
	"Subject":            {"apiGroup", "kind", "name", "namespace"},
	"RuleWithOperations": {"apiGroups", "apiVersions", "resources"},

	// Selectors.
	"LabelSelector":             {"matchLabels"},
	"LabelSelectorRequirement":  {"key", "values"},
	"NodeSelectorRequirement":   {"key", "values"},
	"PodAffinityTerm":           {"namespaces", "topologyKey"},
	"ReplicationControllerSpec": {"selector"},
	"Toleration":                {"key", "value"},
	"IPBlock":                   {"cidr", "except"},
	"ServiceSpec":               {"externalName", "loadBalancerClass", "loadBalancerSourceRanges", "selector"},

	// Paths.
	"DownwardAPIVolumeFile":         {"path"},
	"HostPathVolumeSource":          {"path"},
	"HTTPGetAction":                 {"path"},
	"HTTPIngressPath":               {"path"},
	"KeyToPath":                     {"key", "path"},
	"LocalVolumeSource":             {"path"},
	"ObjectFieldSelector":           {"apiVersion", "fieldPath"},
	"ResourceFieldSelector":         {"containerName", "resource"},
	"ServiceAccountTokenProjection": {"path"},
	"VolumeMount":                   {"name", "subPath"},

	// The names of other objects, and of their parts.
	"Container":                         {"image", "workingDir"},
	"ContainerPort":                     {"name"},
	"ConfigMapEnvSource":                {"name"},
	"ConfigMapKeySelector":              {"key", "name"},
	"ConfigMapProjection":               {"name"},
	"ConfigMapVolumeSource":             {"name"},
	"CrossVersionObjectReference":       {"apiVersion", "kind", "name"},
	"IngressRule":                       {"host"},
	"IngressServiceBackend":             {"name"},
	"IngressSpec":                       {"ingressClassName"},
	"IngressTLS":                        {"hosts", "secretName"},
	"LocalObjectReference":              {"name"},
	"ObjectReference":                   {"apiVersion", "kind", "name", "namespace"},
	"OwnerReference":                    {"apiVersion", "kind", "name"},
	"PersistentVolumeClaimSpec":         {"storageClassName", "volumeName"},
	"PersistentVolumeClaimVolumeSource": {"claimName"},
	"PersistentVolumeSpec":              {"storageClassName"},
	"PodSpec": {
		"nodeName", "nodeSelector", "priorityClassName", "runtimeClassName", "schedulerName", "serviceAccount", "serviceAccountName",
	},
	"SecretEnvSource":           {"name"},
	"SecretKeySelector":         {"key", "name"},
	"SecretProjection":          {"name"},
	"SecretVolumeSource":        {"secretName"},
	"ServiceBackendPort":        {"name"},
	"ServicePort":               {"name"},
	"ServiceReference":          {"name", "namespace"},
	"StatefulSetSpec":           {"serviceName"},
	"TypedLocalObjectReference": {"apiGroup", "kind", "name"},
	"TypedObjectReference":      {"apiGroup", "kind", "name", "namespace"},
}

// Kept returns the value of the field at a path, with a [Placeholder] for each text that a record would not keep.
func (w Write) Kept(dotted string, value any) any {
	path, err := fieldpath.Parse(dotted)
	if err != nil || path[0].Kind != fieldpath.Field {
		return OtherText
	}
	for i, step := range slices.Backward(path) { // This builds an object that has nothing but the value.
		if step.Kind == fieldpath.Field {
			value = map[string]any{step.Name: value}
		} else {
			value, path[i] = []any{value}, fieldpath.Step{Kind: fieldpath.Index}
		}
	}
	r := Record{body{Sent: w.maskObject(withoutSecrets(value.(map[string]any), w.GVK))}}
	kept, _ := r.Resolve()
	return path.Find(kept)
}

// keepsTextOf tells whether the table has that field of a struct.
func keepsTextOf(parent *shape.Shape, name string, value any) bool {
	if parent = parent.Value(); parent == nil || !slices.Contains(keptText[parent.Name], name) {
		return false
	}
	text, _ := value.(string)
	return !strings.Contains(text, "?") // The path of a probe may go on with a query, such as ?token=abc.
}

// hasFewValues tells whether a built-in Go type makes a string a quantity, a port, a percentage or an enum.
func hasFewValues(s *shape.Shape) bool {
	s = s.Value()
	if s == nil || !s.BuiltIn {
		return false
	}
	isEnum := s.Is(shape.String) && s.Type != reflect.TypeFor[string]()
	return isEnum || s.Is(shape.Quantity) || s.Is(shape.IntOrString)
}
