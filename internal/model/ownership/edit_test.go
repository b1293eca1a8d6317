package ownership_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

// entry spells an element of managedFields. More holds any further keys.
func entry(manager, operation, fields string, more ...string) string {
	return fmt.Sprintf(`{apiVersion: v1, fieldsType: FieldsV1, manager: %s, operation: %s, fieldsV1: {%s}, %s}`,
		manager, operation, fields, strings.Join(more, ","))
}

func TestEditsApply(t *testing.T) {
	paths := func(texts ...string) []fieldpath.Path {
		set, err := fieldpath.ParseAll(texts)
		Must(t, err)
		return set
	}
	const (
		a, ab  = `f:data: {f:a: {}}`, `f:data: {f:a: {}, f:b: {}}`
		labels = `f:metadata: {f:labels: {f:app: {}}}`
		hash   = `f:metadata: {f:annotations: {f:hash: {}}}`
		tcp    = `'k:{"port":53,"protocol":"TCP"}': {.: {}, f:name: {}}`
		udp    = `'k:{"port":53,"protocol":"UDP"}': {.: {}, f:name: {}}`
		when   = `time: "2020-01-01T00:00:00Z"`
	)
	type entries = []string
	adopted := []*ownership.Entry{{Manager: "old", APIVersion: "v1"}}
	for _, c := range []struct {
		why           string
		edits         ownership.Edits
		before, after entries
	}{{
		"only our apply entry gives a field up, and it keeps its time",
		ownership.Edits{Release: paths("data.b")},
		entries{entry("us", "Apply", ab, when), entry("us", "Update", ab), entry("helm", "Apply", ab), entry("us", "Apply", ab, "subresource: status")},
		entries{entry("us", "Apply", a, when), entry("us", "Update", ab), entry("helm", "Apply", ab), entry("us", "Apply", ab, "subresource: status")},
	}, {
		"a container goes with all beneath it, and not with a name that starts alike",
		ownership.Edits{Release: paths("data")},
		entries{entry("us", "Apply", `f:data: {.: {}, f:a: {}}, f:database: {}`)},
		entries{entry("us", "Apply", `f:database: {}`)},
	}, {
		"a list item is found by all its keys",
		ownership.Edits{Release: paths("ports[port=53,protocol=UDP]")},
		entries{entry("us", "Apply", `f:ports: {`+tcp+`,`+udp+`}`)},
		entries{entry("us", "Apply", `f:ports: {`+tcp+`}`)},
	}, {
		"an item of a set is found by its value",
		ownership.Edits{Release: []fieldpath.Path{{{Name: "set"}, {Kind: fieldpath.Item, Keys: []fieldpath.Key{{Value: "a"}}}}}},
		entries{entry("us", "Apply", `f:set: {'v:"a"': {}, 'v:"b"': {}}`)},
		entries{entry("us", "Apply", `f:set: {'v:"b"': {}}`)},
	}, {
		"an adopted entry keeps only status and metadata, that of a template too",
		ownership.Edits{Adopted: adopted},
		entries{entry("old", "Update", labels+`, f:spec: {f:paused: {}, f:template: {`+labels+`}}, f:status: {f:phase: {}}`)},
		entries{entry("old", "Update", labels+`, f:spec: {f:template: {`+labels+`}}, f:status: {f:phase: {}}`)},
	}, {
		"an adopted list item goes with the metadata in it",
		ownership.Edits{Adopted: adopted},
		entries{entry("old", "Update", labels+`, f:claims: {'k:{"name":"a"}': {`+labels+`}}`)},
		entries{entry("old", "Update", labels)},
	}, {
		"other entries of the same manager are not adopted",
		ownership.Edits{Adopted: adopted},
		entries{entry("old", "Apply", a), entry("old", "Update", a, "subresource: scale")},
		entries{entry("old", "Apply", a), entry("old", "Update", a, "subresource: scale")},
	}, {
		"a named key of stringData is held in data, and the others stay",
		ownership.Edits{StringData: []string{"a"}},
		entries{entry("helm", "Apply", `f:stringData: {f:a: {}, f:b: {}}`)},
		entries{entry("helm", "Apply", a+`, f:stringData: {f:b: {}}`)},
	}, {
		"the entry of our patches comes to share the annotation",
		ownership.Edits{Annotation: "hash"},
		entries{entry("velero", "Update", hash), entry("us", "Update", a)},
		entries{entry("velero", "Update", hash), entry("us", "Update", a+","+hash)},
	}, {
		"that entry is made if there is none",
		ownership.Edits{Annotation: "hash"},
		entries{entry("us", "Apply", a)},
		entries{entry("us", "Apply", a), entry("us", "Update", hash)},
	}, {
		"every entry gets the API version, even one with no fields",
		ownership.Edits{APIVersion: "v1"},
		entries{strings.Replace(entry("helm", "Apply", a), "v1", "v1beta1", 1), `{manager: bare, apiVersion: v1beta1}`},
		entries{entry("helm", "Apply", a), `{manager: bare, apiVersion: v1}`},
	}, {
		"an entry that cannot be read is an error, and is not dropped",
		ownership.Edits{Release: paths("data")},
		entries{entry("helm", "Apply", `'k:{': {}`)},
		nil,
	}} {
		t.Run(c.why, func(t *testing.T) {
			live := object.Wrap(Tree(t, `apiVersion: v1, metadata: {managedFields: [`+strings.Join(c.before, ",")+`]}`))
			untouched := live.DeepCopy()
			c.edits.Owner = "us"
			got, err := c.edits.Apply(live)
			want := Tree(t, `all: [`+strings.Join(c.after, ",")+`]`)["all"].([]any)
			if (err != nil) != (c.after == nil) || !slices.EqualFunc(got, want, reflect.DeepEqual) {
				t.Errorf("got\n%v, %v, want\n%v", got, err, want)
			}
			if c.edits.Empty() || !reflect.DeepEqual(live, untouched) {
				t.Error("the edits pass for empty, or have changed the object")
			}
		})
	}
}
