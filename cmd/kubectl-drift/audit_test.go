package main

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode"

	utf "golang.org/x/text/encoding/unicode"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/test/conformance"
)

var shopOpened sync.Once

// openShop has an operator write testdata/shop.yaml, and people meddle with it.
func openShop(t *testing.T) {
	shopOpened.Do(func() {
		kubectl(t, "create", "namespace", "shop")
		parent := &corev1.ServiceAccount{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "shop"}}
		must(t, cluster.Admin.Create(t.Context(), parent))
		tracker, err := drift.New(cluster.Admin, owner, drift.ControlledBy(parent))
		must(t, err)
		objects, err := conformance.Load(os.DirFS("testdata"), "")
		must(t, err)
		reconcile := func() {
			for _, obj := range objects {
				var ignored []string
				if obj.GetKind() == "Deployment" {
					ignored = []string{"spec.replicas"}
				}
				_, err := tracker.Ensure(t.Context(), obj, drift.Ignore(ignored...))
				must(t, err)
			}
		}
		meddle := func(line string) { kubectl(t, strings.Fields(line+" -n shop")...) }
		replicaSets := func(want int) {
			testcluster.Eventually(t, time.Minute, func() error {
				if strings.Count(kubectl(t, "get", "replicasets", "-n", "shop", "-o", "name"), "\n") != want {
					return errors.New("a ReplicaSet is missing")
				}
				return nil
			})
		}
		reconcile()
		meddle(`patch configmap/routes -p {"data":{"home":"/maintenance"}}`)
		reconcile()
		replicaSets(1)
		meddle("scale deployment/web --replicas=0")
		meddle("set image deployment/web app=web:hotfix")
		replicaSets(2)
		meddle("label service/web team=payments")
		meddle(`patch configmap/flags -p {"data":{"beta":null}}`)
		if o := run(t, "", "pause", "configmap/limits", "-n", "shop", "--reason", "incident 4711"); o.code != 0 {
			t.Fatal(o)
		}
		meddle(`patch configmap/limits -p {"data":{"rate":"5"}}`)
		meddle(`patch secret/db -p {"stringData":{"password":"plantedvalue2"}}`)
		meddle("create configmap legacy")
		meddle("annotate configmap/legacy old.example.com/last-applied-hash=123456789")
	})
}

func TestGolden(t *testing.T) {
	openShop(t)
	kubectl(t, "create", "rolebinding", "reader", "-n", "shop", "--clusterrole=shop-reader", "--user=reader")
	for name, line := range map[string]string{
		"audit":          "audit -n shop",
		"audit-wide":     "audit svc,deploy -n shop -l app=web -o wide --color always",
		"audit-json":     "audit deployment/web -n shop -o json",
		"audit-yaml":     "audit cm -n shop --owner " + owner + " -o yaml",
		"audit-for":      "audit -A --for sa/shop -o name",
		"audit-partial":  "audit configmaps,secrets -n shop --as reader",
		"audit-empty":    "audit -n kube-public",
		"audit-findings": "audit -n shop --findings --since 1ns --exclude secrets,gizmos",
		"diff":           "diff -n shop",
		"diff-one":       "diff deployment/web -n shop",
		"diff-two":       "diff deploy/web svc/web -n shop",
		"diff-color":     "diff deployment/web -n shop --color always",
		"resume-dry-run": "resume configmap/limits -n shop --dry-run",
		"explain":        "explain deployment/web -n shop",
		"explain-secret": "explain secret db -n shop",
		"explain-gone":   "explain cm/flags -n shop",
		"explain-paused": "explain cm/limits -n shop",
		"explain-repair": "explain cm/routes -n shop",
		"hash":           "hash -f testdata/shop.yaml",
		"hash-canonical": "hash --canonical -f testdata",
	} {
		golden(t, name, line)
	}
}

func TestExitCodes(t *testing.T) {
	openShop(t)
	for line, want := range map[string]int{
		"audit svc":                                          0,
		"audit all --fail-on paused":                         0,
		"audit svc --fail-on added":                          1,
		"audit cm/limits --fail-on paused":                   1,
		"explain cm/legacy":                                  0,
		"explain cm/legacy --fail-on foreign":                1,
		"audit cm/routes --fail-on repaired":                 1,
		"audit cm/routes --fail-on repaired --since 1h":      1,
		"audit cm/routes --fail-on repaired --since 1ns":     0,
		"audit hpa --findings":                               0,
		"audit cm/legacy":                                    2,
		"audit cm --owner old.example.com --fail-on foreign": 2,
		"audit --since -1h":                                  2,
		"diff svc":                                           0,
		"diff svc --fail-on added":                           1,
		"diff deploy -l app=web":                             1,
		"diff cm/missing":                                    2,
		"pause cm/flags":                                     2,
		"pause cm --reason x":                                2,
		"pause cm/flags --reason x --as nobody":              2,
		"resume cm/flags":                                    0,
		"resume cm/limits --dry-run=maybe":                   2,
		"guard --owner a.io":                                 2,
		"guard --owner a.io' --operator a/b":                 2,
		"guard --owner a.io --operator a/b'":                 2,
		"guard --owner a.io --operator b":                    2,
		"audit rs":                                           2,
		"audit rs --show-inherited":                          0,
		"audit cm --owner nobody.example.com":                2,
		"audit cm/missing":                                   2,
		"explain sa/shop":                                    2,
		"explain cm":                                         2,
		"audit gizmos":                                       2,
		"audit --fail-on drift":                              2,
		"audit -o csv":                                       2,
		"audit --for shop":                                   2,
		"audit --bogus":                                      2,
		"audit -f missing.yaml":                              2,
		"hash":                                               2,
	} {
		if o := run(t, "", strings.Fields(line+" -n shop")...); o.code != want || strings.HasPrefix(o.err, "error: ") != (want == 2) {
			t.Errorf("%s: exit code %d, want %d\n%s%s", line, o.code, want, o.out, o.err)
		}
	}
}

func TestDumpGivesTheSameAsTheCluster(t *testing.T) {
	openShop(t)
	const types = "configmaps,secrets,services,deployments,replicasets,widgets"
	want := run(t, "", "audit", types, "-n", "shop", "-o", "json").withoutCoverage()
	folder := t.TempDir()
	for _, format := range []string{"yaml", "json"} {
		dump := kubectl(t, "get", types, "-n", "shop", "-o", format, "--show-managed-fields")
		saved, err := utf.UTF16(utf.LittleEndian, utf.UseBOM).NewEncoder().String(strings.ReplaceAll(dump, "\n", "\r\n"))
		must(t, errors.Join(err, os.WriteFile(filepath.Join(folder, "dump.YAML"), []byte(saved), 0o600)))
		for _, source := range []string{"-", folder} {
			if got := run(t, dump, "audit", "-f", source, "-o", "json").withoutCoverage(); got != want || got.code != 1 {
				t.Errorf("%s from %s: got %v, want %v", format, source, got, want)
			}
		}
	}
	dump := kubectl(t, "get", types, "-n", "shop", "-o", "json", "--show-managed-fields")
	for _, line := range []string{"diff cm,deploy", "explain deploy/web", "explain widgets.conformance.test/edge", "audit services,secrets --exclude svc"} {
		args := strings.Fields(line + " -n shop")
		if got, want := steady(run(t, dump, append(args, "-f", "-")...).withoutCoverage().out), steady(run(t, "", args...).withoutCoverage().out); got != want || got == "" {
			t.Errorf("%s: got\n%s\nwant\n%s", line, got, want)
		}
	}
	broken := "a: [\n---\n" + kubectl(t, "get", "deployments", "-n", "shop", "-o", "yaml", "--show-managed-fields")
	if o := run(t, broken, "audit", "-f", "-"); o.code != 2 || !strings.Contains(o.err, "standard input: document 1") || !strings.Contains(o.out, "Edited") {
		t.Errorf("got %v", o)
	}
}

func TestHashIsTheAnnotation(t *testing.T) {
	tracker, err := drift.New(cluster.Admin, owner)
	must(t, err)
	var live corev1.Secret
	_, err = tracker.Ensure(t.Context(), &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "hashed"}, StringData: map[string]string{"a": "one"}}, drift.Into(&live))
	must(t, err)
	if o := run(t, `{apiVersion: v1, kind: Secret, data: {a: dHdv}}`, "hash", "-f", "-"); !strings.HasPrefix(o.out, live.Annotations[owner+"/last-applied-hash"]+" ") {
		t.Errorf("got %v, want %v", o, live.Annotations)
	}
}

func TestOutputIsSafe(t *testing.T) {
	openShop(t)
	const hostile = "\x1b[2J\u009b\x7f\a\r\u202e'$(x)"
	role := &rbacv1.Role{
		ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "a" + hostile},
		Rules:      []rbacv1.PolicyRule{{APIGroups: []string{""}, Resources: []string{"pods"}, Verbs: []string{"get"}}},
	}
	tracker, err := drift.New(cluster.Admin, owner)
	must(t, err)
	_, err = tracker.Ensure(t.Context(), role.DeepCopy(), drift.Into(role))
	must(t, err)
	role.Rules = []rbacv1.PolicyRule{{APIGroups: []string{hostile}, Resources: []string{"only\u202e"}, Verbs: []string{"get\n" + hostile}}}
	role.Annotations["note"], role.Annotations[owner+"/paused"] = hostile, hostile
	must(t, cluster.Admin.Update(t.Context(), role, client.FieldOwner("kubectl-edit")))
	kubectl(t, "create", "namespace", "secrets")
	kubectl(t, "apply", "-n", "secrets", "-f", file(t, `{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "a"}, "stringData": {"b": "plantedvalue"}}`))
	_, err = tracker.Ensure(t.Context(), &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: "secrets", Name: "a"}})
	must(t, err)
	dump := kubectl(t, "get", "roles,secrets", "-A", "-o", "json", "--show-managed-fields")

	lines := [][]string{{"explain", "role", role.Name}, {"explain", "role", "missing" + hostile}, {"explain", "secret/a", "-n", "secrets"}, {"hash", "-f", "-"}, {"hash", "--canonical", "-f", "-"},
		{"diff", "roles,secrets", "-A"}, {"explain", "-f", "-"}, {"pause", "role", role.Name, "--reason", hostile}, {"resume", "role", role.Name, "--dry-run"}}
	for _, format := range []string{"", "wide", "json", "yaml", "name"} {
		lines = append(lines, []string{"audit", "roles,secrets", "-A", "-o", format})
	}
	for _, line := range lines {
		o := run(t, dump, line...)
		text := o.out + o.err
		if text == "" || strings.ContainsFunc(text, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) && r != '\n' }) || strings.Contains(text, "plantedvalue") || strings.Contains(text, "cGxhbnRlZHZhbHVl") {
			t.Errorf("%q printed %q", line, text)
		}
		if format := line[len(line)-1]; format == "json" || format == "yaml" {
			var report struct{ Items []struct{ Name string } }
			if format == "json" {
				err = json.Unmarshal([]byte(o.out), &report)
			} else {
				err = yaml.Unmarshal([]byte(o.out), &report)
			}
			if err != nil || !slices.Contains(report.Items, struct{ Name string }{role.Name}) {
				t.Errorf("%s does not give the name back: %v in %s", format, err, o.out)
			}
		}
	}
}

func file(t *testing.T, text string) string {
	name := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(name, []byte(text), 0o600))
	return name
}

func TestCompletion(t *testing.T) {
	openShop(t)
	for line, want := range map[string]string{
		"__complete explain -n shop cm/li": "cm/limits\n",
		"__complete audit cm,widg":         "cm,widgets\n",
		"__complete audit -n sh":           "shop\n",
		"--version":                        "kubectl drift version ",
		"completion zsh":                   "#compdef",
	} {
		path, err := plugin()
		must(t, err)
		if out, err := cluster.Command(path, strings.Fields(line)...).Output(); err != nil || !strings.HasPrefix(string(out), want) {
			t.Errorf("%s: got %.100q, %v, want %q", line, out, err, want)
		}
	}
}
