package main

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

const owner = "shop.example.com"

var (
	update  = flag.Bool("update", false, "rewrite the golden files")
	cluster *testcluster.Cluster
	must    = testcluster.Must
)

func TestMain(m *testing.M) {
	testcluster.Main(m, &cluster, testcluster.Options{Controllers: true, DaemonSets: true})
}

// plugin builds the command into the cluster's folder, which goes when the cluster does.
var plugin = sync.OnceValues(func() (string, error) {
	path := filepath.Join(filepath.Dir(cluster.Kubeconfig), "kubectl-drift")
	if out, err := exec.Command("go", "build", "-o", path, ".").CombinedOutput(); err != nil {
		return "", fmt.Errorf("%w: %s", err, out)
	}
	return path, nil
})

// command prepares kubectl drift, by way of the real kubectl.
func command(t testing.TB, args ...string) *exec.Cmd {
	t.Helper()
	path, err := plugin()
	must(t, err)
	cmd := cluster.Command(testcluster.Binary("kubectl"), append([]string{"drift"}, args...)...)
	cmd.Env = append(cmd.Env, "PATH="+filepath.Dir(path), "NO_COLOR=", "COLUMNS=")
	return cmd
}

type outcome struct {
	out, err string
	code     int
}

func run(t testing.TB, stdin string, args ...string) outcome {
	t.Helper()
	var out, errOut bytes.Buffer
	cmd := command(t, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(stdin), &out, &errOut
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return outcome{out.String(), progress.ReplaceAllString(errOut.String(), ""), cmd.ProcessState.ExitCode()}
}

func kubectl(t testing.TB, args ...string) string {
	t.Helper()
	out, err := cluster.Kubectl(nil, args...)
	must(t, err)
	return out
}

var (
	progress = regexp.MustCompile(`(?m)^scanning .*\n`)
	// What differs from run to run, and what stands for it.
	variable = []struct {
		pattern *regexp.Regexp
		fixed   string
	}{
		{regexp.MustCompile(`\d{4}-\d\d-\d\dT[\d:]{8}Z`), "TIME"},
		{regexp.MustCompile(`\(\w+ ago\)`), "(AGE ago)"},
		{regexp.MustCompile(`\bAGE  +`), "AGE  "},
		{regexp.MustCompile(`  \d+[sm]\w*  +`), "  1m   "},
		{regexp.MustCompile(`(?m)^\nRecent events:\n(  .*\n)+`), ""}, // the controllers write them when they get to it
		{regexp.MustCompile(`https://127\.0\.0\.1:\d+`), "SERVER"},
		{regexp.MustCompile(`(?m)(by kubectl drift |"version": "|^  version: )[^"\s]*[^".\s]`), "${1}VERSION"},
		{regexp.MustCompile(`v1:[0-9a-f]{64}`), "v1:DIGEST"},
		{regexp.MustCompile(`("?intent"?: "?)[0-9a-f]{32}`), "${1}DIGEST"},
	}
)

// steady replaces what differs from run to run.
func steady(text string) string {
	for _, each := range variable {
		text = each.pattern.ReplaceAllString(text, each.fixed)
	}
	return text
}

var coverage = regexp.MustCompile(`(?s)This report covers .*|,\n  "coverage": .*`)

// withoutCoverage cuts off the end of a report, which says when and from where it was made.
func (o outcome) withoutCoverage() outcome {
	o.out = coverage.ReplaceAllString(o.out, "")
	return o
}

// golden runs a command line and compares all that it does with a file.
func golden(t *testing.T, name, line string) {
	t.Helper()
	o := run(t, "", strings.Fields(line)...)
	got := fmt.Sprintf("$ kubectl drift %s\n%s%s[exit %d]\n", line, o.out, o.err, o.code)
	if !strings.HasPrefix(line, "hash") {
		got = steady(got)
	}
	file := filepath.Join("testdata", name+".golden")
	if *update {
		must(t, os.WriteFile(file, []byte(got), 0o600))
	}
	want, err := os.ReadFile(file)
	if must(t, err); got != string(want) {
		t.Errorf("%s: got\n%s\nwant\n%s", file, got, want)
	}
}
