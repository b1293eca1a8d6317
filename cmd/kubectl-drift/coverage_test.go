package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// These tests are about reports that could be taken for an all-clear.

// distantSettings is a manifest for the operator of another site, which can tie it to its parent only by a label.
func (s *site) distantSettings() string {
	return strings.Replace(settings, "{name: settings,", "{name: distant, namespace: "+s.namespace+",", 1)
}

func lastLine(text string) string {
	text = strings.TrimSpace(text)
	return text[strings.LastIndex(text, "\n")+1:]
}

func TestLastLineNamesItsOwnExceptions(t *testing.T) {
	s := newSite(t, owner)
	s.ensureAll(settings, password)
	s.grant("viewer", "view")
	here := " in namespace " + s.namespace
	plainDump := file(t, s.kubectl("get cm,secrets -o json"))
	for line, want := range map[string]string{
		"audit":                             "every kind" + here + ", as read",
		"audit --exclude secrets,roles":     "the objects" + here + ", except secrets, roles, as read",
		"audit cm,secrets --as viewer":      "cm, secrets" + here + ", except secrets, as read",
		"diff --as viewer":                  "the objects" + here + ", except ",
		"diff -f " + plainDump:              "in files that contain only ConfigMap, Secret, except 1 unverified object, as read",
		"explain -f " + plainDump:           "in files that contain only ConfigMap, Secret, except 1 unverified object, as read",
		"audit cm,services -f " + plainDump: "cm, services" + here + ", in files that contain only ConfigMap, Secret, as read",
	} {
		got := lastLine(run(t, "", strings.Fields(line+" -n "+s.namespace)...).out)
		if !strings.HasPrefix(got, "This report covers ") || !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want it with %q", line, got, want)
		}
	}
}

func TestEveryFormatHasTheSameStatement(t *testing.T) {
	s := newSite(t, owner)
	s.ensure(settings)
	const line = "audit cm,secrets --exclude secrets --for sa/store"
	var report struct{ Coverage struct{ Statement []string } }
	must(t, json.Unmarshal([]byte(s.drift(line+" -o json", 0)), &report))
	if len(report.Coverage.Statement) != 4 { // the types, the children elsewhere, the deletions and the scope
		t.Fatalf("got %q", report.Coverage.Statement)
	}
	for _, format := range []string{"", " -o wide", " -o name", " -o yaml"} {
		out := steady(strings.Join(strings.Fields(s.drift(line+format, 0)), " "))
		for _, sentence := range report.Coverage.Statement {
			if !strings.Contains(out, steady(sentence)) {
				t.Errorf("%q lacks %q:\n%s", format, sentence, out)
			}
		}
	}
}

func TestReportOnAParentDoesNotPassOverItsDistantChildren(t *testing.T) {
	s, elsewhere := newSite(t, owner), newSite(t, owner)
	s.reconcileWithInventory(settings, elsewhere.distantSettings(), onClusterBinding.manifest)
	s.kubectl("set subject clusterrolebinding/" + s.namespace + " --user=guest")
	for _, source := range []string{"", " -f " + file(t, s.dump("sa,cm"))} {
		s.lacks(s.drift("diff --for sa/store"+source, 2, "inventory lists 2; add -A"), "Deletions were checked")
		s.drift("audit"+source, 0, "Add -A to check them") // which was asked only about the namespace
	}
	s.drift("audit cm --for sa/store", 2, "inventory lists 1; add -A")
	s.drift("diff clusterrolebindings/"+s.namespace+" --for sa/store", 1, "name: guest")

	// With no inventory, nothing shows whether there are such children.
	elsewhere.ensure(password)
	elsewhere.drift("audit secrets --for sa/store", 0, "Add -A to check them")
	elsewhere.lacks(elsewhere.drift("audit secrets", 0), "-A")
}

func TestReportSaysThatItMayNotReadTheParents(t *testing.T) {
	s := newSite(t, owner)
	s.ensure(settings)
	s.kubectl("create role children --verb=get,list --resource=configmaps")
	s.kubectl("create rolebinding limited --role=children --user=limited")
	s.awaitAccess("limited")
	s.lacks(s.drift("audit cm --as limited -o json", 0, "May not read the parents of kind ServiceAccount"), "Orphaned")
}

func TestReportThatCouldVerifyNothingIsNoAllClear(t *testing.T) {
	s := newSite(t, owner)
	s.ensure(password)
	fromLive("replace --force", "c2hvcA==", "cm9vdA==")(s, &edit{child: child{manifest: password}})
	s.drift("audit secrets", 2, "Unverifiable", "nothing could be checked")
	s.ensure(settings)
	s.drift("audit cm,secrets", 0, "Could not verify 1 object", "except 1 unverified object")
	s.drift("audit cm,secrets --fail-on unverifiable", 1)
}

func TestChildTiedByLabelIsOrphanedWhenItsParentIsGone(t *testing.T) {
	s, elsewhere := newSite(t, owner), newSite(t, owner)
	s.ensureAll(elsewhere.distantSettings(), onClusterBinding.manifest)
	dump := func() string {
		return " -f " + file(t, s.dump("sa")) + " -f " + file(t, elsewhere.dump("cm"))
	}
	elsewhere.drift("audit cm", 0, "1 intact")
	elsewhere.drift("audit cm"+dump(), 0, "1 intact")

	s.kubectl("create sa other")
	s.kubectl("delete sa/store")
	lines := []string{"audit", "audit cm --findings", "diff cm/distant", "explain cm/distant", "audit" + dump()}
	for _, line := range append(lines, "audit clusterrolebinding/"+s.namespace) {
		elsewhere.lacks(elsewhere.drift(line, 1, "ts parent no longer exists"), "Intact")
	}
	elsewhere.drift("audit cm", 1, " Orphaned ", "0 intact, 0 edited, 1 orphaned")
	elsewhere.drift("audit cm --fail-on edited", 0)
	elsewhere.drift("audit -f "+file(t, elsewhere.dump("cm")), 0, "1 intact") // which was never meant to have the parent
}

func TestKindInAnotherLetterCaseHidesNoEdit(t *testing.T) {
	s := newSite(t, owner)
	s.ensureAll(settings, password, onAlerts.manifest)
	s.kubectl(`patch cm/settings -p {"data":{"theme":"light"}}`)
	s.kubectl(`patch secret/db -p {"stringData":{"password":"plantedvalue2"}}`)
	jsonPatch(`{op: replace, path: /spec/members/0/role, value: admin}`)(s, &edit{child: onAlerts})
	respelt := func(dump string, pairs ...string) string {
		return " -f " + file(t, strings.NewReplacer(pairs...).Replace(dump))
	}
	otherCase := []string{`"ConfigMap"`, `"configmap"`, `"Secret"`, `"secret"`, `"Widget"`, `"WIDGET"`}
	const encoded = "cGxhbnRlZHZhbHVl"

	dump := s.dump("cm,secrets,widgets")
	s.lacks(s.drift("diff"+respelt(dump, otherCase...), 1, "0 intact, 3 edited", "@@ data.password @@"), encoded)
	s.drift("audit"+respelt(s.kubectl("get cm,widgets -o json"), otherCase...), 1, "0 intact, 2 edited")
	s.lacks(s.drift("explain secrets/db"+respelt(dump, `"Secret"`, `"Secrets"`), 2, "Written as a Secret but read as a Secrets"), encoded)
}

func TestClusterInfoDumpIsAudited(t *testing.T) {
	s := newSite(t, owner)
	s.ensure(web)
	s.kubectl("set image deploy/web app=web:2")
	s.kubectl("create sa runner")
	// The pod has no node, so the server asks nobody for its log.
	s.kubectl(`run idle --image=idle --overrides={"spec":{"serviceAccountName":"runner","schedulerName":"nobody"}}`)
	for _, format := range []string{"json", "yaml"} {
		dump := s.kubectl("cluster-info dump -o " + format + " --namespaces kube-public," + s.namespace + ",kube-node-lease")
		if !strings.Contains(dump, "==== START logs") {
			t.Fatalf("the dump has no log:\n%s", dump)
		}
		folder := t.TempDir()
		s.kubectl("cluster-info dump -o " + format + " --namespaces " + s.namespace + " --output-directory " + folder)
		bundle := filepath.Dir(file(t, dump)) // The dump has no extension there.
		must(t, os.Symlink(folder, filepath.Join(bundle, "latest")))
		for _, source := range []string{file(t, dump), folder, bundle} {
			s.drift("audit -f "+source, 1, "changed: "+app+".image")
		}
	}
}

func TestStoredReportHasNoFreeText(t *testing.T) {
	s := newSite(t, owner)
	s.ensureAll(strings.Replace(web, "--port", "--token=plantedvalue", 1), settings, onAlerts.manifest)
	s.kubectl("set env deploy/web MODE=plantedvalue EXTRA=plantedvalue")
	// The record has only a digest of the argument, but the live object now shows its text in another field.
	patchApp(`"image":"web:2","args":["80"],"command":["--token=plantedvalue"]`)(s, nil)
	s.kubectl(`patch cm/settings --field-manager=script -p {"data":{"theme":"plantedvalue","more":"plantedvalue"}}`)
	jsonPatch(`{op: replace, path: /spec/members/0/role, value: plantedvalue}`)(s, &edit{child: onAlerts})
	for _, source := range []string{"", " -f " + file(t, s.dump("deploy,cm,widgets"))} {
		for _, format := range []string{"json", "yaml"} {
			out := s.drift("audit deploy,cm,widgets -o "+format+source, 1, "web:2", "env[name=MODE].value", "EXTRA", "(not recorded)")
			s.lacks(out, "plantedvalue")
		}
	}
	s.drift("diff deploy", 1, `+  "plantedvalue"`, `-  "--token=plantedvalue"`)
}

func TestNamedClusterScopedTypeIsCheckedInADumpAsInACluster(t *testing.T) {
	s := newSite(t, owner)
	s.ensureAll(settings, onClusterBinding.manifest)
	binding := "clusterrolebinding/" + s.namespace
	s.kubectl("set subject " + binding + " --user=guest")
	dump := " -f " + file(t, s.dump("cm/settings "+binding))
	s.drift("audit cm,clusterrolebindings"+dump, 1, "1 intact, 1 edited")
	s.drift("explain "+binding+dump, 1, "name: guest")
	s.drift("audit"+dump, 0, "1 intact, 0 edited") // which was asked only about the namespace
}

func TestNamedTypeIsCheckedInADumpOrFailsTheScan(t *testing.T) {
	s := newSite(t, owner)
	s.reconcileWithInventory(settings, web, onAlerts.manifest)
	s.kubectl("set image deploy/web app=web:2")
	dump := " -f " + file(t, s.dump("sa,cm,deploy"))
	s.drift("audit cm,deployments.v1.apps"+dump, 1, "1 intact, 1 edited")
	s.drift("audit cm,deplyo"+dump, 2, "Could not check deplyo")
	s.drift("audit cm,widgets"+dump, 1, "1 missing") // The inventory has that name.
	s.drift("audit cm,jobs"+dump, 0, "1 intact")

	gateway := `{"apiVersion": "gateway.networking.k8s.io/v1", "kind": "Gateway",
		"metadata": {"name": "edge", "namespace": "SITE", "annotations": {"` + owner + `/last-applied-hash": "123"}}}`
	s.drift("audit cm,gateways -f "+file(t, s.own(gateway))+dump, 0, "1 foreign")
}

// The only Secret is gone, so no object is left to show that the baseline lacks that kind.
func TestReportSaysWhatItsBaselineCovers(t *testing.T) {
	s := newSite(t, owner)
	s.ensureAll(settings, password)
	ofOneType, withAnException := s.saveBaseline("cm"), s.saveBaseline("--exclude secrets")
	s.kubectl("delete secret/db")
	s.drift("audit --baseline "+ofOneType, 0, "(which covers cm in namespace "+s.namespace+").")
	s.drift("diff --baseline "+withAnException, 0, "(which covers the objects in namespace "+s.namespace+", except secrets).")
}

func TestStoredReportHasNoItemOfASetInAPath(t *testing.T) {
	s := newSite(t, owner)
	const widget = `{apiVersion: conformance.test/v1, kind: Widget, metadata: {name: w}, spec: {zones: [a, plantedvalue]}}`
	s.ensure(widget)
	s.kubectl(`patch widget/w --type merge -p {"spec":{"zones":["a","plantedvalue2"]}}`)
	s.ensure(widget)
	for _, format := range []string{"json", "yaml"} {
		s.lacks(s.drift("audit widgets -o "+format, 0, "spec.zones[=(not recorded)]", "repair"), "plantedvalue")
	}
	s.drift("diff widgets", 0, "spec.zones[=plantedvalue2]")
}
