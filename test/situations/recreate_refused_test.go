package situations_test

import (
	"testing"

	"k8s.io/apimachinery/pkg/types"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// When the replacement is refused, or a rival undoes it, Recreate leaves an object in place and does not delete on every pass.

// A dry run does not check a node port's range, so the replacement can be refused after the deletion.
func TestRecreateNeverEndsWithNothing(t *testing.T) {
	s := newScene(t)
	desired := s.service(`{type: NodePort, ports: [{port: 80}]}`)
	s.lands(desired)
	s.keepsItsAddress(s.set(desired, fields{"/spec/ports/0/nodePort": "8080"}))
}

// keepsItsAddress checks that Recreate fails on every pass, leaves the Service at its address, and deletes it once at most.
func (s *scene) keepsItsAddress(desired *object) {
	s.Helper()
	address, uids := s.stored(desired, "/spec/clusterIP"), map[types.UID]bool{}
	for range 3 {
		if s.ensure(desired, drift.Recreate(background, "spec")).err == nil {
			s.Fatal("Ensure succeeded, want an error")
		}
		uids[s.live(desired).GetUID()] = true
	}
	s.want(desired, fields{"/spec/clusterIP": address})
	if len(uids) > 1 {
		s.Errorf("it was deleted again: three passes left %d different objects", len(uids))
	}
}

// A dry run does not check that an address is free either.
func TestRecreateAtATakenAddress(t *testing.T) {
	s := newScene(t)
	desired := s.service(`{ports: [{port: 80}]}`)
	s.lands(desired)
	s.keepsItsAddress(s.set(desired, fields{"/spec/clusterIP": s.takenAddress()}))
}

// The old object comes back with what others had added, and that must not have become ours to remove.
func TestUndoneRecreateLeavesOthersTheirFields(t *testing.T) {
	s := newScene(t)
	desired, theirs := s.service(`{ports: [{port: 80}], selector: {app: web}}`), fields{"/spec/sessionAffinity": "ClientIP", "/metadata/labels/team": "a"}
	s.lands(desired)
	s.edit(desired, "another-team", theirs)
	s.keepsItsAddress(s.set(desired, fields{"/spec/clusterIP": s.takenAddress()}))
	s.want(desired, theirs)

	s.restart()
	s.lands(s.set(desired, fields{"/spec/clusterIP": "null", "/spec/selector": "null"}))
	s.want(desired, theirs)
	s.want(desired, fields{"/spec/selector": "null"})
	s.rests(desired)
}

// The replacement cannot be shown to be valid, so nothing is deleted, and the error has to say what is in the way.
func TestFullQuotaStopsARecreate(t *testing.T) {
	s := newScene(t)
	desired := s.job()
	s.lands(desired)
	s.limit("count/jobs.batch", 1, 1, desired)
	s.wantMention(s.refused(s.set(desired, fields{"$c/image": "run:2"}), drift.Recreate(background, "spec.template")).err, "quota")
}

// The update is refused in the same words as before, but what stood in the way of the replacement is gone.
func TestRecreateGoesAheadOnceTheQuotaAllows(t *testing.T) {
	s, recreate := newScene(t), drift.Recreate(background, "spec.template")
	desired := s.job()
	s.lands(desired)
	quota := s.limit("count/jobs.batch", 1, 1, desired)
	s.refused(s.set(desired, fields{"$c/image": "run:2"}), recreate)
	must(s, s.cluster.Admin.Delete(s.Context(), quota))
	testcluster.Eventually(s, patience, func() error { return s.dryCreate(desired) })
	s.landsAs(drift.Recreated, desired, recreate)
}

// A queue that places and starts our Job must not have it deleted on every pass.
func TestRecreateIsPacedInAFight(t *testing.T) {
	s := newScene(t)
	desired := s.set(s.job(), fields{"/spec/suspend": "true", "$pod/nodeSelector": `{arch: arm}`})
	recreate, recreations := drift.Recreate(background, "spec.template"), 0
	s.lands(desired, recreate)
	for range 6 {
		s.edit(desired, "queue", fields{"$pod/nodeSelector/pool": "spot", "/spec/suspend": "false"})
		if s.ensure(desired, recreate).result.Action == drift.Recreated {
			recreations++
		}
	}
	if recreations > 2 {
		t.Errorf("it was recreated %d times in 6 passes", recreations)
	}
}

// A rival that changes a value and then freezes it calls for a Recreate each time. A new desired is never delayed.
func TestRecreateOfAFrozenConfigMapIsPaced(t *testing.T) {
	s := newScene(t)
	desired, recreate, recreations := s.configMap(`{a: ours}`), drift.Recreate(background, "data"), 0
	s.lands(desired, recreate)
	for range 6 {
		s.edit(desired, "rival", fields{"/data/a": "theirs", "/immutable": "true"})
		if s.ensure(desired, recreate).result.Action == drift.Recreated {
			recreations++
		}
	}
	if recreations == 0 || recreations > 2 {
		t.Errorf("it was recreated %d times in 6 passes, want once or twice", recreations)
	}
	s.lands(s.set(desired, fields{"/data/a": "new"}), recreate)
	s.want(desired, fields{"/data/a": "new"})
}
