package format_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/hashdrift/hashdrift/internal/testcluster"
	"github.com/hashdrift/hashdrift/test/format/situation"
)

// fixture is one file of testdata.
type fixture struct {
	name string

	Reason    string              `json:"reason"`
	Situation situation.Situation `json:"situation"`
	// DroppedValue is set if a value that is not zero was sent and not stored.
	DroppedValue bool `json:"droppedValue"`
	// Stored and StoredConfigs are the object and the configs of RollOn as the commit left them.
	Stored        *unstructured.Unstructured   `json:"stored"`
	StoredConfigs []*unstructured.Unstructured `json:"storedConfigs"`
	// Outcome is what the commit then made of them.
	Outcome situation.Outcome `json:"outcome"`
}

// loadFixtures reads the fixtures that one commit wrote.
func loadFixtures(t *testing.T, commit string) []fixture {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join("testdata", commit, "*.yaml"))
	testcluster.Must(t, err)
	if len(paths) == 0 {
		t.Fatalf("testdata has no fixtures of %s", commit)
	}
	var fixtures []fixture
	for _, path := range paths {
		text, err := os.ReadFile(path)
		testcluster.Must(t, err)
		f := fixture{name: strings.TrimSuffix(filepath.Base(path), ".yaml")}
		if err := yaml.UnmarshalStrict(text, &f); err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		fixtures = append(fixtures, f)
	}
	return fixtures
}

// objects returns all that the server held.
func (f fixture) objects() []*unstructured.Unstructured {
	return append([]*unstructured.Unstructured{f.Stored}, f.StoredConfigs...)
}

// expect fails the test unless got is the fixture's outcome.
func (f fixture) expect(t *testing.T, got situation.Outcome) {
	t.Helper()
	// An operator that starts may ask, by one dry run, whether the server would now keep a value that it dropped.
	// An edited object is observed under ReportOnly, which predicts the repair by one.
	if (f.DroppedValue || f.Outcome.Action == "Skipped") && got.DryRuns == 1 {
		got.DryRuns = 0
	}
	if got != f.Outcome {
		t.Errorf("%s\n got %+v\nwant %+v", f.Reason, got, f.Outcome)
	}
}
