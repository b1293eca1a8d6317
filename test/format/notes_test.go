package format_test

import (
	"compress/gzip"
	"encoding/base64"
	"io"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/test/format/situation"
)

// These are the keys of the notes on a parent.
const (
	inventoryKey    = situation.Owner + "/hashdrift-inventory"
	replacementsKey = situation.Owner + "/hashdrift-replacements"
)

func isCompressed(note string) bool { return note != "" && !strings.HasPrefix(note, "{") }

// itemsOfNote returns the items of a list in a parent's note. It follows docs/reference/format.md, and uses none of the library.
func itemsOfNote(t *testing.T, parent *unstructured.Unstructured, key, list string) (items []map[string]any) {
	text := parent.GetAnnotations()[key]
	if isCompressed(text) {
		r, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(text)))
		testcluster.Must(t, err)
		plain, err := io.ReadAll(r)
		testcluster.Must(t, err)
		text = string(plain)
	}
	all, _ := members(t, text)[list].([]any)
	for _, item := range all {
		items = append(items, item.(map[string]any))
	}
	return items
}
