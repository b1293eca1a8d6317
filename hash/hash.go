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
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/hashdrift/hashdrift/internal/model/canon"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/plugin/manifest"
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
	var found runtime.Object
	for obj, err := range manifest.Objects(bytes.NewReader(text)) {
		if err != nil {
			return Sum{}, err
		}
		if found != nil {
			return Sum{}, errors.New("the manifest holds more than one object")
		}
		found = obj.Unstructured
	}
	if found == nil {
		return Sum{}, errors.New("the manifest holds no object")
	}
	return Of(found)
}
