package situations_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
)

// A pause or an outage can leave an object deleted for a long time, and anything may change before its successor is created.

// midGrowth leaves a StatefulSet of five deleted around its pods. Others had made these changes to it.
func (s *scene) midGrowth(theirs fields, beside ...member) (parent, desired *object) {
	s.Helper()
	parent, desired = s.parentWithGeneration(), s.set(s.object(statefulManifest), fields{"/spec/replicas": "null"})
	children := eachMember(append(beside, with(desired, drift.GrowClaims()))...)
	s.finishes(parent, children)
	s.edit(desired, "autoscaler", fields{"/spec/replicas": "5"})
	s.edit(desired, "others", theirs)
	s.set(desired, fields{claimSizeAt: "2Gi"})
	s.wantAction(s.finishes(parent, children), drift.Terminating, desired)
	s.edit(desired, "garbage-collector", fields{"/metadata/finalizers": "null"})
	return parent, desired
}

// A creation is never held, but this one would restart pods that are running.
func TestSuccessorAsksTheGateAboutANewerTemplate(t *testing.T) {
	t.Parallel()
	for name, restarts := range map[string]bool{"the old template is in memory": false, "the note has no template": true} {
		t.Run(name, func(t *testing.T) {
			s, isSunday := newScene(t), false
			parent, desired := s.midGrowth(nil)
			image := s.spell(pointer.Get(desired.Object, "$c/image"))
			if restarts {
				s.restart()
			}
			opts := []drift.Option{drift.ControlledBy(parent), drift.GrowClaims(), drift.RollWhen(func(drift.Roll) bool { return isSunday })}
			s.landsAs(drift.Waiting, s.set(desired, fields{"$c/image": "db:2"}), opts...)
			if restarts {
				s.wantGone(desired)
			} else {
				s.want(desired, fields{claimSizeAt: "2Gi", "$c/image": image})
			}
			isSunday = true
			s.lands(desired, opts...)
			s.want(desired, fields{claimSizeAt: "2Gi", "$c/image": "db:2", "/spec/replicas": "5"})
		})
	}
}

func TestSuccessorWithANewerTemplateWaitsForAPlace(t *testing.T) {
	s := newScene(t, drift.MaxRolling(1, time.Hour))
	other := s.deployment()
	s.lands(other)
	s.rollingOut(other)
	parent, desired := s.midGrowth(nil)
	s.restart()
	s.lands(other)
	s.wantAction(s.finishes(parent, eachWith(drift.GrowClaims(), s.set(desired, fields{"$c/image": "db:2"}))), drift.Waiting, desired)
}

func TestChangeMidwayMustSuitTheOrphans(t *testing.T) {
	t.Parallel()
	for want, change := range map[string]fields{
		"would not adopt":    {"/spec/selector/matchLabels/app": "db", "/spec/template/metadata/labels/app": "db"},
		"new claim template": {"/spec/volumeClaimTemplates/0/metadata/name": "log"},
		"cannot shrink":      {claimSizeAt: "1Mi"},
	} {
		t.Run(want, func(t *testing.T) {
			s := newScene(t)
			parent, desired := s.midGrowth(nil)
			s.restart()
			s.wantMention(s.finish(parent, eachWith(drift.GrowClaims(), s.set(desired.DeepCopy(), change))).err, want)
			s.finishes(parent, eachWith(drift.GrowClaims(), desired))
			s.want(desired, fields{"/spec/replicas": "5"})
		})
	}
}

func TestOrphansKeepTheirCountIfTheSecretIsLost(t *testing.T) {
	s := newScene(t)
	parent, desired := s.midGrowth(fields{"$c/env": "[{name: A, value: a}]"})
	must(t, s.cluster.Admin.Delete(s.Context(), &s.secretsInNamespace()[0]))
	s.restart()
	s.finishes(parent, eachWith(drift.GrowClaims(), desired))
	if s.want(desired, fields{"/spec/replicas": "5"}); !strings.Contains(s.logs(), "ValuesNotCarriedOver") {
		t.Errorf("the log has no warning: %s", s.logs())
	}
}

// An upgrade of the operator may come midway too, so every later release has to read this text.
func TestStoredFormOfTheNote(t *testing.T) {
	s := newScene(t)
	parent, desired := s.parent(), s.set(s.object(statefulManifest), fields{"/spec/replicas": "null"})
	note := fmt.Sprintf(`{"parent":"ConfigMap/%s/%s","replacements":[{"group":"apps","kind":"StatefulSet","namespace":%[1]q,"name":"a","uid":"1",
		"orphans":{"hasPods":true,"selector":"app=web","labels":{"app":"web"},"claimSizes":{"data":"1Gi"}},"template":"0123456789abcdef","lendsPods":true,
		"excerpt":{"apiVersion":"apps/v1","kind":"StatefulSet","metadata":{"name":"a","namespace":%[1]q,"uid":"1","labels":{"team":"a"},
			"managedFields":[{"manager":"team","operation":"Update","apiVersion":"apps/v1","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:labels":{"f:team":{}}}}}]},
		"spec":{"replicas":5}}}]}`, s.namespace, parent.GetName())
	s.edit(parent, "hashdrift-notes", fields{replacementsAt: s.spell(note)})
	opts := []drift.Option{drift.ControlledBy(s.live(parent)), drift.GrowClaims()}
	s.wantMention(s.ensure(s.set(desired.DeepCopy(), fields{claimSizeAt: "1Mi"}), opts...).err, "cannot shrink from 1Gi")
	s.landsAs(drift.Recreated, desired, opts...)
	s.want(desired, fields{"/spec/replicas": "5", "/metadata/labels/team": "a"})
	s.want(parent, fields{replacementsAt: "null"})
}

func TestOptionThatIsDroppedMidwayIsAnError(t *testing.T) {
	s := newScene(t)
	parent, desired := s.midGrowth(nil)
	s.restart()
	s.wantMention(s.finish(parent, each(desired)).err, "it was being replaced")
	s.wantGone(desired)
}

func TestNoteHasNoCopyOfAManifest(t *testing.T) {
	s := newScene(t)
	parent, _ := s.midGrowth(fields{"/metadata/annotations/kubectl.kubernetes.io~1last-applied-configuration": `"{\"value\": \"hunter2\"}"`})
	if note := s.stored(parent, replacementsAt); strings.Contains(note, "hunter2") || len(s.secretsInNamespace()) > 0 {
		t.Errorf("the note is %s", note)
	}
}

// No pass will create the successor, so the outcome has to say why pods are left, and those keep what they may need.
func TestAbandonedGrowthIsReported(t *testing.T) {
	s := newScene(t, drift.Inventory())
	config := s.configMap(`{a: b}`)
	parent, desired := s.midGrowth(nil, with(config))
	s.eachLife(func() { s.wantAction(s.finishes(parent, each()), drift.Retained, desired, config) })

	s.edit(parent, "user", fields{replacementsAt: "null"})
	s.wantAction(s.finishes(s.live(parent), each()), drift.Pruned, config)
	s.wantListed(parent)
}

func TestCopyOfASecretGoesWithTheWishForIt(t *testing.T) {
	s := newScene(t, drift.Inventory())
	parent, recreate := s.parent(), drift.Recreate(background, "type")
	desired := s.set(s.secret(`{user: a}`), fields{"/type": "a/old"})
	s.finishes(parent, eachWith(recreate, desired))
	s.edit(desired, "other", fields{"/metadata/finalizers": "[lab.test/hold]", "/data/token": "YQ=="})
	s.finishes(parent, eachWith(recreate, s.set(desired, fields{"/type": "a/new"})))
	s.edit(desired, "other", fields{"/metadata/finalizers": "null"})
	s.finishes(parent, each())
	if left := s.secretsInNamespace(); len(left) > 0 {
		t.Errorf("the Secret %s is left", left[0].Name)
	}
	s.wantAction(s.finishes(parent, eachWith(recreate, desired)), drift.Created, desired)
	s.want(desired, fields{"/data/token": "null"})
}

// The tracker's copy of such a parent is read once, and never shows the note.
func TestGrowthEndsUnderTheTrackersOwnParent(t *testing.T) {
	s := newScene(t)
	self, desired := s.parentWithGeneration(), s.set(s.object(statefulManifest), fields{"/spec/replicas": "1"})
	s.upgrade(drift.ControlledBy(self))
	s.lands(desired, drift.GrowClaims())
	pod := s.create(s.set(s.pod("web:1"), fields{"/metadata/name": "a-0", "/metadata/labels/app": "web"}), "controller")
	s.landsAs(drift.Terminating, s.set(desired, fields{claimSizeAt: "2Gi"}), drift.GrowClaims())
	s.edit(desired, "garbage-collector", fields{"/metadata/finalizers": "null"})
	s.landsAs(drift.Recreated, desired, drift.GrowClaims())
	must(t, s.cluster.Admin.Update(s.Context(), s.childOf(s.live(desired), s.live(pod))))
	s.lands(desired, drift.GrowClaims())
	s.want(self, fields{replacementsAt: "null"})
	if owners := s.live(pod).GetOwnerReferences(); len(owners) != 1 {
		t.Errorf("the pod has the owners %v", owners)
	}
}
