//go:build rollback

package format_test

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/test/format/situation"
)

// release is one version of the library, at work on a cluster.
type release interface {
	play(*testing.T, situation.Situation)
	observe(*testing.T, situation.Situation) situation.Outcome
	reconciler(*testing.T) reconciler
}

// currentRelease is the working tree, which runs in the test's own process.
type currentRelease struct{ cluster *testcluster.Cluster }

func (r currentRelease) play(t *testing.T, s situation.Situation) {
	testcluster.Must(t, s.Play(t.Context(), r.cluster.Config))
}

func (r currentRelease) observe(t *testing.T, s situation.Situation) situation.Outcome {
	outcome, err := s.Observe(t.Context(), r.cluster.Config, nil)
	testcluster.Must(t, err)
	return outcome
}

func (r currentRelease) reconciler(t *testing.T) reconciler { return workingTree(t, r.cluster.Config) }

// frozenRelease is the frozen commit, which runs as the program that [buildFrozenRelease] makes.
type frozenRelease struct {
	cluster *testcluster.Cluster
	program string
}

func (r frozenRelease) play(t *testing.T, s situation.Situation) { r.run(t, "play", s) }

func (r frozenRelease) observe(t *testing.T, s situation.Situation) (outcome situation.Outcome) {
	testcluster.Must(t, json.Unmarshal(r.run(t, "observe", s), &outcome))
	return outcome
}

func (r frozenRelease) reconciler(t *testing.T) reconciler {
	return func(family situation.Family) (pass situation.Pass) {
		testcluster.Must(t, json.Unmarshal(r.run(t, "reconcile", family), &pass))
		return pass
	}
}

func (r frozenRelease) run(t *testing.T, verb string, input any) []byte {
	text, err := json.Marshal(input)
	testcluster.Must(t, err)
	cmd := r.cluster.Command(r.program, r.cluster.Kubeconfig, verb)
	cmd.Stdin = bytes.NewReader(text)
	return output(t, cmd)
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
