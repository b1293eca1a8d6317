package situations_test

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/inventory"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// With Inventory, a parent knows its children, and Finish needs no kinds.

const inventoryAt = "/metadata/annotations/" + owner + "~1hashdrift-inventory"

func (s *scene) inventoryOf(parent *object) inventory.List {
	s.Helper()
	list, err := inventory.Read(s.live(parent), parent.GroupVersionKind().GroupKind(), owner)
	must(s, err)
	return list
}

func listing(children ...*object) inventory.List {
	list := inventory.List{}
	for _, child := range children {
		gvk := child.GroupVersionKind()
		list[memory.Key{GroupKind: gvk.GroupKind(), NamespacedName: client.ObjectKeyFromObject(child)}] = gvk.Version
	}
	return list
}

func (s *scene) wantListed(parent *object, children ...*object) {
	s.Helper()
	if got, want := s.inventoryOf(parent).Sorted(), listing(children...).Sorted(); !slices.Equal(got, want) {
		s.Errorf("the inventory lists %v, want %v", got, want)
	}
}

// forge writes an inventory as someone else could, and returns the parent as it then is.
func (s *scene) forge(parent *object, list inventory.List) *object {
	s.Helper()
	text, err := list.Encode(parent, parent.GroupVersionKind().GroupKind())
	must(s, err)
	s.edit(parent, "tenant", fields{inventoryAt: s.spell(text)})
	return s.live(parent)
}

func (s *scene) elsewhere(obj *object) *object {
	obj.SetNamespace(s.newNamespace())
	return obj
}

func (s *scene) clusterRole() *object {
	return s.object(`{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole}`)
}

// A new release no longer names those kinds, and may have no right to watch them.
func TestInventoryPrunesKindsThatTheCodeNoLongerNames(t *testing.T) {
	s := newScene(t, drift.Inventory())
	parent, kept, ingress, far, role := s.parent(), s.configMap(`{a: b}`), s.ingress(), s.elsewhere(s.secret(`{a: b}`)), s.clusterRole()
	s.finishes(parent, each(kept, ingress, far, role))
	s.wantListed(parent, kept, ingress, far, role)

	s.manage()
	p := s.finishes(parent, each(kept))
	s.wantAction(p, drift.Pruned, ingress, far, role)
	s.wantGone(ingress, far, role)
	s.wantListed(parent, kept)
	for _, request := range s.traffic.Peek() {
		if strings.HasSuffix(strings.Split(request, "?")[0], "/ingresses") || strings.HasSuffix(strings.Split(request, "?")[0], "/secrets") {
			t.Errorf("it has made the request %s", request)
		}
	}
	s.eachLife(func() {
		if requests := s.objectRequestsOf(func() { s.finishes(parent, each(kept)) }); len(requests) > 0 {
			t.Errorf("a settled pass made the requests %q", requests)
		}
	})
}

func TestInventoryPrunesByTheSameRules(t *testing.T) {
	s := newScene(t, drift.Inventory())
	parent, config, claim, held, shared := s.parent(), s.configMap(`{a: b}`), s.claim(), s.secret(`{a: b}`), s.configMap(`{}`)
	web := s.mounting(s.deployment(), config)
	s.finishes(parent, eachMember(with(config), with(claim), with(held), with(web), with(shared, drift.Retain())))
	s.wantListed(parent, config, claim, held, web, shared)
	s.edit(held, "other", fields{"/metadata/finalizers": "[lab.test/hold]"})

	s.manage()
	s.finishes(parent, each(web))
	p := s.finishes(parent, each(web))
	s.wantAction(p, drift.Waiting, config)
	s.wantAction(p, drift.Retained, claim)
	s.wantAction(p, drift.Terminating, held)
	s.wantListed(parent, config, claim, held, web)
	s.wantKept(shared)

	s.edit(held, "other", fields{"/metadata/finalizers": "null"})
	s.finishes(parent, each())
	s.wantListed(parent, claim)
	if requests := s.objectRequestsOf(func() { s.wantAction(s.finishes(parent, each()), drift.Retained, claim) }); len(requests) > 0 {
		t.Errorf("the retained claim costs the requests %q", requests)
	}
}

// What the second pass has begun to create, the third no longer wants.
func TestInventoryLeaksNothingWithACrashAtAnyRequest(t *testing.T) {
	s := newScene(t, drift.Inventory())
	parent := s.parent()
	for requests, crashed := 0, true; crashed; requests++ {
		old, first, second := s.service(`{clusterIP: None}`), s.secret(`{a: b}`), s.clusterRole()
		s.finishes(s.live(parent), each(old))
		crashed = s.crashAfter(requests, func() { s.finish(s.live(parent), each(first, second)) })
		s.finishes(s.live(parent), each())
		s.wantGone(old, first, second)
		s.wantListed(parent)
	}
}

func TestInventoryWithAStaleCache(t *testing.T) {
	s := newScene(t, drift.Inventory())
	watches := s.manageWithWatches()
	parent, kept, unseen := s.parent(), s.secret(`{a: b}`), s.secret(`{a: b}`)
	s.finishes(parent, each(kept))
	s.caughtUp(kept)
	defer watches.hold("secrets")()
	s.finishes(parent, each(kept, unseen))
	s.restart()
	s.wantAction(s.finishes(parent, each(kept)), drift.Pruned, unseen)
}

func TestInventoryWithAStaleParent(t *testing.T) {
	s := newScene(t, drift.Inventory())
	parent, first, second, third := s.parent(), s.secret(`{a: b}`), s.secret(`{a: b}`), s.secret(`{a: b}`)
	s.finishes(parent, each(first))
	stale := parent.DeepCopy()
	s.finishes(parent, each(first, second))

	s.wantAction(s.finishes(stale, each(third)), drift.Waiting, first)
	s.wantListed(parent, first, second, third)
	if err := s.cluster.Admin.Update(s.Context(), stale); !apierrors.IsConflict(err) {
		t.Errorf("an update from the stale copy gives %v, want a conflict", err)
	}
}

// The pause comes after the parent was read, and just before it is patched.
func TestInventoryOfAPausedParent(t *testing.T) {
	s := newScene(t, drift.Inventory())
	parent, old, child := s.parent(), s.secret(`{a: b}`), s.secret(`{a: b}`)
	s.finishes(parent, each(old))
	s.before(0, isWrite, func() { s.pauseByLabel(parent) }, func() {
		s.wantAction(s.finishes(parent, each(child)), drift.Skipped, child, old)
	})
	s.wantGone(child)
	s.wantListed(parent, old)
}

func TestParentIsNotWrittenWithoutTheOptionOrUnderReportOnly(t *testing.T) {
	s := newScene(t)
	parent, child := s.parent(), s.secret(`{a: b}`)
	before := parent.DeepCopy()
	s.finishes(parent, each(child))
	s.upgrade(drift.Inventory(), drift.ReportOnly())
	s.finishes(parent, each(child, s.secret(`{a: b}`)))
	s.untouchedSince(before)

	s.upgrade(drift.Inventory())
	if writes := testcluster.Writes(s.finishes(parent, each(child)).requests); len(writes) != 1 {
		t.Errorf("turning the option on made the writes %q, want one", writes)
	}
	s.wantListed(parent, child)
}

func TestForgedInventoryDeletesNothingOfOthers(t *testing.T) {
	s := newScene(t, drift.Inventory())
	parent, sibling, siblings, untied := s.parent(), s.parent(), s.secret(`{a: b}`), s.secret(`{a: b}`)
	s.finishes(sibling, each(siblings))
	s.lands(untied)
	users, claimed := s.create(s.secret(`{a: b}`), "user"), s.create(s.childOf(parent, s.secret(`{a: b}`)), "user")
	list := listing(siblings, untied, users, claimed, parent, s.set(s.secret(`{}`), fields{"/metadata/namespace": "null"}))
	list[memory.Key{GroupKind: schema.GroupKind{Group: "lab.test", Kind: "Nothing"}, NamespacedName: client.ObjectKeyFromObject(parent)}] = "v1"
	if p := s.finishes(s.forge(parent, list), each()); len(p.Results) > 0 {
		t.Errorf("got %v", p.Results)
	}
	s.wantKept(siblings, untied, users, claimed, parent)
	s.wantListed(parent)

	// A parent that was made from another's manifest starts with none.
	copied := s.create(s.set(s.configMap(`{}`), fields{inventoryAt: s.stored(sibling, inventoryAt)}), "user")
	own := s.secret(`{a: b}`)
	s.finishes(copied, each(own))
	s.wantKept(siblings)
	s.wantListed(copied, own)
}

func TestDamagedInventoryIsReportedAndWrittenAnew(t *testing.T) {
	s := newScene(t, drift.Inventory())
	parent, kept, lost := s.parent(), s.secret(`{a: b}`), s.secret(`{a: b}`)
	s.finishes(parent, each(kept, lost))
	s.edit(parent, "tenant", fields{inventoryAt: `"{\"parent\":"`})
	s.restart()
	s.wantMention(s.finish(s.live(parent), each(kept)).err, "is damaged")
	s.finishes(s.live(parent), each(kept))
	s.wantKept(kept, lost)
	s.wantListed(parent, kept)
}

// If the name were listed, the list would read as damaged, and each pass would write it anew.
func TestInvalidNameIsNotListed(t *testing.T) {
	s := newScene(t, drift.Inventory())
	s.manage()
	parent, kept, invalid := s.parent(), s.secret(`{a: b}`), s.set(s.secret(`{a: b}`), fields{"/metadata/name": "team/a"})
	s.finishes(parent, each(kept))
	before := parent.DeepCopy()
	s.wantMention(s.finish(parent, each(kept, invalid)).err, `"team/a"`)
	s.untouchedSince(before)
}

func TestChildThatCannotBeReadStaysListed(t *testing.T) {
	s := newScene(t, drift.Inventory())
	parent, child := s.parent(), s.secret(`{a: b}`)
	s.finishes(parent, each(child))
	s.confine(parent, "get", "patch")
	s.wantMention(s.finish(parent, each()).err, "forbidden")
	s.wantListed(parent, child)
}

// The garbage collector would still find the child, so it does not wait.
func TestParentThatMayNotBePatchedIsAnError(t *testing.T) {
	s := newScene(t, drift.Inventory())
	parent, child := s.parent(), s.secret(`{a: b}`)
	s.grantParents()
	s.confine(child, "get", "create", "patch")
	s.wantMention(s.finish(parent, each(child)).err, "inventory")
	s.wantStanding(child)
}

func TestInventoryForgetsAKindThatIsUninstalled(t *testing.T) {
	s := newScene(t, drift.Inventory())
	crd, parent, thing := s.defineOpen(), s.parent(), s.futureThing(`{}`)
	s.finishes(parent, each(thing))
	must(t, s.cluster.Admin.Delete(s.Context(), crd))
	s.awaitGone(crd)
	s.finishes(parent, each())
	s.wantListed(parent)
}

// An orphaning leaves its trace only on the child beside the parent, whose kind nothing but the inventory names after a restart.
func TestInventoryAndAParentThatIsDeleted(t *testing.T) {
	for name, orphans := range map[string]bool{"with its children": false, "with --cascade=orphan": true} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, drift.Inventory())
			parent, near, far := s.parentWithFinalizer(), s.secret(`{a: b}`), s.clusterRole()
			s.finishes(parent, each(near, far))
			must(t, s.cluster.Admin.Delete(s.Context(), parent))
			if orphans {
				s.edit(near, "garbage-collector", fields{"/metadata/ownerReferences": "null"})
			}
			s.restart()
			if p := s.finishes(s.live(parent), each()); !p.Settled || s.exists(far) != orphans {
				t.Errorf("got %v", p.Results)
			}
		})
	}
}

// A Deployment is the hardest parent, since an annotation counts towards its generation.
func TestParentsOwnUpdateWorksAndItsNotesDoNotTravel(t *testing.T) {
	s := newScene(t, drift.Inventory())
	parent := s.typed(s.create(s.deployment(), "user")).(*appsv1.Deployment)
	children := func(more ...*object) members {
		return func(ctx context.Context, set *drift.Set) {
			web := s.typedDeployment("web", "web:1")
			web.Annotations, web.Spec.Template.Annotations = parent.Annotations, parent.Annotations
			set.Ensure(ctx, web)
			untyped := s.set(s.object(statefulManifest), fields{podAnnotations: s.spell(parent.Annotations)})
			set.Ensure(ctx, untyped)
			each(more...)(ctx, set)
		}
	}
	s.finishes(parent, children())
	before := []*object{s.live(s.typedDeployment("web", "")), s.live(s.object(statefulManifest))}
	extra := s.secret(`{a: b}`)
	s.finishes(parent, children(extra))
	s.wantAction(s.finishes(parent, children()), drift.Pruned, extra)
	for _, child := range before {
		if s.untouchedSince(child); strings.Contains(s.spell(child.Object), "hashdrift-inventory") {
			t.Errorf("the inventory has reached the %s", child.GetKind())
		}
	}
	parent.Status.ObservedGeneration = parent.Generation
	must(t, s.client.Status().Update(s.Context(), parent))
}

// The same operator may keep both levels.
func TestOuterExactSparesTheInventory(t *testing.T) {
	s := newScene(t, drift.Inventory())
	middle, child := s.configMap(`{a: b}`), s.secret(`{a: b}`)
	exact := drift.Exact("metadata.annotations")
	s.lands(middle, exact)
	s.finishes(s.live(middle), each(child))
	s.rests(middle, exact)
	s.landsAs(drift.Updated, s.set(middle, fields{"/data/a": "c"}), exact)
	s.wantListed(middle, child)
}

// The children here are only listed, as if their creation waited. BenchmarkInventory creates that many.
func TestInventoryAtItsLimit(t *testing.T) {
	s := newScene(t, drift.Inventory())
	var many []*object
	for i := range inventory.MostChildren - 1 {
		child := &object{}
		child.SetGroupVersionKind(corev1.SchemeGroupVersion.WithKind("Secret"))
		child.SetNamespace(s.namespace)
		child.SetName(fmt.Sprint("tenant-", i))
		many = append(many, child)
	}
	parent, last, excess := s.forge(s.parent(), listing(many...)), s.secret(`{a: b}`), s.elsewhere(s.secret(`{a: b}`))
	set := s.tracker.For(parent)
	must(t, set.Ensure(s.reconcile(), last).Err())
	s.wantMention(set.Ensure(s.reconcile(), excess).Err(), "the limit is 10000")
	s.wantGone(excess)
	s.wantListed(parent, append(many, last)...)
}

// The note has attempts of its own. A conflict on the parent is none on the child, which would multiply them.
func TestConflictsOnTheParentAreNotTriedAgainForTheChild(t *testing.T) {
	s := newScene(t, drift.Inventory())
	parent := s.parent()
	s.interference = func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
		if isWrite(r) && strings.HasSuffix(r.URL.Path, parent.GetName()) {
			return testcluster.FailWith(http.StatusConflict, "Conflict", "injected")(r, next)
		}
		return next.RoundTrip(r)
	}
	p := s.finish(parent, each(s.elsewhere(s.secret(`{a: b}`))))
	if writes := testcluster.Writes(p.requests); len(writes) != server.MaxAttempts || !apierrors.IsConflict(p.err) {
		t.Errorf("it made the writes %q, and gave %v", writes, p.err)
	}
}
