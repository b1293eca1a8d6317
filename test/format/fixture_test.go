package format_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/test/format/situation"
)

// These commits wrote the fixtures, and each has its folder in testdata.
const (
	beforeRecord = "d187d76"
	withRecord   = "19626ae"
	withNotes    = "1ab6260"
)

var commits = []string{beforeRecord, withRecord, withNotes}

// fixture is a file of testdata that holds one object.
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
	return readFolder(t, commit, func(name string) fixture { return fixture{name: name} })
}

// readFolder decodes each file in a folder of testdata into the value that named returns for its name.
func readFolder[F any](t *testing.T, folder string, named func(string) F) []F {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join("testdata", folder, "*.yaml"))
	testcluster.Must(t, err)
	if len(paths) == 0 {
		t.Fatalf("testdata has no fixtures in %s", folder)
	}
	var fixtures []F
	for _, path := range paths {
		text, err := os.ReadFile(path)
		testcluster.Must(t, err)
		f := named(strings.TrimSuffix(filepath.Base(path), ".yaml"))
		if err := yaml.UnmarshalStrict(text, &f); err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		fixtures = append(fixtures, f)
	}
	return fixtures
}

// settledFixtures returns those of a commit's fixtures that were as desired.
func settledFixtures(t *testing.T, commit string) []fixture {
	return slices.DeleteFunc(loadFixtures(t, commit), func(f fixture) bool { return f.Outcome.Action != drift.Unchanged })
}

// objects returns all that the server held.
func (f fixture) objects() []*unstructured.Unstructured {
	return append([]*unstructured.Unstructured{f.Stored}, f.StoredConfigs...)
}

// missingConfigs returns the configs of RollOn that the server did not hold.
func (f fixture) missingConfigs() []*unstructured.Unstructured {
	return slices.DeleteFunc(slices.Clone(f.Situation.Options.RollOn), func(config *unstructured.Unstructured) bool {
		return find(f.StoredConfigs, situation.NameOf(config)) != nil
	})
}

// find returns the object with a name such as "Secret/password", or nil.
func find(objects []*unstructured.Unstructured, name string) *unstructured.Unstructured {
	for _, obj := range objects {
		if situation.NameOf(obj) == name {
			return obj
		}
	}
	return nil
}

// allowedDryRuns returns the most dry runs that Ensure may make.
func (f fixture) allowedDryRuns() int {
	// An operator that starts may ask, by one dry run, whether the server would now keep a value that it dropped.
	// An object that needs a write is observed under ReportOnly, which predicts that write by dry runs.
	if f.DroppedValue || (!f.Outcome.Unstructured.InSync && !f.Situation.Options.HoldRolls) {
		return max(1, f.Outcome.DryRuns)
	}
	return f.Outcome.DryRuns
}

// expect fails the test unless got is the fixture's outcome.
func (f fixture) expect(t *testing.T, got situation.Outcome) {
	t.Helper()
	if got.DryRuns <= f.allowedDryRuns() {
		got.DryRuns = f.Outcome.DryRuns
	}
	if got != f.Outcome {
		t.Errorf("%s\n got %+v\nwant %+v", f.Reason, got, f.Outcome)
	}
}
