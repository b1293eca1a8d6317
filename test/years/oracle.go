package years

// This file hands what happens to the rules in the files oracle_*.go. The oracle sees each of the operator's writes
// with the cluster as it was just before, and every event, whoever caused it.

import (
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/hashdrift/hashdrift/test/years/operator"
	"github.com/hashdrift/hashdrift/test/years/world"
)

// What the tally counts besides the exceptions, to show that a run has put the oracle to work.
const (
	judgedDeletions    = "deletions judged"
	judgedRolls        = "rolls judged"
	judgedReplacements = "replacements judged"
	judgedMigrations   = "migrations judged"
	judgedRests        = "clusters judged at rest"
	failedRequests     = "requests made to fail"
	restores           = "restores"
	followedAdvice     = "conditions whose advice was followed"
	longWaits          = "waits for a long timer"
)

func (g *game) judgeWrite(write world.Write, before world.State) {
	db, old, stored := g.current.db, write.In(before), write.In(g.world.State)
	if write.Kind == operator.DatabaseKind {
		return
	}
	if isPaused(g.livingParentOf(db)) {
		g.blame("pause: wrote to a child of a paused parent", "%s %s", write.Kind.Kind, write.Name)
	}
	if write.IsDeletion {
		if old != nil && !world.IsTerminating(old) {
			g.judgeDeletion(db, old, before)
		}
		return
	}
	if old == nil {
		g.judgeCreation(write, stored)
	}
	switch stored := stored.(type) {
	case *appsv1.StatefulSet, *appsv1.Deployment:
		g.judgeWorkload(db, old, stored)
	case *batchv1.Job:
		if old == nil {
			g.judgeNewMigration(stored)
		}
	}
}

func (g *game) observe(events []world.Event) {
	g.changes += len(events)
	g.untold = append(g.untold, events...)
	for _, e := range events {
		if isCopy(e.Object) && g.current != nil {
			g.copies[e.Object.GetName()] = g.current.db
		}
		g.judgeEvent(e)
	}
	g.endFinishedRolls()
}

func (g *game) judgeEvent(e world.Event) {
	db := g.databaseOf(e.Object)
	switch obj := e.Object.(type) {
	case *corev1.PersistentVolumeClaim:
		if e.BeginsDeletion() {
			g.judgeLostClaim(obj)
		}
	case *corev1.Secret:
		g.judgePassword(db, obj)
		g.followConfig(obj)
	case *corev1.ConfigMap:
		g.followConfig(obj)
	case *appsv1.Deployment:
		g.judgeCount(db, obj)
		g.followWorkload(obj)
	case *appsv1.StatefulSet:
		g.followWorkload(obj)
	case *corev1.Pod:
		g.judgePod(db, obj, e)
	}
}

func (g *game) judgePod(db *database, pod *corev1.Pod, e world.Event) {
	if e.IsGone || pod.Status.Phase != corev1.PodRunning {
		delete(g.migrating, pod.UID)
	}
	old, _ := e.Before.(*corev1.Pod)
	switch {
	case old == nil:
		g.judgePartition(pod)
	case e.BeginsDeletion():
		g.judgeStop(old)
	case old.Status.Phase == pod.Status.Phase:
	case pod.Status.Phase == corev1.PodRunning:
		g.startedOn[pod.UID] = g.configsOf(&pod.Spec)
		g.judgeStart(db, pod)
	case pod.Status.Phase == corev1.PodSucceeded:
		db.facts.migrated[world.Image(&pod.Spec)] = true
	}
}

func (g *game) judgePass(db *database, isClean bool) {
	for _, kind := range g.process.cache.Asked() {
		if g.cluster.Scheme.Recognizes(kind) && !g.process.cache.Has(kind) {
			g.blame("rights: needs an informer for a kind that the role may not watch", "%s", kind.Kind)
		}
	}
	parent := g.livingParentOf(db)
	if isClean && parent != nil && !isPaused(parent) {
		g.creditPass(db, parent)
	}
}
