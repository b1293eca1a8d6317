package main

import (
	"strings"
	"testing"

	"github.com/hashdrift/hashdrift/internal/core/inventory"
)

// These tests are about expected objects that are easily taken for intact, or for missing.

func TestListedChildThatCameBackWithAForeignHashIsMissing(t *testing.T) {
	s := newSite(t, owner)
	s.reconcileWithInventory(otherSettings, plainService) // A scan reads the ConfigMap before anything that leads to the parent.
	s.kubectl("delete cm/other")
	s.kubectl("create configmap other")
	s.kubectl("annotate cm/other " + owner + "/last-applied-hash=123")
	dump := " -f " + file(t, s.dump("cm,svc,sa"))
	for _, line := range []string{"audit", "audit cm,svc", "audit cm/other", "audit --for sa/store", "audit" + dump, "audit --for sa/store" + dump} {
		s.lacks(s.drift(line, 1, "1 missing", "configmap/other  ServiceAccount/store  Missing", "lacks the owner's stamp"), "foreign")
	}
}

func TestNamedChildThatCameBackWithACopiedStampIsMissing(t *testing.T) {
	s := newSite(t, owner)
	s.reconcileWithInventory(settings, plainService)
	s.kubectl("delete cm/settings")
	s.kubectl("create configmap settings")
	copied := s.kubectl("get svc/web -o jsonpath={.metadata.annotations}")
	s.kubectl("patch cm/settings -p", `{"metadata":{"annotations":`+copied+`}}`)
	for _, line := range []string{"audit", "audit cm/settings", "explain cm/settings"} {
		s.drift(line, 1, "Missing", "lacks the owner's stamp")
	}
}

func TestChildOfAnotherParentNowIsNotMissing(t *testing.T) {
	s := newSite(t, owner)
	s.ensureAll(settings, password)
	line := "audit --for sa/store --baseline " + s.saveBaseline("")
	s.kubectl("delete cm/settings")
	s.kubectl("create sa heir")
	s.parent.Name = "heir"
	s.reconcileWithInventory(settings)
	for _, source := range []string{"", " -f " + file(t, s.dump("cm,secrets"))} {
		s.drift(line+source, 0, "2 intact", "ServiceAccount/heir")
	}
}

// The garbage collector deletes the children while a finalizer still keeps the parent, and with it the inventory.
func TestChildrenOfAParentThatIsBeingDeletedAreNotMissing(t *testing.T) {
	s := newSite(t, owner)
	s.reconcileWithInventory(settings)
	baseline := " --baseline " + s.saveBaseline("")
	s.kubectl(`patch sa/store -p {"metadata":{"finalizers":["shop.example.com/cleanup"]}}`)
	s.kubectl("delete sa/store --cascade=foreground --wait=false")
	s.kubectl("wait --for=delete cm/settings --timeout=60s")
	s.kubectl("create sa heir")
	s.parent.Name = "heir"
	s.reconcileWithInventory(otherSettings)
	for _, source := range []string{"", " -f " + file(t, s.dump("sa,cm"))} {
		s.lacks(s.drift("audit"+source, 0, "the inventory of 1 parent"), missingRow)
		s.drift("audit"+source+baseline, 1, "1 missing") // as for a parent that is gone
	}
}

func TestInventoryOnAnOlderCopyOfAParentExpectsNothing(t *testing.T) {
	s := newSite(t, owner)
	s.reconcileWithInventory(settings, otherSettings)
	older := " -f " + file(t, s.dump("sa"))
	s.kubectl("annotate sa/store " + inventory.Key(owner) + "-")
	s.kubectl("delete cm/other")
	newer := " -f " + file(t, s.dump("sa,cm"))
	for _, files := range []string{older + newer, newer + older} {
		s.lacks(s.drift("audit"+files, 0, "1 intact"), missingRow)
	}
}

func TestMissingObjectsAreReportedSafely(t *testing.T) {
	const hostile = "\x1b[2J\u009b\u202e"
	s := newSite(t, owner)
	role := `{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: "a\e[2J\u009b\u202e"}}`
	s.reconcileWithInventory(role, password, settings)
	baseline := s.saveBaseline("")
	s.kubectl("delete roles,secrets --all")
	s.kubectl("apply -f", file(t, password)) // which copies the values into an annotation
	s.kubectl("annotate secret/db " + owner + "/last-applied-hash=plantedvalue")
	s.kubectl("annotate sa/store", owner+"/paused="+hostile)
	dump := s.dump("sa,cm,secrets")
	sources := []string{"", " --baseline " + baseline, " -f " + file(t, dump), " -f " + file(t, dump[:strings.Index(dump, "plantedvalue")+20])}
	lines := []string{"resume sa/store --dry-run", "explain secret/db"}
	for _, source := range sources {
		lines = append(lines, "audit cm,roles,secrets -o wide"+source, "audit -o yaml"+source, "diff"+source)
	}
	for _, line := range lines {
		o := run(t, "", strings.Fields(line+" -n "+s.namespace)...)
		if !strings.Contains(strings.ToLower(o.out), "missing") {
			t.Errorf("%s: got %v", line, o)
		}
		s.lacks(o.out+o.err, "\x1b", "\u009b", "\u202e", "plantedvalue", "cGxhbnRlZHZhbHVl")
	}
}

// A claim that a pod uses stays like this for as long as the pod runs, and then its data is gone.
func TestDeletedChildThatAFinalizerKeepsIsNoAllClear(t *testing.T) {
	s := newSite(t, owner)
	s.reconcileWithInventory(settings)
	s.ensure(otherSettings)
	baseline := " --baseline " + s.saveBaseline("")
	s.kubectl(`patch cm settings other --field-manager=kube-controller-manager -p {"metadata":{"finalizers":["example.com/in-use"]}}`)
	s.kubectl("delete cm settings other --wait=false")
	for _, source := range []string{"", " -f " + file(t, s.dump("sa,cm"))} {
		s.drift("diff"+source, 1, "1 missing", "inventory lists it, but it is being deleted")
		s.drift("audit cm/other"+baseline+source, 1, "the baseline lists it, but it is being deleted")
		s.drift("audit cm/other --findings"+source, 0, "it is being deleted") // The operator may have pruned it.
	}
	s.drift("pause sa/store --reason incident", 0)
	s.kubectl(`patch cm/other -p {"data":{"theme":"light"}}`)
	s.lacks(s.drift("resume sa/store", 0, "cannot write it again until it is gone"), "will put back")
}
