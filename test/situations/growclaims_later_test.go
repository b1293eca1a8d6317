package situations_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hashdrift/hashdrift/drift"
)

// The claims grow at once. The StatefulSet is replaced only when that is harmless, and nothing else waits for it.

// boundClaim makes the claim of one replica, in a class that lets it grow.
func (s *scene) boundClaim(ordinal int, size string) *object {
	s.Helper()
	class := s.create(s.object(`{apiVersion: storage.k8s.io/v1, kind: StorageClass, provisioner: lab.test/none, allowVolumeExpansion: true}`), "administrator")
	claim := s.set(s.claim(), fields{"/metadata/name": fmt.Sprint("data-a-", ordinal), requestAt: size, "/spec/storageClassName": class.GetName()})
	s.create(claim, "statefulset-controller")
	s.editStatus(claim, "binder", `{phase: Bound, capacity: {storage: `+size+`}}`)
	return claim
}

const onOneRevision = `replicas: 2, readyReplicas: 2, availableReplicas: 2, currentReplicas: 2, updatedReplicas: 2, currentRevision: a, updateRevision: a`

func TestTemplatesWaitUntilAReplacementIsHarmless(t *testing.T) {
	t.Parallel()
	for why, test := range map[string]struct {
		ours, theirs   fields
		status, reason string
	}{
		"desired has a partition":      {ours: fields{partitionAt: "1"}, status: onOneRevision, reason: "its partition is 0"},
		"a person has set one":         {theirs: fields{partitionAt: "1"}, status: onOneRevision, reason: "its partition is 0"},
		"the same change has an image": {ours: fields{"$c/image": "db:2"}, status: onOneRevision, reason: "its pods have rolled"},
		"a roll is unfinished":         {status: `replicas: 2, currentRevision: a, updateRevision: b`, reason: "its pods have rolled"},
	} {
		t.Run(why, func(t *testing.T) {
			s := newScene(t)
			desired, grow := s.set(s.object(statefulManifest), fields{"/spec/replicas": "2"}), drift.GrowClaims()
			s.lands(desired, grow)
			claim := s.boundClaim(0, "1Gi")
			s.edit(desired, "kubectl", test.theirs)
			s.observe(desired, test.status)

			s.set(s.set(desired, test.ours), fields{claimSizeAt: "2Gi", "/metadata/labels/release": "two"})
			s.landsAs(drift.Updated, desired, grow)
			s.want(claim, fields{requestAt: "2Gi"})
			s.want(desired, fields{claimSizeAt: "1Gi", "/metadata/labels/release": "two"})
			s.editStatus(claim, "resizer", `{phase: Bound, capacity: {storage: 2Gi}}`)
			s.rests(desired, grow)
			if result := s.lands(desired, grow); !result.Settled() || !strings.Contains(result.Reason, test.reason) || result.RequeueAfter == 0 {
				t.Errorf("got %s, want it settled until %s", result, test.reason)
			}

			s.edit(desired, "kubectl", fields{partitionAt: "0"})
			s.observe(desired, onOneRevision)
			s.landsAs(drift.Terminating, s.set(desired, fields{"/spec/updateStrategy": "null"}), grow)
		})
	}
}

func TestSizeThatIsRefusedHoldsUpNothingElse(t *testing.T) {
	t.Parallel()
	for size, refusal := range map[string]string{"500Mi": "cannot shrink from 1Gi to 500Mi", "2Gi": "cannot grow from 1Gi to 2Gi"} {
		t.Run(size, func(t *testing.T) {
			s := newScene(t)
			desired, grow := s.set(s.object(statefulManifest), fields{"/spec/replicas": "2"}), drift.GrowClaims()
			s.lands(desired, grow)
			s.create(s.set(s.claim(), fields{"/metadata/name": "data-a-0"}), "statefulset-controller") // It is not bound.
			s.set(desired, fields{claimSizeAt: size, "/spec/minReadySeconds": "5"})
			s.eachLife(func() {
				s.edit(desired, "kubectl", fields{"/spec/replicas": "0"})
				s.restart() // or the repairs would be a fight
				err := s.ensure(desired, grow).err
				s.wantMention(err, refusal)
				s.want(desired, fields{claimSizeAt: "1Gi", "/spec/replicas": "2", "/spec/minReadySeconds": "5"})
				if strings.Contains(fmt.Sprint(err), "spec.replicas") {
					t.Errorf("the error blames the count: %v", err)
				}
			})
		})
	}
}

// The dry runs pass, since the quota has room for either claim.
func TestQuotaThatStopsTheSecondClaimNamesTheFirst(t *testing.T) {
	s := newScene(t)
	desired := s.set(s.object(statefulManifest), fields{"/spec/replicas": "2"})
	s.lands(desired, drift.GrowClaims())
	s.boundClaim(0, "1Gi")
	s.boundClaim(1, "1Gi")
	s.limit("requests.storage", 3<<30, 2<<30, s.set(s.claim(), fields{requestAt: "2Gi"}))
	err := s.ensure(s.set(desired, fields{claimSizeAt: "2Gi"}), drift.GrowClaims()).err
	s.wantMention(err, "data-a-1: it cannot grow")
	s.wantMention(err, "the claims data-a-0 have grown")
}

func TestReasonTellsOfAResize(t *testing.T) {
	s := newScene(t)
	desired := s.set(s.object(statefulManifest), fields{"/spec/replicas": "1", claimSizeAt: "2Gi"})
	claim := s.boundClaim(0, "2Gi")
	for status, want := range map[string]string{
		`capacity: {storage: 2Gi}`: "",
		`capacity: {storage: 1Gi}`: "its claim data-a-0 is being resized",
		`capacity: {storage: 1Gi}, conditions: [{type: FileSystemResizePending, status: "True"}]`: "the file system of its " +
			"claim data-a-0 has yet to be resized: if that stays so, restart its pod",
	} {
		s.editStatus(claim, "resizer", `{phase: Bound, `+status+`}`)
		if got := s.lands(desired, drift.GrowClaims()).Reason; got != want {
			t.Errorf("with %s, the reason is %q, want %q", status, got, want)
		}
	}
}

// A new StatefulSet would take its own template for the revision of the pods below the partition.
func TestEvictedPodStaysBelowItsPartition(t *testing.T) {
	db := newSceneWithControllers(t).newDatabase(true)
	image := db.stored(db.desired, "$c/image")
	db.set(db.desired, fields{"/spec/updateStrategy": `{type: RollingUpdate, rollingUpdate: {partition: 2}}`})
	db.settles()
	db.set(db.desired, fields{"$c/image": "db:canary"})
	db.ask("2Gi")
	for range 3 {
		must(t, db.pass().err)
		db.awaitControllers()
	}
	db.want(db.claim(1), fields{requestAt: "2Gi"})

	evicted := db.object(`{apiVersion: v1, kind: Pod, metadata: {name: a-0}}`)
	must(t, db.cluster.Admin.Delete(db.Context(), evicted))
	db.awaitPods(2)
	if got := db.stored(evicted, "/spec/containers/0/image"); got == `"db:canary"` {
		t.Errorf("the pod has come back with %s, want %s", got, image)
	}
}

func TestRestoredSetGetsItsOwnerWhileItWaitsAndAClaimCannotGrow(t *testing.T) {
	s := newScene(t)
	parent, db, migration := s.parent(), s.set(s.object(statefulManifest), fields{"/spec/replicas": "1"}), s.job()
	s.finishes(parent, eachWith(drift.GrowClaims(), db))
	claim := s.create(s.set(s.claim(), fields{"/metadata/name": "data-a-0"}), "statefulset-controller") // It has no class.
	s.editStatus(claim, "binder", `{phase: Bound, capacity: {storage: 1Gi}}`)
	s.restore(db, "velero", fields{"/metadata/ownerReferences": "null"})
	s.set(db, fields{"$c/image": "db:2", claimSizeAt: "2Gi"})
	s.wantRoll(false, db, func() {
		s.wantMention(s.finishMembers(parent, with(migration, notYet), with(db, drift.GrowClaims(), drift.After(migration))).err, "cannot grow")
	})
	s.want(db, fields{"/metadata/ownerReferences/0/name": parent.GetName()})
}
