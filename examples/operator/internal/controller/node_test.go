package controller

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// runPods stands in for a kubelet until the test ends: it reports each new pod as running and ready.
func (s *site) runPods() { s.runPodsIf(func(*corev1.Pod) bool { return true }) }

// runPodsIf is runPods, but leaves a pod pending for as long as the function says no.
func (s *site) runPodsIf(mayRun func(*corev1.Pod) bool) {
	running := client.RawPatch(types.MergePatchType, []byte(`{"status": {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}}`))
	stopped := make(chan struct{})
	s.Cleanup(func() { <-stopped })
	go func() {
		defer close(stopped)
		wait.UntilWithContext(s.Context(), func(ctx context.Context) {
			// What fails is tried again in the next round.
			var pods corev1.PodList
			_ = cluster.Admin.List(ctx, &pods, client.InNamespace(s.namespace), client.MatchingFields{"status.phase": "Pending"})
			for i := range pods.Items {
				if mayRun(&pods.Items[i]) {
					_ = cluster.Admin.Status().Patch(ctx, &pods.Items[i], running)
				}
			}
		}, 100*time.Millisecond)
	}()
}

// bindClaim provides a volume for an App's claim, and waits until the binder has bound it.
func (s *site) bindClaim(app string) {
	wanted := claim(s.app(app)).Spec
	must(s, cluster.Admin.Create(s.Context(), &corev1.PersistentVolume{ObjectMeta: metav1.ObjectMeta{Name: s.namespace}, Spec: corev1.PersistentVolumeSpec{
		AccessModes: wanted.AccessModes, Capacity: wanted.Resources.Requests, ClaimRef: &corev1.ObjectReference{Namespace: s.namespace, Name: app},
		PersistentVolumeSource: corev1.PersistentVolumeSource{HostPath: &corev1.HostPathVolumeSource{Path: "/unused"}},
	}}))
	s.await("Bound", "pvc/"+app, "{.status.phase}")
}
