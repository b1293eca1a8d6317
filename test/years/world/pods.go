package world

import (
	"slices"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// IsReady tells whether a pod has the condition Ready. One that is terminating has it until it has stopped.
func IsReady(pod *corev1.Pod) bool {
	return slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
	})
}

// IsActive tells whether a pod runs or is yet to, and is not being deleted.
func IsActive(pod *corev1.Pod) bool { return !IsTerminating(pod) && !hasEnded(pod) }

// Serves tells whether a pod is ready and is to stay so.
func Serves(pod *corev1.Pod) bool { return IsActive(pod) && IsReady(pod) }

func hasEnded(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodSucceeded || pod.Status.Phase == corev1.PodFailed
}

// Ordinal returns that of a StatefulSet's pod, and -1 for any other pod.
func Ordinal(pod *corev1.Pod) int32 {
	ordinal, err := strconv.ParseInt(pod.Labels[appsv1.PodIndexLabel], 10, 32)
	if err != nil {
		return -1
	}
	return int32(ordinal)
}

func revisionOf(pod *corev1.Pod) string { return pod.Labels[appsv1.StatefulSetRevisionLabel] }

// Partition returns the lowest ordinal that gets a new pod template.
func Partition(set *appsv1.StatefulSet) int32 {
	return *set.Spec.UpdateStrategy.RollingUpdate.Partition
}

// IsOutdated tells whether the StatefulSet is to replace the pod by one of its newest revision.
func IsOutdated(pod *corev1.Pod, set *appsv1.StatefulSet) bool {
	return Ordinal(pod) >= Partition(set) && revisionOf(pod) != set.Status.UpdateRevision
}

// Mounted returns an empty object for each config and each claim that the pod names.
func Mounted(pod *corev1.PodSpec) (mounted []client.Object) {
	add := func(obj client.Object, name string) {
		obj.SetName(name)
		mounted = append(mounted, obj)
	}
	for _, volume := range pod.Volumes {
		switch {
		case volume.ConfigMap != nil:
			add(&corev1.ConfigMap{}, volume.ConfigMap.Name)
		case volume.Secret != nil:
			add(&corev1.Secret{}, volume.Secret.SecretName)
		case volume.PersistentVolumeClaim != nil:
			add(&corev1.PersistentVolumeClaim{}, volume.PersistentVolumeClaim.ClaimName)
		}
	}
	return mounted
}

// Uses tells whether a pod mounts the object, or has its name in DNS from it.
func Uses(pod *corev1.Pod, obj client.Object) bool {
	if _, isService := obj.(*corev1.Service); isService {
		return pod.Spec.Subdomain == obj.GetName()
	}
	return slices.ContainsFunc(Mounted(&pod.Spec), func(m client.Object) bool { return IsSame(m, obj) })
}

// PodsOf returns the pods that a StatefulSet or a Job owns, or that a Deployment's ReplicaSets do.
func (s State) PodsOf(workload client.Object) []*corev1.Pod {
	pods := Owned[*corev1.Pod](s, workload)
	for _, replicaSet := range Owned[*appsv1.ReplicaSet](s, workload) {
		pods = append(pods, Owned[*corev1.Pod](s, replicaSet)...)
	}
	return pods
}

// Count returns how many of the pods pass the test.
func Count(pods []*corev1.Pod, test func(*corev1.Pod) bool) (n int32) {
	for _, pod := range pods {
		if test(pod) {
			n++
		}
	}
	return n
}
