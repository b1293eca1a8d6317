package situations_test

import (
	"net/http"
	"testing"

	"github.com/hashdrift/hashdrift/drift"
)

// "kubectl replace" changes a parent's spec and its annotations at once. So the very change that drops a child also takes it out of the inventory.

// lossesOfTheList give the annotation's new value, from the one that it had before the dropped child was created.
var lossesOfTheList = map[string]func(earlier string) string{
	"a manifest with no inventory":   func(string) string { return "null" },
	"a manifest that was saved once": func(earlier string) string { return earlier },
}

// loseFromList gives a parent two children, and then has its inventory lose the second. It returns the parent as it then is.
func (s *scene) loseFromList(loss func(earlier string) string, kept, dropped *object) *object {
	s.Helper()
	parent := s.parent()
	s.finishes(parent, each(kept))
	earlier := s.stored(parent, inventoryAt)
	s.finishes(parent, each(kept, dropped))
	s.edit(parent, "kubectl-replace", fields{inventoryAt: loss(earlier)})
	return s.live(parent)
}

func TestChildThatTheInventoryHasLostIsPruned(t *testing.T) {
	for name, loss := range lossesOfTheList {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, drift.Inventory())
			s.manage()
			kept, dropped := s.secret(`{a: b}`), s.ingress()
			parent := s.loseFromList(loss, kept, dropped)
			s.wantAction(s.finishes(parent, each(kept)), drift.Pruned, dropped)
			s.wantGone(dropped)
			s.wantListed(parent, kept)
			s.caughtUp(kept)
			if requests := s.objectRequestsOf(func() { s.finishes(parent, each(kept)) }); len(requests) > 0 {
				t.Errorf("a settled pass made the requests %q", requests)
			}
		})
	}
}

// The child has to wait, so it is listed again, and a later process prunes it.
func TestLostChildThatStaysIsListedAgain(t *testing.T) {
	s := newScene(t, drift.Inventory())
	config := s.configMap(`{a: b}`)
	web := s.mounting(s.deployment(), config)
	parent := s.loseFromList(lossesOfTheList["a manifest with no inventory"], web, config)
	s.wantAction(s.finishes(parent, each(web)), drift.Waiting, config)
	s.wantListed(parent, web, config)
	s.restart()
	s.finishes(parent, each())
	s.wantGone(web, config)
}

// The second pass ends early, and writes a list of only its new child.
func TestLostChildOutlastsAPassThatEndsEarly(t *testing.T) {
	s := newScene(t, drift.Inventory())
	kept, dropped, added := s.secret(`{a: b}`), s.secret(`{a: b}`), s.secret(`{a: b}`)
	parent := s.loseFromList(lossesOfTheList["a manifest with no inventory"], kept, dropped)
	must(t, s.tracker.For(parent).Ensure(s.reconcile(), added).Err())
	s.wantListed(parent, added)
	s.wantAction(s.finishes(parent, each(kept, added)), drift.Pruned, dropped)
}

func TestLostChildStaysForAStaleOrPausedParent(t *testing.T) {
	s := newScene(t, drift.Inventory())
	parent, first, second := s.parent(), s.secret(`{a: b}`), s.secret(`{a: b}`)
	s.finishes(parent, each(first))
	stale := parent.DeepCopy()
	s.finishes(parent, each(first, second))
	s.wantAction(s.finishes(stale, each(first)), drift.Waiting, second)

	s.edit(parent, "kubectl-replace", fields{inventoryAt: "null"})
	parent = s.live(parent)
	s.pauseByLabel(parent)
	s.wantAction(s.finishes(parent, each(first)), drift.Skipped, second)
	s.wantKept(first, second)
}

// The cache still shows the child as the parent's, but it has been given to another.
func TestLostChildThatIsNoLongerOursStays(t *testing.T) {
	s := newScene(t, drift.Inventory())
	watches := s.manageWithWatches()
	kept, given := s.secret(`{a: b}`), s.secret(`{a: b}`)
	parent := s.loseFromList(lossesOfTheList["a manifest with no inventory"], kept, given)
	s.caughtUp(kept, given)
	release := watches.hold("secrets")
	s.edit(given, "admin", fields{"/metadata/ownerReferences": s.spell(s.childOf(s.parent(), s.secret(`{}`)).GetOwnerReferences())})
	s.finishes(parent, each(kept))
	s.wantKept(kept, given)
	s.wantListed(parent, kept)
	release()
	s.caughtUp(given)
	if requests := s.objectRequestsOf(func() { s.finishes(parent, each(kept)) }); len(requests) > 0 {
		t.Errorf("a settled pass made the requests %q", requests)
	}
}

// Memory does not survive a crash, so the dropped child may stay. No other may go, and the list must come right.
func TestLostInventoryWithACrashAtAnyRequest(t *testing.T) {
	s := newScene(t, drift.Inventory())
	for requests, crashed := 0, true; crashed; requests++ {
		kept, dropped := s.secret(`{a: b}`), s.secret(`{a: b}`)
		parent := s.loseFromList(lossesOfTheList["a manifest with no inventory"], kept, dropped)
		before := s.live(kept)
		crashed = s.crashAfter(requests, func() { s.finish(parent, each(kept)) })
		s.finishes(s.live(parent), each(kept))
		s.untouchedSince(before)
		s.wantListed(parent, kept)
		if !crashed {
			s.wantGone(dropped)
		}
	}
}

// No call since the restart has come to a conclusion about the child.
func TestLostChildWhoseWritesHaveFailedIsPruned(t *testing.T) {
	s := newScene(t, drift.Inventory())
	parent, child := s.parent(), s.secret(`{a: b}`)
	s.finishes(parent, each(child))
	s.restart()
	s.failWrites(func(*http.Request) bool { return true })
	s.wantMention(s.finish(parent, each(s.set(child, fields{"/stringData/a": "c"}))).err, "the server answered")
	s.interference = nil
	s.edit(parent, "kubectl-replace", fields{inventoryAt: "null"})
	s.wantAction(s.finishes(s.live(parent), each()), drift.Pruned, child)
}
