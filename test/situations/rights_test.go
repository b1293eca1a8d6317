package situations_test

import (
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/hashdrift/hashdrift/drift"
)

// An error for a right that the operator lacks names the verb. This cluster enforces rights on owner references, as OpenShift does.

func TestParentThatMayNotBeRead(t *testing.T) {
	s := newScene(t)
	parent, first, second := s.parent(), s.secret(`{a: "1"}`), s.secret(`{a: "1"}`)
	s.confine(first, "get", "list", "create", "patch")
	p := s.finish(parent, each(first, second))
	s.wantMention(p.err, "needs the verb get on the parent ConfigMap")
	if s.wantGone(first, second); !apierrors.IsForbidden(p.err) || readsOf(parent, p.requests) != 1 {
		t.Errorf("it sent %q", p.requests)
	}
}

// A Secret's errors lose most of their text, so both forms are tried.
func TestOwnerReferenceThatMayNotBeChanged(t *testing.T) {
	t.Parallel()
	for kind, build := range map[string]func(*scene) *object{
		"Deployment": (*scene).deployment,
		"Secret":     func(s *scene) *object { return s.secret(`{a: "1"}`) },
	} {
		t.Run(kind, func(t *testing.T) {
			s := newScene(t)
			child, controlled := build(s), drift.ControlledBy(s.parent())
			s.confine(child, "get", "create", "patch")
			s.grant("", "configmaps", "get")
			s.wantMention(s.ensure(child, controlled).err, "needs the verb update on the parent's finalizers")
			s.grantParents()
			s.landsAs(drift.Created, child, controlled)

			s.edit(child, "kubectl-edit", fields{"/metadata/ownerReferences": "null"})
			p := s.refused(child, controlled, drift.Recreate(background, "metadata"))
			s.wantMention(p.err, "needs the verb delete")
			if isImmutable(p.err) || !apierrors.IsForbidden(p.err) || len(p.calls) != 1 {
				t.Errorf("got %v after %q, want a plain refusal and no search", p.err, p.calls)
			}
			s.grant(child.GroupVersionKind().Group, s.mapping(child).Resource.Resource, "delete")
			s.landsAs(drift.Repaired, child, controlled)
		})
	}
}

// The informer never syncs, and Reconcile has no deadline of its own. The scene's would give another error.
func TestKindThatMayNotBeListedBlocksNothing(t *testing.T) {
	s := newScene(t)
	child := s.secret(`{a: "1"}`)
	s.confine(child, "get", "create", "patch")
	s.manage()
	s.wantMention(s.ensure(child).err, "needs the verbs list and watch")
}
