package main

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	utf "golang.org/x/text/encoding/unicode"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/core/inventory"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// takeInventory lists these children on the site's parent, as an operator does.
func (s *site) takeInventory(manifests ...string) {
	s.t.Helper()
	children := inventory.List{}
	for _, manifest := range manifests {
		obj := s.object(manifest)
		if strings.HasPrefix(obj.GetKind(), "Cluster") {
			obj.SetNamespace("")
		}
		children[memory.Key{GroupKind: obj.GroupVersionKind().GroupKind(), NamespacedName: client.ObjectKeyFromObject(obj)}] = obj.GroupVersionKind().Version
	}
	text, err := children.Encode(s.parent, schema.GroupKind{Kind: "ServiceAccount"})
	must(s.t, err)
	s.kubectl("annotate --overwrite sa/store", inventory.Key(owner)+"="+text)
}

// reconcileWithInventory is one pass of an operator that keeps an inventory, and wants these children.
func (s *site) reconcileWithInventory(manifests ...string) {
	s.t.Helper()
	tracker, err := drift.New(cluster.Admin, owner, drift.Inventory())
	must(s.t, err)
	must(s.t, cluster.Admin.Get(s.t.Context(), client.ObjectKeyFromObject(s.parent), s.parent))
	set := tracker.For(s.parent)
	for _, manifest := range manifests {
		set.Ensure(s.t.Context(), s.object(manifest))
	}
	_, err = set.Finish(s.t.Context())
	must(s.t, err)
}

func (s *site) ensureAll(manifests ...string) {
	for _, manifest := range manifests {
		s.ensure(manifest)
	}
}

func TestBaselineShowsWhatIsMissing(t *testing.T) {
	s := newSite(t, owner)
	s.ensureAll(settings, password, service, onPolicy.manifest)
	baseline := " --baseline " + s.saveBaseline("")
	s.drift("audit"+baseline, 0, "4 intact", "Deletions were checked against the baseline")

	s.kubectl("delete netpol/db secret/db svc/web")
	s.kubectl("create secret generic db")
	s.kubectl("create service clusterip web --tcp=80")
	s.kubectl("annotate svc/web " + owner + "/last-applied-hash=123")
	s.drift("audit", 0, "Deletions were not checked")
	dump := " -f " + file(t, s.dump("cm,secrets,svc,netpol"))
	for _, line := range []string{"audit", "audit --findings", "audit --for sa/store", "diff", "audit" + dump, "diff" + dump} {
		s.drift(line+baseline, 1, "1 intact, 0 edited, 3 missing", "networkpolicy.networking.k8s.io/db", "secret/db", "service/web", "lacks the owner's stamp")
	}
	s.drift("audit --fail-on edited"+baseline, 0, "3 missing")
	s.drift("diff netpol/db"+baseline, 1, "+++ networkpolicy.networking.k8s.io/db in namespace "+s.namespace+" is missing")
	s.drift("audit netpol/other"+baseline, 2, "not found")

	// What a narrower scan does not look for is not missing.
	for _, line := range []string{"audit cm", "audit cm/settings", "audit --exclude secrets,svc,netpol", "audit cm" + dump} {
		s.drift(line+baseline, 0, "Found 1 stamped object")
	}
	newSite(t, owner).drift("audit cm"+baseline, 2, "found no object")

	// A daily report may be the next day's baseline, and what is missing stays so.
	s.drift("audit --baseline "+s.saveBaseline(baseline), 1, "3 missing")
	s.kubectl("delete cm/settings secret/db svc/web")
	s.drift("audit"+baseline, 1, "0 intact, 0 edited, 4 missing")
}

func TestObjectsOfADeletedDefinitionAreMissing(t *testing.T) {
	s := newSite(t, owner)
	// kubectl 1.30 takes a file that starts with a brace for JSON.
	s.kubectl("create -f", file(t, `---
{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: gadgets.missing.test},
  spec: {group: missing.test, scope: Namespaced, names: {plural: gadgets, kind: Gadget}, versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]}}`))
	testcluster.Eventually(t, time.Minute, func() error {
		_, err := cluster.Kubectl(nil, "get", "gadgets")
		return err
	})
	s.ensureAll(settings, `{apiVersion: missing.test/v1, kind: Gadget, metadata: {name: one}}`)
	baseline := s.saveBaseline("")
	s.kubectl("delete crd/gadgets.missing.test")
	s.drift("audit --baseline "+baseline, 1, "gadget.missing.test/one", "1 missing")
}

func TestBaselineWithASelector(t *testing.T) {
	s := newSite(t, owner)
	s.ensureAll(settings, password)
	s.drift("audit cm -l app=web --baseline "+s.saveBaseline(""), 2, "make it with the same -l")
	line := "audit cm -l app=web --baseline " + s.saveBaseline("-l app=web")
	s.kubectl("label cm/settings app-")
	s.drift(line, 1, "deleted: metadata.labels.app")
	s.drift(line+" -f "+file(t, s.dump("cm")), 1, "deleted: metadata.labels.app")
}

func TestBaselineAsPeopleSaveIt(t *testing.T) {
	s := newSite(t, owner)
	s.ensureAll(settings, password)
	report := s.drift("audit cm,secrets -o json", 0)
	powerShell, err := utf.UTF16(utf.LittleEndian, utf.UseBOM).NewEncoder().String(strings.ReplaceAll(report, "\n", "\r\n"))
	must(t, err)
	for text, want := range map[string]string{
		"":                                     "it is empty",
		report[:len(report)/2]:                 "it ends before the report does",
		report + report:                        "more text follows",
		s.dump("secrets"):                      "it is not a report",
		s.drift("audit cm,secrets -o yaml", 0): "it is not a report",
		s.drift("audit cm,secrets -o json --findings", 0): "without --findings",
	} {
		s.drift("audit cm,secrets --baseline "+file(t, text), 2, "--baseline: ", want)
	}
	s.drift("audit --baseline nowhere.json", 2, "nowhere.json")
	s.kubectl("delete cm/settings")
	s.drift("audit cm,secrets --baseline "+file(t, powerShell), 1, "1 missing")
}

func TestInventoryShowsWhatIsMissing(t *testing.T) {
	s := newSite(t, owner)
	children := []string{settings, otherSettings, onPolicy.manifest, onClusterBinding.manifest}
	s.takeInventory(children...)
	s.ensureAll(children...)
	s.drift("audit", 0, "3 intact", "Deletions were checked against the inventory of 1 parent.\n")
	s.ensure(password)
	s.drift("audit", 0, "That leaves out 1 of the objects found")

	s.kubectl("delete netpol/db cm/other clusterrolebinding/" + s.namespace)
	s.kubectl("create clusterrolebinding " + s.namespace + " --clusterrole=cluster-admin --user=mallory")
	s.drift("audit", 1, "2 missing", "its parent's inventory lists it, but it does not exist")
	s.drift("audit cm", 1, "1 missing", "configmap/other")
	s.drift("audit netpol --for sa/store", 1, "1 missing") // no child of that type is left to lead to the parent
	s.drift("audit netpol/db --for sa/store", 1, "1 missing")
	s.drift("audit cm -l app=web", 0, "Deletions were not checked")
	s.drift("audit --owner other.example.com", 2, "found no object")
	run(t, "", "audit", "-A", "--for", "sa/store", "clusterrolebindings").expect(t, "-A", 1, "clusterrolebinding.rbac.authorization.k8s.io/"+s.namespace+" ", "lacks the owner's stamp")

	// A dump with no NetworkPolicy may have been made without that type.
	dump := " -f " + file(t, s.dump("sa,cm,netpol"))
	s.drift("audit"+dump, 1, "1 missing", "configmap/other", "The files contain no NetworkPolicy in namespace "+s.namespace)
	s.drift("audit cm,netpol"+dump, 1, "2 missing")
}

func TestPrunedChildIsNotMissing(t *testing.T) {
	s := newSite(t, owner)
	s.reconcileWithInventory(settings, service)
	s.ensure(password)
	baseline := " --baseline " + s.saveBaseline("")
	s.reconcileWithInventory(settings)
	s.drift("audit"+baseline, 0, "2 intact", "and the inventory of 1 parent")
	s.drift("audit cm,svc"+baseline, 0, "1 intact")
	s.drift("audit -f "+file(t, s.dump("sa,cm,secrets"))+baseline, 0, "2 intact")

	s.kubectl("delete secret/db") // which the inventory never listed
	s.drift("audit"+baseline, 1, "1 missing", "secret/db")
	s.kubectl("annotate sa/store " + inventory.Key(owner) + "-") // which must not pass for pruning everything
	s.drift("audit"+baseline, 1, "2 missing")
}

// A parent may be another operator's child. Its inventory is no addition to it, and no trace of a removed stamp.
func TestInventoryOnAStampedParentIsNoFinding(t *testing.T) {
	s := newSite(t, "outer.example.com")
	s.ensure(`{apiVersion: v1, kind: ServiceAccount, metadata: {name: inner}}`)
	s.parent.Name = "inner"
	s.reconcileWithInventory(settings)
	s.drift("audit --fail-on edited,missing,added", 0, "2 intact", "the inventory of 1 parent")
}

func TestDamagedInventoryIsAnErrorAndACopyIsNone(t *testing.T) {
	s := newSite(t, owner)
	s.takeInventory(settings, service)
	s.ensure(settings)
	var parent struct {
		Metadata struct{ Annotations map[string]string }
	}
	must(t, json.Unmarshal([]byte(s.dump("sa/store")), &parent))
	key := inventory.Key(owner)
	s.kubectl("create sa copy")
	s.kubectl("annotate sa/copy", key+"="+parent.Metadata.Annotations[key])
	s.takeInventory(settings)
	s.drift("audit", 0, "the inventory of 1 parent")

	s.kubectl("annotate --overwrite sa/store " + key + "={")
	s.drift("audit", 2, "error: the inventory of ServiceAccount "+s.namespace+"/store", "is damaged")
}
