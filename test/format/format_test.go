// Package format_test holds the library to the objects that earlier commits have stored in clusters.
package format_test

import (
	"testing"

	"k8s.io/client-go/rest"
)

// An upgrade must change no verdict, and must write to no object that was settled.
func TestStoredObjectsKeepTheirOutcome(t *testing.T) {
	for _, commit := range []string{beforeRecord, withRecord} {
		for _, f := range loadFixtures(t, commit) {
			t.Run(commit+"/"+f.name, func(t *testing.T) {
				config := &rest.Config{Host: "http://127.0.0.1", Transport: savedServer{f}}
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
func TestSettledFixturesAllowNoCall(t *testing.T) {
	for _, commit := range []string{beforeRecord, withRecord} {
		for _, f := range settledFixtures(t, commit) {
			if f.Outcome.Writes > 0 {
				t.Errorf("%s/%s allows a write", commit, f.name)
			}
			if f.allowedDryRuns() > 0 && !f.DroppedValue {
				t.Errorf("%s/%s allows a dry run, although the server dropped no value", commit, f.name)
			}
		}
	}
}
