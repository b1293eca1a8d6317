package years

// Some things must not wait for the window, for a partition to be lifted, or for the user to correct a mistake.

import (
	"cmp"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/test/years/operator"
	"github.com/hashdrift/hashdrift/test/years/world"
)

func (g *game) gapWhileChangesWait(db *database) gap {
	parent := g.livingParentOf(db)
	if parent == nil {
		return gap{}
	}
	c := g.desired(db)
	return cmp.Or(g.missingTie(parent, c), g.standingEdit(c), g.smallClaim(db, c), g.withdrawnSecret(db, c))
}

func (g *game) missingTie(parent *operator.Database, c operator.Children) gap {
	for _, desired := range c.All() {
		stored := g.world.State.Like(desired)
		isRetained := desired == client.Object(c.Password) && !parent.Spec.DeleteDisks
		switch {
		case stored == nil, world.IsTerminating(stored), isTied(stored, parent) != isRetained:
		case isRetained:
			return gap{"tie: a retained password is tied to its parent", stored.GetName()}
		case g.hasData(stored) && g.strays[stored.GetUID()] != exception{}:
			g.allow(dataIsNotTiedAgain)
		default:
			return gap{"tie: a " + world.KindOf(stored) + " is not tied to its parent", stored.GetName()}
		}
	}
	return gap{}
}

func isTied(child client.Object, parent *operator.Database) bool {
	if child.GetNamespace() == parent.Namespace {
		return metav1.IsControlledBy(child, parent)
	}
	return child.GetLabels()[annotate.ParentKey(operator.Owner)] != ""
}

// hasData tells whether claims would go with the object.
func (g *game) hasData(obj client.Object) bool {
	if servers, isShard := obj.(*appsv1.StatefulSet); isShard && world.DeletesClaims(servers) {
		return true
	}
	return len(world.Owned[*corev1.PersistentVolumeClaim](g.world.State, obj)) > 0
}

func (g *game) standingEdit(c operator.Children) gap {
	for _, shard := range c.Shards {
		servers := world.Get[*appsv1.StatefulSet](g.world.State, shard.Servers.Name)
		if servers != nil && *servers.Spec.Replicas == scaledDown {
			return gap{"meanwhile: a shard that someone has scaled down stays so", servers.Name}
		}
	}
	return gap{}
}

// smallClaim leaves alone the shards that wait for their migration, since After holds every change.
func (g *game) smallClaim(db *database, c operator.Children) gap {
	migration := world.Get[*batchv1.Job](g.world.State, c.Migration.Name)
	if migration == nil || migration.Status.CompletionTime == nil || db.manifest.DiskGi < db.manifest.largestGi {
		return gap{}
	}
	for _, shard := range c.Shards {
		if g.world.State.Like(shard.Servers) == nil {
			continue
		}
		if name := g.firstSmallClaim(shard.Servers); name != "" {
			return gap{"meanwhile: a claim has not grown", name}
		}
	}
	return gap{}
}

// firstSmallClaim also looks at those of replicas that were scaled away.
func (g *game) firstSmallClaim(desired *appsv1.StatefulSet) string {
	for ordinal := int32(0); g.world.State.ClaimOf(desired, ordinal) != nil; ordinal++ {
		claim := g.world.State.ClaimOf(desired, ordinal)
		if claim.Status.Capacity.Storage().Cmp(diskSizeOf(desired)) < 0 {
			return claim.Name
		}
	}
	return ""
}

// withdrawnSecret is for a database that runs well, and waits for nothing but the window.
func (g *game) withdrawnSecret(db *database, c operator.Children) gap {
	objects := g.objectsOf(db)
	i := slices.IndexFunc(objects, func(obj client.Object) bool { return obj.GetNamespace() == g.world.Elsewhere })
	if i < 0 || c.Connection != nil || g.strays[objects[i].GetUID()] != (exception{}) {
		return gap{}
	}
	isMissing := func(child client.Object) bool {
		return child != client.Object(c.Migration) && g.world.State.Like(child) == nil
	}
	hasMistake := db.manifest.DiskGi < db.manifest.largestGi
	if hasMistake || slices.ContainsFunc(c.All(), isMissing) || slices.ContainsFunc(objects, isUnwell) {
		return gap{}
	}
	return gap{"meanwhile: a withdrawn Secret stays in the other namespace", objects[i].GetName()}
}

func isUnwell(obj client.Object) bool {
	if job, isJob := obj.(*batchv1.Job); isJob {
		return job.Status.CompletionTime == nil
	}
	return templateOf(obj) != nil && !isReady(obj)
}
