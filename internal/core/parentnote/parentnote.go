// Package parentnote spells the annotations that a parent keeps about its children. It does no I/O.
//
// A note is JSON. A long one is compressed with gzip and then spelled in base64, since all the
// annotations of an object share 256 KiB. Whoever may edit the parent may edit a note, so no reader takes one on trust.
package parentnote

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"
)

const (
	// longestPlain is the longest note that is left readable.
	longestPlain = 4 << 10
	// longestStored is the longest note as it is stored.
	longestStored = 200 << 10
	// longestExpanded is what a note may expand to. It is more than the server stores for one object.
	longestExpanded = 4 << 20
	// mostValues bounds the memory that a small note can cost. An inventory has at most four for each child.
	mostValues = 50_000
)

// NameOf returns a text such as "App.example.com/shop/web". With it, a note says whose it is, since annotations get
// copied to other objects. It has no uid, so that a note holds for a parent that is restored from a backup.
func NameOf(parent metav1.Object, kind schema.GroupKind) string {
	return kind.String() + "/" + parent.GetNamespace() + "/" + parent.GetName()
}

// Encode returns the text of a note.
func Encode[T any](note T) (string, error) {
	plain, err := json.Marshal(note)
	if err != nil || len(plain) <= longestPlain {
		return string(plain), err
	}
	text := Compress(plain)
	if len(text) > longestStored || len(plain) > longestExpanded {
		return "", fmt.Errorf("it would take %d KiB when compressed, and the limit is %d KiB", len(text)>>10, longestStored>>10)
	}
	return text, nil
}

// Decode reads what [Encode] has returned.
func Decode[T any](text string) (note T, err error) {
	plain := []byte(text)
	if !strings.HasPrefix(text, "{") {
		if plain, err = Expand(text); err != nil {
			return note, errors.New("it is neither JSON nor compressed JSON")
		}
	}
	if bytes.Count(plain, []byte(",")) > mostValues {
		return note, fmt.Errorf("it has more than %d values", mostValues)
	}
	return note, json.Unmarshal(plain, &note)
}

// Compress returns data in the gzip format, spelt in base64.
func Compress(data []byte) string {
	var compressed bytes.Buffer
	w := gzip.NewWriter(&compressed)
	_, _ = w.Write(data) // A buffer takes any write.
	_ = w.Close()
	return base64.StdEncoding.EncodeToString(compressed.Bytes())
}

// Expand undoes [Compress].
func Expand(compressed string) ([]byte, error) {
	r, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(compressed)))
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(r, longestExpanded+1))
	if len(data) > longestExpanded {
		return nil, fmt.Errorf("it expands to more than %d MiB", longestExpanded>>20)
	}
	return data, err
}
