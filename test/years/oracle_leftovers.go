package years

// At rest nothing is left over, and what stays on purpose has what it needs and is named in a condition.

import (
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/test/years/operator"
	"github.com/hashdrift/hashdrift/test/years/world"
)

// unwanted returns the database's objects that no parent wants. The user's own, the claims, and what a workload
// has made for itself are not among them.
func (g *game) unwanted(db *database) []client.Object {
	certificate := g.desired(db).Certificate
	return slices.DeleteFunc(g.objectsOf(db), func(obj client.Object) bool {
		switch obj.(type) {
		case *operator.Database, *corev1.PersistentVolumeClaim:
			return true
		}
		isAWorkloads := isMadeByAController(obj) && len(obj.GetOwnerReferences()) > 0
		return isAWorkloads || world.IsSame(obj, certificate) || g.wanted(db, obj) != nil
	})
}

func (g *game) leftover(db *database) gap {
	var retained []string
	for _, obj := range g.unwanted(db) {
		switch g.reasonToStay(db, obj) {
		case exception{}:
			if isCopy(obj) {
				return gap{"leftover: a replacement's copy stays", world.NameOf(obj)}
			}
			return gap{"leftover: an unwanted " + world.KindOf(obj) + " stays", obj.GetName()}
		case retainedForItsData:
			retained = append(retained, obj.GetName())
			if found := g.unprotectedShard(obj); found != (gap{}) {
				return found
			}
		}
	}
	isNamed := func(name string) bool { return strings.Contains(g.messagesOf(db), name) }
	if len(retained) > 0 && !slices.ContainsFunc(retained, isNamed) {
		return gap{"leftover: no condition names what is retained", strings.Join(retained, ", ")}
	}
	return gap{}
}

func (g *game) unprotectedShard(retained client.Object) gap {
	_, isShard := retained.(*appsv1.StatefulSet)
	if isShard && world.Get[*policyv1.PodDisruptionBudget](g.world.State, retained.GetName()) == nil {
		return gap{"deletion: a retained shard has lost its disruption budget", retained.GetName()}
	}
	return gap{}
}

// reasonToStay returns the exception under which an unwanted object may stay, or zero.
func (g *game) reasonToStay(db *database, obj client.Object) exception {
	hasParent := g.parentOf(db) != nil
	switch stray := g.strays[obj.GetUID()]; {
	case isMadeByAController(obj):
		return g.reasonForOrphans(db, obj.GetLabels()[operator.PartLabel])
	case !hasParent && world.IsSame(obj, g.desired(db).Password) && len(obj.GetOwnerReferences()) == 0:
		return passwordIsRetained
	case stray != exception{}:
		return stray
	case !hasParent:
		return exception{}
	case g.hasData(obj):
		return retainedForItsData
	}
	return g.reasonInAnother(db, obj)
}

// reasonForOrphans is for the pods and the revisions of a shard that was between its two StatefulSets.
func (g *game) reasonForOrphans(db *database, part string) exception {
	switch w := g.workloads[db.name+"-"+part]; {
	case w == nil, !w.wasLeftMidway && !w.isBeingReplaced:
		return exception{}
	case w.wasLeftMidway:
		return orphanedWhenTheParentWent
	}
	return orphanedWhenTheShardWent
}

// reasonInAnother is for what stays for the sake of another object that stays.
func (g *game) reasonInAnother(db *database, obj client.Object) exception {
	_, isConfigMap := obj.(*corev1.ConfigMap)
	for _, other := range g.unwanted(db) {
		switch other := other.(type) {
		case *appsv1.StatefulSet:
			hasEarlierPods := other.Status.CurrentRevision != other.Status.UpdateRevision || !isReady(other)
			isItsOwn := obj.GetName() == other.Name && !world.IsSame(obj, other)
			if isItsOwn || isConfigMap && hasEarlierPods {
				return neededByAShardThatStays
			}
		case *unstructured.Unstructured:
			if isConfigMap {
				return retainedWithAnArchive
			}
		case *corev1.Pod:
			isItsOwn := obj.GetName() == db.name+"-"+other.Labels[operator.PartLabel]
			if isItsOwn || isConfigMap || isCopy(obj) {
				return g.reasonForOrphans(db, other.Labels[operator.PartLabel])
			}
		}
	}
	return exception{}
}
