// Package manifest reads objects from YAML and JSON, as people and kubectl save them.
package manifest

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
)

// MaxDocument is the size in bytes of the largest text that is read at once: a
// document, with its YAML aliases expanded, or one item of a List.
const MaxDocument = 64 << 20

// readAhead is how much of a document is looked at to tell whether it is a List.
const readAhead = 8192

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
		in := &reader{yield: yield, source: &io.LimitedReader{R: AsUTF8(r)}}
		in.text = bufio.NewReaderSize(in.source, readAhead)
		for more := true; more; {
			in.document++
			in.renewLimit()
			more = in.readNext()
		}
	}
}

// AsUTF8 reads text that is in UTF-8, or in UTF-16 with a byte-order mark as PowerShell saves it. It drops the mark.
func AsUTF8(r io.Reader) io.Reader { return transform.NewReader(r, unicode.BOMOverride(transform.Nop)) }

// reader reads one file. Its methods return whether to go on.
type reader struct {
	source   *io.LimitedReader
	text     *bufio.Reader
	document int
	yield    func(Object, error) bool
}

func (r *reader) renewLimit() { r.source.N = MaxDocument + readAhead }

// unread puts text in front of what has not been read yet.
func (r *reader) unread(text []byte) {
	ahead, _ := r.text.Peek(r.text.Buffered()) // it is in memory
	r.source.R = io.MultiReader(bytes.NewReader(slices.Concat(text, ahead)), r.source.R)
	r.text.Reset(r.source)
}

func (r *reader) readNext() bool {
	head, _ := r.text.Peek(readAhead) // a failed read fails again below
	if startsList(head) {
		return r.streamList()
	}
	if list := r.startYAMLList(head); list != nil {
		return list.read()
	}
	return r.readDocument(cutItems{})
}

// readDocument reads all the text up to the next line of ---. Some items of its List may have been read already.
func (r *reader) readDocument(cut cutItems) bool {
	text, err := utilyaml.NewYAMLReader(r.text).Read()
	switch {
	case r.source.N == 0 || len(text) > MaxDocument:
		return r.giveUp(cut.locate(errTooLarge))
	case errors.Is(err, io.EOF):
		return false
	case errors.As(err, new(utilyaml.YAMLSyntaxError)):
		return r.giveUp(errors.New("text follows --- on its line"))
	case err != nil:
		return r.giveUp(err)
	}
	values, err := parse(text)
	if err == nil && cut.items > 0 {
		err = checkRestOfList(values[0])
	}
	var objects []*unstructured.Unstructured
	for i := 0; i < len(values) && err == nil; i++ {
		objects, err = collect(objects, values[i])
	}
	return r.emit(objects, cut.locate(classify(text, err)))
}

// emit yields the objects, and then the error if there is one.
func (r *reader) emit(objects []*unstructured.Unstructured, err error) bool {
	for _, obj := range objects {
		if !r.yield(Object{obj, r.document}, nil) {
			return false
		}
	}
	place := Object{Document: r.document}
	return err == nil || r.yield(place, place.Locate(err))
}

// giveUp yields an error after which the next document cannot be found.
func (r *reader) giveUp(err error) bool {
	r.emit(nil, err)
	return false
}

// UnrelatedError is the error for a document that was never a Kubernetes object,
// such as a backup's index or a log. An object that is damaged gives another error.
type UnrelatedError struct{ error }

// classify marks the error of a document that no audit would miss.
func classify(text []byte, err error) error {
	switch {
	case err == nil, errors.Is(err, errTooLarge), bytes.Contains(text, []byte("/last-applied-hash")):
		return err
	case errors.Is(err, errNotObject), !bytes.Contains(text, []byte("apiVersion")):
		return UnrelatedError{err}
	}
	return err
}
