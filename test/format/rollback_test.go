//go:build rollback

package format_test

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
	"github.com/hashdrift/hashdrift/test/format/situation"
)

// frozenCommit is the one commit to which rolling back is tested.
const frozenCommit = withNotes

// Each release must make the same of what the other wrote as the frozen commit made of its own writes.
// Each direction has its own server, since both use the same names.
func TestUpgradeAndRollback(t *testing.T) {
	program := buildFrozenRelease(t)
	frozen := func(t *testing.T, cluster *testcluster.Cluster, verb string, s situation.Situation) []byte {
		input, err := json.Marshal(s)
		testcluster.Must(t, err)
		cmd := cluster.Command(program, cluster.Kubeconfig, verb)
		cmd.Stdin = bytes.NewReader(input)
		return output(t, cmd)
	}
	t.Run("upgrade", func(t *testing.T) {
		cluster := startCluster(t, testcluster.Options{Webhook: true})
		for _, f := range loadFixtures(t, frozenCommit) {
			t.Run(f.name, func(t *testing.T) {
				s := withOwnWebhook(t, f.Situation)
				frozen(t, cluster, "play", s)
				got, err := s.Observe(t.Context(), cluster.Config, nil)
				testcluster.Must(t, err)
				f.expect(t, got)
			})
		}
	})
	t.Run("rollback", func(t *testing.T) {
		cluster := startCluster(t, testcluster.Options{Webhook: true})
		for _, f := range loadFixtures(t, frozenCommit) {
			t.Run(f.name, func(t *testing.T) {
				s := withOwnWebhook(t, f.Situation)
				testcluster.Must(t, s.Play(t.Context(), cluster.Config))
				var got situation.Outcome
				testcluster.Must(t, json.Unmarshal(frozen(t, cluster, "observe", s), &got))
				f.expect(t, got)
			})
		}
	})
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

// buildFrozenRelease builds today's ./release against the library of the frozen commit, and returns the program's path.
func buildFrozenRelease(t *testing.T) string {
	tree, archive := t.TempDir(), filepath.Join(t.TempDir(), "tree.tar")
	output(t, exec.Command("git", "-C", "../..", "archive", "--output", archive, frozenCommit))
	output(t, exec.Command("tar", "-x", "-f", archive, "-C", tree))
	for _, folder := range []string{"test/format/situation", "test/format/release", "internal/testkit/testcluster"} {
		testcluster.Must(t, os.RemoveAll(filepath.Join(tree, folder)))
		testcluster.Must(t, os.CopyFS(filepath.Join(tree, folder), os.DirFS(filepath.Join("../..", folder))))
	}
	program := filepath.Join(tree, "release")
	output(t, exec.Command("go", "-C", tree, "build", "-o", program, "./test/format/release"))
	return program
}

func output(t *testing.T, cmd *exec.Cmd) []byte {
	t.Helper()
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", cmd, err, &stderr)
	}
	return out
}
