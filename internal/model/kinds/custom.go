package kinds

import (
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// The following know some custom resources by their names, since nothing in such an object says what it is for.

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

// IsDefinition tells whether a kind is CustomResourceDefinition.
func IsDefinition(gvk schema.GroupVersionKind) bool {
	return gvk.Group == apiextensionsv1.GroupName && gvk.Kind == "CustomResourceDefinition"
}

// DefinedBy returns the kind that a CustomResourceDefinition defines.
func DefinedBy(definition runtime.Object) (kind schema.GroupKind) {
	switch definition := definition.(type) {
	case *apiextensionsv1.CustomResourceDefinition:
		kind.Group, kind.Kind = definition.Spec.Group, definition.Spec.Names.Kind
	case runtime.Unstructured:
		kind.Group, _, _ = unstructured.NestedString(definition.UnstructuredContent(), "spec", "group")
		kind.Kind, _, _ = unstructured.NestedString(definition.UnstructuredContent(), "spec", "names", "kind")
	}
	return kind
}
