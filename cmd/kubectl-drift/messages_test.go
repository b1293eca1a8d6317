package main

import (
	"strings"
	"testing"
)

func TestEmptyScanSaysWhatIsWrongWithTheParent(t *testing.T) {
	s := newSite(t, owner)
	s.drift("audit cm --for sa/store", 2, "found no object")
	s.drift("audit cm -A --for sa/store --owner nobody.example.com", 2, "found no object")
	s.ensure(settings)
	for _, command := range []string{"audit", "diff", "explain"} {
		s.drift(command+" sa/store", 2, "found no object", "kubectl drift audit --for sa/store")
	}
	if out := s.drift("audit sa", 2, "found no object"); strings.Contains(out, "--for") {
		t.Errorf("no object was named: %s", out)
	}
	s.drift("audit cm --for sa/nope", 2, "the parent sa/nope does not exist in namespace "+s.namespace)
	s.drift("diff cm -A --for sa/nope", 2, "the parent sa/nope does not exist\n")
	s.drift("audit cm --for ns/nope", 2, "the parent ns/nope does not exist\n")
	s.drift("audit cm --for gizmo/nope", 2, `no resource type "gizmo"`)
}

func TestChildrenInOtherNamespacesNeedAllNamespaces(t *testing.T) {
	s, elsewhere := newSite(t, "far.example.com"), newSite(t, owner)
	s.ensure(settings)
	s.ensure(strings.Replace(settings, "{name: settings,", "{name: distant, namespace: "+elsewhere.namespace+",", 1))
	s.drift("audit cm --for sa/store", 0, "Found 1 stamped object")
	s.drift("audit cm --for sa/store -A --owner far.example.com", 0, "configmap/distant")
	s.drift("audit --help", 0, "Add -A for those in other namespaces")
}

func TestSinceNamesItsUnits(t *testing.T) {
	for _, value := range []string{"2d", "1w", "5", "yesterday"} {
		run(t, "", "audit", "--since", value).expect(t, value, 2, "--since", "the units h, m, s")
	}
}

func TestReasonOutsideASCIIIsShownWhole(t *testing.T) {
	s := newSite(t, owner)
	s.ensure(settings)
	s.drift("pause cm/settings --reason 障害", 0)
	if s.kubectl("get cm -o name -l "+owner+"/paused=988903") == "" {
		t.Error("the label is not the start of the reason's SHA-256")
	}
	s.drift("audit cm", 0, "paused: 障害")
	s.drift("explain cm/settings", 0, "障害")
}
