package test_test

import (
	"fmt"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
)

func TestPruneDeletesOnlyOurChildrenOfThatParent(t *testing.T) {
	for name, operator := range map[string]func(*scene){
		"no cache":  func(*scene) {},
		"a manager": func(s *scene) { s.manage(ctrl.Options{}) },
		"a stripping cache": func(s *scene) {
			s.manage(ctrl.Options{Cache: cache.Options{DefaultTransform: cache.TransformStripManagedFields()}})
		},
	} {
		t.Run(name, func(t *testing.T) {
			s, elsewhere := newScene(t), newScene(t)
			operator(s)
			parent, other := s.parent("parent"), s.parent("other")
			role := &rbacv1.ClusterRole{ObjectMeta: s.meta(s.namespace)}
			kept, surplus, abroad, theirs := s.configMap("kept", ""), s.configMap("surplus", ""), elsewhere.configMap("abroad", ""), s.configMap("theirs", "")
			for _, child := range []client.Object{kept, surplus, abroad, role} {
				s.ensure(drift.Created, child, drift.ControlledBy(parent))
			}
			s.ensure(drift.Created, theirs, drift.ControlledBy(other))
			s.expect(abroad, map[string]string{"/metadata/ownerReferences": "<nil>"})

			// Both belong to the parent. One has no stamp, and the other a copy of one.
			unstamped, copied := s.configMap("unstamped", ""), s.configMap("copied", "")
			unstamped.OwnerReferences, copied.OwnerReferences = s.live(kept).GetOwnerReferences(), s.live(kept).GetOwnerReferences()
			copied.Annotations = s.live(kept).GetAnnotations()
			for _, obj := range []client.Object{unstamped, copied} {
				must(t, cluster.Admin.Create(s.ctx, obj, client.FieldOwner("copier")))
				s.cached(obj)
			}

			prune := func(want int) {
				t.Helper()
				if results, err := s.tracker.Prune(s.ctx, parent, []client.Object{kept}, &corev1.ConfigMap{}, &rbacv1.ClusterRole{}); err != nil || len(results) != want {
					t.Fatalf("got %v, %v, want %d results", results, err, want)
				}
			}
			prune(3)
			if calls := s.calls(func() { prune(0) }); len(calls) > 0 {
				t.Errorf("with nothing to prune, it sent %q", calls)
			}
			for obj, stays := range map[client.Object]bool{kept: true, theirs: true, unstamped: true, copied: true, surplus: false, abroad: false, role: false} {
				if (s.live(obj) != nil) != stays {
					t.Errorf("%s stays: %t, want %t", obj.GetName(), !stays, stays)
				}
			}
		})
	}
}

func TestPruneSparesInheritedStamps(t *testing.T) {
	s := newScene(t)
	var web appsv1.Deployment
	s.ensure(drift.Created, s.deployment("web", "web:1"), drift.Into(&web))
	s.replicaSets(1)
	if results, err := s.tracker.Prune(s.ctx, &web, nil, &appsv1.ReplicaSet{}); err != nil || len(results) > 0 {
		t.Errorf("got %v, %v", results, err)
	}
	var sets appsv1.ReplicaSetList
	must(t, cluster.Admin.List(s.ctx, &sets, client.InNamespace(s.namespace)))
	if verdict, _ := drift.Verify(&sets.Items[0], owner); verdict.State != drift.Inherited {
		t.Errorf("got %s", verdict)
	}
}

func TestPruneDecidesOnTheServersCopy(t *testing.T) {
	s := newScene(t)
	parent, paused, unseen := s.parent("parent"), s.configMap("paused", ""), s.configMap("unseen", "")
	s.ensure(drift.Created, paused, drift.ControlledBy(parent))
	s.freeze(paused)
	s.edit(paused, "kubectl-annotate", pointer.Changes{"/metadata/annotations/" + owner + "~1paused": "why"})
	s.ensure(drift.Created, unseen, drift.ControlledBy(parent))

	results, err := s.tracker.Prune(s.ctx, parent, nil, &corev1.ConfigMap{})
	if want := fmt.Sprintf("[Skipped ConfigMap %s/paused (paused: why) Pruned ConfigMap %[1]s/unseen]", s.namespace); err != nil || fmt.Sprint(results) != want {
		t.Errorf("got %v, %v, want %s", results, err, want)
	}
}

// Each pass finds the same children again, and only the first has news.
func TestChildThatStaysIsAnnouncedOnce(t *testing.T) {
	s := newScene(t)
	s.manage(ctrl.Options{})
	parent, config, web := s.parent("parent"), s.configMap("config", ""), s.daemons("web", "web:1")
	web.Spec.Template.Spec.Containers[0].EnvFrom = []corev1.EnvFromSource{{ConfigMapRef: &corev1.ConfigMapEnvSource{LocalObjectReference: corev1.LocalObjectReference{Name: "config"}}}}
	space := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: s.namespace + "-data"}}
	s.passWith("Created Created Created", parent, with(config), with(web), with(space))
	for range 3 {
		_, err := s.tracker.Prune(s.ctx, parent, nil, &corev1.ConfigMap{}, &corev1.Namespace{})
		must(t, err)
	}
	s.events("Normal Waiting on parent about config: Waiting ConfigMap config (it is used by DaemonSet web)", "Normal Retained on parent about "+space.Name)
	if logs := strings.Join(s.logs, "\n"); strings.Count(logs, "Waiting child") != 1 || strings.Count(logs, "Retained child") != 1 {
		t.Errorf("got the logs\n%s", logs)
	}
}
