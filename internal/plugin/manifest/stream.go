package manifest

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/hashdrift/hashdrift/internal/model/document"
)

// startsList tells whether head is the start of a JSON object with an array of
// items, and shows nothing before them which rules out a List. kubectl prints the kind last.
func startsList(head []byte) bool {
	decoder := json.NewDecoder(bytes.NewReader(head))
	if open, _ := decoder.Token(); open != json.Delim('{') {
		return false
	}
	fields := map[string]any{}
	if found, _ := readFields(decoder, fields); !found {
		return false
	}
	open, _ := decoder.Token()
	return open == json.Delim('[') && (fields["kind"] == nil || document.IsList(fields))
}

// readFields reads the fields of a JSON object up to the key "items", or else to the object's end.
func readFields(decoder *json.Decoder, fields map[string]any) (foundItems bool, err error) {
	for {
		token, err := decoder.Token()
		key, isKey := token.(string)
		if err != nil || !isKey {
			return false, err
		}
		if _, repeated := fields[key]; repeated {
			return false, fmt.Errorf("duplicate field %q", key)
		}
		if key == "items" {
			return true, nil
		}
		if fields[key], _, err = readValue(decoder); err != nil {
			return false, err
		}
	}
}

func readValue(decoder *json.Decoder) (value any, text json.RawMessage, err error) {
	if err := decoder.Decode(&text); err != nil {
		return nil, nil, err
	}
	value, err = document.DecodeJSON(text)
	return value, text, err
}

// listStream is a List in JSON, of which one item at a time is in memory.
type listStream struct {
	*reader
	decoder *json.Decoder
	fields  map[string]any
	// yielded counts the items that are done with. Those that need the List's kind,
	// and come before it, wait instead. waitingText is their text.
	yielded     int
	waiting     []any
	waitingText []byte
}

// streamList reads a document that startsList has accepted.
func (r *reader) streamList() bool {
	s := &listStream{reader: r, decoder: json.NewDecoder(r.text), fields: map[string]any{}}
	more, err := s.readItems()
	if err != nil {
		return r.giveUp(s.explain(err))
	}
	if !more || !s.finish() {
		return false
	}
	// The decoder has read past the List. That text starts the next document.
	ahead, _ := io.ReadAll(io.MultiReader(s.decoder.Buffered(), io.LimitReader(r.text, int64(r.text.Buffered())))) // both are in memory
	r.unread(bytes.TrimLeft(ahead, " \t\r\n"))
	return true
}

func (s *listStream) readItems() (more bool, err error) {
	// startsList has read as far as the first item without an error.
	_, _ = s.decoder.Token()
	_, _ = readFields(s.decoder, s.fields)
	_, _ = s.decoder.Token()
	for s.decoder.More() {
		item, text, err := readValue(s.decoder)
		if err != nil {
			return false, err
		}
		if s.mustWait(item) {
			s.waiting, s.waitingText = append(s.waiting, item), append(s.waitingText, text...)
			continue
		}
		s.yielded++
		if !s.emit(collectItem(nil, s.fields, item, s.yielded)) {
			return false, nil
		}
		s.renewLimit()
	}
	if _, err := s.decoder.Token(); err != nil {
		return false, err
	}
	s.fields["items"] = s.waiting
	_, err = readFields(s.decoder, s.fields)
	return true, err
}

// mustWait tells whether an item has to wait for the List's own type. Those after it wait too, to keep the order.
func (s *listStream) mustWait(item any) bool {
	return len(s.waiting) > 0 || (!hasType(s.fields) && !hasType(item))
}

// finish yields the items that have waited, now that the document's kind is known.
func (s *listStream) finish() bool {
	if s.yielded == 0 {
		objects, err := collect(nil, s.fields)
		return s.emit(objects, classify(s.waitingText, err))
	}
	if hasType(s.fields) && !document.IsList(s.fields) {
		return s.emit(nil, errNotList)
	}
	objects, err := collectItems(nil, s.fields, s.waiting, s.yielded)
	return s.emit(objects, cmp.Or(err, checkLastPage(s.fields)))
}

// explain says where reading stopped and why. It does not quote the text, which may be a Secret's.
func (s *listStream) explain(err error) error {
	switch {
	case s.source.N == 0:
		err = document.ErrTooLarge
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		err = errors.New("the file ends before the List does")
	case errors.As(err, new(*json.SyntaxError)):
		err = errors.New("the text is not valid JSON")
	}
	return fmt.Errorf("item %d: %w", s.yielded+len(s.waiting)+1, err)
}
