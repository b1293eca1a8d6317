package situations_test

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	crcluster "sigs.k8s.io/controller-runtime/pkg/cluster"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// Source wakes the parents that have read an object, and no others. The tests play the controller: they make the passes, and look into its queue.

// queue takes the place of a controller's.
type queue struct {
	workqueue.TypedRateLimitingInterface[reconcile.Request]
	*scene
	lock  sync.Mutex
	woken map[string]bool
}

func (q *queue) Add(request reconcile.Request) {
	q.lock.Lock()
	defer q.lock.Unlock()
	q.woken[request.Name] = true
}

// startSource starts one for parents of that kind, in a scene that has a manager.
func (s *scene) startSource(parent client.Object) *queue {
	s.Helper()
	q := &queue{scene: s, woken: map[string]bool{}}
	watches := s.tracker.Source(parent).(source.SyncingSource)
	must(s, watches.Start(s.Context(), q))
	must(s, watches.WaitForSync(s.Context()))
	return q
}

// cachedParent returns a new parent, once a controller could have been given it.
func (s *scene) cachedParent() *object {
	s.Helper()
	parent := s.parentWithGeneration()
	s.caughtUp(parent)
	return parent
}

// wakes checks that just these parents are woken, and empties the queue. An informer hands on its events in
// order, so one that should have woken nobody shows in the next check, if that is about the same kind.
func (q *queue) wakes(parents ...*object) {
	q.Helper()
	want := map[string]bool{}
	for _, parent := range parents {
		want[parent.GetName()] = true
	}
	testcluster.Eventually(q, patience, func() error {
		q.lock.Lock()
		defer q.lock.Unlock()
		if fmt.Sprint(q.woken) != fmt.Sprint(want) {
			return fmt.Errorf("it has woken %v, want %v", q.woken, want)
		}
		clear(q.woken)
		return nil
	})
}

// withSource returns a scene whose cache holds its own namespace and one other, and two parents.
func withSource(t *testing.T, opts ...drift.Option) (s *scene, q *queue, a, b *object, otherNamespace string) {
	s = newScene(t, opts...)
	otherNamespace = s.newNamespace()
	s.manage(func(o *crcluster.Options) { o.Cache.DefaultNamespaces[otherNamespace] = cache.Config{} })
	return s, s.startSource(&policyv1.PodDisruptionBudget{}), s.cachedParent(), s.cachedParent(), otherNamespace
}

func TestSourceWakesTheParentOfAChild(t *testing.T) {
	s, q, a, b, otherNamespace := withSource(t)
	near, far, others := s.configMap(`{a: b}`), s.configMap(`{a: b}`), s.configMap(`{a: b}`)
	far.SetNamespace(otherNamespace)
	role, web := s.clusterRole(), s.deployment()
	for life := range 2 {
		s.finishes(a, each(near, far, role, web))
		s.finishes(b, each(others))

		s.edit(others, "team", fields{"/metadata/labels/team": fmt.Sprint("a", life)}) // An addition wakes nobody.
		s.edit(near, "kubectl-edit", fields{"/data/a": "edited"})
		q.wakes(a)
		s.edit(far, "kubectl-edit", fields{"/data/a": "edited"})
		q.wakes(a)
		must(t, s.cluster.Admin.Delete(s.Context(), role))
		q.wakes(a)
		[]func(*object){s.rolledOut, s.rollingOut}[life](web)
		q.wakes(a)
		must(t, s.cluster.Admin.Delete(s.Context(), others))
		q.wakes(b)

		s.caughtUp(near, far, role, web, others)
		s.restart()
		q = s.startSource(&policyv1.PodDisruptionBudget{})
	}
}

func TestSourceWakesEachParentOfARetainedChild(t *testing.T) {
	s, q, a, b, _ := withSource(t)
	shared := s.configMap(`{a: b}`)
	s.finishes(a, eachWith(drift.Retain(), shared))
	s.finishes(b, eachWith(drift.Retain(), shared))
	s.edit(shared, "kubectl-edit", fields{"/data/a": "edited"})
	q.wakes(a, b)

	s.finishes(a, each())
	s.finishes(b, eachWith(drift.Retain(), shared))
	must(t, s.cluster.Admin.Delete(s.Context(), shared))
	q.wakes(b)
}

// No Ensure has named these since the restart.
func TestSourceWakesForWhatPruningHasLeft(t *testing.T) {
	s, _, a, _, _ := withSource(t, drift.Inventory())
	kept, paused := s.configMap(`{a: b}`), s.configMap(`{a: b}`)
	s.finishes(a, each(kept, paused))
	s.pauseByLabel(paused)
	s.caughtUp(kept, paused)
	s.restart()
	q := s.startSource(&policyv1.PodDisruptionBudget{})
	s.wantAction(s.finishes(a, each(kept)), drift.Skipped, paused)
	s.edit(paused, "user", fields{"/metadata/labels": "null"})
	q.wakes(a)
}

func TestSourceWakesThoseWhoRollOnAUsersConfig(t *testing.T) {
	s, q, a, b, _ := withSource(t)
	tls, other := s.secret(`{key: one}`), s.create(s.secret(`{key: one}`), "user")
	web, db := s.deployment(), s.deployment()
	s.caughtUp(other)
	s.finishes(a, eachWith(drift.RollOn(tls), web))
	s.lands(db, drift.ControlledBy(b), drift.RollOn(other))
	s.create(tls, "user")
	q.wakes(a)

	s.edit(tls, "user", fields{"/metadata/labels/team": "a"})
	s.edit(other, "user", fields{"/stringData/key": "two"})
	q.wakes(b)

	s.finishes(a, each(web))
	s.edit(tls, "user", fields{"/stringData/key": "two"})
	must(t, s.cluster.Admin.Delete(s.Context(), other))
	q.wakes(b)
}

func TestSourceWakesTheNextToRoll(t *testing.T) {
	s, q, a, b, _ := withSource(t, drift.MaxRolling(1, time.Hour))
	parents, fleet := []*object{a, b, s.cachedParent()}, []*object{s.deployment(), s.deployment(), s.deployment()}
	for i, web := range fleet {
		s.finishes(parents[i], each(web))
		s.rolledOut(web)
		q.wakes(parents[i])
		s.finishes(parents[i], each(web))
	}
	for i, want := range []drift.Action{drift.Updated, drift.Waiting, drift.Waiting} {
		s.wantAction(s.finishes(parents[i], each(s.set(fleet[i], fields{"$c/image": "web:2"}))), want, fleet[i])
	}
	s.rolledOut(fleet[0])
	q.wakes(a, b)
	s.wantAction(s.finishes(b, each(fleet[1])), drift.Updated, fleet[1])
}

func TestSourceWakesForAFailedResize(t *testing.T) {
	s, q, a, _, _ := withSource(t)
	claim := s.create(s.set(s.claim(), fields{"/metadata/name": "data-a-0"}), "statefulset-controller")
	s.finishes(a, eachWith(drift.GrowClaims(), s.set(s.object(statefulManifest), fields{"/spec/replicas": "1"})))
	s.editStatus(claim, "resizer", `{phase: Pending, conditions: [{type: ControllerResizeError, status: "True"}]}`)
	q.wakes(a)
}

func TestSourceWakesForAKindThatArrives(t *testing.T) {
	s, q, a, b, _ := withSource(t)
	thing, others := s.futureThing(`{size: 1}`), s.set(s.futureThing(`{}`), fields{"/metadata/name": "other"})
	s.finishes(a, eachWith(drift.IfServed(), thing))
	s.finishes(b, eachWith(drift.IfServed(), others))
	s.defineOpen()
	q.wakes(a, b)
	s.wantAction(s.finishes(a, eachWith(drift.IfServed(), thing)), drift.Created, thing)
	s.edit(thing, "kubectl-edit", fields{"/spec/size": "2"})
	q.wakes(a)
}

func TestSeveralControllersOnOneTracker(t *testing.T) {
	s, budgets, a, _, _ := withSource(t)
	alsoBudgets, configMaps := s.startSource(&policyv1.PodDisruptionBudget{}), s.startSource(&corev1.ConfigMap{})
	b := s.parent()
	s.caughtUp(b)
	shared, own := s.secret(`{a: b}`), s.secret(`{a: b}`)
	s.finishes(a, eachWith(drift.Retain(), shared))
	s.finishes(a, each()) // This is the pass of the second controller of that kind.
	s.finishes(b, each(own))
	must(t, s.cluster.Admin.Delete(s.Context(), shared))
	must(t, s.cluster.Admin.Delete(s.Context(), own))
	configMaps.wakes(b)
	budgets.wakes(a)
	alsoBudgets.wakes(a)
}

func TestSourceForgetsADeletedParent(t *testing.T) {
	s, q, a, b, _ := withSource(t)
	shared := s.configMap(`{a: b}`)
	s.finishes(a, eachWith(drift.Retain(), shared))
	s.finishes(b, eachWith(drift.Retain(), shared))
	must(t, s.cluster.Admin.Delete(s.Context(), a))
	s.caughtUp(a)
	s.finishes(a, eachWith(drift.Retain(), shared)) // This pass was still at work.
	s.edit(shared, "kubectl-edit", fields{"/data/a": "edited"})
	q.wakes(b)
}

// No event comes for these, and nothing may be missed in silence.
func TestSourcePollsWhatTheCacheLacks(t *testing.T) {
	t.Parallel()
	onlyOurs := func(o *crcluster.Options) {
		o.Cache.ByObject = map[client.Object]cache.ByObject{&corev1.Secret{}: {Label: labels.SelectorFromSet(labels.Set{"app": "ours"})}}
	}
	for name, test := range map[string]struct {
		option crcluster.Option
		want   time.Duration
	}{
		"the kind is not cached":     {disableFor(&corev1.Secret{}), time.Minute},
		"a selector leaves it out":   {onlyOurs, time.Minute},
		"the cache holds everything": {func(*crcluster.Options) {}, 0},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			tls, web := s.create(s.secret(`{key: one}`), "user"), s.deployment()
			s.manage(test.option)
			s.startSource(&policyv1.PodDisruptionBudget{})
			parent := s.cachedParent()
			if got := s.finishes(parent, eachWith(drift.RollOn(tls), web)).RequeueAfter; got != time.Minute {
				t.Errorf("it asks for a pass in %s, although nothing says yet that the cache will show the new child", got)
			}
			if strings.Contains(s.logs(), "next try") {
				t.Errorf("the creation reads like a failure: %s", s.logs())
			}
			s.caughtUp(web)
			if got := s.finishes(parent, eachWith(drift.RollOn(tls), web)).RequeueAfter; got != test.want {
				t.Errorf("it asks for a pass in %s, want %s", got, test.want)
			}
		})
	}
}

func TestSourceNeedsAManagerAndAParent(t *testing.T) {
	s := newScene(t)
	s.wantMention(s.tracker.Source(&corev1.ConfigMap{}).Start(context.Background(), nil), "NewForManager")
	s.manage()
	s.wantMention(s.tracker.Source(nil).Start(s.Context(), nil), "nil")
}

func TestSourceWithConcurrentPasses(t *testing.T) {
	s, q, a, b, _ := withSource(t, drift.Inventory())
	shared := s.create(s.secret(`{key: one}`), "user")
	s.caughtUp(shared)
	var workers sync.WaitGroup
	for _, parent := range []*object{a, b} {
		ctx, web := s.reconcile(), s.deployment()
		workers.Go(func() {
			for range 5 {
				set := s.tracker.For(parent)
				set.Ensure(ctx, web, drift.RollOn(shared))
				if _, err := set.Finish(ctx); err != nil {
					t.Error(err)
				}
			}
		})
	}
	workers.Wait()
	s.edit(shared, "user", fields{"/stringData/key": "two"})
	q.wakes(a, b)
}

// A label changes no generation, so For with GenerationChangedPredicate would miss it.
func TestSourceWakesAParentWhenItsPauseEnds(t *testing.T) {
	s, q, a, _, _ := withSource(t)
	s.pauseByLabel(a)
	q.wakes(a)
	s.edit(a, "kubectl-drift", fields{"/metadata/labels": "null"})
	q.wakes(a)
}

func TestSourceWaitsForTheParentsDefinition(t *testing.T) {
	s := newScene(t)
	s.manage()
	late := s.tracker.Source(s.futureThing(`{}`))
	must(t, late.Start(s.Context(), &queue{scene: s, woken: map[string]bool{}}))
	s.defineOpen()
	must(t, late.(source.SyncingSource).WaitForSync(s.reconcile()))
}
