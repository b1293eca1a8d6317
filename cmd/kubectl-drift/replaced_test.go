package main

import (
	"strings"
	"testing"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/core/inventory"
)

// These tests are about children that were deleted or replaced, so that only an inventory still leads to their parent.

// replaceService leaves the Service with neither the owner's stamp nor its entry in managedFields.
func (s *site) replaceService() {
	s.kubectl("replace -f", file(s.t, s.kubectl("create service clusterip web --tcp 81 --dry-run=client -o yaml")))
}

const plainService = `{apiVersion: v1, kind: Service, metadata: {name: web}, spec: {ports: [{name: http, port: 80}]}}`

func (s *site) lacks(out string, texts ...string) {
	s.t.Helper()
	for _, text := range texts {
		if strings.Contains(out, text) {
			s.t.Errorf("%q is in:\n%s", text, out)
		}
	}
}

func TestResumeListsMissingChildren(t *testing.T) {
	s, elsewhere := newSite(t, owner), newSite(t, owner)
	distant := strings.Replace(settings, "{name: settings,", "{name: distant, namespace: "+elsewhere.namespace+",", 1)
	children := []string{plainService, settings, distant}
	s.takeInventory(children...)
	s.ensureAll(children...)
	s.drift("pause sa/store --reason hotfix", 0)
	s.lacks(s.drift("resume sa/store --dry-run", 0, "Found no edit"), "missing", "no inventory")

	s.replaceService()
	s.kubectl("delete cm/settings")
	elsewhere.kubectl("delete cm/distant")
	s.drift("audit svc", 2, "found no object") // with no child left, a scan of one type finds no parent
	s.drift("audit svc --for sa/store", 1, "1 missing")
	s.drift("audit", 1, "2 missing", "lacks the owner's stamp; parent paused")
	s.drift("resume svc/web", 2, "its parent is")
	missing := []string{
		"+++ service/web in namespace " + s.namespace + " is missing", "+++ configmap/settings in namespace " + s.namespace + " is missing",
		"+++ configmap/distant in namespace " + elsewhere.namespace + " is missing", "The operator will write it again",
	}
	s.lacks(s.drift("resume sa/store --dry-run", 0, missing...), "Found no edit")

	// A pause of its own keeps the replacement, and the end of that pause lists it.
	s.kubectl("label svc/web " + owner + "/paused=own")
	s.lacks(s.drift("resume sa/store", 0, missing[1], "service/web in namespace "+s.namespace+" stays paused"), missing[0])
	if action := s.ensure(plainService); action != drift.Skipped {
		t.Errorf("got %s", action)
	}
	s.drift("resume svc/web", 0, missing[0])
	s.ensure(plainService)
	if ports := s.kubectl("get svc/web -o jsonpath={.spec.ports[*].name}"); !strings.Contains(ports, "http") {
		t.Errorf("the operator has not written the Service again: %s", ports)
	}
}

func TestResumeSaysWhatItCannotKnow(t *testing.T) {
	s := newSite(t, owner)
	s.ensure(settings)
	s.drift("pause sa/store --reason hotfix", 0)
	s.kubectl("delete cm/settings")
	s.drift("resume sa/store --dry-run", 0, "serviceaccount/store has no inventory")
	s.kubectl("annotate sa/store " + inventory.Key(owner) + "={")
	s.lacks(s.drift("resume sa/store --dry-run", 0, "Could not check the inventory of", "is damaged"), "Found no edit")
}

func TestInventoryNamesTheParentOfAReplacedChild(t *testing.T) {
	s := newSite(t, owner)
	s.reconcileWithInventory(web)
	s.kubectl("create sa other")
	s.drift("pause sa/store --reason hotfix", 0)
	s.kubectl("replace -f", file(t, strings.Replace(web, "web:1", "web:2", 1)))
	dump := " -f " + file(t, s.dump("deploy,sa"))
	for _, line := range []string{"audit", "audit deploy", "audit deploy/web", "audit deploy -l app=web", "audit deploy --for sa/store", "audit" + dump} {
		s.drift(line, 1, "ServiceAccount/store", "the stamp was removed", "parent paused: hotfix", "1 edited")
	}
	for _, source := range []string{"", dump} {
		s.lacks(s.drift("explain deploy/web"+source, 1, "Parent:       ServiceAccount/store", "drift resume serviceaccount/store"), "drift pause")
		s.drift("audit deploy --for sa/other"+source, 2, "found no object")
	}
	s.lacks(s.drift("resume sa/store", 0, "+++ deployment.apps/web", "The stamp was removed"), "If it is a child", "is missing")
}

func TestExplainShowsAMissingChild(t *testing.T) {
	s := newSite(t, owner)
	s.reconcileWithInventory(plainService, settings)
	s.replaceService()
	s.kubectl("delete cm/settings")
	for _, source := range []string{"", " -f " + file(t, s.dump("sa,svc,cm"))} {
		for name, fate := range map[string]string{"svc/web": "lacks the owner's stamp", "cm/settings": "lists it, but it"} {
			s.lacks(s.drift("explain "+name+source, 1, "State:        Missing", fate, "drift pause serviceaccount/store "), "pause service/", "pause configmap/")
		}
	}
	s.lacks(s.drift("pause sa/store --reason hotfix", 0, owner+" will not write to its children"), "note:")
	s.drift("explain cm/settings", 1, "drift resume serviceaccount/store")

	s.kubectl("annotate sa/store " + inventory.Key(owner) + "-")
	s.drift("explain cm/settings", 2, "not found", "--baseline")
	s.drift("explain svc/web", 2, "found no object", "if it is a parent", "--baseline")
}
