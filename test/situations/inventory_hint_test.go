package situations_test

import (
	"fmt"
	"maps"
	"net/http"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/core/inventory"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// The inventory is a hint. Others may remove it, fill it, or refuse our patch, and the children are kept all the same.

// An outer operator's CreateOrUpdate assigns the parent's annotations as a whole, each time that it sees ours.
func TestFightOverTheInventoryIsSlowedAndReported(t *testing.T) {
	s := newScene(t, drift.Inventory())
	s.manage()
	parent, child, patches := s.parent(), s.secret(`{a: b}`), 0
	var last setPass
	for range 10 {
		last = s.finishes(s.live(parent), each(child))
		if s.stored(parent, inventoryAt) != "null" {
			patches++
		}
		s.edit(parent, "outer-operator", fields{"/metadata/annotations": "{team: shop}"})
	}
	if s.wantAction(last, drift.BackedOff, parent); patches > 3 || last.RequeueAfter == 0 {
		t.Errorf("the inventory was written %d times, and the next pass is in %s", patches, last.RequeueAfter)
	}
	s.awaitEvents("someone keeps undoing the changes to its inventory")
}

// The parent's webhook refuses every update, as when a release has made its validation stricter.
func TestParentThatRefusesThePatchStopsLittle(t *testing.T) {
	s := newScene(t)
	parent := s.create(s.guard(s.configMap(`{}`), http.StatusForbidden, func(_, old map[string]any) bool { return old != nil }), "user")
	edited, near, far := s.secret(`{a: b}`), s.secret(`{a: b}`), s.elsewhere(s.secret(`{a: b}`))
	s.finishes(parent, each(edited))
	s.edit(edited, "kubectl-edit", fields{"/stringData/a": "edited"})
	s.upgrade(drift.Inventory())

	p := s.finish(parent, each(edited, near, far))
	s.wantAction(p, drift.Repaired, edited)
	s.wantAction(p, drift.Created, near)
	s.wantMention(p.resultOf(far).Err(), "inventory") // Nothing but the inventory would ever find it again.
	s.wantGone(far)
	if patches := strings.Count(fmt.Sprint(testcluster.Writes(p.requests)), "/configmaps/"); patches > 1 {
		t.Errorf("the parent was patched %d times", patches)
	}
}

func TestTakeoverPatchesTheParentOnce(t *testing.T) {
	s := newScene(t, drift.Inventory(), drift.Adopt(oldCode))
	parent, children := s.parent(), []*object{s.secret(`{a: b}`), s.secret(`{a: b}`), s.secret(`{a: b}`)}
	for _, child := range children {
		s.create(s.childOf(parent, child.DeepCopy()), oldCode)
	}
	writes := testcluster.Writes(s.finishes(parent, each(children...)).requests)
	if n := strings.Count(fmt.Sprint(writes), "/configmaps/"); n != 1 {
		t.Errorf("the parent was patched %d times", n)
	}
	s.wantListed(parent, children...)
}

func manyEntries(count int, namespace string) inventory.List {
	list := inventory.List{}
	for i := range count {
		name := client.ObjectKey{Namespace: namespace, Name: fmt.Sprint("absent-", i)}
		list[memory.Key{GroupKind: schema.GroupKind{Kind: "LimitRange"}, NamespacedName: name}] = "v1"
	}
	return list
}

func TestOneRefusalEndsTheReadsOfThatKind(t *testing.T) {
	s := newScene(t, drift.Inventory())
	parent := s.parent()
	s.confine(parent, "get", "patch")
	p := s.finish(s.forge(parent, manyEntries(500, "elsewhere")), each())
	if !apierrors.IsForbidden(p.err) || len(p.requests) > 2 {
		t.Errorf("got %v, with %d requests", p.err, len(p.requests))
	}
}

// Under a deleted parent nothing is forgotten, so only the bookmark brings the passes to an end.
func TestLongInventoryIsReadOverSeveralPasses(t *testing.T) {
	t.Parallel()
	for name, isDeleted := range map[string]bool{"the parent stays": false, "the parent is being deleted": true} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, drift.Inventory())
			s.manage()
			parent, dropped := s.parentWithFinalizer(), s.secret(`{a: b}`)
			s.finishes(parent, each(dropped))
			list := manyEntries(250, s.namespace)
			maps.Copy(list, listing(dropped))
			if s.forge(parent, list); isDeleted {
				must(t, s.cluster.Admin.Delete(s.Context(), blank(parent)))
			}
			for pass := 1; pass <= 3; pass++ {
				p := s.finishes(s.live(parent), each())
				if len(p.requests) > 110 || p.Settled != (pass == 3) || (!p.Settled && p.RequeueAfter == 0) {
					t.Errorf("pass %d made %d requests, and gave %v", pass, len(p.requests), p.Results)
				}
			}
			s.wantGone(dropped)
		})
	}
}

// Velero restores the annotations, and no owner reference. Git has dropped the child since the backup.
func TestRestoredSurplusIsRetained(t *testing.T) {
	s := newScene(t, drift.Inventory())
	s.define(freeFormValues)
	parent, children := s.parent(), []*object{s.service(`{ports: [{port: 80}]}`), s.secret(`{a: b}`), s.thing(`{}`)}
	s.finishes(parent, each(children...))
	s.restore(parent, "velero", nil)
	for _, child := range children {
		s.restore(child, "velero", fields{"/metadata/ownerReferences": "null"})
	}
	s.eachLife(func() { s.wantAction(s.finishes(s.live(parent), each()), drift.Retained, children...) })
	s.wantListed(parent, children...)

	s.edit(children[0], "kubectl", fields{"/metadata/annotations": "null"}) // as the reason advises
	s.restart()
	s.finishes(s.live(parent), each())
	s.wantListed(parent, children[1:]...)
	s.wantStanding(children...)
}
