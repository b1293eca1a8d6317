package audit

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/shape"
)

// handTools are the field managers of programs that a person runs.
var handTools = []string{"kubectl", "oc", "k9s", "curl", "dashboard", "headlamp", "node-fetch", "mozilla"}

// controlPlane are the field managers of Kubernetes itself. k3s and MicroK8s run it all as one program.
var controlPlane = []string{
	"kube-apiserver", "kube-controller-manager", "kube-scheduler", "kubelet", "cloud-controller-manager",
	"clusterrole-aggregation-controller", "k3s", "kubelite",
}

func isByHand(change drift.Change) bool {
	name := strings.TrimSuffix(strings.ToLower(change.Manager), ".exe")
	return strings.HasPrefix(name, "kubectl-") || slices.Contains(handTools, name)
}

// bookkeeping are the annotations that kubectl and Kubernetes keep, whichever manager has copied them.
var bookkeeping = []string{
	metadataPath("annotations", corev1.LastAppliedConfigAnnotation),
	metadataPath("annotations", revisionKey),
}

// isRoutine tells whether an addition is the work of Kubernetes itself.
func (f *Finding) isRoutine(change drift.Change) bool {
	return slices.Contains(controlPlane, change.Manager) || slices.Contains(bookkeeping, change.Path) || f.isServerDefault(change)
}

// serverDefaults has the values that the API server fills in, by the name of the Go type and of its field.
// Whoever causes a default becomes its manager: one patch of a Service's type adds three fields, and a new probe adds seven.
// A default that depends on another field, as imagePullPolicy does, is not here, since the same value may be someone's choice.
var serverDefaults = map[string]string{
	"ServiceSpec.allocateLoadBalancerNodePorts": "true",
	"ServiceSpec.externalTrafficPolicy":         "Cluster",
	"ServiceSpec.internalTrafficPolicy":         "Cluster",
	"ServiceSpec.sessionAffinity":               "None",
	"ServiceSpec.type":                          "ClusterIP",
	"ServicePort.protocol":                      "TCP",
	"ClientIPConfig.timeoutSeconds":             "10800",

	"DeploymentSpec.progressDeadlineSeconds": "600",
	"DeploymentSpec.revisionHistoryLimit":    "10",
	"DeploymentStrategy.type":                "RollingUpdate",
	"RollingUpdateDeployment.maxSurge":       "25%",
	"RollingUpdateDeployment.maxUnavailable": "25%",

	"PodSpec.dnsPolicy":                     "ClusterFirst",
	"PodSpec.restartPolicy":                 "Always",
	"PodSpec.schedulerName":                 "default-scheduler",
	"PodSpec.securityContext":               "map[]",
	"PodSpec.terminationGracePeriodSeconds": "30",
	"Container.terminationMessagePath":      "/dev/termination-log",
	"Container.terminationMessagePolicy":    "File",
	"ContainerPort.protocol":                "TCP",
	"ConfigMapVolumeSource.defaultMode":     "420",
	"SecretVolumeSource.defaultMode":        "420",

	"Probe.failureThreshold": "3",
	"Probe.periodSeconds":    "10",
	"Probe.successThreshold": "1",
	"Probe.timeoutSeconds":   "1",
	"HTTPGetAction.path":     "/",
	"HTTPGetAction.scheme":   "HTTP",
}

// isServerDefault tells whether an addition to the object has the value that the server would give the field anyway.
func (f *Finding) isServerDefault(change drift.Change) bool {
	path, err := fieldpath.Parse(change.Path)
	if err != nil {
		return false
	}
	parent := shape.OfKind(f.gvk()).Shape
	for _, step := range path[:len(path)-1] {
		if step.Kind == fieldpath.Field {
			parent, _ = parent.Part(step.Name)
		} else {
			parent = parent.Item()
		}
	}
	if parent = parent.Value(); !parent.Is(shape.Struct) {
		return false
	}
	value, hasDefault := serverDefaults[parent.Type.Name()+"."+path[len(path)-1].Name]
	return hasDefault && value == fmt.Sprint(change.Live)
}
