package main

import (
	"strings"
	"testing"

	"github.com/hashdrift/hashdrift/drift"
)

func TestPauseOnAParentShowsOnItsChildren(t *testing.T) {
	s, elsewhere := newSite(t, owner), newSite(t, owner)
	distant := strings.Replace(settings, "{name: settings,", "{name: distant, namespace: "+elsewhere.namespace+",", 1)
	s.ensure(settings)
	s.ensure(password)
	s.ensure(distant)
	elsewhere.ensure(settings) // its parent has the same name
	s.kubectl("annotate sa/store crossplane.io/paused=true")

	s.drift("pause sa/store --reason incident:4711", 0, owner+" will not write to its children", "kubectl drift resume serviceaccount/store -n "+s.namespace)
	s.drift("pause secret/db --reason rotation", 0)
	s.drift("audit --fail-on paused", 1, "parent paused: incident:4711", "2 paused")
	s.drift("explain cm/settings", 0, "Its parent serviceaccount/store is paused (incident:4711).")
	elsewhere.drift("audit cm --fail-on paused", 1, "1 paused")
	elsewhere.drift("audit cm/settings --fail-on paused", 0)
	s.drift("resume cm/settings", 2, "its parent is")

	s.kubectl(`patch cm/settings -p {"data":{"theme":"light"}}`)
	s.kubectl(`patch secret/db -p {"stringData":{"user":"root"}}`)
	elsewhere.kubectl(`patch cm/distant -p {"data":{"theme":"blue"}}`)
	elsewhere.kubectl(`patch cm/settings -p {"data":{"theme":"unrelated"}}`)
	preview := []string{`+  "light"`, `+  "blue"`, "secret/db in namespace " + s.namespace + " stays paused"}
	before := s.dump("sa/store")
	for _, flag := range []string{"--dry-run", "--dry-run=server"} {
		s.drift("resume sa/store "+flag, 0, append(preview, "is still paused")...)
	}
	if s.dump("sa/store") != before {
		t.Error("a dry run wrote")
	}
	if out := s.drift("resume sa/store", 0, append(preview, "Resumed serviceaccount/store.")...); strings.Contains(out, "unrelated") || strings.Contains(out, "data.user") {
		t.Errorf("it lists an edit that will not be put back:\n%s", out)
	}
	if parent := s.kubectl("get sa/store -o json"); strings.Contains(parent, owner) || !strings.Contains(parent, "crossplane.io/paused") {
		t.Errorf("only our own pause should be gone:\n%s", parent)
	}
}

func TestResumeEndsAPauseByAnnotation(t *testing.T) {
	s := newSite(t, owner)
	s.ensure(settings)
	s.kubectl("annotate cm/settings " + owner + "/paused=by-hand")
	s.kubectl(`patch cm/settings -p {"data":{"theme":"light"}}`)
	s.drift("resume cm/settings", 0, "@@ data.theme @@")
	if action := s.ensure(settings); action != drift.Repaired {
		t.Errorf("got %s", action)
	}
}

func TestPauseNeedsAnOwnerThatWritesThere(t *testing.T) {
	s := newSite(t, owner)
	s.drift("pause sa/store --reason x", 2, "--owner")
	s.drift("pause sa/store --reason x --owner misspelt.example.com", 0, "Check how --owner is spelt")
	s.drift("resume sa/store", 0, "Resumed")
	s.ensure(web)
	s.drift("pause --reason x "+s.replicaSets(1)[0], 2, "pause deployment.apps/web instead")
}
