package manifest

import (
	"io"
	"strings"
	"testing"
)

func TestListInYAMLIsReadAnItemAtATime(t *testing.T) {
	const count = 70 // of 1 MiB each, which is past the limit for a document
	item := asItem("apiVersion: v1\nkind: ConfigMap\ndata:\n  script: |\n    a && b *c\n    - d\n  k: "+strings.Repeat("a", 1<<20), "")
	parts := []io.Reader{strings.NewReader("apiVersion: v1\nitems:\n")}
	for range count {
		parts = append(parts, strings.NewReader(item))
	}
	expectFlatMemory(t, io.MultiReader(append(parts, strings.NewReader("kind: List\n"))...), count)
}

func TestBrokenListInYAMLSaysWhere(t *testing.T) {
	start := "apiVersion: v1\nitems:\n" + asItem(inYAML, "") // 8 lines
	for rest, want := range map[string]string{
		asItem(inYAML, "")[:45]:            "after item 1: the List has no apiVersion or no kind, so the file may be cut short",
		"- a: hunter2: b\nkind: List\n":    "after item 1: yaml: line 9: mapping values are not allowed",
		"- {a: 1, a: hunter2}\nkind: List": "after item 1: duplicate field",
		"kind: List\nitems: []\n":          `after item 1: duplicate field "items"`,
		"- hunter2\nkind: List\n":          "after item 1: item 1: not a Kubernetes object",
		"kind: Cart\n":                     "after item 1: it has objects as its items, but it is not a List",
	} {
		values, errs := readAll(strings.NewReader(start + rest))
		if len(values) != 1 || len(errs) != 1 || !strings.HasPrefix(errs[0], "document 1: "+want) || strings.Contains(errs[0], "hunter2") {
			t.Errorf("%q: got %d objects and errors %q, want %q", rest, len(values), errs, want)
		}
	}
	if _, errs := readAll(io.MultiReader(strings.NewReader(start+"- "), &endless{})); strings.Join(errs, ";") != "document 1: item 2: larger than the limit of 64 MiB" {
		t.Errorf("an endless item: got %q", errs)
	}
	if values, errs := readAll(strings.NewReader("apiVersion: a.io/v1\nitems:\n- milk\nkind: ShoppingList\nmetadata: {name: a}\n")); strings.Join(values, ";") != "ShoppingList:" || errs != nil {
		t.Errorf("an object with items of its own: got %q, %q", values, errs)
	}
}
