package years

// This file is what docs/runbook.md has a person do.

import (
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hashdrift/hashdrift/test/years/operator"
	"github.com/hashdrift/hashdrift/test/years/world"
)

const (
	pauseLabel     = operator.Owner + "/paused"
	restartedAtKey = "kubectl.kubernetes.io/restartedAt"
	// scaledDown is a count that no spec asks for.
	scaledDown = 1
)

func isPaused(parent *operator.Database) bool {
	return parent != nil && parent.Labels[pauseLabel] != ""
}

func (g *game) pause(db *database) {
	if parent := g.livingParentOf(db); parent != nil {
		world.Change(g.world, "hashdrift-pause", parent, func(p *operator.Database) { p.Labels[pauseLabel] = "incident" })
	}
}

func (g *game) resume(db *database) {
	if parent := g.parentOf(db); isPaused(parent) {
		world.Change(g.world, "hashdrift-pause", parent, func(p *operator.Database) { delete(p.Labels, pauseLabel) })
	}
}

// setImage gives every shard a version that works, and deletes the pods that would keep it from rolling.
func (g *game) setImage(db *database) {
	db.manifest.hotfix = db.manifest.nextVersion()
	image := operator.ImagePrefix + db.manifest.hotfix
	db.facts.setByHand[image] = true
	for _, servers := range g.serversOf(db) {
		world.Change(g.world, "kubectl-set", servers, func(s *appsv1.StatefulSet) {
			s.Spec.Template.Spec.Containers[0].Image = image
		})
	}
	g.settle()
	for _, servers := range g.serversOf(db) {
		for _, pod := range g.abandonedPods(servers) {
			g.evict(pod)
		}
	}
}

// editConfig changes the first shard's config, and runs kubectl rollout restart.
func (g *game) editConfig(db *database) {
	name := g.desired(db).Shards[0].Config.Name
	config := world.Get[*corev1.ConfigMap](g.world.State, name)
	servers := world.Get[*appsv1.StatefulSet](g.world.State, name)
	if config == nil || servers == nil || world.IsTerminating(servers) {
		return
	}
	world.Change(g.world, "kubectl-edit", config, func(c *corev1.ConfigMap) {
		c.Data[operator.BuffersKey] = "edit " + g.unique()
	})
	world.Change(g.world, "kubectl-rollout", servers, func(s *appsv1.StatefulSet) {
		metav1.SetMetaDataAnnotation(&s.Spec.Template.ObjectMeta, restartedAtKey, time.Now().Format(time.RFC3339Nano))
	})
}

func (g *game) scaleDown(db *database) {
	for _, servers := range g.serversOf(db) {
		g.setScale(servers, scaledDown, "kubectl")
	}
}
