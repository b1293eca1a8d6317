package situations_test

import (
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
)

// A pause or an outage can leave an object deleted for a long time, and anything may change before its successor is created.

// midGrowth leaves a StatefulSet of five deleted around its pods.
func (s *scene) midGrowth(beside ...member) (parent, desired *object) {
	s.Helper()
	parent, desired = s.parentWithGeneration(), s.set(s.object(statefulManifest), fields{"/spec/replicas": "null"})
	children := eachMember(append(beside, with(desired, drift.GrowClaims()))...)
	s.finishes(parent, children)
	s.edit(desired, "autoscaler", fields{"/spec/replicas": "5"})
	s.set(desired, fields{claimSizeAt: "2Gi"})
	s.wantAction(s.finishes(parent, children), drift.Terminating, desired)
	s.edit(desired, "garbage-collector", fields{"/metadata/finalizers": "null"})
	return parent, desired
}

// A creation is never held, but this one would restart pods that are running.
func TestSuccessorAsksTheGateAboutANewerTemplate(t *testing.T) {
	t.Parallel()
	for name, restarts := range map[string]bool{"the old template is in memory": false, "it is in the copy": true} {
		t.Run(name, func(t *testing.T) {
			s, isSunday := newScene(t), false
			parent, desired := s.midGrowth()
			image := s.spell(pointer.Get(desired.Object, "$c/image"))
			if restarts {
				s.restart()
			}
			opts := []drift.Option{drift.ControlledBy(parent), drift.GrowClaims(), drift.RollWhen(func(drift.Roll) bool { return isSunday })}
			s.landsAs(drift.Waiting, s.set(desired, fields{"$c/image": "db:2"}), opts...)
			s.want(desired, fields{claimSizeAt: "2Gi", "$c/image": image})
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
	parent, desired := s.midGrowth()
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
			parent, desired := s.midGrowth()
			s.restart()
			s.wantMention(s.finish(parent, eachWith(drift.GrowClaims(), s.set(desired.DeepCopy(), change))).err, want)
			s.finishes(parent, eachWith(drift.GrowClaims(), desired))
			s.want(desired, fields{"/spec/replicas": "5"})
		})
	}
}

// The migration may take hours, and no pod that is evicted meanwhile would come back.
func TestOrphansDoNotWaitForAnotherChild(t *testing.T) {
	s := newScene(t, drift.Inventory())
	parent, desired := s.midGrowth()
	image, migration := s.spell(pointer.Get(desired.Object, "$c/image")), s.job()
	s.restart()
	s.set(desired, fields{"$c/image": "db:2"})
	p := s.finishMembers(s.live(parent), with(migration), with(desired, drift.GrowClaims(), drift.After(migration)))
	s.wantAction(p, drift.Waiting, desired)
	s.want(desired, fields{"$c/image": image, "/spec/replicas": "5"})
}

// An upgrade of the operator may come midway too, so every later release has to read this form.
func TestStoredFormOfTheCopy(t *testing.T) {
	s := newScene(t)
	parent, desired := s.midGrowth()
	stored := s.copies()[0]
	s.want(stored, fields{
		"/kind": "ControllerRevision", "/metadata/name": "hashdrift-cc4a265da578a19df007", "/metadata/labels": "null",
		"/metadata/annotations":                  s.spell(map[string]string{owner + "/copy-for": "PodDisruptionBudget.policy/" + s.namespace + "/" + parent.GetName()}),
		"/metadata/ownerReferences/0/uid":        string(parent.GetUID()),
		"/metadata/ownerReferences/0/controller": "true",
	})
	compressed := base64.NewDecoder(base64.StdEncoding, strings.NewReader(pointer.Get(stored.Object, "/data/object.json.gz").(string)))
	text, err := gzip.NewReader(compressed)
	must(t, err)
	old := &object{}
	must(t, json.NewDecoder(text).Decode(old))
	if old.GetName() != desired.GetName() || pointer.Get(old.Object, replacingAt) != "Orphan" {
		t.Errorf("the copy is of %v", old)
	}
}

func TestOptionThatIsDroppedMidwayIsAnError(t *testing.T) {
	s := newScene(t, drift.Inventory())
	parent, desired := s.midGrowth()
	s.restart()
	s.wantMention(s.finish(parent, each(desired)).err, "it was being replaced")
	s.wantGone(desired)

	must(t, s.cluster.Admin.Delete(s.Context(), s.copies()[0])) // as the error advises
	s.finish(parent, each(desired))
	s.wantAction(s.finishes(parent, each(desired)), drift.Created, desired)
}

// "kubectl replace" wipes the inventory in the very change that drops the workload.
func TestAbandonedGrowthIsReportedWithNoInventoryLeft(t *testing.T) {
	s := newScene(t, drift.Inventory())
	parent, desired := s.midGrowth()
	s.edit(parent, "kubectl-replace", fields{"/metadata/annotations": "null"})
	s.eachLife(func() { s.wantAction(s.finishes(s.live(parent), each()), drift.Retained, desired) })
}

// With no mark, no call of Ensure looks for the copy. It must not wait there for the next time that the Secret is missing.
func TestCopyGoesIfSomeoneRemovesTheMark(t *testing.T) {
	s := newScene(t, drift.Inventory())
	parent, recreate := s.parent(), drift.Recreate(background, "type")
	desired := s.set(s.secret(`{user: a}`), fields{"/type": "a/old"})
	s.finishes(parent, eachWith(recreate, desired))
	s.edit(desired, "other", fields{"/data/token": "YQ=="})
	s.failWrites(func(r *http.Request) bool { return r.Method == http.MethodDelete })
	s.finish(parent, eachWith(recreate, s.set(desired.DeepCopy(), fields{"/type": "a/new"})))
	s.interference = nil
	s.edit(desired, "other", fields{replacingAt: "null"})
	s.finishes(parent, eachWith(recreate, desired))
	s.wantNoTrace(desired)
	s.wantListed(parent, desired)
}

// No pass will create the successor, so the outcome has to say why pods are left, and those keep what they may need.
func TestAbandonedGrowthIsReported(t *testing.T) {
	s := newScene(t, drift.Inventory())
	config := s.configMap(`{a: b}`)
	parent, desired := s.midGrowth(with(config))
	s.eachLife(func() { s.wantAction(s.finishes(parent, each()), drift.Retained, desired, config) })

	// Nothing watches a copy. It is read again after a start, and in the pass that the outcome asks for.
	must(t, s.cluster.Admin.Delete(s.Context(), s.copies()[0]))
	if again := s.finishes(s.live(parent), each()).RequeueAfter; again == 0 || again > 10*time.Minute {
		t.Errorf("the next pass is in %s, want ten minutes at most", again)
	}
	s.restart()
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
	if left := s.copies(); len(left) > 0 {
		t.Errorf("the Secret %s is left", left[0].GetName())
	}
	s.wantAction(s.finishes(parent, eachWith(recreate, desired)), drift.Created, desired)
	s.want(desired, fields{"/data/token": "null"})
}
