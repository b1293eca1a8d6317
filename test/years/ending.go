package years

import (
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/test/years/world"
)

// longestWait is more than any timer of the library that a history can start. The longest runs for a minute.
const longestWait = 80 * time.Second

// gap is a way in which the cluster is not yet what it has to become. It is zero if there is none.
type gap struct{ cause, detail string }

// end stops the trouble in two stages, and judges what the cluster comes to after each.
func (g *game) end() {
	g.obstacles, g.world.Node = nil, world.Node{}
	g.take("catch-up")
	g.takeForAll("resume")
	g.await(g.gapWhileChangesWait)

	g.takeForAll("correct")
	g.takeForAll("lift")
	g.take("window:open")
	g.await(g.gapToTheSpec)
	g.judgeRest()
}

func (g *game) takeForAll(verb string) {
	for _, name := range databaseNames {
		g.take(verb + ":" + name)
	}
}

// await lets time pass until no database has a gap. The operator gets no pass that it has not asked for, and a person
// steps in only where a condition says what to do.
func (g *game) await(gapOf func(*database) gap) {
	hasAged := false
	for g.day(); g.firstGap(gapOf) != (gap{}); g.day() {
		switch {
		case g.followAdvice():
			g.Count(followedAdvice)
		case !hasAged && g.unwantedWorkloadHasAPlace():
			g.allow(placeIsKeptForThePatience)
			g.take("months")
			hasAged = true
		case !g.waitForTimers():
			found := g.firstGap(gapOf)
			g.blame(found.cause, "%s; %s", found.detail, g.conditions())
		}
	}
}

// waitForTimers is for a cluster in which nothing moves. It tells whether the operator gets it going again by itself.
func (g *game) waitForTimers() (hasChanged bool) {
	g.Count(longWaits)
	g.tracef("waits with %s", g.conditions())
	hasAsked := func() bool { return slices.ContainsFunc(databaseNames, g.process.isDue) }
	if !g.waits && hasAsked() {
		g.take("restart") // The timers of a fight and of the queue are in memory.
		return g.untilQuiet()
	}
	for since := time.Now(); hasAsked() && time.Since(since) < longestWait; {
		time.Sleep(shortWait)
		if g.untilQuiet() {
			return true
		}
	}
	return false
}

func (g *game) firstGap(gapOf func(*database) gap) gap {
	for _, name := range databaseNames {
		if found := gapOf(g.databases[name]); found != (gap{}) {
			return found
		}
	}
	return gap{}
}

func (g *game) unwantedWorkloadHasAPlace() bool {
	hasOne := func(w client.Object) bool { return !isReady(w) && g.wanted(g.databaseOf(w), w) == nil }
	return strings.Contains(g.conditions(), "MaxRolling") && slices.ContainsFunc(g.workloadsNow(), hasOne)
}

// followAdvice deletes a Job that has failed or never starts, and a broken pod of an abandoned revision.
func (g *game) followAdvice() (hasFollowed bool) {
	for _, job := range world.All[*batchv1.Job](g.world.State) {
		if isStuck := world.HasFailed(job) || neverStarts(job); isStuck && g.advisesDeletion(job) {
			g.tracef("a person deletes %s", job.Name)
			g.world.Delete(job)
			hasFollowed = true
		}
	}
	for _, servers := range world.All[*appsv1.StatefulSet](g.world.State) {
		for _, pod := range g.abandonedPods(servers) {
			if g.advisesDeletion(servers) {
				g.tracef("a person deletes %s", pod.Name)
				g.evict(pod)
				hasFollowed = true
			}
		}
	}
	g.settle()
	return hasFollowed
}

// advisesDeletion tells whether a condition of the object's parent names it, and goes on to speak of a deletion.
func (g *game) advisesDeletion(obj client.Object) bool {
	parent := g.parentOf(g.databaseOf(obj))
	if parent == nil {
		return false
	}
	for _, condition := range parent.Status.Conditions {
		_, advice, _ := strings.Cut(condition.Message, obj.GetName())
		if strings.Contains(strings.ToLower(advice), "delete") {
			return true
		}
	}
	return false
}

// abandonedPods returns those that run and are not ready, and that their StatefulSet would replace if they were.
func (g *game) abandonedPods(servers *appsv1.StatefulSet) []*corev1.Pod {
	return slices.DeleteFunc(g.world.State.PodsOf(servers), func(pod *corev1.Pod) bool {
		crashes := world.IsActive(pod) && pod.Status.Phase == corev1.PodRunning && !world.IsReady(pod)
		return !crashes || !world.IsOutdated(pod, servers)
	})
}
