package situations_test

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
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

// A webhook's replicas may disagree for a moment. Whatever the search tries next then seems to be the cure.
func TestPassingRefusalCostsNobodyAValue(t *testing.T) {
	s := newScene(t)
	var refusals atomic.Int64
	web := s.hook(s.deployment(), func(obj, old map[string]any) *metav1.Status {
		if old == nil {
			must(s, unstructured.SetNestedField(obj, "critical", "spec", "template", "spec", "priorityClassName"))
		}
		if refusals.Add(-1) >= 0 {
			return &metav1.Status{Code: http.StatusForbidden, Message: "try again later"}
		}
		return nil
	})
	s.lands(s.set(web, fields{"/spec/template/spec/hostname": "a"}))
	s.edit(web, "kubectl-edit", fields{"/spec/template/spec/subdomain": "theirs"})

	refusals.Store(2)
	s.landsAs(drift.Updated, s.set(web, fields{"/spec/template/spec/hostname": "null"}))
	s.want(web, fields{"/spec/template/spec/hostname": "null", "/spec/template/spec/priorityClassName": "critical", "/spec/template/spec/subdomain": "theirs"})
}
