package situations_test

import (
	"fmt"
	"testing"

	"github.com/hashdrift/hashdrift/drift"
)

// An undo of a StatefulSet or a DaemonSet brings back an old pod template, and leaves today's stamp on the object.

// None of the fields that we still set has changed, so the live digest holds. The undo goes back over several writes.
func TestUndoThatOnlyBringsFieldsBack(t *testing.T) {
	s := newScene(t)
	desired := s.set(s.workload("StatefulSet"), fields{
		"$c/securityContext": `{privileged: true}`, "$c/readinessProbe": `{tcpSocket: {port: 80}}`, "$pod/containers/-": `{name: old, image: "old:1"}`,
	})
	s.lands(desired)
	s.edit(desired, "mesh", fields{"$pod/hostIPC": "true"})
	first := s.live(desired)
	s.edit(desired, "mesh", fields{"$pod/hostIPC": "null"})
	for _, dropped := range []string{"$c/securityContext", "$c/readinessProbe", "$pod/containers/1"} {
		if p := s.ensure(s.set(desired, fields{dropped: "null"})); p.err != nil || len(p.calls) != 1 {
			t.Fatalf("dropping %s took the calls %q, with the error %v", dropped, p.calls, p.err)
		}
	}
	for range 2 {
		s.undo(first)
		s.wantState(desired, drift.Edited)
		s.landsAs(drift.Repaired, desired)
		s.want(desired, fields{"$c/securityContext": "null", "$c/readinessProbe": "null", "$pod/containers/1": "null", "$pod/hostIPC": "true"})
		s.rests(desired)
	}
}

func TestAuditNamesWhatAnUndoBroughtBack(t *testing.T) {
	s := newScene(t)
	desired := s.set(s.workload("DaemonSet"), fields{"$c/command": `[old]`})
	s.lands(desired)
	first := s.live(desired)
	s.lands(s.set(desired, fields{"$c": `{name: app, image: "web:2"}`}))
	s.undo(first)
	s.wantEdited(desired, "spec.template.spec.containers[name=app].command", "spec.template.spec.containers[name=app].image")
}

// The value is the one that we removed, but a person has chosen it.
func TestRemovedValueThatSomeoneAddsAgainStays(t *testing.T) {
	s := newScene(t)
	desired := s.set(s.workload("StatefulSet"), fields{"$c/command": `[old]`})
	s.lands(desired)
	s.lands(s.set(desired, fields{"$c/command": "null"}))
	s.edit(desired, "kubectl-edit", fields{"$c/command": `[old]`})
	s.rests(desired)
	s.lands(s.set(desired, fields{"$c/image": "web:2"}))
	s.want(desired, fields{"$c/command": `[old]`})
}

// The server puts the value back as its default, and kubectl goes on holding it.
func TestUndoToADefaultComesToRest(t *testing.T) {
	s := newScene(t)
	const grace = "$pod/terminationGracePeriodSeconds"
	desired := s.set(s.workload("StatefulSet"), fields{grace: "30"})
	s.lands(desired)
	s.lands(s.set(desired, fields{grace: "null"}))
	before := s.live(desired)
	s.edit(desired, "kubectl-patch", fields{grace: "300"})
	s.undo(before)
	s.lands(desired)
	s.rests(desired)
}

// The volumes are as we removed them, but the mounts are as they were a release earlier. A mount needs its volume.
func TestUndoThatIsRecognisedOnlyInPart(t *testing.T) {
	s := newScene(t)
	var volumes, mounts, readOnlyMounts string
	for i := range 12 {
		volumes += fmt.Sprintf(`{name: v%d, emptyDir: {}}, `, i)
		mounts += fmt.Sprintf(`{name: v%d, mountPath: /%d}, `, i, i)
		readOnlyMounts += fmt.Sprintf(`{name: v%d, mountPath: /%d, readOnly: true}, `, i, i)
	}
	desired := s.set(s.workload("StatefulSet"), fields{"$pod/volumes": "[" + volumes + "]", "$c/volumeMounts": "[" + mounts + "]"})
	s.lands(desired)
	first := s.live(desired)
	s.lands(s.set(desired, fields{"$c/volumeMounts": "[" + readOnlyMounts + "]"}))
	s.lands(s.set(desired, fields{"$pod/volumes": "null", "$c": `{name: app, image: "web:2"}`}))
	s.undo(first)
	s.landsAs(drift.Repaired, desired)
	s.want(desired, fields{"$c/image": "web:2"})
	s.rests(desired)
}
