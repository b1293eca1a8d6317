// Package manifest reads objects from YAML and JSON, as people and kubectl save them.
package manifest

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"

	"github.com/hashdrift/hashdrift/internal/model/document"
)

// readAhead is how much of a document is looked at to tell whether it is a List.
const readAhead = 8192

// Object is an object and its position in a file.
type Object struct {
	*unstructured.Unstructured
	File File
	// Document counts from 1. The items of a List share theirs.
	Document int
}

// Locate adds the object's position to an error about it, if there is one.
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
		text := &withoutLogs{text: bufio.NewReaderSize(document.AsUTF8(r), longestLogLine)}
		in := &reader{yield: yield, source: &io.LimitedReader{R: text}}
		in.text = bufio.NewReaderSize(in.source, readAhead)
		for more := true; more; {
			in.document++
			in.renewLimit()
			more = in.readNext()
		}
	}
}

// reader reads one file. Its methods return whether to go on.
type reader struct {
	source   *io.LimitedReader
	text     *bufio.Reader
	document int
	yield    func(Object, error) bool
}

func (r *reader) renewLimit() { r.source.N = document.MaxSize + readAhead }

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
	case r.source.N == 0 || len(text) > document.MaxSize:
		return r.giveUp(cut.locate(document.ErrTooLarge))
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

// parse returns the values of one document. In JSON there may be several in a row, as jq prints them.
func parse(text []byte) (values []any, err error) {
	for decoder := json.NewDecoder(bytes.NewReader(text)); ; {
		var next json.RawMessage
		if err := decoder.Decode(&next); errors.Is(err, io.EOF) {
			return values, nil
		} else if err != nil {
			value, err := document.Decode(text)
			return []any{value}, err
		}
		value, err := document.DecodeJSON(next)
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
}

// emit yields the objects, and then the error if there is one.
func (r *reader) emit(objects []*unstructured.Unstructured, err error) bool {
	for _, obj := range objects {
		if !r.yield(Object{Unstructured: obj, Document: r.document}, nil) {
			return false
		}
	}
	empty := Object{Document: r.document}
	return err == nil || r.yield(empty, empty.Locate(err))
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
	case err == nil, errors.Is(err, document.ErrTooLarge), bytes.Contains(text, []byte("/last-applied-hash")):
		return err
	case errors.Is(err, document.ErrNotObject), !bytes.Contains(text, []byte("apiVersion")):
		return UnrelatedError{err}
	}
	return err
}
