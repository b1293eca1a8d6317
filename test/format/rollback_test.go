//go:build rollback

package format_test

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/hashdrift/hashdrift/internal/testcluster"
	"github.com/hashdrift/hashdrift/test/format/situation"
)

// frozenCommit wrote the fixtures.
const frozenCommit = "d187d76"

// Each release must make the same of what the other wrote as the frozen commit made of its own writes.
func TestUpgradeAndRollback(t *testing.T) {
	program := buildFrozenRelease(t)
	cluster, err := testcluster.Start(testcluster.Options{Webhook: true})
	testcluster.Must(t, err)
	t.Cleanup(cluster.Stop)

	frozen := func(t *testing.T, verb string, s situation.Situation) []byte {
		input, err := json.Marshal(s)
		testcluster.Must(t, err)
		cmd := cluster.Command(program, cluster.Kubeconfig, verb)
		cmd.Stdin = bytes.NewReader(input)
		return output(t, cmd)
	}
	for _, f := range loadFixtures(t, frozenCommit) {
		t.Run("upgrade/"+f.name, func(t *testing.T) {
			s := renamed(f.Situation, "upgrade-"+f.name)
			frozen(t, "play", s)
			got, err := s.Observe(t.Context(), cluster.Config, nil)
			testcluster.Must(t, err)
			f.expect(t, got)
		})
		t.Run("rollback/"+f.name, func(t *testing.T) {
			s := renamed(f.Situation, "rollback-"+f.name)
			testcluster.Must(t, s.Play(t.Context(), cluster.Config))
			var got situation.Outcome
			testcluster.Must(t, json.Unmarshal(frozen(t, "observe", s), &got))
			f.expect(t, got)
		})
	}
}

// buildFrozenRelease builds today's ./release against the library of the frozen commit, and returns the program's path.
func buildFrozenRelease(t *testing.T) string {
	tree, archive := t.TempDir(), filepath.Join(t.TempDir(), "tree.tar")
	output(t, exec.Command("git", "-C", "../..", "archive", "--output", archive, frozenCommit))
	output(t, exec.Command("tar", "-x", "-f", archive, "-C", tree))
	testcluster.Must(t, os.RemoveAll(filepath.Join(tree, "test", "format")))
	for _, folder := range []string{"situation", "release"} {
		testcluster.Must(t, os.CopyFS(filepath.Join(tree, "test", "format", folder), os.DirFS(folder)))
	}
	program := filepath.Join(tree, "release")
	output(t, exec.Command("go", "-C", tree, "build", "-o", program, "./test/format/release"))
	return program
}

// renamed lets a situation be played twice on one server.
func renamed(s situation.Situation, name string) situation.Situation {
	s.Desired = s.Desired.DeepCopy()
	s.Desired.SetName(name)
	return s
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
