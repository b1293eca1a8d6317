package diff_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

// input spells a [diff.Input]. Each tree is a YAML map without its outer braces. A Widget is a custom resource.
type input struct {
	kind, desired string
	// The live object is either given, with managedFields if the case needs any, or made by a history, which also gives the kind.
	live    string
	history History
	// There is a record if sent is given.
	sent, stored         string
	watch, ignore, exact []string
	keyDefaults          diff.KeyDefaults
}

func (in input) build(t *testing.T) diff.Input {
	t.Helper()
	live := Play(t, in.history...)
	if live == nil {
		live = Stored(t, "kind: "+in.kind+", "+in.live)
	}
	entries, err := ownership.Entries(live)
	Must(t, err)
	built := diff.Input{
		GVK: live.GroupVersionKind(), Owner: Owner, Desired: Tree(t, in.desired), Live: contentOf(live), Entries: entries,
		Rules:       fieldpath.Rules{Watch: parse(t, in.watch), Ignore: parse(t, in.ignore), Exact: parse(t, in.exact)},
		KeyDefaults: in.keyDefaults,
	}
	if in.sent != "" {
		built.Sent, built.Stored = Tree(t, in.sent), Tree(t, in.stored)
	}
	return built
}

func (in input) compare(t *testing.T) *diff.Field {
	t.Helper()
	return diff.Compare(in.build(t))
}

// contentOf leaves out what names the object, and what only the server writes.
func contentOf(live *unstructured.Unstructured) map[string]any {
	content := live.DeepCopy().Object
	for _, name := range []string{"apiVersion", "kind", "status"} {
		delete(content, name)
	}
	for _, name := range []string{"name", "namespace", "uid", "resourceVersion", "creationTimestamp", "managedFields"} {
		unstructured.RemoveNestedField(content, "metadata", name)
	}
	return content
}

func parse(t *testing.T, paths []string) fieldpath.Set {
	t.Helper()
	set, err := fieldpath.ParseAll(paths)
	Must(t, err)
	return set
}

// heldBy spells the metadata of a live object that has one apply entry. The fields are those under spec.
// It is for a custom resource with keyed lists, which a history cannot make.
func heldBy(manager, fields string) string {
	return fmt.Sprintf(`metadata: {managedFields: [{manager: %s, operation: Apply, apiVersion: example.com/v1,
		fieldsType: FieldsV1, fieldsV1: {"f:spec": {%s}}}]}, `, manager, fields)
}

// at returns the first field that has this path.
func at(t *testing.T, root *diff.Field, path string) (found *diff.Field) {
	t.Helper()
	root.Walk(func(f *diff.Field) bool {
		if found == nil && f.Path().String() == path {
			found = f
		}
		return found == nil
	})
	if found == nil {
		t.Fatalf("the tree has no field %s", path)
	}
	return found
}

// spell returns a value in JSON, or "-" if there is none.
func spell(t *testing.T, value any) string {
	t.Helper()
	if value == nil {
		return "-"
	}
	text, err := json.Marshal(value)
	Must(t, err)
	return string(text)
}

func wantList(t *testing.T, got, want []string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
