package main

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestOrphanSaysThatItsParentIsGoneAndCanBeReleased(t *testing.T) {
	s, elsewhere := newSite(t, owner), newSite(t, owner)
	s.ensureAll(web, settings, strings.Replace(settings, "{name: settings,", "{name: distant, namespace: "+elsewhere.namespace+",", 1))
	s.replicaSets(1)
	const gone, tie = "its parent no longer exists", " cm/distant " + owner + "/parent-"
	elsewhere.kubectl("label" + tie) // as the operator does while the parent is being deleted
	elsewhere.kubectl("annotate" + tie)
	elsewhere.lacks(elsewhere.drift("audit cm", 1, "1 edited"), gone)

	s.kubectl("delete sa/store --cascade=orphan")
	s.drift("audit", 1, "2 edited", gone+"; deleted: metadata.ownerReferences")
	elsewhere.drift("audit cm", 1, gone)

	runbook, err := os.ReadFile("../../docs/runbook.md")
	must(t, err)
	command := regexp.MustCompile(`(?m)^kubectl patch \S+ --type merge -p '(.*)'$`).FindSubmatch(runbook)
	if command == nil {
		t.Fatal("the runbook has no command that removes a stamp")
	}
	patch := strings.ReplaceAll(string(command[1]), "web.example.com", owner)
	s.lacks(s.drift("explain deploy/web", 1, "kubectl patch deployment.apps/web --type merge -p '"+patch+"'"), "drift pause")
	s.kubectl("patch deploy/web --type merge -p", patch)
	s.replicaSets(1)
	s.lacks(s.drift("audit", 1, "Found 1 stamped object"), "deployment.apps/web")
	s.kubectl("patch cm/settings --type merge -p", patch)
	s.drift("audit --owner "+owner, 2, "found no object")
}

// An audit could pass over a child that was orphaned on purpose only if the cluster showed who removed its owner reference.
func TestOrphanCannotBeToldFromAChildWhoseReferenceWasRemoved(t *testing.T) {
	orphaned, cut := newSite(t, owner), newSite(t, owner)
	orphaned.ensure(settings)
	orphaned.kubectl("delete sa/store --cascade=orphan")
	cut.ensure(settings)
	cut.kubectl(`patch cm/settings --type=json -p [{"op":"remove","path":"/metadata/ownerReferences"}]`)
	cut.kubectl("delete sa/store") // which was meant to delete the child too

	traces := func(s *site) string {
		s.drift("audit cm", 1, "its parent no longer exists")
		return s.kubectl("get cm/settings --show-managed-fields -o", "jsonpath={.metadata.ownerReferences}{.metadata.finalizers}{range .metadata.managedFields[*]}{.manager}{.operation}{.fieldsV1}{end}")
	}
	if a, b := traces(orphaned), traces(cut); a != b || !strings.HasPrefix(a, owner) {
		t.Errorf("the orphan has\n%s\nand the other child has\n%s", a, b)
	}
}
