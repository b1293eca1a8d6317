package test_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
)

const (
	pauseLabel      = "/metadata/labels/" + owner + "~1paused"
	pauseAnnotation = "/metadata/annotations/" + owner + "~1paused"
	pauseReason     = "/metadata/annotations/" + owner + "~1pause-reason"
)

func TestPausedParentHoldsAllItsChildren(t *testing.T) {
	for name, mark := range map[string]string{"label": pauseLabel, "annotation": pauseAnnotation} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			parent, same, edited, dropped := s.parent("parent"), s.configMap("same", "1"), s.configMap("edited", "1"), s.configMap("dropped", "1")
			s.passWith("Created Created Created Created", parent, with(same), with(s.configMap("changed", "1")), with(edited), with(dropped))
			s.edit(edited, "kubectl-edit", pointer.Changes{"/data/key": "edited"})
			members := []member{with(same), with(s.configMap("new", "1")), with(s.configMap("changed", "2")), with(edited)}

			s.edit(parent, "kubectl", pointer.Changes{mark: "freeze"})
			s.traffic.Take()
			for range 2 {
				outcome := s.passWith("Unchanged Skipped Skipped Skipped Skipped", s.live(parent), members...)
				s.conditions(outcome, "False Skipped: Skipped ConfigMap new (the parent is paused: freeze)", "False NotReady: Not ready: ConfigMap new")
			}
			s.ensure(drift.Skipped, edited, drift.ControlledBy(s.live(parent)))
			if results, err := s.tracker.Prune(s.ctx, s.live(parent), nil, dropped); err != nil || len(results) != 4 {
				t.Errorf("Prune gave %q, %v", results, err)
			}
			if writes := testcluster.Writes(s.traffic.Take()); len(writes) > 0 {
				t.Errorf("while the parent was paused, it sent %q", writes)
			}

			s.edit(parent, "kubectl", pointer.Changes{mark: nil})
			s.passWith("Unchanged Created Updated Repaired Pruned", s.live(parent), members...)
		})
	}
}

// Many operators copy the parent's labels to its children.
func TestParentsPauseIsNotCopiedToItsChildren(t *testing.T) {
	s := newScene(t)
	parent := s.parent("parent")
	child := func() member {
		config := s.configMap("c", "1")
		maps.Copy(config.Labels, s.live(parent).GetLabels())
		return with(config)
	}
	s.passWith("Created", s.live(parent), child())
	s.edit(parent, "kubectl", pointer.Changes{pauseLabel: "freeze"})
	_, err := s.pass(s.live(parent), child())
	must(t, err)
	s.edit(parent, "kubectl", pointer.Changes{pauseLabel: nil})
	s.passWith("Unchanged", s.live(parent), child())
	s.expect(child().Object, map[string]string{pauseLabel: "<nil>"})
}

func TestExactSparesThePause(t *testing.T) {
	s := newScene(t)
	child, exact := s.configMap("c", "1"), drift.Exact("metadata.labels", "metadata.annotations")
	s.ensure(drift.Created, child, exact)
	s.edit(child, "kubectl-drift", pointer.Changes{pauseLabel: "incident-1", pauseReason: "incident 1"})
	s.ensure(drift.Unchanged, child, exact)

	s.edit(child, "kubectl-label", pointer.Changes{"/metadata/labels/team": "a"})
	if result := s.ensure(drift.Skipped, child, exact); len(result.Changes) != 1 || !strings.HasSuffix(result.Reason, "incident 1") {
		t.Errorf("got %s", result)
	}

	// An undo can bring the reason back without the label.
	s.edit(child, "kubectl-label", pointer.Changes{pauseLabel: nil})
	s.ensure(drift.Repaired, child, exact)
	s.expect(child, map[string]string{pauseReason: "incident 1", "/metadata/labels/team": "<nil>"})
	s.ensure(drift.Unchanged, child, exact)
}
