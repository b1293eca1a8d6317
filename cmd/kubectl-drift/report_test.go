package main

import (
	"encoding/json"
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/hashdrift/hashdrift/drift"
)

func TestReportSaysWhatItCovers(t *testing.T) {
	s := newSite(t, owner)
	s.ensure(settings)
	var report struct {
		Coverage struct {
			Time    time.Time
			Version string
			Cluster struct{ Server string }
			Scope   map[string]any
		}
	}
	before := time.Now().Truncate(time.Second)
	must(t, json.Unmarshal([]byte(s.drift("audit cm,svc -o json -l app=web --for sa/store --owner "+owner, 0)), &report))
	got := report.Coverage
	if got.Time.Before(before) || got.Time.After(time.Now()) || got.Cluster.Server != strings.TrimSuffix(cluster.Config.Host, "/") {
		t.Errorf("got %+v", got)
	}
	if want := "map[for:sa/store namespace:" + s.namespace + " owner:" + owner + " selector:app=web types:[cm svc]]"; fmt.Sprint(got.Scope) != want {
		t.Errorf("the scope is %v, want %s", got.Scope, want)
	}
	run(t, "", "--version").expect(t, "--version", 0, "version "+got.Version+"\n")
	dump := file(t, s.dump("cm"))
	run(t, "", "diff", "-f", dump).expect(t, "diff", 0, "This report covers the objects in all namespaces, in files that contain only ConfigMap, as read from "+dump+" at ")

	server, err := url.Parse(cluster.Config.Host)
	must(t, err)
	server.User = url.UserPassword("admin", "plantedvalue")
	if out := s.drift("audit cm --server "+server.String(), 0, server.Host); strings.Contains(out, "plantedvalue") {
		t.Errorf("got\n%s", out)
	}
}

func TestSeveralObjectsCanBeNamed(t *testing.T) {
	s := newSite(t, owner)
	s.ensureAll(settings, service, password)
	s.kubectl(`patch cm/settings -p {"data":{"theme":"light"}}`)
	s.kubectl("create configmap plain")
	for _, source := range []string{"", " -f " + file(t, s.dump("cm,svc,secrets"))} {
		s.drift("diff svc/web cm/settings configmaps/settings"+source, 1, "Found 2 stamped objects", "@@ data.theme @@")
		s.drift("explain svc/web secret/db"+source, 0, "service/web", "secret/db")
		s.drift("diff cm settings plain"+source, 2, "@@ data.theme @@", "error: cm/plain: found no object with a hashdrift stamp")
	}
	s.drift("diff svc/web settings", 2, `"settings" is not TYPE/NAME`)
	s.drift("pause svc/web cm/settings --reason x", 2, "name one object")
}

func TestChildThatLostItsTieStaysItsParents(t *testing.T) {
	s, elsewhere := newSite(t, owner), newSite(t, owner)
	s.ensureAll(settings, password, service, strings.Replace(settings, "{name: settings,", "{name: untied, namespace: "+elsewhere.namespace+",", 1))
	s.kubectl("create sa other")
	s.kubectl(`patch cm/settings --type=merge -p {"metadata":{"ownerReferences":null}}`)
	s.kubectl(`patch secret/db --type=merge -p`, `{"metadata":{"ownerReferences":[{"apiVersion":"v1","kind":"ServiceAccount","name":"other","controller":true,"uid":"`+
		s.kubectl("get sa/other -o jsonpath={.metadata.uid}")+`"}]}}`)
	elsewhere.kubectl("annotate cm/untied " + owner + "/parent-")

	for _, source := range []string{"", " -f " + file(t, s.dump("cm,svc,secrets"))} {
		s.drift("audit --for sa/store"+source, 1, "1 intact, 2 edited")
	}
	s.drift("audit cm --for sa/other", 2, "found no object")
	elsewhere.drift("audit cm --for sa/store", 1, "configmap/untied", "ServiceAccount/store")
	s.drift("pause sa/store --reason x", 0)
	s.drift("audit cm/settings", 1, "parent paused")
	s.drift("resume sa/store", 0, "--- configmap/settings", "@@ metadata.ownerReferences[")
}

func TestDiffShowsAdditions(t *testing.T) {
	s := newSite(t, owner)
	s.ensureAll(web, service)
	s.kubectl(`patch svc/web -p {"spec":{"type":"LoadBalancer"}}`)
	patchApp(`"image":"web:2","securityContext":{"privileged":true}`)(s, nil)
	s.drift("diff deploy", 1, `+  "web:2"`, "leaves these additions alone:\n@@ "+app+".securityContext.privileged @@ added by kubectl-patch", "+  true")
	s.drift("diff svc", 0, `+  "LoadBalancer"`)
	s.drift("diff svc --fail-on added", 1, `+  "LoadBalancer"`)
	s.drift("audit svc", 0, "added: spec.type\n")
	s.drift("explain svc/web", 0, "as defaults", `spec.externalTrafficPolicy = "Cluster"`)

	s.kubectl(`patch svc/web -p {"spec":{"externalTrafficPolicy":"Local"}}`)
	s.drift("diff svc", 0, `+  "Local"`)
}

// Whoever applies a copy of a live object becomes the manager of all its defaults, and none of them is an addition.
func TestDefaultsOfVolumesAreNoAdditions(t *testing.T) {
	s := newSite(t, owner)
	e := &edit{child: child{manifest: web + "      volumes: [{name: a, configMap: {name: a}}, {name: b, secret: {secretName: b}}]\n"}}
	s.ensureAll(e.manifest)
	s.replicaSets(1)
	fromLive("apply --server-side --force-conflicts")(s, e)
	expectSame(t, "the additions", pathsOf(spelt(s.finding(e).Added())), list(app+".imagePullPolicy"))
	s.drift("explain deploy/web", 0, "configMap.defaultMode = 420", "secret.defaultMode = 420")
}

func TestRepairNamesEachManagerAndCountsWhatItLeavesOut(t *testing.T) {
	s := newSite(t, owner)
	keys := func(value string) (data string) {
		for i := range 12 {
			data += fmt.Sprintf(`"k%02d":%q,`, i, value)
		}
		return strings.TrimSuffix(data, ",")
	}
	manifest := `{apiVersion: v1, kind: ConfigMap, metadata: {name: many, labels: {app: web}}, data: {` + keys("a") + `}}`
	s.ensure(manifest)
	s.kubectl(`patch cm/many -p {"data":{` + keys("b") + `}}`)
	s.kubectl("label --overwrite cm/many app=other")
	if action := s.ensure(manifest); action != drift.Repaired {
		t.Fatalf("got %s", action)
	}
	s.drift("audit cm/many", 0, "kubectl-label,kubectl-patch", "repaired: data.k00, data.k01 and 11 more")
	s.drift("audit cm/many -o wide", 0, "data.k06, metadata.labels.app and 5 more")
	s.drift("explain cm/many", 0, "data.k00, by kubectl-patch\n", "metadata.labels.app, by kubectl-label\n", "and 5 more, which the stamp has no room for")
}

func TestDumpWithoutManagedFieldsIsJudgedByTheRecord(t *testing.T) {
	s := newSite(t, owner)
	s.ensureAll(settings, password, web, onPolicy.manifest, onAlerts.manifest, onBinding.manifest)
	plainDump := func(types string) string { return " -f " + file(t, s.kubectl("get -o yaml "+types)) }
	const types = "cm,secrets,deploy,netpol,widgets,rolebindings"
	s.drift("audit"+plainDump(types), 0, "5 intact, 0 edited, 1 unverifiable", "Without --show-managed-fields")
	s.drift("audit --fail-on added"+plainDump(types), 2, "--fail-on added needs managedFields")
	s.drift("audit"+plainDump("secrets"), 2, "nothing could be checked without managedFields")

	s.kubectl("set image deploy/web app=web:2")
	jsonPatch(`{op: remove, path: /spec/values/groups/0/rules/0}`)(s, &edit{child: onAlerts})
	jsonPatch(`{op: add, path: /subjects/0, value: {kind: User, name: mallory}}`)(s, &edit{child: onBinding})
	s.drift("diff"+plainDump(types), 1, "2 intact, 3 edited", "-  \"web:1\"\n+  \"web:2\"", "@@ spec.values.groups[0].rules[0] @@", "+  name: mallory")
}

func TestResumeNamesAPausedChildOfAParentThatIsNotPaused(t *testing.T) {
	s, elsewhere := newSite(t, owner), newSite(t, owner)
	s.ensureAll(settings, strings.Replace(settings, "{name: settings,", "{name: distant, namespace: "+elsewhere.namespace+",", 1))
	s.drift("pause cm/settings --reason hotfix", 0)
	elsewhere.drift("pause cm/distant --reason far", 0)
	s.drift("resume sa/store", 0, "serviceaccount/store is not paused.", "a pause of its own (hotfix)", "kubectl drift resume configmap/settings -n "+s.namespace,
		"kubectl drift resume configmap/distant -n "+elsewhere.namespace)
}
