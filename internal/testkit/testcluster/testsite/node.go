package testsite

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// RunPods stands in for a kubelet until the test ends: it reports each new pod as running and ready.
func (s *Site) RunPods() { s.RunPodsIf(func(*corev1.Pod) bool { return true }) }

// RunPodsIf is RunPods, but leaves a pod pending for as long as the function says no.
func (s *Site) RunPodsIf(mayRun func(*corev1.Pod) bool) {
	running := client.RawPatch(types.MergePatchType, []byte(`{"status": {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}}`))
	s.repeat(func(ctx context.Context) {
		var pods corev1.PodList
		_ = s.cluster.Admin.List(ctx, &pods, client.InNamespace(s.Namespace), client.MatchingFields{"status.phase": "Pending"})
		for i := range pods.Items {
			if mayRun(&pods.Items[i]) {
				_ = s.cluster.Admin.Status().Patch(ctx, &pods.Items[i], running)
			}
		}
	})
}

// ProvideVolumes stands in for a provisioner until the test ends: it makes a volume for each claim, which the real binder then binds.
func (s *Site) ProvideVolumes() {
	s.repeat(func(ctx context.Context) {
		var claims corev1.PersistentVolumeClaimList
		_ = s.cluster.Admin.List(ctx, &claims, client.InNamespace(s.Namespace))
		for _, claim := range claims.Items {
			if claim.Spec.VolumeName == "" {
				_ = s.cluster.Admin.Create(ctx, VolumeFor(&claim))
			}
		}
	})
}

// VolumeFor returns a volume that fits a stored claim, and is reserved for it.
func VolumeFor(claim *corev1.PersistentVolumeClaim) *corev1.PersistentVolume {
	volume := &corev1.PersistentVolume{ObjectMeta: metav1.ObjectMeta{Name: "pvc-" + string(claim.UID)}, Spec: corev1.PersistentVolumeSpec{
		AccessModes:            claim.Spec.AccessModes,
		Capacity:               claim.Spec.Resources.Requests,
		ClaimRef:               &corev1.ObjectReference{Namespace: claim.Namespace, Name: claim.Name, UID: claim.UID},
		PersistentVolumeSource: corev1.PersistentVolumeSource{HostPath: &corev1.HostPathVolumeSource{Path: "/unused"}},
	}}
	if class := claim.Spec.StorageClassName; class != nil {
		volume.Spec.StorageClassName = *class
	}
	return volume
}

// repeat runs one round after another until the test ends. A round may ignore an error, since the next one tries again.
func (s *Site) repeat(round func(context.Context)) {
	stopped := make(chan struct{})
	s.Cleanup(func() { <-stopped })
	go func() {
		defer close(stopped)
		wait.UntilWithContext(s.Context(), round, 100*time.Millisecond)
	}()
}
