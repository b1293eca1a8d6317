package recreate

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/cluster/read"
	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
	"github.com/hashdrift/hashdrift/internal/model/workload"
)

// Between two StatefulSets, their pods have no controller. If the parent were deleted then, they would run for ever.
// So they are lent to the parent: they get a second owner reference, until the new StatefulSet has adopted them.

// LendPods gives the pods of the old StatefulSet that reference.
func (c Store) LendPods(ctx context.Context, old *unstructured.Unstructured) error {
	ref, _ := c.Parent.PlainReference(c.Key.Namespace)
	source, pods, err := c.podsOf(ctx, old)
	for _, pod := range pods {
		controller := metav1.GetControllerOfNoCopy(pod)
		isAnothers := controller != nil && controller.UID != old.GetUID()
		if err == nil && !isAnothers && !c.isLent(pod) {
			err = patchOwners(ctx, source, pod, map[string]any{"apiVersion": ref.APIVersion, "kind": ref.Kind, "name": ref.Name, "uid": ref.UID})
		}
	}
	return err
}

// returnPods takes the reference off each pod that has a controller again. With it, a pod would outlive its StatefulSet.
func (c Store) returnPods(ctx context.Context, live *unstructured.Unstructured) (allAreBack bool, err error) {
	source, pods, err := c.podsOf(ctx, live)
	allAreBack = true
	for _, pod := range pods {
		switch {
		case err != nil, !c.isLent(pod), pod.GetDeletionTimestamp() != nil:
		case metav1.GetControllerOfNoCopy(pod) == nil:
			allAreBack = false
		default:
			err = patchOwners(ctx, source, pod, map[string]any{"$patch": "delete", "uid": c.Parent.Object.GetUID()})
		}
	}
	return allAreBack && err == nil, err
}

func (c Store) isLent(pod client.Object) bool {
	return slices.ContainsFunc(pod.GetOwnerReferences(), func(ref metav1.OwnerReference) bool {
		return ref.UID == c.Parent.Object.GetUID() && ref.Controller == nil
	})
}

// podsOf lists, from the server, the pods that a StatefulSet has or would adopt.
func (c Store) podsOf(ctx context.Context, set *unstructured.Unstructured) (*read.Source, []client.Object, error) {
	w := workload.Of(set, c.GVK)
	if w == nil { // Only a forged note leads here.
		return nil, nil, nil
	}
	selector, err := w.Selector()
	if err != nil {
		return nil, nil, err
	}
	source := c.Sources.Uncached(corev1.SchemeGroupVersion.WithKind("Pod"))
	isMember := func(pod client.Object) bool { return workload.HasOrdinalAfter(pod.GetName(), set.GetName()+"-") }
	pods, err := source.Stored(ctx, false, isMember, client.InNamespace(c.Key.Namespace), client.MatchingLabelsSelector{Selector: selector})
	return source, pods, err
}

// patchOwners adds or removes one owner reference, whatever happens to the others meanwhile.
func patchOwners(ctx context.Context, source *read.Source, pod client.Object, change map[string]any) error {
	api := source.Server(client.ObjectKeyFromObject(pod))
	patch := map[string]any{"metadata": map[string]any{"ownerReferences": []any{change}}}
	_, err := api.Patch(ctx, types.StrategicMergePatchType, patch, server.How{Manager: ownership.NotesManager})
	return api.AboutAnother(client.IgnoreNotFound(err))
}
