package situations_test

import (
	"fmt"
	"testing"

	"github.com/hashdrift/hashdrift/drift"
)

// Pruning keeps a child that a claim names as its owner, and what a workload that stays runs on.

// ownedBy creates an object that another controller has made for its owner.
func (s *scene) ownedBy(owner, obj *object) *object {
	s.Helper()
	reference := fmt.Sprintf(`[{apiVersion: %s, kind: %s, name: %s, uid: %s}]`,
		owner.GetAPIVersion(), owner.GetKind(), owner.GetName(), s.live(owner).GetUID())
	return s.create(s.set(obj, fields{"/metadata/ownerReferences": reference}), "their-controller")
}

// claimOwners each return a child, once it has been ensured and owns a claim.
var claimOwners = map[string]func(s *scene, parent *object) *object{
	"a custom resource": func(s *scene, parent *object) *object {
		db := s.thing(`{size: 1}`)
		s.finishes(s.live(parent), each(db))
		s.ownedBy(db, s.claim())
		return db
	},
	"a custom resource, through a StatefulSet": func(s *scene, parent *object) *object {
		db := s.thing(`{size: 1}`)
		s.finishes(s.live(parent), each(db))
		s.ownedBy(s.ownedBy(db, s.workload("StatefulSet")), s.claim())
		return db
	},
	"a StatefulSet whose controller has yet to act on Retain": func(s *scene, parent *object) *object {
		db := s.set(s.workload("StatefulSet"), fields{"/spec/volumeClaimTemplates": claimTemplate})
		s.finishes(s.live(parent), each(db))
		s.ownedBy(db, s.set(s.claim(), fields{"/metadata/name": "data-" + db.GetName() + "-0", "/metadata/labels/app": "web"}))
		return db
	},
}

func TestOwnerOfAClaimIsRetained(t *testing.T) {
	t.Parallel()
	for name, create := range claimOwners {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, drift.Inventory())
			s.defineOpen()
			parent := s.parent()
			db := create(s, parent)
			pass := func() setPass { return s.finish(s.live(parent), each(), db) }
			for requests := 0; s.crashAfter(requests, func() { pass() }); requests++ {
				s.wantStanding(db)
			}
			s.eachLife(func() {
				p := pass()
				s.wantAction(p, drift.Retained, db)
				s.wantConditions(p.Outcome, "True", "True")
				s.wantMention(fmt.Errorf("%v", p.Conditions()), db.GetName())
			})
			s.freezeTyped(s.live(parent), s.live(db)) // This cache shows no claim.
			s.wantAction(pass(), drift.Retained, db)
			s.wantStanding(db)
		})
	}
}

func TestCustomResourceThatOwnsNoClaimIsPruned(t *testing.T) {
	s := newScene(t)
	s.defineOpen()
	parent, db := s.parent(), s.thing(`{size: 1}`)
	s.finishes(parent, each(db))
	s.ownedBy(s.create(s.thing(`{size: 2}`), "user"), s.claim())
	s.wantAction(s.finishes(parent, each(), db), drift.Pruned, db)
}

// With no right to look, it is not known whether disks would go along.
func TestPruningACustomResourceTakesListOnClaimsOrDisposable(t *testing.T) {
	s := newScene(t)
	s.defineOpen()
	parent, db, cache := s.parent(), s.thing(`{size: 1}`), s.thing(`{size: 2}`)
	s.confine(db, "get", "list", "create", "patch", "delete")
	s.grantParents()
	s.finishes(parent, eachMember(with(db), with(cache, drift.Disposable())))
	p := s.finish(parent, each(), db)
	s.wantMention(p.err, "list on PersistentVolumeClaims")
	s.wantMention(p.err, "Disposable")
	s.wantKept(db)
	s.wantGone(cache)
}

func TestRetainedShardKeepsWhatItRunsOn(t *testing.T) {
	s := newScene(t, drift.Inventory())
	parent := s.parent()
	shard := s.set(s.workload("StatefulSet"), fields{
		"/spec/volumeClaimTemplates": claimTemplate, "/spec/persistentVolumeClaimRetentionPolicy/whenDeleted": "Delete",
	})
	clients := s.service(`{selector: {app: web}, ports: [{port: 80}]}`)
	outside := s.service(`{type: NodePort, selector: {app: web}, ports: [{port: 80}]}`)
	budget := s.object(`{apiVersion: policy/v1, kind: PodDisruptionBudget, spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}}}}`)
	s.finishes(parent, each(shard, clients, outside, budget))
	pass := func() { s.finish(s.live(parent), each()) }
	for requests := 0; s.crashAfter(requests, pass); requests++ {
		s.wantStanding(shard, clients, budget)
	}
	s.wantAction(s.finishes(s.live(parent), each()), drift.Retained, shard, clients, budget)
	s.wantGone(outside)

	must(t, s.cluster.Admin.Delete(s.Context(), shard))
	s.restart() // With no cache, a retained child is read only once a minute.
	s.wantAction(s.finishes(s.live(parent), each()), drift.Pruned, clients, budget)
}

// serviceName cannot change, so the replicas go on finding each other by the old Service.
func TestServiceThatAWantedStatefulSetNamesIsRetained(t *testing.T) {
	s := newScene(t)
	parent, db := s.parent(), s.workload("StatefulSet")
	pass := func(peers *object) setPass {
		s.set(db, fields{"/spec/serviceName": peers.GetName()})
		return s.finishes(parent, eachMember(with(peers), with(db, drift.Ignore("spec.serviceName"))), peers)
	}
	old, renamed := s.service(`{clusterIP: None}`), s.service(`{clusterIP: None}`)
	pass(old)
	s.eachLife(func() { s.wantAction(pass(renamed), drift.Retained, old) })
}

// An Argo Rollout is Available throughout. Its stable pods still mount the old ConfigMap.
func TestConfigOfACanarysStablePodsStays(t *testing.T) {
	s := newScene(t)
	s.defineOpen()
	parent, old, next := s.parent(), s.configMap(`{a: "1"}`), s.configMap(`{a: "2"}`)
	canary := s.thing(`{` + podTemplate + `}`)
	s.finishes(parent, each(old, s.mounting(canary, old)))
	s.finishes(parent, each(next, s.mounting(canary, next)), old)
	pass := func(healthy string) setPass {
		s.observe(canary, `conditions: [{type: Available, status: "True"}, {type: Healthy, status: "`+healthy+`"}]`)
		return s.finishes(parent, each(next, canary), old)
	}
	s.wantAction(pass("False"), drift.Waiting, old)
	s.wantAction(pass("True"), drift.Pruned, old)
}

// The operator prunes kind by kind, and so tells this call of no StatefulSet.
func TestServiceOfAStatefulSetThatPruneIsNotToldOfIsRetained(t *testing.T) {
	s := newScene(t)
	parent, peers := s.parentWithFinalizer(), s.service(`{clusterIP: None}`)
	s.lands(peers, drift.ControlledBy(parent))
	s.lands(s.set(s.workload("StatefulSet"), fields{"/spec/serviceName": peers.GetName()}), drift.ControlledBy(parent))
	s.prune(parent, nil, blank(peers), drift.Retained, peers)

	must(t, s.cluster.Admin.Delete(s.Context(), blank(parent)))
	s.prune(s.live(parent), nil, blank(peers), drift.Pruned, peers)
}

// RBAC has three ways to name an account.
func TestRetainedShardKeepsItsRightsUnderAnyName(t *testing.T) {
	s := newScene(t, drift.Inventory())
	parent := s.parent()
	shard := s.set(s.workload("StatefulSet"), fields{
		"/spec/volumeClaimTemplates": claimTemplate, "/spec/persistentVolumeClaimRetentionPolicy/whenDeleted": "Delete",
	})
	bindingOf := func(kind, name string) *object {
		return s.object(`{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, roleRef: {kind: ClusterRole, name: view},
			subjects: [{kind: ` + kind + `, name: "` + name + `"}]}`)
	}
	account, user := bindingOf("ServiceAccount", "default"), bindingOf("User", "system:serviceaccount:"+s.namespace+":default")
	group, person := bindingOf("Group", "system:serviceaccounts:"+s.namespace), bindingOf("User", "default")
	s.finishes(parent, each(shard, account, user, group, person))
	p := s.finishes(s.live(parent), each())
	s.wantAction(p, drift.Retained, account, user, group)
	s.wantAction(p, drift.Pruned, person)
}
