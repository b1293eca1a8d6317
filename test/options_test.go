package test_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
	"github.com/hashdrift/hashdrift/test/conformance"
)

func (s *scene) replicaSets(want int) {
	s.Helper()
	testcluster.Eventually(s, patience, func() error {
		var sets appsv1.ReplicaSetList
		var web appsv1.Deployment
		must(s, cluster.Admin.Get(s.ctx, client.ObjectKey{Namespace: s.namespace, Name: "web"}, &web))
		must(s, cluster.Admin.List(s.ctx, &sets, client.InNamespace(s.namespace)))
		if web.Status.ObservedGeneration != web.Generation || len(sets.Items) != want {
			return fmt.Errorf("%d ReplicaSets at generation %d of %d, want %d", len(sets.Items), web.Status.ObservedGeneration, web.Generation, want)
		}
		return nil
	})
}

func TestAdoptLeavesNoStuckFieldAndRestartsNoPod(t *testing.T) {
	kubectl := func(args ...string) func(*scene, client.Object) {
		return func(s *scene, obj client.Object) {
			text, err := conformance.AsUnstructured(obj).MarshalJSON()
			file := filepath.Join(s.TempDir(), "web.json")
			must(s, errors.Join(err, os.WriteFile(file, text, 0o600)))
			_, err = cluster.Kubectl(nil, append(args, "-f", file)...)
			must(s, err)
		}
	}
	for manager, create := range map[string]func(*scene, client.Object){
		"manager":                   func(s *scene, obj client.Object) { must(s, s.client.Create(s.ctx, obj)) },
		"kubectl-client-side-apply": kubectl("apply"),
		"kubectl":                   kubectl("apply", "--server-side"),
	} {
		t.Run(manager, func(t *testing.T) {
			s := newScene(t)
			a, b := corev1.EnvVar{Name: "A", Value: "a"}, corev1.EnvVar{Name: "B", Value: "b"}
			old := s.deployment("web", "web:1", a, b, nodeName)
			old.Spec.MinReadySeconds, old.Labels["legacy"], old.Finalizers = 5, "yes", []string{"example.com/dns"}
			create(s, old)
			s.replicaSets(1)

			s.restart(drift.Adopt(manager))
			s.ensure(drift.Updated, s.deployment("web", "web:1", a, b, nodeName))
			s.expect(old, map[string]string{"/spec/minReadySeconds": "<nil>", "/metadata/labels/legacy": "yes", "/metadata/finalizers": "[example.com/dns]"})
			s.replicaSets(1)
			s.restart(drift.Adopt(manager))
			if writes := testcluster.Writes(s.calls(func() { s.ensure(drift.Unchanged, s.deployment("web", "web:1", a, b, nodeName)) })); len(writes) > 0 {
				t.Errorf("once adopted, it wrote %q", writes)
			}

			s.restart()
			s.ensure(drift.Updated, s.deployment("web", "web:2", a))
			s.expect(old, map[string]string{"$c/env": "[map[name:A value:a]]"})
			s.replicaSets(2)
		})
	}
}

func TestSweepAndChangeRollOnce(t *testing.T) {
	s := newScene(t)
	must(t, cluster.Admin.Create(s.ctx, s.deployment("web", "web:1", corev1.EnvVar{Name: "A"}), client.FieldOwner("kubectl-create")))
	s.ensure(drift.Stamped, s.deployment("web", "web:1", corev1.EnvVar{Name: "A"}))
	s.replicaSets(1)
	s.ensure(drift.Updated, s.deployment("web", "web:2", corev1.EnvVar{Name: "B"}))
	s.expect(s.deployment("web", ""), map[string]string{"$c/env": "[map[name:B]]"})
	s.replicaSets(2)
}

func TestReportOnlyAndPausedWriteNothing(t *testing.T) {
	s := newScene(t)
	parent, child := s.parent("parent"), s.configMap("c", "one")
	nothingWritten := func(f func()) {
		t.Helper()
		isDryRun := func(request string) bool { return strings.HasPrefix(request, "DRY-RUN ") }
		if writes := slices.DeleteFunc(testcluster.Writes(s.calls(f)), isDryRun); len(writes) > 0 {
			t.Errorf("wrote %q", writes)
		}
	}
	skipped := func() {
		t.Helper()
		result := s.ensure(drift.Skipped, s.configMap("c", "two"), drift.ControlledBy(parent), drift.Recreate("Background", "data"))
		pruned, err := s.tracker.Prune(s.ctx, parent, nil, &corev1.ConfigMap{})
		if fmt.Sprint(result.Changes) != `[data.key: "one" -> "two"]` || err != nil || len(pruned) != 1 || pruned[0].Action != drift.Skipped {
			t.Errorf("got %s, and %v, %v", result, pruned, err)
		}
	}
	nothingWritten(func() { s.ensure(drift.Skipped, child, drift.ReportOnly()) })
	s.ensure(drift.Created, child, drift.ControlledBy(parent))
	s.restart(drift.ReportOnly())
	nothingWritten(skipped)

	s.restart()
	s.edit(child, "kubectl-annotate", pointer.Changes{"/metadata/annotations/" + owner + "~1paused": ""})
	nothingWritten(skipped)
	s.edit(child, "kubectl-annotate", pointer.Changes{"/metadata/annotations/" + owner + "~1paused": nil})
	s.ensure(drift.Updated, s.configMap("c", "two"), drift.ControlledBy(parent))
}

func TestFromLiveIsAskedAgainWhenLiveChanges(t *testing.T) {
	s := newScene(t)
	s.ensure(drift.Created, s.configMap("c", "a"))
	raced := false
	s.ensure(drift.Updated, s.configMap("c", "b"), drift.Ignore("data.theirs"), drift.FromLive(func(live, desired client.Object) error {
		desired.(*corev1.ConfigMap).Data["copy"] = live.(*corev1.ConfigMap).Data["theirs"]
		if !raced {
			raced = true
			s.edit(live, "other", pointer.Changes{"/data/theirs": "new"})
		}
		return nil
	}))
	s.expect(s.configMap("c", ""), map[string]string{"/data": "map[copy:new key:b theirs:new]"})

	veto := errors.New("veto")
	if _, err := s.tracker.Ensure(s.ctx, s.configMap("c", "c"), drift.FromLive(func(_, _ client.Object) error { return veto })); !errors.Is(err, veto) {
		t.Errorf("got %v", err)
	}
	s.expect(s.configMap("c", ""), map[string]string{"/data/key": "b"})
}

func TestChildOfAnotherParentIsRefused(t *testing.T) {
	s, elsewhere := newScene(t), newScene(t)
	first, second := s.parent("first"), s.parent("second")
	for _, child := range []client.Object{s.configMap("c", "a"), elsewhere.configMap("c", "a")} {
		s.ensure(drift.Created, child, drift.ControlledBy(first))
		if _, err := s.tracker.Ensure(s.ctx, child, drift.ControlledBy(second)); !errors.As(err, new(*controllerutil.AlreadyOwnedError)) {
			t.Errorf("got %v", err)
		}
		s.ensure(drift.Unchanged, child, drift.ControlledBy(first))
	}
}
