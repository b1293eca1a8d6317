// Package format_test holds the library to the objects that earlier commits have stored in clusters.
package format_test

import (
	"testing"

	"github.com/hashdrift/hashdrift/drift"
)

// An upgrade must change no verdict, and must write to no object that was settled.
func TestStoredObjectsKeepTheirOutcome(t *testing.T) {
	for _, commit := range commits {
		for _, f := range loadFixtures(t, commit) {
			t.Run(commit+"/"+f.name, func(t *testing.T) {
				config := savedServer{f, f.missingConfigs()}.config()
				got, err := f.Situation.Observe(t.Context(), config, mapperFor(f))
				if err != nil {
					t.Error(err)
				}
				f.expect(t, got)
			})
		}
	}
}

// The outcomes were saved as they were observed. One that allowed a settled object a call would pin the wrong thing.
// The same goes for an object whose roll is held.
func TestSettledFixturesAllowNoCall(t *testing.T) {
	for _, commit := range commits {
		for _, f := range loadFixtures(t, commit) {
			if f.Outcome.Action != drift.Unchanged && !f.Situation.Options.HoldRolls {
				continue
			}
			if f.Outcome.Writes > 0 {
				t.Errorf("%s/%s allows a write", commit, f.name)
			}
			// A tracker with no reader past the cache confirms by a dry run that a config is missing.
			if f.allowedDryRuns() > len(f.missingConfigs()) && !f.DroppedValue {
				t.Errorf("%s/%s allows a dry run, although the server dropped no value", commit, f.name)
			}
		}
	}
}
