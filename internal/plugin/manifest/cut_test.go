package manifest

import (
	"strings"
	"testing"
)

// readInFolder counts the objects of a file in a folder, and the errors that an audit would not pass over.
func readInFolder(name, content string) (objects, failures int) {
	unpack(File{Name: name, InFolder: true, Reader: strings.NewReader(content)}, MaxExpanded, func(file File, err error) bool {
		if err != nil {
			if !file.MayPassOver(err) {
				failures++
			}
			return true
		}
		for _, err := range Objects(file) {
			if err == nil {
				objects++
			} else if !file.MayPassOver(err) {
				failures++
			}
		}
		return true
	})
	return objects, failures
}

func TestNoCutLosesAnObjectInSilence(t *testing.T) {
	const object = "apiVersion: v1\ndata:\n  k: v\nkind: ConfigMap\n" // kubectl sorts the fields
	archive := tarred("a.yaml", object, "b.yaml", object)
	for _, c := range []struct {
		name, content string
		objects       int
		// shortest is the least that shows what the file was meant to be.
		shortest int
	}{
		{"list.yaml", "apiVersion: v1\nitems:\n" + strings.Repeat(asItem(object, ""), 2) + "kind: List\n", 2, len("apiVersion: v1")},
		{"object.yaml", object, 1, len("apiVersion: v1")},
		{"list.json", `{"apiVersion": "v1", "items": [` + inJSON + "," + inJSON + `], "kind": "List"}`, 2, len(`{"apiVersion`)},
		{"bundle.tar", archive, 2, 0},
		{"bundle.tgz", gzipped(archive), 2, 0},
	} {
		if objects, failures := readInFolder(c.name, c.content); objects != c.objects || failures > 0 {
			t.Errorf("%s: the whole file gives %d objects and %d errors", c.name, objects, failures)
		}
		for size := c.shortest; size < len(c.content); size++ {
			if objects, failures := readInFolder(c.name, c.content[:size]); objects < c.objects && failures == 0 {
				t.Errorf("%s: its first %d bytes give %d objects and no error", c.name, size, objects)
				break
			}
		}
	}
}

func TestOnePageOfAListIsAnError(t *testing.T) {
	for _, page := range []string{
		`{"kind": "ConfigMapList", "apiVersion": "v1", "metadata": {"continue": "TOKEN"}, "items": [` + inJSON + `]}`,
		"apiVersion: v1\nitems:\n" + asItem(inYAML, "") + "kind: List\nmetadata: {continue: \"TOKEN\"}\n",
	} {
		if values, errs := readAll(strings.NewReader(page)); len(values) != 1 || len(errs) != 1 || !strings.Contains(errs[0], "only one page") {
			t.Errorf("%s: got %q, %q", page, values, errs)
		}
		if values, errs := readAll(strings.NewReader(strings.Replace(page, "TOKEN", "", 1))); len(values) != 1 || errs != nil {
			t.Errorf("with an empty token, %s: got %q, %q", page, values, errs)
		}
	}
}
