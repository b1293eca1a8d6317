package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/plugin/audit"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// site is a namespace for one test, with a parent and an operator that acts when it is told to.
type site struct {
	t         *testing.T
	namespace string
	parent    *corev1.ServiceAccount
	tracker   *drift.Tracker
	// baseline is the file for --baseline in TestEdits, or empty.
	baseline string
}

var sites atomic.Int32

func newSite(t *testing.T, owner string) *site {
	s := &site{t: t, namespace: fmt.Sprint("site-", sites.Add(1))}
	s.parent = &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: s.namespace, Name: "store"}}
	must(t, cluster.Admin.Create(t.Context(), &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: s.namespace}}))
	must(t, cluster.Admin.Create(t.Context(), s.parent))
	var err error
	s.tracker, err = drift.New(cluster.Admin, owner, drift.ControlledBy(s.parent))
	must(t, err)
	return s
}

const (
	web = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, labels: {app: web, tier: front}}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
      - name: app
        image: "web:1"
        args: [--port, "80"]
        env: [{name: MODE, value: live}, {name: REGION, value: eu}]
        ports: [{containerPort: 80}]
        resources: {limits: {cpu: 500m, memory: 1Gi}}
`
	settings = `
apiVersion: v1
kind: ConfigMap
metadata: {name: settings, labels: {app: web}}
data: {theme: dark, beta: "off"}
`
	password = `
apiVersion: v1
kind: Secret
metadata: {name: db}
stringData: {user: shop, password: plantedvalue}
`
	app = "spec.template.spec.containers[name=app]"
)

// own fills in SITE, by which a cluster-scoped object gets a name of its own in each test.
func (s *site) own(text string) string { return strings.ReplaceAll(text, "SITE", s.namespace) }

// object reads a manifest, and puts it in the site's namespace unless it names another.
func (s *site) object(manifest string) *unstructured.Unstructured {
	s.t.Helper()
	obj := &unstructured.Unstructured{}
	must(s.t, yaml.Unmarshal([]byte(s.own(manifest)), obj))
	if obj.GetNamespace() == "" {
		obj.SetNamespace(s.namespace)
	}
	return obj
}

func (s *site) ensure(manifest string, options ...drift.Option) drift.Action {
	s.t.Helper()
	must(s.t, cluster.Admin.Get(s.t.Context(), client.ObjectKeyFromObject(s.parent), s.parent))
	result, err := s.tracker.Ensure(s.t.Context(), s.object(manifest), options...)
	must(s.t, err)
	return result.Action
}

func (s *site) kubectl(line string, more ...string) string {
	s.t.Helper()
	return kubectl(s.t, append(strings.Fields("-n "+s.namespace+" "+line), more...)...)
}

// eventually runs kubectl until the server accepts the request.
func (s *site) eventually(line string) {
	s.t.Helper()
	testcluster.Eventually(s.t, time.Minute, func() error {
		_, err := cluster.Kubectl(nil, strings.Fields("-n "+s.namespace+" "+line)...)
		return err
	})
}

// drift runs the plugin, and checks its exit code and that it prints each of the texts.
func (s *site) drift(line string, code int, texts ...string) string {
	s.t.Helper()
	o := run(s.t, "", strings.Fields(line+" -n "+s.namespace)...)
	o.expect(s.t, line, code, texts...)
	return o.out + o.err
}

func (o outcome) expect(t *testing.T, line string, code int, texts ...string) {
	t.Helper()
	if o.code != code {
		t.Errorf("%s: got exit code %d, want %d:\n%s%s", line, o.code, code, o.out, o.err)
	}
	for _, text := range texts {
		if !strings.Contains(o.out+o.err, text) {
			t.Errorf("%s: %q is missing from:\n%s%s", line, text, o.out, o.err)
		}
	}
}

// findings returns the items of an audit's JSON.
func (s *site) findings(line string) []*audit.Finding {
	s.t.Helper()
	return s.items("audit " + line)
}

func (s *site) items(line string) []*audit.Finding {
	s.t.Helper()
	var report struct{ Items []*audit.Finding }
	o := run(s.t, "", strings.Fields(line+" -o json -n "+s.namespace)...)
	if err := json.Unmarshal([]byte(o.out), &report); err != nil {
		s.t.Fatalf("%v: %v", o, err)
	}
	return report.Items
}

// saveBaseline returns a file with the JSON of an audit.
func (s *site) saveBaseline(line string) string {
	s.t.Helper()
	return file(s.t, run(s.t, "", strings.Fields("audit -o json -n "+s.namespace+" "+line)...).out)
}

func (s *site) dump(types string) string {
	s.t.Helper()
	return s.kubectl("get " + types + " -o json --show-managed-fields")
}

// replicaSets waits until the Deployment controller has made that many and has caught up, and returns their names.
func (s *site) replicaSets(want int) (names []string) {
	s.t.Helper()
	testcluster.Eventually(s.t, time.Minute, func() error {
		var sets appsv1.ReplicaSetList
		var deployment appsv1.Deployment
		must(s.t, cluster.Admin.List(s.t.Context(), &sets, client.InNamespace(s.namespace)))
		must(s.t, cluster.Admin.Get(s.t.Context(), client.ObjectKey{Namespace: s.namespace, Name: "web"}, &deployment))
		names = nil
		for _, set := range sets.Items {
			names = append(names, "replicaset/"+set.Name)
		}
		if len(names) != want || deployment.Status.ObservedGeneration != deployment.Generation {
			return fmt.Errorf("the controller has made %q, and has seen generation %d of %d", names, deployment.Status.ObservedGeneration, deployment.Generation)
		}
		return nil
	})
	return names
}
