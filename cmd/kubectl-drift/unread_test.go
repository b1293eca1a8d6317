package main

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hashdrift/hashdrift/internal/core/inventory"
)

// These tests are about sources that were read only in part. An object that was not read is not known to be missing.

const (
	deletionsNotChecked = "Deletions were not checked where the scan is incomplete"
	missingRow          = " Missing "
)

var otherSettings = strings.Replace(settings, "name: settings", "name: other", 1)

func TestWhatFollowsTheCutOfADumpIsNotMissing(t *testing.T) {
	s := newSite(t, owner)
	s.reconcileWithInventory(otherSettings, settings)
	baseline := " --baseline " + s.saveBaseline("")
	inJSON, inYAML := s.dump("sa,cm"), s.kubectl("get sa,cm -o yaml --show-managed-fields")
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	fmt.Fprint(zipper, inJSON[:strings.LastIndex(inJSON, `"theme"`)])
	must(t, zipper.Flush())
	for _, dump := range []string{inJSON[:strings.LastIndex(inJSON, `"theme"`)], inYAML[:strings.LastIndex(inYAML, "  kind: ConfigMap")], packed.String()} {
		for _, line := range []string{"audit", "audit cm", "audit" + baseline} {
			s.lacks(s.drift(line+" -f "+file(t, dump), 2, "configmap/other", "error: ", deletionsNotChecked), missingRow, "Deletions were checked")
		}
		s.drift("audit -o json -f "+file(t, dump), 2, `"missing": 0`, `"checked": false`, `"incomplete": true`)
	}

	// An object that was read, and has no stamp, is missing whatever the rest of the files contain.
	s.kubectl("delete cm/other")
	s.kubectl("create configmap other")
	folder := t.TempDir()
	must(t, errors.Join(os.WriteFile(filepath.Join(folder, "a.json"), []byte(s.dump("sa/store cm/other")), 0o600), os.WriteFile(filepath.Join(folder, "b.tar.xz"), nil, 0o600)))
	s.lacks(s.drift("audit -f "+folder, 2, "1 missing", "configmap/other", deletionsNotChecked), "configmap/settings")
}

func TestWhatCannotBeListedIsNotMissing(t *testing.T) {
	s := newSite(t, owner)
	s.ensureAll(settings, password)
	s.grant("viewer", "view")
	out := s.drift("audit cm,secrets --as viewer --baseline "+s.saveBaseline(""), 2, "Could not check secrets.", deletionsNotChecked)
	s.lacks(out, "secret/db", "Deletions were checked")
}

func TestForbiddenNamespaceHidesNoDeletionInAnother(t *testing.T) {
	forbidden, s := newSite(t, owner), newSite(t, owner)
	if forbidden.namespace > s.namespace { // The children are looked for in the order of their namespaces.
		forbidden, s = s, forbidden
	}
	children := []string{settings, strings.Replace(settings, "{name: settings,", "{name: distant, namespace: "+forbidden.namespace+",", 1)}
	s.takeInventory(children...)
	s.ensureAll(children...)
	s.grant("editor", "edit")
	s.drift("pause sa/store --reason hotfix", 0)
	s.kubectl("delete cm/settings")
	out := s.drift("resume sa/store --dry-run --as editor", 0, "+++ configmap/settings in namespace "+s.namespace+" is missing", "Could not check configmap/distant")
	s.lacks(out, "+++ configmap/distant")
}

func TestPrunedChildIsNotMissingWhenItsParentCannotBeRead(t *testing.T) {
	s := newSite(t, owner)
	s.reconcileWithInventory(settings, otherSettings)
	line := "audit cm --baseline " + s.saveBaseline("")
	s.reconcileWithInventory(settings)
	s.kubectl("create role children --verb=get,list --resource=configmaps")
	s.kubectl("create rolebinding limited --role=children --user=limited")
	s.awaitAccess("limited")
	s.lacks(s.drift(line+" --as limited", 2, "configmap/other: cannot tell whether it was pruned", deletionsNotChecked), missingRow)

	s.kubectl("annotate --overwrite sa/store " + inventory.Key(owner) + "={")
	for _, source := range []string{"", " -f " + file(t, s.dump("sa,cm"))} {
		s.lacks(s.drift(line+source, 2, "is damaged", deletionsNotChecked), missingRow)
	}
}

// Such a report lacks the objects that were not read, so their deletion would pass in every later audit.
func TestIncompleteReportIsNoBaseline(t *testing.T) {
	s := newSite(t, owner)
	s.ensureAll(settings, password)
	s.grant("viewer", "view")
	baseline := s.saveBaseline("cm,secrets --as viewer --baseline " + s.saveBaseline(""))
	s.kubectl("delete secret/db")
	s.drift("audit --baseline "+baseline, 2, "--baseline: ", "its scan was incomplete")
}

// A kubectl get that fails prints nothing, whereas one that finds nothing prints an empty List.
func TestEmptyDumpShowsNoDeletion(t *testing.T) {
	s := newSite(t, owner)
	s.ensure(settings)
	line := "audit --baseline " + s.saveBaseline("")
	s.lacks(s.drift(line+" -f -", 2, "standard input: it is empty", deletionsNotChecked), missingRow)
	s.drift("audit -f "+file(t, s.dump("cm"))+" -f "+file(t, ""), 2, "it is empty")
	s.drift(line+" -f "+file(t, s.dump("secrets")), 1, "1 missing")
}
