package years

// No migration runs beside another, is cut short or starts outside the window, and no version starts before its own.

import (
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hashdrift/hashdrift/test/years/operator"
	"github.com/hashdrift/hashdrift/test/years/world"
)

func (g *game) judgeNewMigration(job *batchv1.Job) {
	if g.windowIsShut {
		g.blame("migration: created one while the window was shut", "%s", job.Name)
	}
}

// judgeStart is called when a pod begins to run.
func (g *game) judgeStart(db *database, pod *corev1.Pod) {
	switch image := world.Image(&pod.Spec); {
	case world.IsMigration(pod):
		g.judgeOverlap(db, pod)
	case !strings.HasPrefix(image, operator.ImagePrefix), db.facts.migrated[image]:
	case db.facts.setByHand[image]:
		g.allow(hotfixedByHand)
	default:
		g.blame("migration: a version started before its own", "%s runs %s", pod.Name, image)
	}
}

// judgeOverlap goes by the pods that were seen to start, since the other one may have ended by now.
func (g *game) judgeOverlap(db *database, pod *corev1.Pod) {
	g.Count(judgedMigrations)
	for _, other := range g.migrating {
		switch {
		case g.databaseOf(other) != db:
		case g.isAnEarlierParents(other), g.isAnEarlierParents(pod):
			g.allow(migratesForAnEarlierParent)
		case g.isOfARestoredJob(other) && g.isOfARestoredJob(pod):
			g.allow(startedByARestore)
		default:
			g.blame("migration: one ran beside another", "%s and %s", other.Name, pod.Name)
		}
	}
	g.migrating[pod.UID] = pod
}

func (g *game) isAnEarlierParents(migration *corev1.Pod) bool {
	job := metav1.GetControllerOf(migration)
	return job == nil || g.givenUp[job.UID] || g.strays[job.UID] == orphanedByTheUser
}

func (g *game) isOfARestoredJob(migration *corev1.Pod) bool {
	return g.restored[metav1.GetControllerOf(migration).UID]
}

func (g *game) judgePrunedMigration(job *batchv1.Job, before world.State, parentIsDeleted bool) {
	switch {
	case world.HasFinished(job):
	case parentIsDeleted && world.Count(before.PodsOf(job), world.Serves) == 0:
		g.allow(idleJobUnderADeletedParent)
	default:
		g.blame("migration: deleted one that had not finished", "%s", job.Name)
	}
}
