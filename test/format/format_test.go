// Package format_test holds the library to the objects that commit d187d76 has stored in clusters.
package format_test

import (
	"encoding/json"
	"testing"

	"k8s.io/client-go/rest"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/testcluster"
	"github.com/hashdrift/hashdrift/test/format/situation"
)

// An upgrade must change no verdict, and must write to no object that was settled.
func TestStoredObjectsKeepTheirOutcome(t *testing.T) {
	for _, f := range loadFixtures(t, "d187d76") {
		t.Run(f.name, func(t *testing.T) {
			config := &rest.Config{Host: "http://127.0.0.1", Transport: savedServer{f}}
			got, err := f.Situation.Observe(t.Context(), config, mapperFor(f))
			if err != nil {
				t.Error(err)
			}
			f.expect(t, got)
		})
	}
}

// A key that no settled fixture holds could change its meaning unnoticed.
func TestFixturesHoldEveryKeyOfTheLiveCheck(t *testing.T) {
	held := map[string]any{}
	for _, f := range loadFixtures(t, "d187d76") {
		text, ok := f.Stored.GetAnnotations()[annotate.LiveCheckKey(situation.Owner)]
		if ok && f.Outcome.Unstructured.InSync {
			testcluster.Must(t, json.Unmarshal([]byte(text), &held))
		}
	}
	for _, key := range []string{"v", "intent", "live", "view", "watch", "ignore", "exact", "whole", "open", "absent", "truncated", "repair"} {
		if held[key] == nil {
			t.Errorf("no settled fixture has %q in its live check", key)
		}
	}
}
