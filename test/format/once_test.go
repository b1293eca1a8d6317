package format_test

import (
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/test/format/situation"
)

// With Retain, the mark is in no digest. So only the next Job shows whether the mark is still understood.
func TestSavedJobHoldsUpTheNextOne(t *testing.T) {
	fixtures := loadFixtures(t, withNotes)
	for _, name := range []string{"once", "once-retained"} {
		t.Run(name, func(t *testing.T) {
			f := fixtures[slices.IndexFunc(fixtures, func(f fixture) bool { return f.name == name })]
			next := f.Situation.Desired.DeepCopy()
			next.SetName("next")
			config := savedServer{f, []*unstructured.Unstructured{next}}.config()
			c, err := client.New(config, client.Options{Scheme: situation.Scheme, Mapper: mapperFor(f)})
			testcluster.Must(t, err)
			tracker, err := drift.New(c, situation.Owner)
			testcluster.Must(t, err)
			options := []drift.Option{drift.Once(), drift.ControlledBy(f.Situation.Options.ControlledBy)}
			if f.Situation.Options.Retain {
				options = append(options, drift.Retain())
			}

			result, err := tracker.Ensure(t.Context(), next, options...)
			testcluster.Must(t, err)
			if result.Action != drift.Waiting || !strings.Contains(result.Reason, f.Stored.GetName()) {
				t.Errorf("got %v, want it to wait for the saved Job, which has not finished", result)
			}
		})
	}
}
