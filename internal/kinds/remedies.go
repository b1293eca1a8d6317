package kinds

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/internal/fieldpath"
)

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
	if aliases, ok := pod["hostAliases"].([]any); ok {
		pod["hostAliases"] = mergeHostAliases(aliases)
	}
	return nil
}

func mergeHostAliases(aliases []any) []any {
	byAddress := map[string]tree{}
	return slices.DeleteFunc(aliases, func(item any) bool {
		alias, _ := item.(tree)
		address := fieldpath.KeyText(alias, "ip")
		first := byAddress[address]
		if first == nil {
			byAddress[address] = alias
			return false
		}
		earlier, _ := first["hostnames"].([]any)
		later, _ := alias["hostnames"].([]any)
		first["hostnames"] = slices.Concat(earlier, later)
		return true
	})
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
