package situations_test

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
)

// Pruning finds out what is still needed, also where the pass itself does not show it.

// using returns a Deployment whose pods take their variables from a Secret.
func (s *scene) using(secret *object) *object {
	return s.set(s.deployment(), fields{"$c/envFrom": `[{secretRef: {name: ` + secret.GetName() + `}}]`})
}

func (s *scene) ingress() *object {
	return s.object(`{apiVersion: networking.k8s.io/v1, kind: Ingress, spec: {defaultBackend: {service: {name: web, port: {number: 80}}}}}`)
}

// A caller of Prune lists in keep only the kinds that it prunes.
func TestPruneSeesAWorkloadThatItIsNotToldOf(t *testing.T) {
	s := newScene(t)
	parent, config := s.parent(), s.secret(`{a: "1"}`)
	web := s.using(config)
	s.lands(config, drift.ControlledBy(parent))
	s.lands(web, drift.ControlledBy(parent))
	s.prune(parent, nil, blank(config), drift.Waiting, config)

	s.lands(s.set(web, fields{"$c/envFrom": "null"}), drift.ControlledBy(parent))
	s.prune(parent, nil, blank(config), drift.Pruned, config)
}

// Prune has no results to go by, but the tracker remembers that the successor was refused.
func TestPruneWaitsForAKeptChildThatHasFailed(t *testing.T) {
	s := newScene(t)
	parent, old, next := s.parent(), s.secret(`{a: "1"}`), s.secret(`{"no spaces": "1"}`)
	s.lands(old, drift.ControlledBy(parent))
	s.wantMention(s.ensure(next, drift.ControlledBy(parent)).err, "Invalid")
	s.prune(parent, []client.Object{next}, blank(old), drift.Waiting, old)
}

// Behind a cache that shows a finished rollout, someone has paused the Deployment and gone back to the old config.
func TestStaleWorkloadFreesNoConfig(t *testing.T) {
	s := newScene(t)
	w := s.manageWithWatches()
	parent, old, next := s.parent(), s.secret(`{a: "1"}`), s.secret(`{a: "2"}`)
	web := s.using(next)
	s.finishes(parent, each(old, next, web))
	s.rolledOut(web)
	s.caughtUp(old, next, web)
	defer w.hold("deployments")()
	s.pauseByLabel(web)
	s.edit(web, "kubectl", fields{"$c/envFrom/0/secretRef/name": old.GetName()})

	result := s.finishes(parent, each(next, web), old).resultOf(old)
	if s.wantKept(old); !strings.Contains(result.Reason, web.GetName()) {
		t.Errorf("%s does not name the Deployment", result)
	}
}

// Whichever request the operator dies at, the old pods keep their config, and a later pass finishes the work.
func TestRenamedWorkloadSurvivesACrashAtAnyRequest(t *testing.T) {
	s := newScene(t)
	for last, crashed := 0, true; crashed; last++ {
		parent, oldConfig, next := s.parent(), s.secret(`{a: "1"}`), s.deployment()
		old := s.using(oldConfig)
		s.finishes(parent, each(oldConfig, old))
		s.rolledOut(old)
		s.wantAction(s.finishes(parent, each(next), oldConfig, old), drift.Waiting, old, oldConfig)

		s.rolledOut(next)
		crashed = s.crashAfter(last, func() { s.finish(parent, each(next), oldConfig, old) })
		if s.exists(old) && !s.exists(oldConfig) {
			t.Errorf("after request %d, the old Deployment has lost its config", last)
		}
		if !crashed {
			s.wantGone(old, oldConfig)
		}
		s.finishes(parent, each(next), oldConfig, old)
		s.wantGone(old, oldConfig)
	}
}

// A host that the user has withdrawn must not stay open because an unrelated change is refused.
func TestIngressWaitsOnlyForItsSuccessor(t *testing.T) {
	s := newScene(t)
	parent, config, old, withdrawn := s.parent(), s.secret(`{a: "1"}`), s.secret(`{a: "1"}`), s.ingress()
	s.finishes(parent, each(config, old, withdrawn))
	s.set(config, fields{"/stringData": `{"no spaces": "1"}`})

	successor := s.set(s.ingress(), fields{"/spec/defaultBackend": "null"})
	s.wantAction(s.finish(parent, each(config, successor), old, withdrawn), drift.Waiting, old, withdrawn)
	p := s.finish(parent, each(config), old, withdrawn)
	s.wantAction(p, drift.Pruned, withdrawn)
	s.wantAction(p, drift.Waiting, old)
}

// A hotfix under a pause is no change that the parent is waiting for.
func TestPostponedRepairHoldsUpNoPruning(t *testing.T) {
	s := newScene(t)
	parent, fixed, old := s.parent(), s.configMap(`{a: "1"}`), s.secret(`{a: "1"}`)
	s.finishes(parent, each(fixed, old))
	s.pauseByLabel(fixed)
	s.edit(fixed, "kubectl-edit", fields{"/data/a": "hotfix"})
	p := s.finishes(parent, each(fixed), old)
	s.wantAction(p, drift.Skipped, fixed)
	s.wantAction(p, drift.Pruned, old)
}

// The server shows each Event in two API groups.
func TestWantedObjectIsKnownInItsOtherGroup(t *testing.T) {
	s := newScene(t)
	parent := s.parent()
	event := s.object(`{apiVersion: v1, kind: Event, involvedObject: {kind: Pod, name: web, namespace: ` + s.namespace + `}, reason: Started}`)
	twin := s.object(`{apiVersion: events.k8s.io/v1, kind: Event}`)
	s.finishes(parent, each(event), twin)
	s.prune(parent, []client.Object{event}, blank(twin), drift.Pruned)
	s.wantKept(event)
}

// A list of such a kind has only metadata, which shows neither a StatefulSet's policy nor a Deployment's pods.
func TestUncachedWorkloadIsReadBeforeItIsJudged(t *testing.T) {
	s := newScene(t)
	parent, serving := s.parent(), s.deployment()
	database := s.set(s.workload("StatefulSet"), fields{"/spec/persistentVolumeClaimRetentionPolicy/whenDeleted": "Delete"})
	s.manage(disableFor(blank(serving), blank(database), &corev1.Secret{}))
	s.finishes(parent, each(serving, database))
	s.rolledOut(serving)
	p := s.finishes(parent, each(s.deployment()), serving, database)
	s.wantAction(p, drift.Waiting, serving)
	s.wantAction(p, drift.Retained, database)
}
