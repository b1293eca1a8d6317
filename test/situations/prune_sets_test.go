package situations_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	crcluster "sigs.k8s.io/controller-runtime/pkg/cluster"

	"github.com/hashdrift/hashdrift/drift"
)

// A set deletes nothing that the parent wants, that running pods use, or that holds data.

// mounting makes config the only volume of a workload, and returns the workload.
func (s *scene) mounting(workload, config *object) *object {
	return s.set(workload, fields{"$pod/volumes": `[{name: config, configMap: {name: ` + config.GetName() + `}}]`})
}

// A pause holds back the Deployment's move to its new ConfigMap, so its pods still mount the old one.
func TestPausedWorkloadKeepsItsConfig(t *testing.T) {
	s := newScene(t)
	s.manage()
	parent, web, old, next := s.parent(), s.deployment(), s.configMap(`{a: "1"}`), s.configMap(`{a: "2"}`)
	s.finishes(parent, each(old, s.mounting(web, old)), old)
	s.pauseByLabel(web)
	s.caughtUp(old, web)

	s.finishes(parent, each(next, s.mounting(web, next)), old)
	s.want(web, fields{"$pod/volumes/0/configMap/name": old.GetName()})
	s.wantStanding(old)
}

// Each replica has a Service of its own. While a scale-down is held back, the last replica runs and needs that Service.
func TestHeldScaleDownKeepsTheLastReplicasService(t *testing.T) {
	t.Parallel()
	for name, hold := range map[string]struct {
		pauses bool
		opts   []drift.Option
	}{
		"a pause":                {pauses: true},
		"ReportOnly on one call": {opts: []drift.Option{drift.ReportOnly()}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			parent, third := s.parent(), s.service(`{ports: [{port: 5432}]}`)
			database := s.set(s.workload("StatefulSet"), fields{"/spec/replicas": "3", "/spec/volumeClaimTemplates": claimTemplate})
			s.finishes(parent, each(database, third), third)

			if hold.pauses {
				s.pauseByLabel(database)
			}
			s.set(database, fields{"/spec/replicas": "2"})
			s.finishes(parent, func(ctx context.Context, set *drift.Set) { set.Ensure(ctx, database, hold.opts...) }, third)
			s.want(database, fields{"/spec/replicas": "3"})
			s.wantStanding(third)
		})
	}
}

// A pod of the earlier template may restart during the rollout, and then reads its ConfigMap again.
func TestOldConfigOutlivesTheRollout(t *testing.T) {
	s := newScene(t)
	parent, web, old, next := s.parent(), s.deployment(), s.configMap(`{v: "1"}`), s.configMap(`{v: "2"}`)
	use := func(config *object) setPass {
		t.Helper()
		s.set(web, fields{"$c/envFrom": `[{configMapRef: {name: ` + config.GetName() + `}}]`})
		return s.finishes(parent, each(config, web), config)
	}
	use(old)
	s.rolledOut(web)

	use(next)
	s.wantStanding(old)

	s.rollingOut(web)
	if p := use(next); p.Settled || p.resultOf(old).Reason == "" {
		t.Errorf("want an outcome that is not settled and says why the old ConfigMap stays, got %v", p.Results)
	}
	s.wantStanding(old)

	s.rolledOut(web)
	use(next)
	s.wantGone(old)
}

// Data does not come back, so a new name in desired is no consent to delete the object that holds it.
func TestRenameDestroysNoData(t *testing.T) {
	t.Parallel()
	for name, build := range map[string]func(*scene) *object{
		"a claim":     (*scene).claim,
		"a Namespace": (*scene).childNamespace,
		"a StatefulSet that takes its claims along": func(s *scene) *object {
			return s.set(s.workload("StatefulSet"), fields{"/spec/persistentVolumeClaimRetentionPolicy/whenDeleted": "Delete"})
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			s.manage()
			parent, old, renamed := s.parent(), build(s), build(s)
			s.finishes(parent, each(old), old)
			s.caughtUp(old)
			s.finishes(parent, each(renamed), old)
			s.wantStanding(old, renamed)
		})
	}
}

// The deletion of a Namespace would take along the Secret that the same pass has ensured in it.
func TestNamespaceWithAWantedChildStays(t *testing.T) {
	s := newScene(t)
	parent, namespace, secret := s.parent(), s.childNamespace(), s.secret(`{password: one}`)
	secret.SetNamespace(namespace.GetName())
	s.finishes(parent, each(namespace, secret), namespace, secret)
	s.finishes(parent, each(secret), namespace, secret)
	s.wantStanding(namespace, secret)
}

// Only its controller lifts a custom resource's finalizer, so the controller goes last, whatever the order of the kinds.
func TestControllerOutlivesItsFinalizingResource(t *testing.T) {
	s := newScene(t)
	s.defineOpen()
	parent, controller, bucket := s.parent(), s.deployment(), s.thing(`{size: 1}`)
	s.finishes(parent, each(controller))
	s.rolledOut(controller)
	s.finishes(parent, inOrder(controller, bucket))
	s.edit(bucket, "bucket-controller", fields{"/metadata/finalizers": "[lab.test/empty-first]"})

	for _, kinds := range [][]*object{{bucket, controller}, {controller, bucket}} {
		if p := s.finishes(parent, each(), kinds...); p.Settled {
			t.Error("the outcome is settled while a pruned child is still there")
		}
		if s.live(bucket).GetDeletionTimestamp() == nil {
			t.Error("the custom resource was not deleted")
		}
		s.wantStanding(controller)
	}

	s.edit(bucket, "bucket-controller", fields{"/metadata/finalizers": "null"})
	s.finishes(parent, each(), bucket, controller)
	s.wantGone(bucket, controller)
}

// Velero restores managedFields too, so a copy under another name has our stamp, our entry and our owner reference. Only its record tells it apart.
func TestRestoredCopyIsNotPruned(t *testing.T) {
	s := newScene(t)
	s.manage()
	parent, secret := s.parent(), s.secret(`{key: one}`)
	s.finishes(parent, each(secret), secret)

	saved := s.set(s.live(secret), fields{"/metadata/name": "backup", "/metadata/uid": "null", "/metadata/resourceVersion": "null"})
	backup := s.create(saved, "velero")
	s.edit(backup, "velero", fields{"/metadata/managedFields": s.spell(saved.GetManagedFields())})
	s.caughtUp(secret, backup)

	s.finishes(parent, each(secret), secret)
	s.wantStanding(secret, backup)
}

// The new Service fails because the old one has its node port, and the old one stays because the new one fails.
// A person can end that only if the outcome names the old one.
func TestBlockedRenameNamesItsPredecessor(t *testing.T) {
	s := newScene(t)
	s.manage()
	parent, old := s.parent(), s.service(`{type: NodePort, ports: [{port: 80}]}`)
	s.finishes(parent, each(old), old)
	s.caughtUp(old)
	renamed := s.service(`{type: NodePort, ports: [{port: 80, nodePort: ` + s.stored(old, "/spec/ports/0/nodePort") + `}]}`)

	var last setPass
	for range 4 {
		last = s.finish(parent, each(renamed), old)
	}
	s.wantMention(last.err, "already allocated")
	s.wantStanding(old)
	if said := fmt.Sprint(last.Results); !strings.Contains(said, old.GetName()) {
		t.Errorf("the results do not name the old Service: %s", said)
	}
}

// Two controllers that each finish a set for one parent take each other's children for surplus. Each deletion wakes
// the other controller at once, so the test makes their passes in turn with no wait. Like any fight, it must slow down.
func TestPruningFightIsPaced(t *testing.T) {
	const passes, mostDeletions = 200, 10
	s := newScene(t)
	s.manage()
	parent, children := s.parent(), []*object{s.configMap(`{of: web}`), s.configMap(`{of: backup}`)}
	deletions, asksAgain := 0, false
	for i := range passes {
		ours, theirs := children[i%2], children[1-i%2]
		p := s.finishes(parent, each(ours), ours)
		asksAgain = asksAgain || p.RequeueAfter > 0
		if p.resultOf(theirs).Action == drift.Pruned {
			deletions++
		}
		if deletions > mostDeletions {
			t.Fatalf("%d deletions in %d passes", deletions, i+1)
		}
		if len(p.requests) > 0 {
			s.caughtUp(children...)
		}
	}
	if !asksAgain {
		t.Error("no pass asked for another look, so what was put off would never be done")
	}
}

// The cache still shows a child that the tracker has deleted. If that passed for ready, the set would prune its stand-in and be left with nothing.
func TestPrunedChildThatIsWantedAgainIsNotTakenFromTheCache(t *testing.T) {
	s := newScene(t)
	watches := s.manageWithWatches()
	parent, first, standIn := s.parent(), s.configMap(`{a: "1"}`), s.configMap(`{b: "1"}`)
	s.finishes(parent, each(first), first)
	s.caughtUp(first)

	watches.hold("configmaps")
	s.finishes(parent, each(standIn), first)
	s.wantGone(first)

	p := s.finishes(parent, each(first), first)
	if s.stands(first) {
		return
	}
	if p.Ready {
		t.Error("the set is ready, and its only child does not exist")
	}
	s.wantStanding(standIn)
}

// A child whose annotations a webhook strips still has our owner reference and our entry. It must go, or else show in the outcome.
func TestUnstampedChildIsNoSilentLeak(t *testing.T) {
	s := newScene(t)
	s.manage()
	parent := s.parent()
	child := s.mutate(s.configMap(`{a: b}`), func(obj, _ map[string]any) { (&object{Object: obj}).SetAnnotations(nil) })
	s.finish(parent, each(child), child)
	s.caughtUp(child)
	s.want(child, fields{"/metadata/annotations": "null"})

	if p := s.finish(parent, each(), child); p.Settled && s.stands(child) {
		t.Error("the child stays, and the outcome says that none is left to prune")
	}
}

// A cache that has a kind in some namespaces refuses to list it in any other, and the parent's may be such another.
func TestPruningWithACacheOfTheChildrensNamespaceAlone(t *testing.T) {
	s := newScene(t)
	monitoring := s.newNamespace()
	s.manage(func(o *crcluster.Options) { o.Cache.DefaultNamespaces = map[string]cache.Config{monitoring: {}} })
	parent, dashboard := s.parent(), s.configMap(`{a: b}`)
	dashboard.SetNamespace(monitoring)
	s.lands(dashboard, drift.ControlledBy(parent))
	s.caughtUp(dashboard)

	if p := s.finishes(parent, each(), dashboard); len(p.Results) != 1 {
		t.Errorf("got %v, want one result", p.Results)
	}
	s.wantGone(dashboard)
}

// A set stands for all of one parent's children, so what a pass leaves out is deleted, and another parent's pass deletes none
// of them.
func TestSetTiesAndPrunesItsChildren(t *testing.T) {
	s := newScene(t)
	parent, a, b := s.typedParent("parent"), s.typedConfigMap("a", "1"), s.typedConfigMap("b", "1")
	parent.Generation = 7
	outcome := s.finishesAs("Created Created", parent, with(a), with(b))
	s.wantConditions(outcome, "True Settled", "True Ready")
	s.want(b, fields{"/metadata/ownerReferences/0/uid": string(parent.UID)})
	if !outcome.Settled || !outcome.Ready || outcome.RequeueAfter != 0 || outcome.Conditions()[0].ObservedGeneration != 7 {
		t.Errorf("got %+v", outcome)
	}

	s.wantConditions(s.finishesAs("Unchanged Pruned", parent, with(a)), "True Settled", "True Ready")
	s.awaitGone(b)
	s.finishesAs("", s.typedParent("another"))
	s.finishesAs("Pruned", parent)
}

// The child that has not landed may be the successor of the one that looks unwanted.
func TestSetPrunesNothingWhileAChildFailsOrWaits(t *testing.T) {
	s := newScene(t)
	parent, old, kept, db := s.typedParent("parent"), s.typedConfigMap("old", "1"), s.typedConfigMap("kept", "1"), s.typedDaemonSet("db", "db:1")
	s.finishesAs("Created Created Created", parent, with(old), with(kept), with(db))

	s.finishesAs("Failed Unchanged Waiting", parent, with(s.invalidConfigMap("kept")), with(db))
	s.finishesAs("Failed Unchanged Waiting", parent, with(kept, drift.Ignore("data[")), with(db))
	s.finishesAs("Failed Unchanged", parent, with(nil), with(db)) // which may stand for any child, so none is called unwanted
	s.finishesAs("Unchanged Waiting Waiting", parent, with(db), with(s.typedConfigMap("kept", "2"), drift.After(db)))
	s.tracker.For(parent).Ensure(s.reconcile(), db) // and an early return, with no Finish
	for _, child := range []client.Object{old, kept} {
		s.want(child, fields{"/data/key": `"1"`})
	}

	s.readyPods("db", 2)
	s.finishesAs("Unchanged Updated Pruned", parent, with(db), with(s.typedConfigMap("kept", "2"), drift.After(db)))
}
