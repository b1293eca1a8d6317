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
