package kinds

import (
	"maps"
	"reflect"
	"slices"

	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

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
