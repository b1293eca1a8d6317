package hash_test

import (
	"os/exec"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	corev1 "k8s.io/api/core/v1"

	"github.com/hashdrift/hashdrift/hash"
)

const (
	manifestInYAML = "apiVersion: v1\nkind: ConfigMap\ndata:\n  k: |\n    é/😀\n    b\n"
	manifestInJSON = `{"apiVersion": "v1", "kind": "ConfigMap",` + "\n\t" + `"data": {"k": "\u00e9\/\ud83d\ude00\nb\n"}}`
)

func TestManifestAsPeopleSaveIt(t *testing.T) {
	want := sum(t, &corev1.ConfigMap{Data: map[string]string{"k": "é/😀\nb\n"}})
	for name, text := range map[string]string{
		"YAML":                              manifestInYAML,
		"JSON with escapes that YAML lacks": manifestInJSON,
		"empty documents around it":         "# saved\n---\n" + manifestInYAML + "--- # the end\n\n",
		"a key that overrides a merged one": "<<: {kind: Secret}\n" + manifestInYAML,
		"a List of one":                     `{"apiVersion": "v1", "kind": "List", "items": [` + manifestInJSON + "]}",
	} {
		windows := strings.ReplaceAll(text, "\n", "\r\n")
		utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
		must(t, err)
		for form, saved := range map[string]string{"clean": text, "CRLF": windows, "BOM": "\ufeff" + text, "UTF-16": utf16} {
			if got, err := hash.Manifest([]byte(saved)); got != want || err != nil {
				t.Errorf("%s, %s: got %s, %v", name, form, got, err)
			}
		}
	}
}

func TestBrokenManifestIsRefusedAndNotQuoted(t *testing.T) {
	aliases := "a: &a " + strings.Repeat("x", 400_000) + "\nb: [" + strings.Repeat("*a,", 20_000) + "]\n"
	for _, c := range []struct{ text, want string }{
		{manifestInYAML + manifestInYAML, "two objects with no ---"},
		{strings.Repeat(`{"apiVersion": "v1", "kind": "ConfigMap"}`, 2), "more text follows"},
		{`{"data": {"k": "hunter2", "k": ""}}`, `duplicate field "data.k"`},
		{`["hunter2"]`, "no apiVersion or no kind"},
		{"a: *hunter2\n", "unknown anchor"},
		{"--- {a: hunter2}\n", "text follows ---"},
		{manifestInYAML + aliases, "aliases make it larger than the limit"},
		{manifestInYAML + strings.Repeat("\n", 64<<20), "larger than the limit of 64 MiB"},
	} {
		_, err := hash.Manifest([]byte(c.text))
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%.80q: got error %v, want one with %q", c.text, err, c.want)
		}
	}
}

func TestAnOperatorDoesNotLinkThePlugin(t *testing.T) {
	out, err := exec.Command("go", "list", "-deps", "../drift", "../hash", "../annotate").Output()
	must(t, err)
	if !strings.Contains(string(out), "/internal/model/document\n") {
		t.Fatalf("the list lacks what Manifest needs:\n%s", out)
	}
	for path := range strings.FieldsSeq(string(out)) {
		if strings.Contains(path, "hashdrift/internal/plugin") || path == "archive/tar" || path == "archive/zip" {
			t.Errorf("an operator links %s", path)
		}
	}
}
