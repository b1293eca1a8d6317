package kinds

import (
	"maps"
	"path"
	"reflect"
	"regexp"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/object"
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

// imageName matches the last part of an image's name, as in registry/team/web.
var imageName = regexp.MustCompile(`^[a-z0-9]+([._-]+[a-z0-9]+)*$`)

// defaultPullPolicy is Always for an image whose tag is latest, or that has neither a tag nor a digest.
// The server finds no tag in a name that does not parse, such as the placeholder IMAGE.
func defaultPullPolicy(container tree) any {
	image, isKnown := container["image"].(string)
	if !isKnown {
		return nil
	}
	name, _, hasDigest := strings.Cut(image, "@")
	base, tag, hasTag := strings.Cut(path.Base(name), ":")
	isLatest := tag == "latest" || (!hasTag && !hasDigest)
	if isLatest && imageName.MatchString(base) {
		return "Always"
	}
	return "IfNotPresent"
}

// defaultRollingUpdate gives the parameters that a strategy gets if its type is, or defaults to, RollingUpdate.
func defaultRollingUpdate(maxUnavailable, maxSurge any) map[string]func(tree) any {
	return map[string]func(tree) any{"rollingUpdate": func(strategy tree) any {
		if kind := fieldpath.Text(strategy["type"]); kind != "" && kind != "RollingUpdate" {
			return nil
		}
		return tree{"maxUnavailable": maxUnavailable, "maxSurge": maxSurge}
	}}
}

func templateLabels(spec tree) any { return fieldpath.Of("template", "metadata", "labels").Find(spec) }

// removeJobSelector takes out the old Job's uid, which the server puts into its selector and its labels.
func removeJobSelector(job tree) {
	if fieldpath.Of("spec", "manualSelector").Find(job) == true {
		return
	}
	unstructured.RemoveNestedField(job, "spec", "selector")
	for _, label := range []string{"controller-uid", batchv1.ControllerUidLabel} {
		unstructured.RemoveNestedField(job, "metadata", "labels", label)
		unstructured.RemoveNestedField(job, "spec", "template", "metadata", "labels", label)
	}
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

// staysHeadless finds a dropped "clusterIP: None". The server takes a missing clusterIP to mean "as before".
func staysHeadless(want, have tree) fieldpath.Path {
	address := fieldpath.Of("spec", "clusterIP")
	spec, _ := want["spec"].(tree)
	leavesAddressOpen := fieldpath.Text(spec["clusterIP"]) == "" && spec["clusterIPs"] == nil
	if address.Find(have) == "None" && leavesAddressOpen && spec["type"] != "ExternalName" {
		return address
	}
	return nil
}

// defaultIPFamilyPolicy is what the server gives a new Service with this spec.
func defaultIPFamilyPolicy(spec tree) any {
	selector, _ := spec["selector"].(tree)
	families, _ := spec["ipFamilies"].([]any)
	switch {
	case spec["type"] == "ExternalName":
		return nil
	case spec["clusterIP"] == "None" && len(selector) == 0, len(families) > 1:
		return "RequireDualStack"
	}
	return "SingleStack"
}

// dropAddresses is needed because, while a Service exists, a second one cannot have its address or its node ports.
func dropAddresses(trial, live tree) {
	want, _ := trial["spec"].(tree)
	have, _ := live["spec"].(tree)
	sameAddress := want["clusterIP"] == have["clusterIP"] || reflect.DeepEqual(want["clusterIPs"], have["clusterIPs"])
	if sameAddress && have["clusterIP"] != "None" && want["clusterIP"] != "None" {
		delete(want, "clusterIP")
		delete(want, "clusterIPs")
	}
	allocated := []any{have["healthCheckNodePort"]}
	for _, port := range object.Items(have, "ports") {
		allocated = append(allocated, port["nodePort"])
	}
	for _, fields := range append(object.Items(want, "ports"), want) {
		maps.DeleteFunc(fields, func(name string, value any) bool {
			number, isNumber := value.(int64)
			isNodePort := name == "nodePort" || name == "healthCheckNodePort"
			return isNumber && isNodePort && slices.Contains(allocated, any(number))
		})
	}
}
