package kinds

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// These know some custom resources by their names, since nothing in such an object says what it is for.

// IsRoute is true of an Ingress, and of the routes of the Gateway API and of OpenShift.
func IsRoute(gvk schema.GroupVersionKind) bool {
	groups := []string{"networking.k8s.io", "gateway.networking.k8s.io", "route.openshift.io"}
	return slices.Contains(groups, gvk.Group) && (gvk.Kind == "Ingress" || strings.HasSuffix(gvk.Kind, "Route"))
}

// IsAutoscaler is true of the kinds that set a workload's replica count.
func IsAutoscaler(gvk schema.GroupVersionKind) bool {
	kind := gvk.GroupKind().String()
	return kind == "HorizontalPodAutoscaler.autoscaling" || kind == "ScaledObject.keda.sh"
}

// ownNoClaims are the other custom kinds that are known to have no disks.
var ownNoClaims = []string{
	"VerticalPodAutoscaler.autoscaling.k8s.io",
	"ServiceMonitor.monitoring.coreos.com", "PodMonitor.monitoring.coreos.com", "Probe.monitoring.coreos.com",
	"ScrapeConfig.monitoring.coreos.com", "PrometheusRule.monitoring.coreos.com",
	"Certificate.cert-manager.io", "Issuer.cert-manager.io",
	"VirtualService.networking.istio.io", "DestinationRule.networking.istio.io",
}

// MayOwnClaims tells whether claims may go with an object of that kind, whatever it says itself.
func MayOwnClaims(gvk schema.GroupVersionKind) bool {
	if !IsCustom(gvk) {
		return gvk.Group == "apps" && gvk.Kind == "StatefulSet"
	}
	return !IsRoute(gvk) && !IsAutoscaler(gvk) && !slices.Contains(ownNoClaims, gvk.GroupKind().String())
}
