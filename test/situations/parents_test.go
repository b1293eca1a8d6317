package situations_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
)

// A Reconcile's copy of its parent may be stale, so the parent on the server decides whether a set may write and delete.

// The garbage collector deletes whatever names an owner that is gone. An owner reference that it has removed is therefore no edit to put back.
func TestOrphanedChildIsNotTiedAgain(t *testing.T) {
	t.Parallel()
	for name, build := range map[string]func(*scene) *object{
		"a claim":  (*scene).claim,
		"a Secret": func(s *scene) *object { return s.secret(`{password: one}`) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			s.manage()
			parent, child := s.parent(), build(s)
			s.finishes(parent, each(child))
			staleParentTiesNothing := func() {
				t.Helper()
				s.caughtUp(child)
				result := s.finishes(parent, each(child)).resultOf(child)
				// A claim that has no owner reference is never given one, so it has nothing to wait for.
				if child.GetKind() == "Secret" && result.Action != drift.Waiting {
					t.Errorf("got %s, want it to wait", result)
				}
				s.want(child, fields{"/metadata/ownerReferences": "null"})
			}

			s.deleteOrphaning(parent)
			s.edit(child, controllerManager, fields{"/metadata/ownerReferences": "null"})
			staleParentTiesNothing()

			s.edit(parent, controllerManager, fields{"/metadata/finalizers": "null"})
			s.wantGone(parent)
			staleParentTiesNothing()
		})
	}
}

// An operator with a finalizer finishes an empty set when its parent is deleted. With --cascade=orphan, the user has asked to keep the children.
func TestParentThatOrphansLosesNoChild(t *testing.T) {
	s := newScene(t)
	s.manage()
	parent, child := s.parent(), s.configMap(`{a: "1"}`)
	s.finishes(parent, each(child), child)
	s.caughtUp(child)

	s.deleteOrphaning(parent)
	if p := s.finishes(s.live(parent), each(), child); !p.Settled {
		t.Error("the outcome is not settled, so the operator would never lift its finalizer")
	}
	s.wantStanding(child)
}

// An operator notes a choice on its parent, which changes no generation. The next Reconcile may read the parent from before that.
func TestStaleParentPrunesNothing(t *testing.T) {
	s := newScene(t)
	watches := s.manageWithWatches()
	parent, secret := s.parent(), s.secret(`{key: one}`)
	cachedParent := func() *corev1.ConfigMap {
		cached := &corev1.ConfigMap{}
		must(t, s.client.Get(t.Context(), client.ObjectKeyFromObject(parent), cached))
		return cached
	}
	s.caughtUp(parent)
	s.finishes(cachedParent(), each(), secret)

	release := watches.hold("configmaps")
	chosen := cachedParent()
	chosen.Annotations = map[string]string{"storage": "chosen"}
	must(t, s.client.Update(t.Context(), chosen))
	s.finishes(chosen, each(secret), secret)
	s.caughtUp(secret)

	stale := cachedParent()
	if len(stale.Annotations) > 0 {
		t.Fatal("the cache does not lag")
	}
	s.finishes(stale, each(), secret)
	s.wantStanding(secret)

	// Pruning works again once the parent is current.
	release()
	s.edit(parent, "user", fields{"/metadata/annotations": "null"})
	s.caughtUp(parent, secret)
	s.finishes(cachedParent(), each(), secret)
	s.wantGone(secret)
}

// A claim that a StatefulSet made holds someone else's data. An owner reference would have it deleted with the parent.
func TestExistingClaimIsNotGivenToTheParent(t *testing.T) {
	s := newScene(t)
	parent, claim, namespace := s.parent(), s.claim(), s.childNamespace()
	s.create(claim, controllerManager)
	s.finishes(parent, each(namespace, claim))
	s.want(claim, fields{"/metadata/ownerReferences": "null"})

	s.finishes(parent, each(), namespace, claim)
	s.wantStanding(namespace, claim)
}
