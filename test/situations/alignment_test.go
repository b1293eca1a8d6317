package situations_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/hashdrift/hashdrift/drift"
)

// The server gives each of a Widget's rules a default weight, so no live item equals its desired one.
func TestOneItemOfAListWithoutKeysIsOneChange(t *testing.T) {
	s := newScene(t)
	var rules []string
	for i := range 50 {
		rules = append(rules, fmt.Sprintf("{host: h%d, note: shared}", i))
	}
	widget := func() *object {
		return s.object(`{apiVersion: conformance.test/v1, kind: Widget, metadata: {name: w}, spec: {rules: [` + strings.Join(rules, ", ") + `]}}`)
	}
	wantOnly := func(result drift.Result, path string) {
		t.Helper()
		if len(result.Changes) != 1 || result.Changes[0].Path != path {
			t.Errorf("got %s, want one change to %s", result, path)
		}
	}
	s.landsAs(drift.Created, widget())

	s.edit(blank(widget()), "kubectl-edit", fields{"/spec/rules/3": "null"})
	wantOnly(s.landsAs(drift.Repaired, widget()), "spec.rules[3]")

	rules = slices.Delete(rules, 1, 2)
	wantOnly(s.landsAs(drift.Updated, widget()), "spec.rules[1]")

	rules = slices.Insert(rules, 0, "{host: first, note: shared}")
	wantOnly(s.landsAs(drift.Updated, widget()), "spec.rules[0]")
}
