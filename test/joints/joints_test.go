// Package joints_test plays two features, or a feature and a fault, against each other through the public API. It needs
// no server, so that a single request can be refused or altered.
package joints_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/cluster/copies"
	"github.com/hashdrift/hashdrift/internal/core/parentnote"
	. "github.com/hashdrift/hashdrift/internal/testkit/testengine"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

func tracker(t *testing.T, c *Cluster, opts ...drift.Option) *drift.Tracker {
	tr, err := drift.New(c.Sources.Client, Owner, opts...)
	Must(t, err)
	return tr
}

func ensure(t *testing.T, c *Cluster, tr *drift.Tracker, text string, opts ...drift.Option) drift.Result {
	c.Requests = nil
	r, err := tr.Ensure(t.Context(), Stored(t, text), append(opts, drift.ControlledBy(c.Get(TheParent)))...)
	t.Log(r.Action, r.Reason, err, "|", c.Writes())
	return r
}

var byType = drift.Recreate(metav1.DeletePropagationBackground, "type")

func withPassword(t *testing.T, opts ...drift.Option) (*Cluster, *drift.Tracker) {
	c := NewCluster(t)
	c.Immutable("type")
	tr := tracker(t, c)
	ensure(t, c, tr, `kind: Secret, type: old`, append(opts, byType)...)
	c.Edit("Secret web", `data: {password: b2xk}`)
	return c, tr
}

func TestPassingRefusalOfASuccessorLosesNoPassword(t *testing.T) {
	c, tr := withPassword(t)
	c.Before = func(r string) error {
		if r == "create Secret web" {
			c.Before = nil
			return Denied
		}
		return nil
	}
	ensure(t, c, tr, `kind: Secret, type: new`, byType)
	Equal(t, "password", c.Field("Secret web", "data", "password"), "b2xk")
}

func TestAbandonedReplacementRevivesNoPassword(t *testing.T) {
	c, tr := withPassword(t)
	c.Fail("delete Secret web", NoRights)
	ensure(t, c, tr, `kind: Secret, type: new`, byType)
	c.Before = nil
	ensure(t, c, tr, `kind: Secret, type: old`, byType)
	c.Edit("Secret web", `data: {password: bmV3}`)
	ensure(t, c, tr, `kind: Secret, type: old`, byType)
	c.Remove("Secret web")
	ensure(t, c, tr, `kind: Secret, type: old`, byType)
	Equal(t, "password", c.Field("Secret web", "data", "password"), "")
}

func TestCopyIsPrunedWithItsChild(t *testing.T) {
	c, tr := withPassword(t)
	c.Fail("delete Secret web", Unavailable)
	ensure(t, c, tr, `kind: Secret, type: new`, byType)
	c.Before, c.Requests = nil, nil
	tr = tracker(t, c)
	_, err := tr.For(c.Get(TheParent)).Finish(t.Context(), Stored(t, `kind: Secret`))
	t.Log(err, c.Writes())
	ensure(t, c, tracker(t, c), `kind: Secret, type: new`, byType)
	Equal(t, "password of a pruned Secret", c.Field("Secret web", "data", "password"), "")
}

func TestCopyOfARetainedObjectOutlivesTheParent(t *testing.T) {
	c, tr := withPassword(t, drift.Retain())
	c.Fail("create Secret web", Unavailable)
	ensure(t, c, tr, `kind: Secret, type: new`, byType, drift.Retain())
	Equal(t, "owners", len(c.Get("Secret "+copies.KeyFor(Owner, c.Key("Secret web")).Name).GetOwnerReferences()), 0)
}

func TestIntoShowsTheEndOfAReplacement(t *testing.T) {
	c, tr := withPassword(t)
	into := &unstructured.Unstructured{}
	ensure(t, c, tr, `kind: Secret, type: new`, byType, drift.Into(into))
	Equal(t, "version", into.GetResourceVersion(), c.Get("Secret web").GetResourceVersion())
}

func TestTieRollsNoPodsThroughAWebhook(t *testing.T) {
	const d = `kind: Deployment, spec: {template: {spec: {containers: [{name: a, image: "web:%d"}]}}}`
	c := NewCluster(t)
	ensure(t, c, tracker(t, c), fmt.Sprintf(d, 1))
	c.Edit("Deployment web", `metadata: {ownerReferences: null}`)
	c.Edit("Deployment web", `metadata: {annotations: null}, status: {replicas: 1, readyReplicas: 1, availableReplicas: 1, updatedReplicas: 1}`)
	c.Admit = func(_, obj *unstructured.Unstructured) error {
		return unstructured.SetNestedField(obj.Object, "yes", "spec", "template", "metadata", "labels", "injected")
	}
	ensure(t, c, tracker(t, c), fmt.Sprintf(d, 2), drift.RollWhen(func(drift.Roll) bool { return false }))
	Equal(t, "template", c.Field("Deployment web", "spec", "template", "metadata", "labels"), "")
}

func TestMarkRollsNoPodsThroughAWebhook(t *testing.T) {
	const s = `kind: StatefulSet, spec: {template: {spec: {containers: [{name: a, image: a}]}},
		volumeClaimTemplates: [{metadata: {name: data}, spec: {resources: {requests: {storage: %dGi}}}}]}`
	c := NewCluster(t)
	tr := tracker(t, c)
	ensure(t, c, tr, fmt.Sprintf(s, 1), drift.GrowClaims())
	c.Immutable("spec", "volumeClaimTemplates")
	immutable := c.Admit
	c.Admit = func(old, obj *unstructured.Unstructured) error {
		if old != nil {
			_ = unstructured.SetNestedField(obj.Object, "yes", "spec", "template", "metadata", "labels", "injected")
		}
		return immutable(old, obj)
	}
	ErrorHas(t, ensure(t, c, tr, fmt.Sprintf(s, 2), drift.GrowClaims()).Err(), "a webhook would change its pod template")
	Equal(t, "template", c.Field("StatefulSet web", "spec", "template", "metadata", "labels"), "")
}

func TestRestoredJobHoldsUpTheNextOne(t *testing.T) {
	c := NewCluster(t)
	ensure(t, c, tracker(t, c), `kind: Job, metadata: {name: v1}`, drift.Once())
	c.Edit(TheParent, `metadata: {uid: restored}`)
	c.Edit("Job v1", `metadata: {ownerReferences: null}`)
	Equal(t, "action", ensure(t, c, tracker(t, c), `kind: Job, metadata: {name: v2}`, drift.Once()).Action, drift.Waiting)
}

func TestForgedNoteCostsLittleMemory(t *testing.T) {
	c := NewCluster(t)
	text := parentnote.Compress([]byte(`{"parent":"x","replacements":[` + strings.Repeat("{},", 1_390_000) + `{}]}`))
	c.Edit(TheParent, `metadata: {annotations: {`+copies.NoteKey(Owner)+`: "`+text+`"}}`)
	tr := tracker(t, c)
	var a, b runtime.MemStats
	runtime.ReadMemStats(&a)
	_, err := tr.For(c.Get(TheParent)).Finish(t.Context())
	runtime.ReadMemStats(&b)
	if mb := (b.TotalAlloc - a.TotalAlloc) >> 20; mb > 40 {
		t.Errorf("a note of %d bytes has cost %d MiB, and the error is %v", len(text), mb, err)
	}
}

func TestForgedKindsAreNotKept(t *testing.T) {
	c := NewCluster(t)
	tr := tracker(t, c, drift.Inventory())
	heap := func() uint64 {
		var m runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&m)
		return m.HeapAlloc >> 20
	}
	before := heap()
	for i := range 20 {
		text := parentnote.Compress(fmt.Appendf(nil, `{"parent":"Deployment.apps/shop/blog","children":[{"apiVersion":"v1","kind":"K%d%s","namespace":"shop","names":["a"]}]}`, i, strings.Repeat("x", 3<<20)))
		c.Edit(TheParent, `metadata: {generation: `+fmt.Sprint(i+2)+`, annotations: {`+Owner+`/hashdrift-inventory: "`+text+`"}}`)
		_, _ = tr.For(c.Get(TheParent)).Finish(t.Context())
	}
	if after := heap(); after > before+10 {
		t.Errorf("the heap grew from %d to %d MiB", before, after)
	}
	runtime.KeepAlive(tr)
}
