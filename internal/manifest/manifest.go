// Package manifest reads objects from YAML and JSON, as people and kubectl save them.
package manifest

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
)

// MaxDocument is the size in bytes of the largest document, a whole List included.
const MaxDocument = 64 << 20

var errTooLarge = fmt.Errorf("larger than the limit of %d MiB", MaxDocument>>20)

// Object is an object and its place in a file.
type Object struct {
	*unstructured.Unstructured
	// Document counts from 1. The items of a List share theirs.
	Document int
}

// Locate adds the object's place to an error about it, if there is one.
func (o Object) Locate(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("document %d: %w", o.Document, err)
}

// Objects yields each object in r, and each item of a List. An error names its
// document. Reading goes on after a broken one, as far as that is possible.
func Objects(r io.Reader) iter.Seq2[Object, error] {
	return func(yield func(Object, error) bool) {
		source := &io.LimitedReader{R: transform.NewReader(r, unicode.BOMOverride(transform.Nop))}
		documents := utilyaml.NewYAMLReader(bufio.NewReader(source))
		for n := 1; ; n++ {
			const readAhead = 8192
			source.N = MaxDocument + readAhead
			place := Object{Document: n}
			text, err := documents.Read()
			switch {
			case source.N == 0 || len(text) > MaxDocument:
				err = errTooLarge
			case errors.Is(err, io.EOF):
				return
			case errors.As(err, new(utilyaml.YAMLSyntaxError)):
				err = errors.New("text follows --- on its line")
			}
			if err != nil {
				yield(place, place.Locate(err))
				return
			}
			objects, err := decode(text)
			for _, obj := range objects {
				if !yield(Object{obj, n}, nil) {
					return
				}
			}
			if err != nil && !yield(place, place.Locate(err)) {
				return
			}
		}
	}
}

func decode(text []byte) (objects []*unstructured.Unstructured, err error) {
	values, err := parse(text)
	if err != nil {
		return nil, err
	}
	for _, value := range values {
		if objects, err = collect(objects, value); err != nil {
			break
		}
	}
	return objects, err
}

func collect(objects []*unstructured.Unstructured, value any) ([]*unstructured.Unstructured, error) {
	if value == nil {
		return objects, nil
	}
	content, _ := value.(map[string]any)
	obj := &unstructured.Unstructured{Object: content}
	if obj.GetAPIVersion() == "" || obj.GetKind() == "" {
		return objects, errors.New("not a Kubernetes object: apiVersion or kind is missing")
	}
	itemKind, named := strings.CutSuffix(obj.GetKind(), "List")
	if !named || obj.GetName() != "" {
		return append(objects, obj), nil
	}
	items, ok := content["items"].([]any)
	if !ok && content["items"] != nil {
		return objects, errors.New("the List's items are not a list")
	}
	for i, item := range items {
		// The server leaves the type out of the items of a typed list.
		if fields, ok := item.(map[string]any); ok && fields["kind"] == nil {
			fields["apiVersion"], fields["kind"] = obj.GetAPIVersion(), itemKind
		}
		var err error
		if objects, err = collect(objects, item); err != nil {
			return objects, fmt.Errorf("item %d: %w", i+1, err)
		}
	}
	return objects, nil
}
