// Package kinds holds what is special about single kinds. Everything else in
// hashdrift treats all kinds alike.
package kinds

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/internal/fieldpath"
	"github.com/hashdrift/hashdrift/internal/shape"
)

type tree = map[string]any

// Facts is what is special about one Go type of the Kubernetes API. Any part may be unset.
type Facts struct {
	// Normalize rewrites a value, in place, so that applying it does what its author means.
	Normalize func(value tree) error
	// Aliases maps a field to another that holds the same thing.
	Aliases map[string]string
	// KeyDefaults are what the server puts into the key fields of a list item.
	KeyDefaults map[string]string
	// Renamable marks list items that do harm beside a renamed copy of themselves.
	Renamable bool
	// Stuck returns a field that the server would keep, with no error, although want drops it.
	Stuck func(want, have tree) fieldpath.Path
	// Vacate removes from a trial replacement what the live object has been allocated.
	Vacate func(trial, live tree)
	// Precious says what deleting the object would destroy, if anything.
	Precious func(live tree, orphan bool) string
	// CopiedFrom lists the kinds whose controllers copy their annotations to this one.
	CopiedFrom []string
}

// table is keyed by the name of the Go type, which is the same in every API version.
var table = map[string]Facts{
	// stringData is never stored, so nobody owns the key that it makes, and a removed key would stay.
	"Secret": {Normalize: foldStringData, Aliases: map[string]string{"stringData": "data"}},

	// The server fills either field from the other, so a removed name would come back from its alias.
	"PodSpec": {Normalize: normalizePod, Aliases: map[string]string{"serviceAccountName": "serviceAccount"}},

	// Apply refuses a variable that is given twice. A renamed container would run beside the restored one.
	"Container": {Normalize: keepLastVariables, Renamable: true},

	"ContainerPort": {KeyDefaults: map[string]string{"protocol": "TCP"}, Renamable: true},
	"ServicePort":   {KeyDefaults: map[string]string{"protocol": "TCP"}, Renamable: true},

	// policyTypes is defaulted once, so egress rules that are added later would not be enforced.
	"NetworkPolicySpec": {Normalize: spellPolicyTypes},

	// The rules of an aggregated role belong to its controller, although manifests say "rules: []".
	"ClusterRole": {Normalize: func(role tree) error {
		if rules, _ := role["rules"].([]any); len(rules) == 0 && role["aggregationRule"] != nil {
			delete(role, "rules")
		}
		return nil
	}},

	// An empty name asks the binder to choose a volume, for good.
	"PersistentVolumeClaimSpec": {Normalize: func(spec tree) error {
		deleteIfEmpty(spec, "volumeName")
		return nil
	}},

	"Service": {Stuck: staysHeadless, Vacate: vacateAddresses},

	"PersistentVolumeClaim":    {Precious: always("the data of its volume")},
	"PersistentVolume":         {Precious: always("its data")},
	"Namespace":                {Precious: always("everything in it")},
	"CustomResourceDefinition": {Precious: always("every object of its kind")},
	"StatefulSet":              {Precious: cascadesToClaims},

	"ReplicaSet":         {CopiedFrom: []string{"Deployment"}},
	"ControllerRevision": {CopiedFrom: []string{"DaemonSet", "StatefulSet"}},
	"EndpointSlice":      {CopiedFrom: []string{"Endpoints"}},
}

// Of returns the facts about a shape from [shape.OfKind], or about a part of one.
func Of(s *shape.Shape) Facts {
	if s = s.Value(); !s.Is(shape.Struct) {
		return Facts{}
	}
	return table[s.Type.Name()]
}

func deleteIfEmpty(fields tree, name string) {
	if fields[name] == "" {
		delete(fields, name)
	}
}

func normalizePod(pod tree) error {
	for _, field := range []string{"serviceAccountName", "serviceAccount"} {
		if name := pod[field]; name != nil && name != "" {
			pod["serviceAccountName"], pod["serviceAccount"] = name, name
			break
		}
	}
	deleteIfEmpty(pod, "nodeName") // which asks the scheduler to choose
	return nil
}

// keepLastVariables does what the kubelet does with a name that is given twice.
func keepLastVariables(container tree) error {
	env, _ := container["env"].([]any)
	last := make(map[string]int, len(env))
	for i, variable := range env {
		last[fieldpath.KeyText(variable, "name")] = i
	}
	if len(last) == len(env) {
		return nil
	}
	var kept []any
	for i, variable := range env {
		name := fieldpath.KeyText(variable, "name")
		if last[name] == i {
			kept = append(kept, variable)
			continue
		}
		for _, later := range env[i+1 : last[name]+1] {
			if strings.Contains(fieldpath.KeyText(later, "value"), "$("+name+")") {
				return fmt.Errorf("container %q sets %q twice, and %q refers to the earlier value, which server-side apply cannot keep: rename it",
					container["name"], name, fieldpath.KeyText(later, "name"))
			}
		}
	}
	container["env"] = kept
	return nil
}

func spellPolicyTypes(spec tree) error {
	if given, _ := spec["policyTypes"].([]any); len(given) > 0 {
		return nil
	}
	spec["policyTypes"] = []any{"Ingress"}
	if egress, _ := spec["egress"].([]any); len(egress) > 0 {
		spec["policyTypes"] = []any{"Ingress", "Egress"}
	}
	return nil
}

// staysHeadless: the server takes a missing clusterIP to mean "as before", even when that was None.
func staysHeadless(want, have tree) fieldpath.Path {
	address := fieldpath.Of("spec", "clusterIP")
	if address.Find(have) == "None" && fieldpath.Text(address.Find(want)) == "" &&
		fieldpath.Of("spec", "clusterIPs").Find(want) == nil && fieldpath.Of("spec", "type").Find(want) != "ExternalName" {
		return address
	}
	return nil
}

// vacateAddresses: while a Service exists, a second one cannot have its address or its node ports.
func vacateAddresses(trial, live tree) {
	want, _ := trial["spec"].(tree)
	have, _ := live["spec"].(tree)
	if want["clusterIP"] == have["clusterIP"] && want["clusterIP"] != "None" || reflect.DeepEqual(want["clusterIPs"], have["clusterIPs"]) && have["clusterIP"] != "None" {
		delete(want, "clusterIP")
		delete(want, "clusterIPs")
	}
	held := []any{have["healthCheckNodePort"]}
	for _, port := range items(have["ports"]) {
		held = append(held, port["nodePort"])
	}
	for _, fields := range append(items(want["ports"]), want) {
		maps.DeleteFunc(fields, func(name string, value any) bool {
			number, ok := value.(int64)
			return ok && (name == "nodePort" || name == "healthCheckNodePort") && slices.Contains(held, any(number))
		})
	}
}

func items(list any) (out []tree) {
	values, _ := list.([]any)
	for _, value := range values {
		if item, ok := value.(tree); ok {
			out = append(out, item)
		}
	}
	return out
}

func always(loss string) func(tree, bool) string {
	return func(tree, bool) string { return loss }
}

func cascadesToClaims(live tree, orphan bool) string {
	policy, _, _ := unstructured.NestedString(live, "spec", "persistentVolumeClaimRetentionPolicy", "whenDeleted")
	if policy == "Delete" && !orphan {
		return "its PersistentVolumeClaims"
	}
	return ""
}
