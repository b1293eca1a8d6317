package situations_test

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// A pause stops every write to an object, or to all the children of a parent, and ends only when a person ends it.

const (
	pauseLabelAt  = "/metadata/labels/" + owner + "~1paused"
	pauseReasonAt = "/metadata/annotations/" + owner + "~1pause-reason"
)

// One mark on the parent has to stop every create, change, repair and deletion beneath it, and all of them are made up for when
// it goes.
func TestPausedParentHoldsAllItsChildren(t *testing.T) {
	t.Parallel()
	for name, mark := range map[string]string{"label": pauseLabelAt, "annotation": pausedAt} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			parent, same, edited, dropped := s.typedParent("parent"), s.typedConfigMap("same", "1"), s.typedConfigMap("edited", "1"), s.typedConfigMap("dropped", "1")
			s.finishesAs("Created Created Created Created", parent, with(same), with(s.typedConfigMap("changed", "1")), with(edited), with(dropped))
			s.edit(blank(edited), "kubectl-edit", fields{"/data/key": "edited"})
			children := []member{with(same), with(s.typedConfigMap("new", "1")), with(s.typedConfigMap("changed", "2")), with(edited)}

			s.edit(blank(parent), "kubectl", fields{mark: "freeze"})
			s.traffic.Take()
			for range 2 {
				outcome := s.finishesAs("Unchanged Skipped Skipped Skipped Skipped", s.live(parent), children...)
				s.wantConditions(outcome, "False Skipped: Skipped ConfigMap new (the parent is paused: freeze)", "False NotReady: Not ready: ConfigMap new")
			}
			s.landsAs(drift.Skipped, edited, drift.ControlledBy(s.live(parent)))
			if results, err := s.tracker.Prune(s.reconcile(), s.live(parent), nil, dropped); err != nil || len(results) != 4 {
				t.Errorf("Prune gave %q, %v", results, err)
			}
			if writes := testcluster.Writes(s.traffic.Take()); len(writes) > 0 {
				t.Errorf("while the parent was paused, it sent %q", writes)
			}

			s.edit(blank(parent), "kubectl", fields{mark: "null"})
			s.finishesAs("Unchanged Created Updated Repaired Pruned", s.live(parent), children...)
		})
	}
}

func TestSetKnowsThatItsParentIsPaused(t *testing.T) {
	s := newScene(t)
	parent := s.parent()
	s.pauseByLabel(parent)
	if !s.tracker.For(s.live(parent)).Paused() {
		t.Error("the caller's own copy shows the pause, and the set does not")
	}
	s.finishes(parent, func(ctx context.Context, set *drift.Set) {
		before := set.Paused()
		if set.Ensure(ctx, s.secret(`{}`)); before || !set.Paused() {
			t.Errorf("Paused is %t before the parent is read, and %t after", before, set.Paused())
		}
	})
}

// Many operators copy the parent's labels to its children. A child that got the pause that way would stay paused after its
// parent.
func TestParentsPauseIsNotCopiedToItsChildren(t *testing.T) {
	s := newScene(t)
	parent := s.typedParent("parent")
	child := func() member {
		config := s.typedConfigMap("c", "1")
		maps.Copy(config.Labels, s.live(parent).GetLabels())
		return with(config)
	}
	s.finishesAs("Created", s.live(parent), child())
	s.edit(blank(parent), "kubectl", fields{pauseLabelAt: "freeze"})
	must(t, s.finishMembers(s.live(parent), child()).err)
	s.edit(blank(parent), "kubectl", fields{pauseLabelAt: "null"})
	s.finishesAs("Unchanged", s.live(parent), child())
	s.want(child().Object, fields{pauseLabelAt: "null"})
}

// A pause is a label and an annotation that desired lacks, which is just what Exact removes.
func TestExactSparesThePause(t *testing.T) {
	s := newScene(t)
	child, exact := s.typedConfigMap("c", "1"), drift.Exact("metadata.labels", "metadata.annotations")
	s.landsAs(drift.Created, child, exact)
	s.edit(blank(child), "kubectl-drift", fields{pauseLabelAt: "incident-1", pauseReasonAt: "incident 1"})
	s.landsAs(drift.Unchanged, child, exact)

	s.edit(blank(child), "kubectl-label", fields{"/metadata/labels/team": "a"})
	if result := s.landsAs(drift.Skipped, child, exact); len(result.Changes) != 1 || !strings.HasSuffix(result.Reason, "incident 1") {
		t.Errorf("got %s", result)
	}

	// An undo can bring the reason back without the label.
	s.edit(blank(child), "kubectl-label", fields{pauseLabelAt: "null"})
	s.landsAs(drift.Repaired, child, exact)
	s.want(child, fields{pauseReasonAt: "incident 1", "/metadata/labels/team": "null"})
	s.landsAs(drift.Unchanged, child, exact)
}

// A person who rehearses or pauses relies on nothing being stored, not even by Recreate or Prune, and still wants to see what
// would change.
func TestReportOnlyAndPausedWriteNothing(t *testing.T) {
	s := newScene(t)
	parent, child := s.typedParent("parent"), s.typedConfigMap("c", "one")
	nothingWritten := func(f func()) {
		t.Helper()
		isDryRun := func(request string) bool { return strings.HasPrefix(request, "DRY-RUN ") }
		if writes := slices.DeleteFunc(testcluster.Writes(s.objectRequestsOf(f)), isDryRun); len(writes) > 0 {
			t.Errorf("wrote %q", writes)
		}
	}
	skipped := func() {
		t.Helper()
		result := s.landsAs(drift.Skipped, s.typedConfigMap("c", "two"), drift.ControlledBy(parent), drift.Recreate("Background", "data"))
		pruned, err := s.tracker.Prune(s.reconcile(), parent, nil, &corev1.ConfigMap{})
		if fmt.Sprint(result.Changes) != `[data.key: "one" -> "two"]` || err != nil || len(pruned) != 1 || pruned[0].Action != drift.Skipped {
			t.Errorf("got %s, and %v, %v", result, pruned, err)
		}
	}
	nothingWritten(func() { s.landsAs(drift.Skipped, child, drift.ReportOnly()) })
	s.landsAs(drift.Created, child, drift.ControlledBy(parent))
	s.upgrade(drift.ReportOnly())
	nothingWritten(skipped)

	s.upgrade()
	s.edit(blank(child), "kubectl-annotate", fields{pausedAt: `""`})
	nothingWritten(skipped)
	s.edit(blank(child), "kubectl-annotate", fields{pausedAt: "null"})
	s.landsAs(drift.Updated, s.typedConfigMap("c", "two"), drift.ControlledBy(parent))
}

// An object that the cache lacks looks like one to create, and the apply that creates it would overwrite the paused one.
func TestCacheThatHidesAPausedObject(t *testing.T) {
	s := newScene(t)
	parent := s.typedParent("parent")
	s.landsAs(drift.Created, s.typedConfigMap("c", "a"), drift.ControlledBy(parent))
	s.edit(blank(s.typedConfigMap("c", "")), "kubectl-annotate", fields{pausedAt: "why"})
	s.freeze()
	s.landsAs(drift.Skipped, s.typedConfigMap("c", "b"), drift.ControlledBy(parent))
}
