package fieldpath

import (
	"reflect"
	"strings"
	"testing"
	"unicode"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/hashdrift/hashdrift/internal/model/shape"
)

var printed = map[string]string{
	"spec.replicas":                         "spec.replicas",
	".spec.replicas":                        "spec.replicas",
	"/spec/ports/0/port":                    "spec.ports[0].port",
	"/metadata/annotations/a.io~1b~0":       `metadata.annotations["a.io/b~"]`,
	"/data/007":                             "data.007",
	"/webhooks/*/name":                      "webhooks[*].name",
	"data.*":                                "data[*]",
	`data["*"]`:                             `data["*"]`,
	`data['a.b']`:                           `data["a.b"]`,
	`data["0"]`:                             "data.0",
	"a[name=app].b":                         "a[name=app].b",
	`a[port=53,protocol="UDP"]`:             "a[port=53,protocol=UDP]",
	"a[mountPath=/var/log]":                 "a[mountPath=/var/log]",
	`a[name="x]\x1b"]`:                      `a[name="x]\x1b"]`,
	"metadata.finalizers[=example.com/one]": "metadata.finalizers[=example.com/one]",
}

var malformed = map[string]string{
	"":                        "a name is missing at offset 0",
	"spec..replicas":          `a name is missing at offset 5, after "spec."`,
	"spec.":                   "a name is missing",
	"/spec//a":                "a name is missing",
	"/a~2":                    "~ must be followed by 0 or 1",
	"a[0":                     "] is missing at offset 3",
	"a[-1]":                   "expected an index",
	"a[example.com/x]":        `"quoted name" at offset 2`,
	"a[0]b":                   "expected . or [ at offset 4",
	"a b":                     "expected . or [",
	`a["b]`:                   "malformed",
	`a['b]`:                   "not closed",
	"a[x=1,y]":                "= is missing",
	strings.Repeat("a.", 3e3): "longer than 4096 bytes",
}

func TestParse(t *testing.T) {
	for text, want := range printed {
		if path, err := Parse(text); err != nil || path.String() != want {
			t.Errorf("%s: got %s, %v, want %s", text, path, err, want)
		}
	}
	for text, want := range malformed {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got error %v, want one with %q", text, err, want)
		}
	}
}

func TestFits(t *testing.T) {
	deployment := shape.OfType(reflect.TypeFor[appsv1.Deployment]()).Shape
	for text, want := range map[string]string{
		"spec.template.spec.containers[name=a].resources.limits.cpu": "",
		"/metadata/labels/0":                   "",
		"status.replicas":                      "",
		"spec.replica":                         `spec has no field "replica"`,
		"spek":                                 `the object has no field "spek"`,
		"spec.replicas.x":                      "spec.replicas is a single value",
		"spec[0]":                              "spec is not a list",
		"spec.template.spec.containers.image":  "containers is a list",
		"spec.template.spec.containers[nme=a]": `has items with no field "nme"`,
	} {
		path, _ := Parse(text)
		if err := path.Fits(deployment, false); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got error %v, want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seeds := range []map[string]string{printed, malformed} {
		for text := range seeds {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		path, err := Parse(text)
		if err != nil || len(path.String()) > MaxLength {
			return
		}
		if again, err := Parse(path.String()); !reflect.DeepEqual(again, path) || strings.ContainsFunc(path.String(), unicode.IsControl) {
			t.Errorf("%q prints as %q, which parses as %v, %v", text, path, again, err)
		}
	})
}
