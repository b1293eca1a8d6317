package controller

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-logr/logr/funcr"
	"k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	webv1 "github.com/hashdrift/hashdrift/examples/walkthrough/api/v1"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

const patience = time.Minute

var (
	update = flag.Bool("update", false, "rewrite the golden files that no longer match")
	must   = testcluster.Must
)

// The manual quotes these sessions: first the walk-through, and then the runbook and the README.
func TestWalkthrough(t *testing.T) {
	s := newSession(t)
	const image, replicas = "{.spec.template.spec.containers[0].image}", "{.spec.replicas}"
	const events = "events --field-selector=involvedObject.kind=Website" // the server records some about Services

	s.kubectl("apply -f ../../config/samples/web_v1_website.yaml")
	s.awaitLog(`"msg"="Created child"`, `"child"="Service default/blog"`)
	s.await(events, "{.items[*].reason}", "Created")
	s.golden("created", "drift audit")
	s.golden("inventory", `get website/blog -o jsonpath='{.metadata.annotations.web\.example\.com/hashdrift-inventory}'`)

	s.golden("edit", "set image deployment/blog web=nginx:1.25", "label deployment/blog team=web")
	s.await("deployment/blog", image, "nginx:1.27")
	s.awaitLog(`"msg"="Repaired child"`, `"details"="spec.template.spec.containers[name=web].image (set by kubectl-set)"`)
	s.await(events+",type=Warning", "{.items[*].reason}", "Repaired")
	s.golden("events", "events --for website/blog --types Warning")
	s.golden("repaired", "drift audit")

	s.golden("pause", "drift pause website/blog --reason incident-4711")
	s.awaitPause()
	s.kubectl("set image deployment/blog web=nginx:1.26")
	s.kubectl("scale deployment/blog --replicas 5")
	s.awaitLog(`"msg"="Skipped child"`, "the parent is paused", "spec.replicas")
	s.golden("diff", "drift diff")

	// The fix goes into the parent. The replica count does not, and so is put back.
	s.kubectl(`patch website/blog --type merge -p {"spec":{"image":"nginx:1.26"}}`)
	s.golden("resume", "drift resume website/blog")
	s.await("deployment/blog", image+" "+replicas+" {.metadata.labels.team}", "nginx:1.26 2 web")
}

// session is a terminal with kubectl and the plugin, beside an operator that runs under the generated role.
type session struct {
	*testing.T
	cluster    *testcluster.Cluster
	reconciler *WebsiteReconciler

	mu   sync.Mutex
	logs []string
}

func newSession(t *testing.T) *session {
	cluster, err := testcluster.Start(testcluster.Options{CRDs: "../../config/crd", AddToScheme: webv1.AddToScheme})
	must(t, err)
	t.Cleanup(cluster.Stop)
	s := &session{T: t, cluster: cluster, reconciler: &WebsiteReconciler{}}
	build := exec.Command("go", "build", "-o", filepath.Dir(cluster.Kubeconfig), "github.com/hashdrift/hashdrift/cmd/kubectl-drift")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	s.kubectl("apply -f ../../config/rbac/role.yaml")
	s.kubectl("create clusterrolebinding operator --clusterrole manager-role --user operator")
	account := rest.CopyConfig(cluster.Config)
	account.Impersonate.UserName = "operator"

	mgr, err := ctrl.NewManager(account, ctrl.Options{
		Scheme:     cluster.Scheme,
		Metrics:    metricsserver.Options{BindAddress: "0"},
		Logger:     funcr.New(s.log, funcr.Options{}),
		Controller: testcluster.Controllers(),
	})
	must(t, err)
	s.reconciler.Client = mgr.GetClient()
	must(t, s.reconciler.SetupWithManager(mgr))
	t.Cleanup(testcluster.Run(t, mgr))
	return s
}

func (s *session) log(_, line string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.logs = append(s.logs, line)
}

// run returns all that a command line of kubectl prints. Single quotes are for the shell of whoever reads the manual.
func (s *session) run(line string) (string, error) {
	cmd := s.cluster.Command(testcluster.Binary("kubectl"), strings.Fields(strings.ReplaceAll(line, "'", ""))...)
	cmd.Env = append(cmd.Env, "PATH="+filepath.Dir(s.cluster.Kubeconfig), "COLUMNS=")
	out, err := cmd.CombinedOutput()
	return progress.ReplaceAllString(string(out), ""), err
}

func (s *session) kubectl(line string) string {
	s.Helper()
	out, err := s.run(line)
	if err != nil {
		s.Fatalf("kubectl %s: %v: %s", line, err, out)
	}
	return out
}

func (s *session) await(object, jsonpath, want string) {
	s.Helper()
	testcluster.Eventually(s, patience, func() error {
		got, err := s.cluster.Kubectl(nil, append(strings.Fields("get "+object), "-o", "jsonpath="+jsonpath)...)
		if err == nil && got != want {
			err = fmt.Errorf("%s %s is %q, want %q", object, jsonpath, got, want)
		}
		return err
	})
}

// awaitLog waits for one line that has all the parts.
func (s *session) awaitLog(parts ...string) {
	s.Helper()
	testcluster.Eventually(s, patience, func() error {
		s.mu.Lock()
		defer s.mu.Unlock()
		for _, line := range s.logs {
			if containsAll(line, parts) {
				return nil
			}
		}
		return fmt.Errorf("no line has %q in:\n%s", parts, strings.Join(s.logs, "\n"))
	})
}

func containsAll(line string, parts []string) bool {
	for _, part := range parts {
		if !strings.Contains(line, part) {
			return false
		}
	}
	return true
}

// awaitPause waits until the operator's cache shows the pause. A person is slower than that, and a test is not.
func (s *session) awaitPause() {
	s.Helper()
	testcluster.Eventually(s, patience, func() error {
		var sites webv1.WebsiteList
		must(s, s.reconciler.List(s.Context(), &sites))
		if _, paused := sites.Items[0].Labels["web.example.com/paused"]; !paused {
			return fmt.Errorf("the cache has the labels %v", sites.Items[0].Labels)
		}
		return nil
	})
}

var (
	progress = regexp.MustCompile(`(?m)^scanning .*\n`)
	moments  = regexp.MustCompile(`127\.0\.0\.1:\d+|by kubectl drift \S+|\d{4}-\d\d-\d\dT[\d:]{8}Z|\b\d+[sm](\d+s)?\b`)
)

// golden compares a session with a file. The file keeps the times, the server's port and the version of the run that wrote it, so those are not compared.
func (s *session) golden(name string, lines ...string) {
	s.Helper()
	got := ""
	for _, line := range lines {
		out, _ := s.run(line) // the plugin exits with 1 for an edit, and a failure shows in the text
		got += "$ kubectl " + line + "\n" + out
	}
	timeless := func(text string) string {
		return strings.Join(strings.Fields(moments.ReplaceAllString(text, "TIME")), " ")
	}
	file := filepath.Join("testdata", name+".golden")
	want, err := os.ReadFile(file)
	switch {
	case err == nil && timeless(got) == timeless(string(want)):
	case *update:
		must(s, os.WriteFile(file, []byte(got), 0o600))
	default:
		s.Errorf("%s: got\n%s\nwant\n%s", file, got, want)
	}
}
