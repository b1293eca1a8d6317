// Package format_test holds the library to the objects that commit d187d76 has stored in clusters.
package format_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"testing"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/rest"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/testcluster"
	"github.com/hashdrift/hashdrift/test/format/situation"
)

// An upgrade must change no verdict, and must write to no object that was settled.
func TestStoredObjectsKeepTheirOutcome(t *testing.T) {
	for _, f := range loadFixtures(t, "d187d76") {
		t.Run(f.name, func(t *testing.T) {
			config := &rest.Config{Host: "http://127.0.0.1", Transport: savedObject{f.Stored}}
			got, err := f.Situation.Observe(t.Context(), config, mapperFor(f.Stored, f.Situation.Options.ControlledBy))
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

// savedObject stands in for the network. It answers every request with the same object.
type savedObject struct{ stored *unstructured.Unstructured }

func (s savedObject) RoundTrip(*http.Request) (*http.Response, error) {
	response := httptest.NewRecorder()
	response.Header().Set("Content-Type", "application/json")
	if err := json.NewEncoder(response).Encode(s.stored); err != nil {
		return nil, err
	}
	return response.Result(), nil
}

// mapperFor stands in for discovery. It knows the kinds of those objects that are not nil.
func mapperFor(objects ...*unstructured.Unstructured) meta.RESTMapper {
	mapper := meta.NewDefaultRESTMapper(nil)
	for _, obj := range objects {
		switch {
		case obj == nil:
		case obj.GetNamespace() == "":
			mapper.Add(obj.GroupVersionKind(), meta.RESTScopeRoot)
		default:
			mapper.Add(obj.GroupVersionKind(), meta.RESTScopeNamespace)
		}
	}
	return mapper
}
