package situations_test

import (
	"testing"

	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/hashdrift/hashdrift/drift"
)

// An option that is given to the tracker also holds for sets and for Prune.

// A child has only one controller. If either parent won in silence, the wrong one's deletion would take the child along.
func TestSetCannotHaveAnotherParentThanItsTracker(t *testing.T) {
	s := newScene(t)
	own, other, child := s.parent(), s.parent(), s.secret(`{a: "1"}`)
	s.upgrade(drift.ControlledBy(own))

	p := s.finish(other, each(child), child)
	s.wantMention(p.err, "ControlledBy")
	if len(p.requests) > 0 {
		t.Errorf("the set sent %q", p.requests)
	}

	s.wantAction(s.finishes(s.live(own), each(child), child), drift.Created, child)
	s.want(child, fields{"/metadata/ownerReferences/0/uid": s.spell(own.GetUID())})
}

// An operator with an optional kind must not fail each Reconcile on a cluster that lacks it. Without the option, the kind may be misspelt.
func TestPruneHonoursTheTrackersIfServed(t *testing.T) {
	s := newScene(t)
	parent, child, unserved := s.parent(), s.secret(`{a: "1"}`), blank(s.futureThing(`{}`))
	if _, err := s.tracker.Prune(s.reconcile(), parent, nil, unserved); !meta.IsNoMatchError(err) {
		t.Errorf("with no option, got %v, want an error about the kind", err)
	}

	s.upgrade(drift.IfServed())
	s.lands(child, drift.ControlledBy(parent))
	results, err := s.tracker.Prune(s.reconcile(), parent, nil, unserved, blank(child))
	if err != nil || len(results) != 1 {
		t.Errorf("got %v, %v, want only the Secret's result", results, err)
	}
	s.wantGone(child)
}
