//go:build newest

// Package skew_test sets programs that were built with the oldest supported k8s.io/api against
// those built with the newest. It has the tag so that make test does not compile Kubernetes twice.
package skew_test

import (
	"bytes"
	"debug/buildinfo"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

var (
	cluster *testcluster.Cluster
	must    = testcluster.Must
)

// A definition is served only in a group that the server does not serve itself, so two
// groups are turned off to make room for those in testdata. That needs Kubernetes 1.34.
func TestMain(m *testing.M) {
	testcluster.Main(m, &cluster, testcluster.Options{CRDs: "testdata", ServerFlags: map[string]string{
		"runtime-config":            "resource.k8s.io/v1=false,scheduling.k8s.io/v1=false",
		"disable-admission-plugins": "Priority,ServiceAccount",
	}})
}

// end is one end of the supported range of dependencies.
type end string

const (
	floor  end = "floor"
	newest end = "newest"
)

// folder is inside the cluster's folder, which goes when the cluster does.
func (e end) folder() string { return filepath.Join(filepath.Dir(cluster.Kubeconfig), string(e)) }

var buildBothEnds = sync.OnceValue(func() error {
	modfile, err := exec.Command("../../hack/newest").Output()
	if err != nil {
		return fmt.Errorf("hack/newest: %w", err)
	}
	for e, modfile := range map[end]string{floor: "go.mod", newest: strings.TrimSpace(string(modfile))} {
		// These flags win over those in GOFLAGS, with which this test itself was built.
		cmd := exec.Command("go", "build", "-modfile="+modfile, "-tags=", "-o", e.folder()+"/", "./cmd/kubectl-drift", "./test/skew/operator")
		cmd.Dir = "../.."
		if out, err := cmd.CombinedOutput(); err != nil {
			return fmt.Errorf("build at the %s end: %w: %s", e, err, out)
		}
	}
	return nil
})

// run returns what a program of this end prints. Exit code 1 of the plugin means findings, and is no failure.
func (e end) run(t *testing.T, stdin, program string, args ...string) string {
	t.Helper()
	must(t, buildBothEnds())
	var stdout, stderr bytes.Buffer
	cmd := cluster.Command(filepath.Join(e.folder(), program), args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &stdout, &stderr
	err := cmd.Run()
	hasFindings := program == "kubectl-drift" && cmd.ProcessState.ExitCode() == 1
	if err != nil && !hasFindings {
		t.Fatalf("%s %q at the %s end: %v: %s", program, args, e, err, &stderr)
	}
	return stdout.String()
}

func (e end) version(t *testing.T, module string) string {
	t.Helper()
	must(t, buildBothEnds())
	info, err := buildinfo.ReadFile(filepath.Join(e.folder(), "operator"))
	must(t, err)
	for _, dep := range info.Deps {
		if dep.Path == module {
			return dep.Version
		}
	}
	t.Fatalf("the %s end was built without %s", e, module)
	return ""
}

// A careless go get raises the floor, and with it the dependencies of every operator that uses the library.
func TestEndsAreThoseThatTheManualNames(t *testing.T) {
	manual, err := os.ReadFile("../../docs/reference/installing.md")
	must(t, err)
	for _, module := range []string{"k8s.io/api", "sigs.k8s.io/controller-runtime"} {
		row := fmt.Sprintf("| `%s` | %s | %s |", module, floor.version(t, module), newest.version(t, module))
		if !strings.Contains(string(manual), row) {
			t.Errorf("docs/reference/installing.md lacks the row %s", row)
		}
	}
}
