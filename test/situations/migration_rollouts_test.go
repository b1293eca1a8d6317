package situations_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/test/conformance"
)

// A takeover rolls no pod, and a change rolls them once, as the real Deployment controller shows.

// However the object was first written, what desired drops must go. The real controller makes a ReplicaSet for each rollout, so
// their number shows a needless one.
func TestAdoptLeavesNoStuckFieldAndRestartsNoPod(t *testing.T) {
	kubectl := func(args ...string) func(*scene, client.Object) {
		return func(s *scene, obj client.Object) {
			text, err := conformance.AsUnstructured(obj).MarshalJSON()
			file := filepath.Join(s.TempDir(), "web.json")
			must(s, errors.Join(err, os.WriteFile(file, text, 0o600)))
			_, err = s.cluster.Kubectl(nil, append(args, "-f", file)...)
			must(s, err)
		}
	}
	for manager, create := range map[string]func(*scene, client.Object){
		"manager":                   func(s *scene, obj client.Object) { must(s, s.client.Create(s.Context(), obj)) },
		"kubectl-client-side-apply": kubectl("apply"),
		"kubectl":                   kubectl("apply", "--server-side"),
	} {
		t.Run(manager, func(t *testing.T) {
			s := newSceneWithControllers(t)
			a, b := corev1.EnvVar{Name: "A", Value: "a"}, corev1.EnvVar{Name: "B", Value: "b"}
			old := s.typedDeployment("web", "web:1", a, b, typedNodeName)
			old.Spec.MinReadySeconds, old.Labels["legacy"], old.Finalizers = 5, "yes", []string{"example.com/dns"}
			create(s, old)
			s.awaitReplicaSets(1)

			s.upgrade(drift.Adopt(manager))
			s.landsAs(drift.Updated, s.typedDeployment("web", "web:1", a, b, typedNodeName))
			s.want(old, fields{"/spec/minReadySeconds": "null", "/metadata/labels/legacy": `"yes"`, "/metadata/finalizers": "[example.com/dns]"})
			s.awaitReplicaSets(1)
			s.upgrade(drift.Adopt(manager))
			if writes := testcluster.Writes(s.objectRequestsOf(func() { s.landsAs(drift.Unchanged, s.typedDeployment("web", "web:1", a, b, typedNodeName)) })); len(writes) > 0 {
				t.Errorf("once adopted, it wrote %q", writes)
			}

			s.upgrade()
			s.landsAs(drift.Updated, s.typedDeployment("web", "web:2", a))
			s.want(old, fields{"$c/env": `[{name: A, value: a}]`})
			s.awaitReplicaSets(2)
		})
	}
}

// If the old variable went in one write and the new one came in another, the real controller would roll the pods twice.
func TestSweepAndChangeRollOnce(t *testing.T) {
	s := newSceneWithControllers(t)
	must(t, s.cluster.Admin.Create(s.Context(), s.typedDeployment("web", "web:1", corev1.EnvVar{Name: "A"}), client.FieldOwner("kubectl-create")))
	s.landsAs(drift.Stamped, s.typedDeployment("web", "web:1", corev1.EnvVar{Name: "A"}))
	s.awaitReplicaSets(1)
	s.landsAs(drift.Updated, s.typedDeployment("web", "web:2", corev1.EnvVar{Name: "B"}))
	s.want(s.typedDeployment("web", ""), fields{"$c/env": `[{name: B}]`})
	s.awaitReplicaSets(2)
}
