package situations_test

import (
	"testing"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
)

// A manager that applies a Secret's stringData has an entry for stringData, which is never stored.
// The key of data that it becomes is that manager's all the same.

// The server sees no conflict with our key of data, so our entry keeps it although its value is theirs.
func TestAuditSeesStringDataOverOurKey(t *testing.T) {
	s := newScene(t)
	desired := s.secret(`{user: admin, password: ours}`)
	s.lands(desired)
	s.apply(desired, "helm", fields{"/stringData/password": "theirs"})
	s.wantEdited(desired, "data.password")
	s.wantManager(s.verify(desired).Suspects, "data.password", "helm")
	s.landsAs(drift.Repaired, desired)
	s.want(desired, fields{"/data/password": "b3Vycw=="})
	s.rests(desired)
}

// A key beside ours is an addition, and the auditor says whose.
func TestAuditSeesStringDataBesideOurKeys(t *testing.T) {
	s := newScene(t)
	desired := s.secret(`{user: admin}`)
	s.lands(desired)
	s.apply(desired, "helm", fields{"/stringData/token": "theirs"})
	s.rests(desired)
	s.wantManager(s.verify(desired).Added, "data.token", "helm")
}

// A key that no entry holds would pass for a default, which Exact leaves.
func TestExactRemovesAppliedStringData(t *testing.T) {
	s := newScene(t, drift.Exact("data"))
	desired := s.secret(`{user: admin}`)
	s.lands(desired)
	s.apply(desired, "helm", fields{"/stringData/token": "theirs"})
	s.wantEdited(desired, "data.token")
	s.landsAs(drift.Repaired, desired)
	s.want(desired, fields{"/data": `{user: YWRtaW4=}`})
	s.rests(desired)
}

// The server takes us for the key's only owner, and would remove it when we stop applying it.
func TestRemovalSparesAppliedStringData(t *testing.T) {
	s := newScene(t)
	desired := s.secret(`{user: admin, shared: both, dropped: ours}`)
	s.lands(desired)
	s.apply(desired, "helm", fields{"/stringData/shared": "both"})
	s.lands(s.set(desired, fields{"/stringData": `{user: admin}`}))
	s.want(desired, fields{"/data": `{user: YWRtaW4=, shared: Ym90aA==}`})
	s.rests(desired)
}

func (s *scene) wantManager(changes []drift.Change, path, manager string) {
	s.Helper()
	for _, change := range changes {
		if change.Path == path && change.Manager == manager {
			return
		}
	}
	s.Errorf("got %v, want %s set by %s", changes, path, manager)
}

// A key that nobody holds may be left of someone's stringData. But it may as well be a password that a webhook generated.
func TestExactLeavesAKeyThatNobodyHolds(t *testing.T) {
	s := newScene(t)
	desired := s.mutate(s.secret(`{user: admin}`), func(obj, old map[string]any) {
		if old == nil {
			pointer.Set(obj, "/data/password", "Z2Vu")
		}
	})
	s.lands(desired)
	s.upgrade(drift.Exact("data"))
	s.lands(desired)
	s.want(desired, fields{"/data/password": "Z2Vu"})
	s.rests(desired)
}

// Only ownership tells a new desired value of a Secret from an edit, so a restore must not leave an unwatched one to the backup tool.
func TestUnwatchedValueIsRotatedAfterARestore(t *testing.T) {
	t.Parallel()
	for _, watched := range []string{"data.user", "metadata.labels"} {
		t.Run(watched, func(t *testing.T) {
			s := newScene(t, drift.Watch(watched))
			desired := s.secret(`{user: admin, password: old, note: ours}`)
			s.lands(desired)
			s.restore(desired, "backup-tool", nil)
			s.edit(desired, "kubectl-edit", fields{"/data/note": "dGhlaXJz"})
			s.lands(desired)
			s.want(desired, fields{"/data/note": "dGhlaXJz"})
			s.restart()
			s.lands(s.set(desired, fields{"/stringData/password": "new"}))
			s.want(desired, fields{"/data/password": "bmV3"})
			s.rests(desired)
		})
	}
}
