package manifest

import (
	"errors"
	"io"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/hashdrift/hashdrift/internal/model/document"
)

const (
	inYAML = "apiVersion: v1\nkind: ConfigMap\ndata:\n  k: |\n    é\n    b\n"
	inJSON = `{"apiVersion": "v1", "kind": "ConfigMap", "data": {"k": "\u00e9\nb\n"}}`
)

// asItem makes an object in YAML an item of a list.
func asItem(text, indent string) string {
	return indent + "- " + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n  "+indent) + "\n"
}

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
		"documents":                    "# two\n---\n" + inYAML + "--- # next\n\n---\n" + inYAML + "...\n",
		"a List":                       `{"apiVersion": "v1", "kind": "List", "items": [` + inJSON + ",\n\t" + inJSON + "]}",
		"a typed list":                 "apiVersion: v1\nkind: ConfigMapList\nitems:\n- &a {data: {k: \"é\\nb\\n\"}}\n- {<<: *a, data: {k: \"é\\nb\\n\"}}\n",
		"a merged object":              strings.Repeat("---\n<<: {kind: Secret}\n"+inYAML, 2),
		"the output of jq":             inJSON + "\n" + inJSON + "\n",
		"an array":                     "[" + inJSON + "," + inJSON + "]",
		"kubectl's List":               `{"apiVersion": "v1", "items": [` + inJSON + "," + inJSON + `], "kind": "List", "metadata": {}}`,
		"a sorted list":                `{"apiVersion": "v1", "items": [` + inJSON + `, {"data": {"k": "é\nb\n"}}], "kind": "ConfigMapList"}`,
		"two Lists":                    strings.Repeat(`{"kind": "ConfigMapList", "apiVersion": "v1", "items": [{"data": {"k": "é\nb\n"}}]}`+"\n", 2),
		"a List and YAML":              `{"apiVersion": "v1", "items": [` + inJSON + `], "kind": "List"}` + "\n---\n" + inYAML,
		"kubectl's List in YAML":       "apiVersion: v1\nitems:\n" + strings.Repeat(asItem(inYAML, ""), 2) + "kind: List\nmetadata:\n  resourceVersion: \"\"\n",
		"an indented List":             "---\n# saved\nkind: List\napiVersion: v1\nitems:\n\n" + asItem(inYAML, "  ") + "# next\n\n" + asItem(inYAML, "  "),
		"two Lists in YAML":            strings.Repeat("---\napiVersion: v1\nkind: List\nitems:\n"+asItem(inYAML, ""), 2),
		"a sorted list in YAML":        "apiVersion: v1\nitems:\n" + asItem(inYAML, "") + "- data: {k: \"é\\nb\\n\"}\nkind: ConfigMapList\n",
		"an anchor in an item":         "apiVersion: v1\nitems:\n- &a\n  " + inJSON + "\n- *a\nkind: List\n",
		"an anchor before the items":   "apiVersion: &v v1\nitems:\n" + strings.Repeat(asItem(strings.Replace(inYAML, "v1", "*v", 1), ""), 2) + "kind: List\n",
		"an item that is not indented": "apiVersion: v1\nitems:\n" + asItem(inYAML, "") + "- " + strings.ReplaceAll(inJSON, ", ", ",\n") + "\nkind: List\n",
		"both":                         inJSON + "\n---\n" + inYAML,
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
	if _, errs := readAll(source); len(errs) != 1 || errs[0] != "document 1: larger than the limit of 64 MiB" || source.read > document.MaxSize+1<<20 {
		t.Errorf("got %q after %d bytes", errs, source.read)
	}
}

func TestAliasesAreRefusedBeforeTheyAreExpanded(t *testing.T) {
	long, aliases := strings.Repeat("abcd", 100_000), strings.Repeat("*a,", 20_000)
	for name, text := range map[string]string{
		"a string":  "a: &a " + long + "\nb: [" + aliases + "]\n",
		"bytes":     "a: &a !!binary " + long + "\nb: [" + aliases + "]\n",
		"a key":     "a: &a {? " + long + ": 1}\nb: [" + aliases + "]\n",
		"two steps": "z: &z " + long + "\na: &a [*z, *z, *z]\nb: [" + aliases[:300] + "]\n",
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, errs := readAll(strings.NewReader(inYAML + text))
		runtime.ReadMemStats(&after)
		if spent := (after.TotalAlloc - before.TotalAlloc) >> 20; len(errs) != 1 || !strings.Contains(errs[0], "aliases make it larger than the limit") || spent > 50 {
			t.Errorf("%s: got %q, and allocated %d MiB", name, errs, spent)
		}
	}
}

func TestListInJSONIsReadAnItemAtATime(t *testing.T) {
	const count = 100 // of 1 MiB each, which is past the limit for a document
	item := `{"apiVersion": "v1", "kind": "ConfigMap", "data": {"k": "` + strings.Repeat("a", 1<<20) + `"}},`
	parts := []io.Reader{strings.NewReader(`{"apiVersion": "v1", "items": [`)}
	for range count {
		parts = append(parts, strings.NewReader(item))
	}
	expectFlatMemory(t, io.MultiReader(append(parts, strings.NewReader(inJSON+`], "kind": "List"}`))...), count+1)
}

// expectFlatMemory reads a List of that many items, and checks halfway that those before have been let go.
func expectFlatMemory(t *testing.T, list io.Reader, count int) {
	t.Helper()
	read := 0
	for _, err := range Objects(list) {
		if err != nil {
			t.Fatal(err)
		}
		if read++; read == count/2 {
			var memory runtime.MemStats
			runtime.GC()
			if runtime.ReadMemStats(&memory); memory.HeapAlloc > 20<<20 {
				t.Errorf("halfway, %d MiB are in use", memory.HeapAlloc>>20)
			}
		}
	}
	if read != count {
		t.Errorf("read %d items, want %d", read, count)
	}
}

func TestBrokenListInJSONNamesTheItem(t *testing.T) {
	start := `{"apiVersion": "v1", "items": [` + inJSON
	for rest, want := range map[string]string{
		`, {"data": {"k": "hunter2`:          "item 2: the file ends before the List does",
		``:                                   "item 2: the file ends before the List does",
		`], "kind": "List"`:                  "item 2: the file ends before the List does",
		`, {"data": hunter2}]}`:              "item 2: the text is not valid JSON",
		`, {"a": 1, "a": "hunter2"}]}`:       `item 2: duplicate field "a"`,
		`], "kind": "List", "items": []}`:    `item 2: duplicate field "items"`,
		`, "hunter2"], "kind": "List"}`:      "item 2: not a Kubernetes object: apiVersion or kind is missing",
		`], "kind": "Cart", "metadata": {}}`: "it has objects as its items, but it is not a List",
	} {
		if values, errs := readAll(strings.NewReader(start + rest)); len(values) != 1 || strings.Join(errs, ";") != "document 1: "+want {
			t.Errorf("%s: got %d objects and errors %q, want %q", rest, len(values), errs, want)
		}
	}
	if _, errs := readAll(io.MultiReader(strings.NewReader(start+`, "`), &endless{})); strings.Join(errs, ";") != "document 1: item 2: larger than the limit of 64 MiB" {
		t.Errorf("an endless item: got %q", errs)
	}
	named := `{"apiVersion": "a.io/v1", "items": ["milk"], "kind": "ShoppingList", "metadata": {"name": "a"}}`
	if values, errs := readAll(strings.NewReader(named)); strings.Join(values, ";") != "ShoppingList:" || errs != nil {
		t.Errorf("an object with items of its own: got %q, %q", values, errs)
	}
}

func TestOnlyWhatWasNeverAnObjectIsUnrelated(t *testing.T) {
	for text, want := range map[string]bool{
		`{"version": "1.2"}`:              true,
		`{"items": [1, 2]}`:               true,
		`["a", "b"]`:                      true,
		"a log: with: colons\n":           true,
		"apiVersion: v2\nname: a-chart\n": true,
		inJSON[:30]:                       false,
		`{"metadata": {"annotations": {"a.io/last-applied-hash": "1"}}}`:              false,
		`{"items": [{"metadata": {"annotations": {"a.io/last-applied-hash": "1"}}}]}`: false,
	} {
		var last error
		for _, last = range Objects(strings.NewReader(text)) {
			continue
		}
		if last == nil || errors.As(last, new(UnrelatedError)) != want {
			t.Errorf("%s: got %v, and unrelated should be %t", text, last, want)
		}
	}
}
