package world

// This file stands in for the storage driver, the operator of the archives, and a backup tool.

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/hashdrift/hashdrift/test/years/operator"
)

// SnapshotFinalizer is a backup tool's. It keeps an object that is being deleted until the next RunStorage.
const SnapshotFinalizer = "backup.lab.test/last-snapshot"

// RunStorage binds and resizes the claims, gives each archive its claim, and lets go of what the backup tool kept.
func (w *World) RunStorage() {
	for _, obj := range All[client.Object](w.State) {
		if IsTerminating(obj) {
			w.release(obj)
			continue
		}
		switch obj := obj.(type) {
		case *corev1.PersistentVolumeClaim:
			w.provide(obj)
		case *unstructured.Unstructured:
			w.runArchive(obj)
		}
	}
}

// provide writes only the claim's status. Nothing in these histories reads a PersistentVolume.
func (w *World) provide(claim *corev1.PersistentVolumeClaim) {
	request := claim.Spec.Resources.Requests
	if claim.Status.Capacity.Storage().Cmp(*request.Storage()) >= 0 {
		return
	}
	changed := claim.DeepCopy()
	changed.Status.Phase, changed.Status.Capacity = corev1.ClaimBound, request
	Must(client.IgnoreNotFound(w.Client.Status().Patch(w.ctx, changed, client.MergeFrom(claim))))
}

func (w *World) runArchive(archive *unstructured.Unstructured) {
	const manager = "archive-operator"
	owners := []metav1.OwnerReference{*metav1.NewControllerRef(archive, operator.ArchiveKind)}
	switch claim := Get[*corev1.PersistentVolumeClaim](w.State, archive.GetName()); {
	case claim == nil:
		claim = &corev1.PersistentVolumeClaim{ObjectMeta: metav1.ObjectMeta{
			Namespace: archive.GetNamespace(), Name: archive.GetName(), OwnerReferences: owners,
			Labels: map[string]string{operator.DatabaseLabel: archive.GetLabels()[operator.DatabaseLabel]},
		}}
		claim.Spec.AccessModes = []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce}
		claim.Spec.Resources.Requests = corev1.ResourceList{corev1.ResourceStorage: resource.MustParse("1Gi")}
		Must(w.Client.Create(w.ctx, claim, client.FieldOwner(manager)))
	case len(claim.OwnerReferences) == 0:
		Change(w, manager, claim, func(claim *corev1.PersistentVolumeClaim) { claim.OwnerReferences = owners })
	case archive.GetAnnotations()[operator.ArchiveClaimKey] == "":
		Change(w, manager, client.Object(archive), func(archive client.Object) {
			annotations := archive.GetAnnotations()
			if annotations == nil {
				annotations = map[string]string{}
			}
			annotations[operator.ArchiveClaimKey] = claim.Name
			archive.SetAnnotations(annotations)
		})
	}
}

func (w *World) release(obj client.Object) {
	if controllerutil.ContainsFinalizer(obj, SnapshotFinalizer) {
		Change(w, "backup", obj, func(obj client.Object) { controllerutil.RemoveFinalizer(obj, SnapshotFinalizer) })
	}
}
