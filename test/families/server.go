package families

// This file is what the game knows of the API server. Nobody else writes to a family, so a list after each write keeps that exact.

import (
	"maps"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// The resources of the children.
const (
	configMaps      = "configmaps"
	secrets         = "secrets"
	serviceAccounts = "serviceaccounts"
	claims          = "persistentvolumeclaims"
	deployments     = "deployments"
)

var emptyLists = map[string]client.ObjectList{
	configMaps:      &corev1.ConfigMapList{},
	secrets:         &corev1.SecretList{},
	serviceAccounts: &corev1.ServiceAccountList{},
	claims:          &corev1.PersistentVolumeClaimList{},
	deployments:     &appsv1.DeploymentList{},
}

// resourceOf returns the resource of a child or of a list of children in its Go type, and "" for anything else.
func resourceOf(obj runtime.Object) string {
	switch obj.(type) {
	case *corev1.ConfigMap, *corev1.ConfigMapList:
		return configMaps
	case *corev1.Secret, *corev1.SecretList:
		return secrets
	case *corev1.ServiceAccount, *corev1.ServiceAccountList:
		return serviceAccounts
	case *corev1.PersistentVolumeClaim, *corev1.PersistentVolumeClaimList:
		return claims
	case *appsv1.Deployment, *appsv1.DeploymentList:
		return deployments
	}
	return ""
}

func kindOf(stored client.Object) string { return stored.GetObjectKind().GroupVersionKind().Kind }

// objects are stored objects by name. They are never changed, so the cache can keep them.
type objects map[string]client.Object

// refresh lists the family's objects of one resource.
func (g *game) refresh(resource string) {
	list := emptyLists[resource].DeepCopyObject().(client.ObjectList)
	must(g.admin.List(g.ctx, list, client.MatchingLabels{familyLabel: g.parent.GetName()}))
	found := objects{}
	must(meta.EachListItem(list, func(item runtime.Object) error {
		gvk, err := g.admin.GroupVersionKindFor(item)
		item.GetObjectKind().SetGroupVersionKind(gvk)
		found[item.(client.Object).GetName()] = item.(client.Object)
		return err
	}))
	g.stored[resource] = found
	g.inform(resource)
}

// existing returns all of the family's children that the server has.
func (g *game) existing() objects {
	all := objects{}
	for _, found := range g.stored {
		maps.Copy(all, found)
	}
	return all
}

// update has a manager change a child, if it exists.
func update[T client.Object](g *game, child T, manager string, change func(T)) {
	stored := g.existing()[child.GetName()]
	if stored == nil {
		return
	}
	changed := stored.DeepCopyObject().(T)
	change(changed)
	must(g.admin.Update(g.ctx, changed, client.FieldOwner(manager)))
	g.changedByOthers(child)
}

// changedByOthers is called after someone who is not the operator has changed or deleted a child.
func (g *game) changedByOthers(child client.Object) {
	g.refresh(resourceOf(child))
	g.miss(child)
}

// must ends the history on an error of the game's own. See [play].
func must(err error) {
	if err != nil {
		panic(err)
	}
}
