//go:build rollback

package format_test

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
	"github.com/hashdrift/hashdrift/test/format/situation"
)

// frozenCommit is the one commit to which rolling back is tested.
const frozenCommit = withNotes

// Each release must make the same of what the other wrote as the fixture's commit made of its own writes.
// Each direction has its own server, since both use the same names.
func TestUpgradeAndRollback(t *testing.T) {
	program := buildFrozenRelease(t)
	t.Run("upgrade", func(t *testing.T) {
		cluster := startCluster(t, testcluster.Options{Webhook: true})
		playAll(t, cluster, frozenRelease{cluster, program}, currentRelease{cluster})
	})
	t.Run("rollback", func(t *testing.T) {
		cluster := startCluster(t, testcluster.Options{Webhook: true})
		playAll(t, cluster, currentRelease{cluster}, frozenRelease{cluster, program})
	})
}

func playAll(t *testing.T, cluster *testcluster.Cluster, writer, reader release) {
	for _, commit := range []string{withRecord, withNotes} {
		for _, f := range loadFixtures(t, commit) {
			t.Run(commit+"/"+f.name, func(t *testing.T) {
				s := withOwnWebhook(t, f.Situation)
				writer.play(t, s)
				f.expect(t, reader.observe(t, s))
			})
		}
	}
	for _, f := range loadInventories(t) {
		t.Run(withNotes+"/inventories/"+f.name, func(t *testing.T) {
			testcluster.Must(t, cluster.Admin.Create(t.Context(), f.Family.Parent.DeepCopy()))
			writer.reconciler(t)(f.Family)
			f.expect(t, cluster.Admin, reader.reconciler(t))
		})
	}
}

// withOwnWebhook serves the mutation "drop-managed-fields", which the test cluster lacks, if the situation's label asks
// for it. The server then keeps no managedFields, as it otherwise does only for an object of more than a megabyte.
func withOwnWebhook(t *testing.T, s situation.Situation) situation.Situation {
	labels := s.Desired.GetLabels()
	if labels["mutate"] != "drop-managed-fields" {
		return s
	}
	labels["mutate"] = testcluster.AddHook(t, func(obj, _ map[string]any) *metav1.Status {
		pointer.Set(obj, "/metadata/managedFields", nil)
		return nil
	})
	s.Desired = s.Desired.DeepCopy()
	s.Desired.SetLabels(labels)
	return s
}
