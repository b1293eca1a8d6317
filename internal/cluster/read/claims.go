package read

import (
	"context"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/model/kinds"
)

// OwnedClaim names a claim that the garbage collector would delete with an object, or returns "" if there is none. The
// claim's owner reference says so, or that of the StatefulSet which owns the claim.
//
// It asks the server only about the kinds of [kinds.MayOwnClaims]. If the operator may not list claims, a StatefulSet goes
// by its policy alone. A custom resource has nothing else to go by, so that is an error.
func (all *Sources) OwnedClaim(ctx context.Context, owner client.Object, gvk schema.GroupVersionKind) (string, error) {
	if !kinds.MayOwnClaims(gvk) || owner.GetUID() == "" {
		return "", nil
	}
	name, err := all.ownedClaim(ctx, owner, kinds.IsCustom(gvk))
	switch {
	case !apierrors.IsForbidden(err):
		return name, err
	case kinds.IsCustom(gvk):
		return "", fmt.Errorf("it may own claims, so to delete it takes the verb list on PersistentVolumeClaims, and get "+
			"on any StatefulSet that owns one, or else the option Disposable: %w", err)
	}
	return "", nil
}

func (all *Sources) ownedClaim(ctx context.Context, owner client.Object, mayOwnStatefulSets bool) (string, error) {
	isItsOwn := func(obj client.Object) bool {
		return slices.ContainsFunc(obj.GetOwnerReferences(), func(ref metav1.OwnerReference) bool { return ref.UID == owner.GetUID() })
	}
	stays := func(claim client.Object) bool { return claim.GetDeletionTimestamp() == nil }
	source := all.Uncached(corev1.SchemeGroupVersion.WithKind("PersistentVolumeClaim"))
	claims, err := source.Stored(ctx, false, stays, client.InNamespace(owner.GetNamespace()))
	if i := slices.IndexFunc(claims, isItsOwn); i >= 0 {
		return claims[i].GetName(), nil
	} else if err != nil || !mayOwnStatefulSets {
		return "", err
	}
	isRead := map[types.UID]bool{}
	for _, claim := range claims {
		for _, ref := range claim.GetOwnerReferences() {
			if ref.APIVersion != "apps/v1" || ref.Kind != "StatefulSet" || isRead[ref.UID] {
				continue
			}
			isRead[ref.UID] = true
			key := client.ObjectKey{Namespace: claim.GetNamespace(), Name: ref.Name}
			if set, err := all.Server(appsv1.SchemeGroupVersion.WithKind(ref.Kind), key).Get(ctx); err != nil {
				return "", err
			} else if set != nil && isItsOwn(set) {
				return claim.GetName(), nil
			}
		}
	}
	return "", nil
}
