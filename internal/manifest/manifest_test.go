package manifest

import (
	"io"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const (
	inYAML = "apiVersion: v1\nkind: ConfigMap\ndata:\n  k: |\n    é\n    b\n"
	inJSON = `{"apiVersion": "v1", "kind": "ConfigMap", "data": {"k": "\u00e9\nb\n"}}`
)

func readAll(r io.Reader) (values, errs []string) {
	for obj, err := range Objects(r) {
		if err != nil {
			errs = append(errs, err.Error())
			continue
		}
		data, _ := obj.Object["data"].(map[string]any)
		value, _ := data["k"].(string)
		values = append(values, obj.GetKind()+":"+value)
	}
	return values, errs
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	for name, text := range map[string]string{
		"documents":        "# two\n---\n" + inYAML + "--- # next\n\n---\n" + inYAML + "...\n",
		"a List":           `{"apiVersion": "v1", "kind": "List", "items": [` + inJSON + ",\n\t" + inJSON + "]}",
		"a typed list":     "apiVersion: v1\nkind: ConfigMapList\nitems:\n- &a {data: {k: \"é\\nb\\n\"}}\n- {<<: *a, data: {k: \"é\\nb\\n\"}}\n",
		"a merged object":  strings.Repeat("---\n<<: {kind: Secret}\n"+inYAML, 2),
		"the output of jq": inJSON + "\n" + inJSON + "\n",
		"both":             inJSON + "\n---\n" + inYAML,
	} {
		windows := strings.ReplaceAll(text, "\n", "\r\n")
		powerShell, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
		for form, saved := range map[string]string{"clean": text, "CRLF": windows, "BOM": "\ufeff" + text, "UTF-16": powerShell} {
			if values, errs := readAll(strings.NewReader(saved)); errs != nil || strings.Join(values, "") != strings.Repeat("ConfigMap:é\nb\n", 2) {
				t.Errorf("%s, %s: got %q, %q", name, form, values, errs)
			}
		}
	}
}

func TestBrokenDocumentIsNamedAndNotQuoted(t *testing.T) {
	for broken, want := range map[string]string{
		"a: [hunter2\n":                    "yaml: line 1: did not find expected ',' or ']'",
		"a: *hunter2\n":                    "yaml: unknown anchor",
		"a: !!int hunter2\n":               "yaml: cannot decode",
		"a: {{hunter2}}\n":                 "yaml: invalid map key",
		"a: {null: hunter2}\n":             "unsupported map key",
		"hunter2\n":                        "not a Kubernetes object",
		inJSON + "\n" + inJSON[:20] + "\n": "more text follows",
		strings.ReplaceAll(inYAML+"---\n"+inYAML, "\n", "\r") + "\n":        "more text follows",
		"# <<: x\n" + inYAML + inYAML:                                       `duplicate field "apiVersion", or two objects with no ---`,
		inYAML + "  k: hunter2\n":                                           `duplicate field "data.k"`,
		"items: [{yes: hunter2, on: b}]\n":                                  `duplicate field "items[0].true"`,
		`{"data": {"k": "hunter2", "k": ""}}` + "\n":                        `duplicate field "data.k"`,
		`{"apiVersion": "v1", "kind": "List", "items": ["hunter2"]}` + "\n": "item 1: not a Kubernetes object",
	} {
		values, errs := readAll(strings.NewReader(inYAML + "---\n" + broken + "---\n" + inYAML))
		if len(values) != 2 || len(errs) != 1 || !strings.HasPrefix(errs[0], "document 2: ") || !strings.Contains(errs[0], want) || strings.Contains(errs[0], "hunter2") {
			t.Errorf("%q: got %d objects and errors %q, want one with %q", broken, len(values), errs, want)
		}
	}
}

type endless struct{ read int }

func (e *endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = 'a'
	}
	e.read += len(p)
	return len(p), nil
}

func TestReadingStopsAtTheLimit(t *testing.T) {
	source := &endless{}
	if _, errs := readAll(source); len(errs) != 1 || errs[0] != "document 1: larger than the limit of 64 MiB" || source.read > MaxDocument+1<<20 {
		t.Errorf("got %q after %d bytes", errs, source.read)
	}
}
