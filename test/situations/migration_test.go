package situations_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/hashdrift/hashdrift/drift"
)

// An operator that used CreateOrUpdate moves over to Ensure.

// oldCode is the field manager of every kubebuilder operator's plain client.
const oldCode = "manager"

var adopt = drift.Adopt(oldCode)

// Operators restart things on Updated, so a write that changes no content has an action of its own.
func TestTakeoverIsNoUpdate(t *testing.T) {
	s := newScene(t, adopt)
	desired := s.configMap(`{a: "1"}`)
	s.create(desired, oldCode)
	if result := s.landsAs(drift.Stamped, desired); !result.Settled() {
		t.Errorf("%s is not settled", result)
	}
	s.landsAs(drift.Stamped, desired, drift.Exact("data"))
}

// The old code owns the server's defaults, which the write would remove and the server would put back.
func TestRehearsalPredictsNoChange(t *testing.T) {
	s := newScene(t, adopt)
	desired := s.deployment()
	before := s.create(desired, oldCode)
	if result := s.lands(desired, drift.ReportOnly()); len(result.Changes) > 0 || result.Rolls {
		t.Errorf("the write would change nothing, but the rehearsal says %s, and rolls: %t", result, result.Rolls)
	}
	s.untouchedSince(before)
}

// Many programs are called "manager", so what one of them adds later is not the old code's.
func TestAdoptionHappensOnce(t *testing.T) {
	s := newScene(t, adopt)
	desired := s.configMap(`{a: "1"}`)
	s.lands(desired)
	s.edit(desired, oldCode, fields{"/data/theirs": "x"})
	s.lands(s.set(desired, fields{"/data/a": `"2"`}))
	s.want(desired, fields{"/data": `{a: "2", theirs: x}`})
}

// Dropping the repeated item would change the pod template, and so restart the pods.
func TestTakeoverRollsNoPodOverADuplicate(t *testing.T) {
	s := newScene(t, adopt)
	desired := s.set(s.deployment(), fields{"$pod/imagePullSecrets": `[{name: a}, {name: a}]`})
	s.create(desired, oldCode)
	before := s.stored(desired, "/spec/template")
	s.lands(desired)
	s.want(desired, fields{"/spec/template": before})
	s.rests(desired)
}

// kubectl apply keeps the whole Secret in an annotation, which would go on spelling the old password.
func TestAdoptedSecretShedsKubectlsCopy(t *testing.T) {
	const kubectl = "kubectl-client-side-apply"
	s := newScene(t, drift.Adopt(kubectl))
	desired := s.secret(`{password: old-value}`)
	applied := desired.DeepCopy()
	applied.SetAnnotations(map[string]string{"kubectl.kubernetes.io/last-applied-configuration": s.spell(desired)})
	s.create(applied, kubectl)
	s.lands(s.set(desired, fields{"/stringData/password": "new-value"}))
	if annotations := s.stored(desired, "/metadata/annotations"); strings.Contains(annotations, "old-value") {
		t.Errorf("the annotations still spell the old password: %s", annotations)
	}
}

// controllerutil ties a child again to a parent of the same kind and name, and so must we.
func TestParentIsRestored(t *testing.T) {
	s := newScene(t)
	parent, desired := s.parent(), s.configMap(`{a: "1"}`)
	s.lands(desired, drift.ControlledBy(parent))
	s.restore(parent, "backup-tool", nil)
	s.restart()
	s.lands(desired, drift.ControlledBy(s.live(parent)))
	s.want(desired, fields{"/metadata/ownerReferences/0/uid": s.stored(parent, "/metadata/uid"), "/metadata/ownerReferences/1": "null"})
}

// A stamp, or a parent of the same kind and name, is not enough alone: the child may be someone else's.
func TestOnlyAStampedChildIsTiedToARestoredParent(t *testing.T) {
	s := newScene(t, adopt)
	parent, unstamped, stamped := s.parent(), s.configMap(`{a: "1"}`), s.configMap(`{a: "1"}`)
	s.create(s.childOf(parent, unstamped.DeepCopy()), oldCode)
	s.lands(stamped, drift.ControlledBy(parent))
	s.restore(parent, "backup-tool", nil)

	for child, claimant := range map[*object]*object{unstamped: s.live(parent), stamped: s.parent()} {
		var owned *controllerutil.AlreadyOwnedError
		if err := s.refused(child, drift.ControlledBy(claimant)).err; !errors.As(err, &owned) {
			t.Errorf("got %v, want an AlreadyOwnedError", err)
		}
	}
}

// The old code owns every default of the pod template, and taking those over must not change one of them.
func TestTakeoverOfAWorkloadRollsNothing(t *testing.T) {
	t.Parallel()
	for _, kind := range []string{"Deployment", "StatefulSet", "DaemonSet"} {
		t.Run(kind, func(t *testing.T) {
			s := newScene(t, adopt)
			parent := s.parent()
			desired := s.set(s.workload(kind), fields{"$c/env": `[` + nodeName + `]`, "$c/ports": `[{containerPort: 80}]`})
			s.create(s.childOf(parent, desired.DeepCopy()), oldCode)
			before := s.stored(desired, "/spec")
			if result := s.landsAs(drift.Stamped, desired, drift.ControlledBy(parent)); result.Rolls || len(result.Changes) > 0 {
				t.Errorf("got %s, rolls: %t, want no change", result, result.Rolls)
			}
			s.want(desired, fields{"/spec": before})
			s.rests(desired, drift.ControlledBy(parent))
		})
	}
}

// The rehearsal and the write agree on the changes and on whether pods roll. It stores nothing, and asks only once.
func TestRehearsalPredictsTheWrite(t *testing.T) {
	t.Parallel()
	tests := []struct {
		reason string
		change fields
		path   string
		rolls  bool
	}{
		{"a new image", fields{"$c/image": "web:2"}, app + ".image", true},
		{"a field that only the old code set", fields{"$c/workingDir": "null"}, app + ".workingDir", true},
		{"a change outside the pod template", fields{"/spec/minReadySeconds": "5"}, "spec.minReadySeconds", false},
		{"a change that clashes with a default", fields{"/spec/strategy": `{type: Recreate}`}, "spec.strategy.type", false},
		{"a change that only the fallback can write", fields{"$c/ports": onePortTwice}, app + ".ports", true},
	}
	for _, test := range tests {
		t.Run(test.reason, func(t *testing.T) {
			s := newScene(t, adopt)
			desired := s.set(s.deployment(), fields{"$c/workingDir": "/srv"})
			before := s.create(desired, oldCode)
			s.set(desired, test.change)

			rehearsal, again := s.ensure(desired, drift.ReportOnly()), s.ensure(desired, drift.ReportOnly())
			must(t, errors.Join(rehearsal.err, again.err))
			s.untouchedSince(before)
			if rehearsal.writes() > 0 || len(again.calls) > 0 {
				t.Errorf("the calls are %q and then %q, want dry runs and then none", rehearsal.calls, again.calls)
			}

			written := s.landsAs(drift.Updated, desired)
			if written.Rolls != test.rolls || !namesPath(pathsOf(written.Changes), test.path) {
				t.Errorf("the write is %s, rolls: %t, want %s, rolls: %t", written, written.Rolls, test.path, test.rolls)
			}
			for _, predicted := range []drift.Result{rehearsal.result, again.result} {
				if predicted.Action != drift.Skipped || predicted.Settled() {
					t.Errorf("got %s, settled: %t, want it skipped and not settled", predicted, predicted.Settled())
				}
				if predicted.Rolls != written.Rolls || !sameSet(pathsOf(predicted.Changes), pathsOf(written.Changes)) {
					t.Errorf("it predicted %v, rolls: %t, but wrote %v", predicted.Changes, predicted.Rolls, written.Changes)
				}
			}
		})
	}
}

// A webhook makes the same of desired as it did for the old code. Only a dry run can know that no pod will roll.
func TestRehearsalAllowsForAWebhook(t *testing.T) {
	s := newScene(t, adopt)
	desired := s.set(s.deployment(), fields{"/metadata/labels/mutate": "mirror"})
	s.create(desired, oldCode)
	for _, result := range []drift.Result{s.landsAs(drift.Skipped, desired, drift.ReportOnly()), s.landsAs(drift.Stamped, desired)} {
		if result.Rolls || len(result.Changes) > 0 {
			t.Errorf("got %s, rolls: %t, want no change", result, result.Rolls)
		}
	}
}

// What is remembered is about one desired and one live version.
func TestRehearsalFollowsEachSide(t *testing.T) {
	s := newScene(t, adopt, drift.ReportOnly())
	desired := s.configMap(`{a: "1", b: "1"}`)
	s.create(desired, oldCode)
	predicts := func(paths ...string) {
		t.Helper()
		if result := s.landsAs(drift.Skipped, desired); !sameSet(pathsOf(result.Changes), paths) {
			t.Errorf("got %s, want %q", result, paths)
		}
	}
	predicts()
	s.edit(desired, oldCode, fields{"/data/a": `"2"`})
	predicts("data.a")
	s.set(desired, fields{"/data/b": `"2"`})
	predicts("data.a", "data.b")
}

// A refusal is what a rehearsal is most needed for. It deletes nothing, and asking again costs one call at most.
func TestRehearsalPredictsARefusal(t *testing.T) {
	s := newScene(t, adopt, drift.ReportOnly())
	job, forbidden, invalid := s.job(), s.deployment(), s.set(s.deployment(), fields{"/spec/replicas": "-1"})
	jobBefore, forbiddenBefore := s.create(job, oldCode), s.create(forbidden, oldCode)
	s.require(forbidden, "object.spec.replicas < 5")
	s.set(job, fields{"$c/image": "run:2"})
	s.set(forbidden, fields{"/spec/replicas": "5"})

	for desired, why := range map[*object]string{job: "immutable", forbidden: "the policy says no", invalid: "spec.replicas"} {
		first, again := s.ensure(desired), s.ensure(desired)
		for _, p := range []pass{first, again} {
			if said := fmt.Sprint(p.result.Reason, p.err); !strings.Contains(said, why) || p.writes() > 0 {
				t.Errorf("it says %.300q after %q, want %q after dry runs", said, p.calls, why)
			}
			if p.result.Action == drift.Skipped && !strings.Contains(p.result.String(), "the write would fail") {
				t.Errorf("%q reads as if the write would go well", p.result)
			}
		}
		if len(again.calls) > 1 {
			t.Errorf("the same refusal cost %q", again.calls)
		}
	}
	if result := s.landsAs(drift.Skipped, job, drift.Recreate(background, "spec.template")); !namesPath(pathsOf(result.Changes), "spec.template") {
		t.Errorf("with Recreate it predicts %s, want the new image", result)
	}
	s.untouchedSince(jobBefore)
	s.untouchedSince(forbiddenBefore)
}

// The stamp notes the adoption, so a restart does not repeat it. An object that was stamped without Adopt still gets its turn.
func TestAdoptionHappensOnceAcrossRestarts(t *testing.T) {
	s := newScene(t)
	desired := s.configMap(`{a: "1", old: "1"}`)
	s.create(desired, oldCode)
	s.lands(s.set(desired, fields{"/data/old": "null"}))
	s.want(desired, fields{"/data": `{a: "1", old: "1"}`})

	s.upgrade(adopt)
	s.landsAs(drift.Updated, desired)
	s.want(desired, fields{"/data": `{a: "1"}`})

	s.edit(desired, oldCode, fields{"/data/theirs": "x"})
	s.rests(desired)
	s.restart()
	s.lands(s.set(desired, fields{"/data/a": `"2"`}))
	s.want(desired, fields{"/data": `{a: "2", theirs: x}`})
}

// crowd has nine managers add a key each. With the creator's, the object then has the ten Update entries that the server
// keeps. The next manager's write merges the two oldest into one named ancient-changes. Times are whole seconds, and entries
// of the same second are taken in the order of their names, which is why the prefix matters.
//
// A test must cause only one such merge. If ancient-changes is itself the second oldest at a later one, the server drops it.
func (s *scene) crowd(obj *object, prefix, at string) (added fields) {
	s.Helper()
	added = fields{}
	for i := range 9 {
		name := fmt.Sprint(prefix, i)
		added[at+"/"+name] = "x"
		s.edit(obj, name, fields{at + "/" + name: "x"})
	}
	return added
}

func (s *scene) hasEntry(obj *object, manager string) bool {
	s.Helper()
	return slices.ContainsFunc(s.live(obj).GetManagedFields(), func(entry metav1.ManagedFieldsEntry) bool { return entry.Manager == manager })
}

// The server has merged the old code's entry with that of a manager which added a key. Nothing shows which key is whose.
// So what desired sets becomes ours, and can be removed later. The rest stays, unless the merged entry is adopted by name.
func TestAdoptionOfAncientChanges(t *testing.T) {
	s := newScene(t, adopt)
	desired := s.configMap(`{a: "1", b: "1", old: "1"}`)
	s.create(desired, oldCode)
	theirs := s.crowd(desired, "person-", "/data")
	s.edit(desired, "person-9", fields{"/data/person-9": "x"})
	theirs["/data/person-9"] = "x"
	if s.hasEntry(desired, oldCode) || !s.hasEntry(desired, "ancient-changes") {
		t.Fatal("the server has not merged the old code's entry")
	}
	s.landsAs(drift.Stamped, s.set(desired, fields{"/data/old": "null"}))
	s.landsAs(drift.Updated, s.set(desired, fields{"/data/b": "null"}))
	s.want(desired, fields{"/data/b": "null", "/data/old": `"1"`})
	s.want(desired, theirs)
	s.rests(desired)

	s.upgrade(drift.Adopt(oldCode, "ancient-changes"))
	s.landsAs(drift.Updated, desired)
	s.want(desired, fields{"/data/old": "null", "/data/person-9": "x"})
}

// The old code still has an entry of its own, so what the server has merged is other people's.
// In each case the names sort as the writes are ordered, so the same two entries are merged wherever a second ends.
func TestAncientChangesOfOthersStay(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct {
		prefix        string
		creatorMerged bool
	}{
		"the creator's entry is merged too": {prefix: "late-person-", creatorMerged: true},
		"the creator has written again":     {prefix: "a-person-"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, adopt)
			desired := s.configMap(`{a: "1"}`)
			s.create(desired, "installer")
			theirs := s.crowd(desired, test.prefix, "/data")
			if !test.creatorMerged {
				s.edit(desired, "installer", fields{"/metadata/labels/installed": "again"})
			}
			s.edit(desired, oldCode, fields{"/data/old": `"1"`})
			if !s.hasEntry(desired, oldCode) || !s.hasEntry(desired, "ancient-changes") {
				t.Fatal("the server has not merged the others' entries alone")
			}
			if merged := !s.hasEntry(desired, "installer"); merged != test.creatorMerged {
				t.Fatalf("the creator's entry is merged: %t", merged)
			}
			s.lands(desired)
			s.want(desired, fields{"/data/old": "null"})
			s.want(desired, theirs)
		})
	}
}

// A dry run of the takeover must say what the takeover then does.
func TestRehearsalAllowsForAMovedTag(t *testing.T) {
	s := newScene(t, adopt)
	desired := s.set(s.deployment(), fields{"$c/image": "web:latest"})
	s.create(desired, oldCode)
	s.edit(desired, oldCode, fields{"$c/image": "web:1"})
	s.set(desired, fields{"$c/image": "web:1"})
	predicted := s.lands(desired, drift.ReportOnly())
	if result := s.lands(desired); result.Rolls != predicted.Rolls {
		t.Errorf("the rehearsal said %s, and the write %s", predicted, result)
	}
}
