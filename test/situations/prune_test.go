package situations_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// Prune takes our own children, and the old code's only when it is asked to.

// prune runs Prune over one kind, and checks that it reports this action for exactly these children.
func (s *scene) prune(parent *object, keep []client.Object, kind client.Object, action drift.Action, children ...*object) {
	s.Helper()
	results, err := s.tracker.Prune(s.reconcile(), parent, keep, kind)
	must(s, err)
	var got, want []string
	for _, result := range results {
		got = append(got, string(result.Action)+" "+result.Key.Name)
	}
	for _, child := range children {
		want = append(want, string(action)+" "+child.GetName())
	}
	if !sameSet(got, want) {
		s.Errorf("Prune reports %q, want %q", got, want)
	}
}

// unstampedChild has a manager create a ConfigMap that parent controls.
func (s *scene) unstampedChild(name string, parent *object, manager string) *object {
	s.Helper()
	child := s.childOf(parent, s.configMap(`{a: "1"}`))
	child.SetName(name)
	return s.create(child, manager)
}

// Of all the unstamped objects, only those go that the old code made for this parent and that are not wanted any more.
func TestPruneUnstampedTakesTheOldCodesChildren(t *testing.T) {
	t.Parallel()
	for name, start := range map[string]func(*scene){"no cache": func(*scene) {}, "a cache": func(s *scene) { s.manage() }} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, adopt, drift.PruneUnstamped())
			parent := s.parent()
			surplus := s.unstampedChild("surplus", parent, oldCode)
			wanted := s.unstampedChild("wanted", parent, oldCode)
			ofAnotherParent := s.unstampedChild("of-another-parent", s.parent(), oldCode)
			ofAnotherManager := s.unstampedChild("of-another-manager", parent, "backup-operator")
			s.edit(ofAnotherManager, oldCode, fields{"/metadata/labels/seen": "x"})
			ofNoParent := s.create(s.configMap(`{a: "1"}`), oldCode)
			start(s)

			// The first call may have to list, and a later one may use an index.
			s.prune(parent, []client.Object{wanted, surplus}, &corev1.ConfigMap{}, drift.Pruned)
			s.prune(parent, []client.Object{wanted}, &corev1.ConfigMap{}, drift.Pruned, surplus)
			s.wantGone(surplus)
			s.wantKept(wanted, ofAnotherParent, ofAnotherManager, ofNoParent)
		})
	}
}

// "manager" is also the operator's own plain client, which may still make children that Ensure knows nothing of.
func TestAdoptAlonePrunesNothingUnstamped(t *testing.T) {
	s := newScene(t, adopt)
	parent := s.parent()
	child := s.unstampedChild("plain", parent, oldCode)
	s.prune(parent, nil, &corev1.ConfigMap{}, drift.Pruned)
	s.wantKept(child)
}

// The rehearsal of a migration lists what would be deleted.
func TestPruneUnstampedCanBeRehearsed(t *testing.T) {
	s := newScene(t, adopt, drift.PruneUnstamped(), drift.ReportOnly())
	parent := s.parent()
	child := s.unstampedChild("surplus", parent, oldCode)
	s.manage()
	s.upgrade(adopt, drift.PruneUnstamped(), drift.ReportOnly())
	s.prune(parent, nil, &corev1.ConfigMap{}, drift.Skipped, child)
	if !strings.Contains(s.logs(), "it would be deleted") {
		t.Errorf("the log reads as for a child that would only be stamped:\n%s", s.logs())
	}
	s.untouchedSince(child)
}

// A replicator copies our stamp and our owner reference too. If it was built with kubebuilder, it is even called "manager".
func TestPruneSparesAnotherControllersCopy(t *testing.T) {
	t.Parallel()
	for name, opts := range map[string][]drift.Option{
		"no option":      nil,
		"Adopt":          {adopt},
		"PruneUnstamped": {adopt, drift.PruneUnstamped()},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, opts...)
			parent, ours := s.parent(), s.configMap(`{a: "1"}`)
			s.lands(ours, drift.ControlledBy(parent))
			var copies []*object
			for _, copier := range []string{"replicator", oldCode} {
				replica := s.childOf(parent, s.configMap(`{a: "1"}`))
				replica.SetName("copy-by-" + copier)
				replica.SetAnnotations(s.live(ours).GetAnnotations())
				copies = append(copies, s.create(replica, copier))
			}
			s.prune(parent, nil, &corev1.ConfigMap{}, drift.Pruned, ours)
			s.wantKept(copies...)
		})
	}
}

// A child that the fallback created has no apply entry of ours, and is ours all the same.
func TestPruneTakesWhatTheFallbackWrote(t *testing.T) {
	s := newScene(t)
	parent, child := s.parent(), s.set(s.deployment(), fields{"$c/ports": onePortTwice})
	s.lands(child, drift.ControlledBy(parent))
	s.restart()
	s.prune(parent, nil, blank(child), drift.Pruned, child)
	s.wantGone(child)
}

// An operator removes the informer of a kind that it has stopped using. The next one lacks any index that we had added.
func TestPruneAfterRemoveInformer(t *testing.T) {
	s := newScene(t)
	s.manage()
	parent := s.parent()
	for range 3 {
		child := s.configMap(`{a: "1"}`)
		s.lands(child, drift.ControlledBy(parent))
		s.cached(child)
		s.prune(parent, []client.Object{child}, &corev1.ConfigMap{}, drift.Pruned)
		must(t, s.manager.GetCache().RemoveInformer(t.Context(), &corev1.ConfigMap{}))
		s.prune(parent, nil, &corev1.ConfigMap{}, drift.Pruned, child)
		s.wantGone(child)
	}
}

// A restore of etcd brings a child back with the uid and the version that we remember deleting.
func TestPruneAfterAnEtcdRestore(t *testing.T) {
	s := newScene(t)
	parent, child, empty := s.parent(), s.configMap(`{a: "1"}`), s.newNamespace()
	s.lands(child, drift.ControlledBy(parent))

	// No client can choose a uid. So the deletion never reaches the server, and reads go to an empty namespace until the restore.
	deleted := false
	s.interference = func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
		if r.Method == http.MethodDelete {
			deleted = true
			return testcluster.Respond(r, http.StatusOK, `{"kind":"Status","apiVersion":"v1","status":"Success"}`), nil
		}
		if deleted {
			r = r.Clone(r.Context())
			r.URL.Path = strings.Replace(r.URL.Path, "/namespaces/"+s.namespace, "/namespaces/"+empty, 1)
		}
		return next.RoundTrip(r)
	}
	s.prune(parent, nil, &corev1.ConfigMap{}, drift.Pruned, child)
	s.prune(parent, nil, &corev1.ConfigMap{}, drift.Pruned)
	s.wantKept(child)

	s.interference = nil
	s.prune(parent, nil, &corev1.ConfigMap{}, drift.Pruned, child)
	s.wantGone(child)
}

// Neither an owner reference nor a stamp alone makes an object ours to delete. A child in another namespace or in none is ours
// without an owner reference.
func TestPruneDeletesOnlyOurChildrenOfThatParent(t *testing.T) {
	t.Parallel()
	for name, operator := range map[string]func(*scene){
		"no cache":  func(*scene) {},
		"a manager": func(s *scene) { s.manage(allNamespaces) },
		"a stripping cache": func(s *scene) {
			s.manage(allNamespaces, stripManagedFields)
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			operator(s)
			parent, other := s.typedParent("parent"), s.typedParent("other")
			role := &rbacv1.ClusterRole{ObjectMeta: s.meta(s.namespace)}
			kept, surplus, abroad, theirs := s.typedConfigMap("kept", ""), s.typedConfigMap("surplus", ""), s.typedConfigMap("abroad", ""), s.typedConfigMap("theirs", "")
			abroad.Namespace = s.newNamespace()
			for _, child := range []client.Object{kept, surplus, abroad, role} {
				s.landsAs(drift.Created, child, drift.ControlledBy(parent))
			}
			s.landsAs(drift.Created, theirs, drift.ControlledBy(other))
			s.want(abroad, fields{"/metadata/ownerReferences": "null"})

			// Both belong to the parent. One has no stamp, and the other a copy of one.
			unstamped, copied := s.typedConfigMap("unstamped", ""), s.typedConfigMap("copied", "")
			unstamped.OwnerReferences, copied.OwnerReferences = s.live(kept).GetOwnerReferences(), s.live(kept).GetOwnerReferences()
			copied.Annotations = s.live(kept).GetAnnotations()
			for _, obj := range []client.Object{unstamped, copied} {
				must(t, s.cluster.Admin.Create(s.Context(), obj, client.FieldOwner("copier")))
				s.caughtUp(blank(obj))
			}

			prune := func(want int) {
				t.Helper()
				if results, err := s.tracker.Prune(s.reconcile(), parent, []client.Object{kept}, &corev1.ConfigMap{}, &rbacv1.ClusterRole{}); err != nil || len(results) != want {
					t.Fatalf("got %v, %v, want %d results", results, err, want)
				}
			}
			prune(3)
			if calls := s.objectRequestsOf(func() { prune(0) }); len(calls) > 0 {
				t.Errorf("with nothing to prune, it sent %q", calls)
			}
			for obj, stays := range map[client.Object]bool{kept: true, theirs: true, unstamped: true, copied: true, surplus: false, abroad: false, role: false} {
				if s.exists(obj) != stays {
					t.Errorf("%s stays: %t, want %t", obj.GetName(), !stays, stays)
				}
			}
		})
	}
}

// The real controller copies a Deployment's annotations to its ReplicaSets, which then have our stamp and name that Deployment
// as their owner.
func TestPruneSparesInheritedStamps(t *testing.T) {
	s := newSceneWithControllers(t)
	var web appsv1.Deployment
	s.landsAs(drift.Created, s.typedDeployment("web", "web:1"), drift.Into(&web))
	s.awaitReplicaSets(1)
	if results, err := s.tracker.Prune(s.reconcile(), &web, nil, &appsv1.ReplicaSet{}); err != nil || len(results) > 0 {
		t.Errorf("got %v, %v", results, err)
	}
	var sets appsv1.ReplicaSetList
	must(t, s.cluster.Admin.List(s.Context(), &sets, client.InNamespace(s.namespace)))
	if verdict, _ := drift.Verify(&sets.Items[0], owner); verdict.State != drift.Inherited {
		t.Errorf("got %s", verdict)
	}
}

// The cache shows neither the pause of one child nor the other child at all, and a deletion cannot be taken back.
func TestPruneDecidesOnTheServersCopy(t *testing.T) {
	s := newScene(t)
	parent, paused, unseen := s.typedParent("parent"), s.typedConfigMap("paused", ""), s.typedConfigMap("unseen", "")
	s.landsAs(drift.Created, paused, drift.ControlledBy(parent))
	s.freeze(paused)
	s.edit(blank(paused), "kubectl-annotate", fields{pausedAt: "why"})
	s.landsAs(drift.Created, unseen, drift.ControlledBy(parent))

	results, err := s.tracker.Prune(s.reconcile(), parent, nil, &corev1.ConfigMap{})
	if want := fmt.Sprintf("[Skipped ConfigMap %s/paused (paused: why) Pruned ConfigMap %[1]s/unseen]", s.namespace); err != nil || fmt.Sprint(results) != want {
		t.Errorf("got %v, %v, want %s", results, err, want)
	}
}
