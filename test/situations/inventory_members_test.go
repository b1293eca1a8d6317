package situations_test

import (
	"errors"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// The tracker remembers whether each child was last ensured in its parent's set or outside it.

// A new release ensures a Secret by itself that the last one had in its set. It is wanted, although the set lacks it.
func TestChildThatHasLeftTheSetIsNotPruned(t *testing.T) {
	s := newScene(t, drift.Inventory())
	parent := s.parent()
	for requests, crashed := 0, true; crashed; requests++ {
		moved := s.secret(`{a: b}`)
		s.finishes(s.live(parent), each(moved))
		before := s.live(moved)
		s.restart()
		newRelease := func() {
			parent := s.live(parent)
			s.ensure(moved, drift.ControlledBy(parent))
			s.finish(parent, each())
		}
		crashed = s.crashAfter(requests, newRelease)
		newRelease()
		s.untouchedSince(before)
		s.wantListed(parent)
	}
}

// Only the last call counts, so a child that returns to the set is the set's to prune.
func TestChildThatHasReturnedToTheSetIsPruned(t *testing.T) {
	s := newScene(t, drift.Inventory())
	parent, child := s.parent(), s.secret(`{a: b}`)
	s.lands(child, drift.ControlledBy(parent))
	s.finishes(parent, each())
	s.wantKept(child)
	s.finishes(parent, each(child))
	s.wantAction(s.finishes(parent, each()), drift.Pruned, child)
}

// Its calls fail, one of them before the other parent is looked at, and say nothing about how the child's own parent keeps it.
func TestCallOfAnotherParentMovesNoChild(t *testing.T) {
	failsEarly := drift.FromLive(func(_, _ client.Object) error { return errors.New("not mine") })
	s := newScene(t, drift.Inventory())
	for _, opts := range [][]drift.Option{nil, {failsEarly}} {
		parent, other, inside, outside := s.parent(), s.parent(), s.secret(`{a: b}`), s.secret(`{a: b}`)
		s.finishes(parent, each(inside))
		s.lands(outside, drift.ControlledBy(parent))

		s.refused(inside, append(opts, drift.ControlledBy(other))...)
		s.refused(s.childOf(parent, inside.DeepCopy()), drift.ControlledBy(other))
		s.finishMembers(other, with(outside, opts...))
		s.finishes(parent, each())
		s.wantGone(inside)
		s.wantKept(outside)
	}
}

// An operator may go on to only observe a child, and may preview one in a set. Neither gets the child deleted.
func TestRehearsalGetsNoChildPruned(t *testing.T) {
	s := newScene(t, drift.Inventory())
	parent, observed, previewed := s.parent(), s.secret(`{a: b}`), s.secret(`{a: b}`)
	s.finishes(parent, each(observed))
	s.lands(observed, drift.ControlledBy(parent), drift.ReportOnly())
	s.lands(previewed, drift.ControlledBy(parent))
	must(t, s.tracker.For(parent).Ensure(s.reconcile(), previewed, drift.ReportOnly()).Err())
	s.finishes(parent, each())
	s.wantKept(observed, previewed)
}

// It names no parent, and so does not say that this one still wants the child.
func TestPreviewKeepsNoChildFromBeingPruned(t *testing.T) {
	s := newScene(t, drift.Inventory())
	parent, child := s.parent(), s.secret(`{a: b}`)
	s.finishes(parent, each(child))
	s.lands(child, drift.ReportOnly())
	s.wantAction(s.finishes(parent, each()), drift.Pruned, child)
}

// If it were listed for being retained, and forgotten for being outside the set, each pass would patch the parent.
func TestRetainedChildOutsideTheSetCostsNoWrite(t *testing.T) {
	s := newScene(t, drift.Inventory())
	parent, claim := s.parent(), s.claim()
	s.lands(claim, drift.ControlledBy(parent))
	for range 3 {
		p := s.finishes(parent, each(), claim)
		if s.wantAction(p, drift.Retained, claim); len(testcluster.Writes(p.requests)) > 0 {
			t.Errorf("a pass made the requests %q", p.requests)
		}
	}
}

// An operator with no finalizer misses the orphaning, so the child keeps a label that also fits the next parent of that name.
func TestNewParentLeavesWhatItsNamesakeHasOrphaned(t *testing.T) {
	s := newScene(t, drift.Inventory())
	parent, far := s.parent(), s.elsewhere(s.secret(`{a: b}`))
	s.finishes(parent, each(far))
	s.deleteOrphaning(parent)
	s.edit(parent, "garbage-collector", fields{"/metadata/finalizers": "null"})
	s.finishes(s.create(s.set(s.configMap(`{}`), fields{"/metadata/name": parent.GetName()}), "user"), each())
	s.wantKept(far)
}

// The fake client gives no uids, so the owner references of these two parents are alike.
func TestParentsOfOneNameKeepTheirChildrenOnTheFakeClient(t *testing.T) {
	c := fake.NewClientBuilder().Build()
	tracker, err := drift.New(c, owner, drift.Inventory())
	must(t, err)
	names := []metav1.ObjectMeta{{Namespace: "one", Name: "web"}, {Namespace: "two", Name: "web"}}
	for _, name := range names {
		parent := &corev1.ConfigMap{ObjectMeta: name}
		must(t, c.Create(t.Context(), parent))
		set := tracker.For(parent)
		set.Ensure(t.Context(), &corev1.Secret{ObjectMeta: name})
		_, err := set.Finish(t.Context())
		must(t, err)
	}
	for _, name := range names {
		must(t, c.Get(t.Context(), client.ObjectKey{Namespace: name.Namespace, Name: name.Name}, &corev1.Secret{}))
	}
}
