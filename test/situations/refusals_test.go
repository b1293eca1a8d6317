package situations_test

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
)

// When the server says no, nothing is destroyed, the kinds of refusal are told apart, and asking again costs little.

// refusalCodes are the statuses with which webhooks are known to refuse.
var refusalCodes = []int32{http.StatusBadRequest, http.StatusForbidden, http.StatusNotAcceptable, http.StatusUnprocessableEntity}

func isImmutable(err error) bool {
	var immutable *drift.ImmutableError
	return errors.As(err, &immutable)
}

// Our write would fit if their key went, but a size limit is no clash.
func TestSizeLimitCostsNobodyTheirKey(t *testing.T) {
	s := newScene(t)
	desired, keystore := s.secret(`{config: small}`), fields{"/data/keystore": strings.Repeat("QUFB", 100_000)}
	s.lands(desired)
	s.apply(desired, "key-manager", keystore)
	s.refused(s.set(desired, fields{"/stringData/config": strings.Repeat("x", 800_000)}))
	s.want(desired, keystore)
}

// A new policy refuses the object even without our change, so their sidecar does not clash with us.
func TestPolicyCostsNobodyTheirSidecar(t *testing.T) {
	s := newScene(t)
	desired := s.deployment()
	s.lands(desired)
	s.apply(desired, "security", fields{"$pod/containers": `[{name: audit, image: "shipper:latest"}]`})
	s.require(desired, "object.spec.template.spec.containers.all(c, !c.image.endsWith(':latest'))")
	s.refused(s.set(desired, fields{"$c/image": "web:2"}))
	s.wantItems(desired, "$pod/containers", "app", "audit")
}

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

// A webhook makes a field immutable with whatever status its author chose.
func TestWebhookGuardsAnImmutableField(t *testing.T) {
	t.Parallel()
	for _, code := range refusalCodes {
		t.Run(fmt.Sprint(code), func(t *testing.T) {
			s := newScene(t)
			s.define(`{target: {type: string}}`)
			desired := s.guard(s.thing(`{target: a}`), code, func(obj, old map[string]any) bool {
				return old != nil && pointer.Get(obj, "/spec/target") != pointer.Get(old, "/spec/target")
			})
			s.lands(desired)
			if err := s.refused(s.set(desired, fields{"/spec/target": "b"})).err; !isImmutable(err) {
				t.Errorf("got %v, want an ImmutableError", err)
			}
			s.landsAs(drift.Recreated, desired, drift.Recreate(background, "spec.target"))
			s.want(desired, fields{"/spec/target": "b"})
		})
	}
}

// The refusal names no field, and the other arm is a sibling of the field that we put back.
func TestWebhookGuardsAUnion(t *testing.T) {
	t.Parallel()
	for _, code := range refusalCodes {
		t.Run(fmt.Sprint(code), func(t *testing.T) {
			s := newScene(t)
			s.define(`{source: {type: object, properties: {ca: {type: string}, vault: {type: string}}}}`)
			desired := s.guard(s.thing(`{source: {ca: a}}`), code, func(obj, _ map[string]any) bool {
				return pointer.Get(obj, "/spec/source/ca") != nil && pointer.Get(obj, "/spec/source/vault") != nil
			})
			s.lands(desired)
			s.edit(desired, "kubectl-edit", fields{"/spec/source": `{vault: b}`})
			s.lands(desired)
			s.want(desired, fields{"/spec/source": `{ca: a}`})
		})
	}
}

// A claim that someone has grown cannot shrink. That may be an error, but the rest of desired lands.
func TestRefusedRepairBlocksNothingElse(t *testing.T) {
	const storage = "/spec/resources/requests/storage"
	s := newScene(t)
	class := s.create(s.object(`{apiVersion: storage.k8s.io/v1, kind: StorageClass, provisioner: lab.test/none, allowVolumeExpansion: true}`), "administrator")
	desired := s.object(`{apiVersion: v1, kind: PersistentVolumeClaim,
		spec: {storageClassName: ` + class.GetName() + `, accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}`)
	s.lands(desired)
	s.edit(desired, "kube-controller-manager", fields{"/spec/volumeName": "pv"})
	s.editStatus(desired, "kube-controller-manager", `{phase: Bound, capacity: {storage: 1Gi}}`)
	testcluster.Eventually(t, patience, func() error { // The server learns of the class a little later.
		return s.cluster.Admin.Update(t.Context(), s.set(s.live(desired), fields{storage: "5Gi"}), client.FieldOwner("resizer"))
	})
	s.editStatus(desired, "resizer", `{phase: Bound, capacity: {storage: 5Gi}}`)

	s.ensure(s.set(desired, fields{"/metadata/labels/backup": "daily"}))
	s.want(desired, fields{"/metadata/labels/backup": "daily", storage: "5Gi"})
}

// The server's refusal quotes a Job's whole pod template, and an operator asks again on every Reconcile.
func TestRefusalIsRememberedAndQuotesNoValue(t *testing.T) {
	s := newScene(t)
	desired := s.set(s.job(), fields{"$c/env": `[{name: TOKEN, value: made-up-token}]`})
	s.lands(desired)
	s.set(desired, fields{"$c/image": "run:2"})
	if err := s.refused(desired).err; strings.Contains(err.Error(), "made-up-token") {
		t.Errorf("the error dumps the object: %.300v", err)
	}
	if again := s.refused(desired); len(again.calls) > 1 {
		t.Errorf("the same refusal cost %q", again.calls)
	}
}

// A fight is the same field being undone, not a person who tries one setting after another.
func TestDifferentEditsAreNoFight(t *testing.T) {
	s := newScene(t)
	desired := s.configMap(`{k0: a, k1: a, k2: a, k3: a}`)
	s.lands(desired)
	for i := range 4 {
		s.edit(desired, "kubectl-edit", fields{fmt.Sprint("/data/k", i): "b"})
		s.landsAs(drift.Repaired, desired)
	}
}

// A ConfigMap's limit names no field at all, and their key was written by an Update.
func TestConfigMapSizeLimitCostsNobodyTheirKey(t *testing.T) {
	s := newScene(t)
	desired := s.configMap(`{config: small}`)
	s.lands(desired)
	s.edit(desired, "kubectl-edit", fields{"/data/config": "null", "/data/bundle": strings.Repeat("b", 1<<20-2)})
	s.refused(desired)
}

// The policy refuses what they added, with or without our change. So it is no clash, and nothing to recreate for.
func TestPolicyCostsNobodyTheirField(t *testing.T) {
	t.Parallel()
	tests := []struct {
		reason, expression string
		theirs             fields
	}{
		{"a label", "!has(object.metadata.labels) || !('debug' in object.metadata.labels)", fields{"/metadata/labels/debug": "x"}},
		{"a variable", "!has(object.spec.template.spec.containers[0].env)", fields{"$c/env": `[{name: DEBUG, value: x}]`}},
		{"a sibling of what we put back", "!has(object.spec.template.spec.containers[0].stdin)", fields{"$c/stdin": "true", "$c/workingDir": "null"}},
	}
	for _, test := range tests {
		t.Run(test.reason, func(t *testing.T) {
			s := newScene(t)
			desired := s.set(s.workload("DaemonSet"), fields{"$c/workingDir": "/srv"})
			s.lands(desired)
			s.edit(desired, "kubectl-edit", test.theirs)
			s.require(desired, test.expression)
			err := s.refused(s.set(desired, fields{"$c/image": "web:2"}), drift.Recreate(background, "spec")).err
			s.wantMention(err, "the policy says no")
			if isImmutable(err) {
				t.Errorf("got %.300v, want no ImmutableError", err)
			}
		})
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

// A webhook lets the count grow and never shrink. That may be an error, but a change and another repair land.
func TestRepairThatAWebhookRefusesBlocksNothingElse(t *testing.T) {
	s := newScene(t)
	s.define(`{shards: {type: integer}, version: {type: string}, tier: {type: string}}`)
	desired := s.guard(s.thing(`{shards: 1, version: a, tier: gold}`), http.StatusForbidden, func(obj, old map[string]any) bool {
		now, _ := pointer.Get(obj, "/spec/shards").(int64)
		before, _ := pointer.Get(old, "/spec/shards").(int64)
		return now < before
	})
	s.lands(desired)
	s.edit(desired, "kubectl-edit", fields{"/spec/shards": "3", "/spec/tier": "basic"})
	s.ensure(s.set(desired, fields{"/spec/version": "b"}))
	s.want(desired, fields{"/spec": `{shards: 3, version: b, tier: gold}`})
	s.wantEdited(desired, "spec.shards")
}

// The refusal is remembered to save the search, and must not outlive the rule that caused it.
func TestRememberedRefusalEndsWithItsCause(t *testing.T) {
	s := newScene(t)
	var frozen atomic.Bool
	desired := s.guard(s.configMap(`{a: "1"}`), http.StatusNotAcceptable, func(_, _ map[string]any) bool { return frozen.Load() })
	s.lands(desired)
	frozen.Store(true)
	s.refused(s.set(desired, fields{"/data/a": `"2"`}))
	if again := s.refused(desired); len(again.calls) > 1 {
		t.Errorf("the same refusal cost %q", again.calls)
	}
	frozen.Store(false)
	s.landsAs(drift.Updated, desired)
	s.want(desired, fields{"/data/a": `"2"`})
}

// Edits of other fields in between do not hide that one field is undone again and again.
func TestSameFieldAmongOthersIsAFight(t *testing.T) {
	s := newScene(t)
	desired := s.configMap(`{fought: a, k0: a, k1: a, k2: a}`)
	s.lands(desired)
	for i, want := range []drift.Action{drift.Repaired, drift.Repaired, drift.BackedOff} {
		s.edit(desired, "rival", fields{"/data/fought": "b", fmt.Sprint("/data/k", i): "b"})
		if result := s.landsAs(want, desired); result.Settled() != (want == drift.Repaired) {
			t.Errorf("after %s, Settled is %t", result.Action, result.Settled())
		}
	}
}

// A rival that takes a new field each time meets the ceiling for the whole object.
func TestRivalWithANewFieldEachTimeIsAFight(t *testing.T) {
	s := newScene(t)
	keys := many("/data")
	desired := s.set(s.configMap(`{}`), keys)
	s.lands(desired)
	for at := range keys {
		s.edit(desired, "rival", fields{at: "edited"})
		if s.lands(desired).Action == drift.BackedOff {
			return
		}
	}
	t.Errorf("it made %d repairs in a row", len(keys))
}
