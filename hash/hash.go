// Package hash gives a Kubernetes object a digest that changes when its meaning
// does, and only then.
//
// The digest is the SHA-256 of the object's canonical form, which is sorted-key
// JSON of its apiVersion, kind, content, labels, annotations, owner references
// and finalizers. The rules, in order:
//
//   - Name, namespace, status, server-set metadata, nulls and hashdrift's own
//     annotations are left out.
//   - A built-in kind has one digest as a Go struct, as unstructured and as YAML.
//     Its Go type says what is a quantity (0.2 is 200m) and which zeros mean
//     nothing (hostPID: false). Fields that the Go type lacks are kept.
//   - A custom resource is hashed as the JSON that is sent: "1.10" is not "1.1",
//     and false is not absent.
//
// A v1 digest is the same in every release, so it is safe to store.
package hash

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/hashdrift/hashdrift/internal/model/canon"
	"github.com/hashdrift/hashdrift/internal/model/document"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// Sum is the digest of an object. Compare two with ==.
type Sum [sha256.Size]byte

const prefix = "v1:"

// String returns "v1:" and the digest in hexadecimal.
func (s Sum) String() string {
	return prefix + hex.EncodeToString(s[:])
}

// MarshalText returns the form of String.
func (s Sum) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads the form of String.
func (s *Sum) UnmarshalText(text []byte) error {
	digits, ok := strings.CutPrefix(string(text), prefix)
	raw, err := hex.DecodeString(digits)
	if !ok || err != nil || len(raw) != len(s) {
		return fmt.Errorf("not %q and %d hexadecimal digits", prefix, 2*len(s))
	}
	*s = Sum(raw)
	return nil
}

// Of returns the digest of a typed or unstructured object. A typed custom
// resource must have its apiVersion and kind set.
//
// The digest covers all that it is given, so that of a Secret confirms a guess
// at its values. The annotate package leaves those out.
func Of(obj runtime.Object) (Sum, error) {
	gvk, err := object.Kind(obj)
	if err != nil {
		return Sum{}, err
	}
	return canon.Form{}.Sum(obj, gvk)
}

// Canonical returns the JSON that [Of] hashes. Compare two to see why a digest changed.
func Canonical(obj runtime.Object) ([]byte, error) {
	gvk, err := object.Kind(obj)
	if err != nil {
		return nil, err
	}
	return canon.Form{}.Text(obj, gvk)
}

// Manifest returns the digest of the one object in a YAML or JSON file of at most 64 MiB.
func Manifest(text []byte) (Sum, error) {
	if len(text) > document.MaxSize {
		return Sum{}, fmt.Errorf("the manifest is %w", document.ErrTooLarge)
	}
	var found []any
	documents := yaml.NewYAMLReader(bufio.NewReader(document.AsUTF8(bytes.NewReader(text))))
	for number := 1; ; number++ {
		part, err := documents.Read()
		if errors.Is(err, io.EOF) {
			return ofOnly(found)
		} else if err != nil { // which quotes the text
			return Sum{}, fmt.Errorf("document %d: text follows --- on its line", number)
		}
		value, err := document.Decode(part)
		if err != nil {
			return Sum{}, fmt.Errorf("document %d: %w", number, err)
		} else if value != nil {
			found = append(found, value)
		}
	}
}

// ofOnly returns the digest of the one object among the values, which may be in a List.
func ofOnly(values []any) (Sum, error) {
	if len(values) == 0 {
		return Sum{}, errors.New("the manifest contains no object")
	} else if len(values) > 1 {
		return Sum{}, errors.New("the manifest contains more than one object")
	}
	content, _ := values[0].(map[string]any)
	if items, _ := content["items"].([]any); document.IsList(content) {
		return ofOnly(items)
	}
	return Of(object.Wrap(content))
}
