package situations_test

import (
	"net/http"
	"path"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
)

// A deletion of the parent is read for what it asks, and a deletion of a child may fail.

// In the foreground, the garbage collector deletes the children that still have their reference. One that a person has released is then
// all that is left, just as after an orphaning. Taking it for one would leak the children in other namespaces.
func TestForegroundDeletionOrphansNothing(t *testing.T) {
	s := newScene(t)
	parent, collected, released, elsewhere := s.parentWithFinalizer(), s.secret(`{a: "1"}`), s.secret(`{a: "1"}`), s.secret(`{a: "1"}`)
	elsewhere.SetNamespace(s.newNamespace())
	s.finishes(parent, each(collected, released, elsewhere))
	s.edit(released, "kubectl-edit", fields{"/metadata/ownerReferences": "null"})

	must(t, s.cluster.Admin.Delete(t.Context(), blank(parent), client.PropagationPolicy(metav1.DeletePropagationForeground)))
	must(t, s.cluster.Admin.Delete(t.Context(), blank(collected)))

	s.wantAction(s.finishes(s.live(parent), each(), elsewhere), drift.Pruned, elsewhere)
	s.wantGone(elsewhere)
	s.wantStanding(released)
}

// A caller that goes by the results must see which child is still there and why, and one refusal must not keep the other children.
func TestFailedDeletionHasAResult(t *testing.T) {
	s := newScene(t)
	parent, failing, other := s.parent(), s.secret(`{a: "1"}`), s.secret(`{a: "1"}`)
	s.finishes(parent, each(failing, other))

	s.failWrites(func(r *http.Request) bool { return path.Base(r.URL.Path) == failing.GetName() })
	p := s.finish(parent, each(), failing)
	result := p.resultOf(failing)
	if !apierrors.IsServiceUnavailable(result.Err()) || result.Settled() || result.Action == drift.Pruned {
		t.Errorf("got %s with the error %v, want the server's error and no deletion", result, result.Err())
	}
	s.wantMention(p.err, failing.GetName())
	s.wantAction(p, drift.Pruned, other)
	s.wantStanding(failing)

	s.interference = nil
	s.wantAction(s.finishes(parent, each(), failing), drift.Pruned, failing)
}
