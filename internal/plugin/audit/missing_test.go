package audit

import (
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/internal/core/inventory"
)

// troubledCluster has an API group that is down, and one that serves v2 where kubectl's cached discovery still has v1.
func troubledCluster(t *testing.T, sink Sink) *Cluster {
	mapper := meta.NewDefaultRESTMapper([]schema.GroupVersion{{Group: "up.io", Version: "v1"}, {Group: "up.io", Version: "v2"}})
	mapper.Add(schema.GroupVersionKind{Group: "up.io", Version: "v1", Kind: "Moved"}, meta.RESTScopeRoot)
	mapper.Add(schema.GroupVersionKind{Group: "up.io", Version: "v2", Kind: "Broken"}, meta.RESTScopeRoot)
	return &Cluster{Sink: sink, Mapper: mapper, Discovery: serve(t, map[string]string{
		"/api?": `200 {"versions": []}`,
		"/apis?": `200 {"groups": [{"name": "down.io", "versions": [{"groupVersion": "down.io/v1", "version": "v1"}]},
			{"name": "up.io", "versions": [{"groupVersion": "up.io/v2", "version": "v2"}]}]}`,
		"/apis/down.io/v1?":       status(503, "ServiceUnavailable", ""),
		"/apis/up.io/v2?":         `200 {"groupVersion": "up.io/v2", "resources": [{"name": "moveds", "kind": "Moved", "verbs": ["list", "patch"]}]}`,
		"/apis/up.io/v1/moveds?":  status(404, "NotFound", ""),
		"/apis/up.io/v2/moveds?":  `200 {"items": [{"metadata": {"name": "a", "annotations": {"a.io/last-applied-hash": "v1:damaged"}}}]}`,
		"/apis/up.io/v2/brokens?": status(500, "InternalError", ""),
	})}
}

// verdicts is a transcript that has each finding's state.
type verdicts struct{ transcript }

func (v *verdicts) Found(f *Finding) { v.Remark(f.Resource() + " is " + string(f.State)) }

func TestOnlyAKindThatIsGoneMakesItsObjectsMissing(t *testing.T) {
	parentKind, children := schema.GroupKind{Group: "up.io", Kind: "Parent"}, inventory.List{}
	for _, kind := range []string{"Silent.down.io", "Moved.up.io", "Removed.up.io"} {
		children[newReference(schema.ParseGroupKind(kind), "", "a", "").Key] = "v1"
	}
	parent := &unstructured.Unstructured{}
	parent.SetGroupVersionKind(parentKind.WithVersion("v2"))
	parent.SetName("p")
	text, err := children.Encode(parent, parentKind)
	if err != nil {
		t.Fatal(err)
	}
	parent.SetAnnotations(map[string]string{inventory.Key("a.io"): text})

	var got verdicts
	troubledCluster(t, &got).GetListed(t.Context(), parent, nil)
	want := transcript{"moved.up.io/a is Unverifiable", "missed silent.down.io/a: cannot tell whether ", "removed.up.io/a is Missing"}
	if slices.Sort(want); !slices.Equal(slices.Sorted(slices.Values(got.transcript)), want) {
		t.Errorf("got  %q\nwant %q", got.transcript, want)
	}
}

// Unlike a lack of permission, such a failure is nobody's choice, and it hides the deletions that the inventories would show.
func TestFailureToReadTheParentsMakesTheScanIncomplete(t *testing.T) {
	for kind, want := range map[string]transcript{
		"Broken.up.io":   {"missed the parents of kind Broken.up.io: InternalError"},
		"Silent.down.io": {"missed the parents of kind Silent.down.io: ServiceUnavailable"},
		"Removed.up.io":  nil,
	} {
		var got transcript
		cluster := troubledCluster(t, &got)
		cluster.Census, cluster.ParentType, cluster.ParentName = NewCensus(nil), TypeOf(schema.ParseGroupKind(kind)), "p"
		if err := cluster.Scan(t.Context(), nil); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q and %v, want %q", kind, got, err, want)
		}
	}
}
