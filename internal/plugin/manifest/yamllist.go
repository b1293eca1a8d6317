package manifest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"

	yamltree "go.yaml.in/yaml/v3"

	"github.com/hashdrift/hashdrift/internal/model/document"
)

// A YAML parser takes some thirty times the size of its text in memory. So a List in the block style that kubectl
// writes is cut into its items by their indentation, and each is parsed alone. Cutting stops at the first item that may
// depend on other text, as by an anchor. Whatever is left, if only the List's own fields, is then read as one document.

// yamlListStart matches the lines of a document up to the dash of its first item. The groups are the
// text before that item, the fields before "items:", and the item's indentation with its dash.
var yamlListStart = regexp.MustCompile(`\A((?:---[ \t]*\n)?((?:(?:[\w #].*)?\n)*?)items:[ \t]*\n(?:[ \t]*(?:#.*)?\n)*)( *-)[ \n]`)

// yamlList is a List in YAML, of which one item at a time is in memory.
type yamlList struct {
	*reader
	// header is the text before the first item, and fields is what that says of the List.
	header []byte
	fields map[string]any
	// dash starts the first line of each item.
	dash []byte
	// cut is what has been taken out of the document so far.
	cut cutItems
}

// cutItems counts the items that were read before the rest of their document, and their lines.
type cutItems struct{ items, lines int }

// startYAMLList returns nil unless head is the start of a List in YAML.
func (r *reader) startYAMLList(head []byte) *yamlList {
	parts := yamlListStart.FindSubmatch(bytes.ReplaceAll(head, []byte("\r\n"), []byte("\n")))
	if parts == nil || hasAnchor(parts[2]) {
		return nil
	}
	value, err := document.Decode(append(bytes.Clone(parts[2]), "items:\n"...))
	if err != nil {
		return nil
	}
	fields, _ := value.(map[string]any)
	if _, hasItems := fields["items"]; !hasItems || (fields["kind"] != nil && !document.IsList(fields)) {
		return nil
	}
	return &yamlList{reader: r, header: parts[1], fields: fields, dash: parts[3]}
}

// read reads the whole document. It returns whether to go on.
func (l *yamlList) read() bool {
	for range bytes.Count(l.header, []byte("\n")) {
		_, _ = l.text.ReadSlice('\n') // startYAMLList has seen these lines
	}
	for l.atItem() {
		text, err := l.readItem()
		if err != nil {
			return l.giveUp(fmt.Errorf("item %d: %w", l.cut.items+1, err))
		}
		item, standsAlone := l.parseItem(text)
		if !standsAlone || l.isCutShort() {
			return l.readRest(text)
		}
		l.cut = cutItems{l.cut.items + 1, l.cut.lines + bytes.Count(text, []byte("\n"))}
		if !l.emit(collectItem(nil, l.fields, item, l.cut.items)) {
			return false
		}
		l.renewLimit()
	}
	return l.readRest(nil)
}

func (l *yamlList) atItem() bool {
	head, _ := l.text.Peek(len(l.dash) + 1) // a failed read fails again in readRest
	rest, hasDash := bytes.CutPrefix(head, l.dash)
	return hasDash && len(bytes.TrimSpace(rest)) == 0
}

// isCutShort tells whether the file ends before the List has said its kind. The last item may then lack fields.
func (l *yamlList) isCutShort() bool {
	next, _ := l.text.Peek(1)
	return len(next) == 0 && !hasType(l.fields)
}

// readItem reads the line with an item's dash, and those after it that are indented further, empty or comments.
func (l *yamlList) readItem() (text []byte, err error) {
	for {
		line, err := l.text.ReadBytes('\n')
		text = append(text, line...)
		switch {
		case l.source.N == 0:
			return nil, document.ErrTooLarge
		case errors.Is(err, io.EOF):
			return text, nil
		case err != nil:
			return nil, err
		}
		next, _ := l.text.Peek(len(l.dash))
		if start := bytes.TrimLeft(next, " "); len(start) > 0 && !bytes.ContainsAny(start[:1], "#\r\n") {
			return text, nil
		}
	}
}

// parseItem fails for an item that is broken too. That is reported when the rest of the document is read.
func (l *yamlList) parseItem(text []byte) (item any, standsAlone bool) {
	value, err := document.Decode(append([]byte("items:\n"), text...))
	if err != nil || hasAnchor(text) {
		return nil, false
	}
	list, _ := value.(map[string]any)
	items, _ := list["items"].([]any)
	if len(items) != 1 {
		return nil, false
	}
	return items[0], hasType(l.fields) || hasType(items[0])
}

// readRest reads the document without the items that have been cut out. Its first text has been read already.
func (l *yamlList) readRest(text []byte) bool {
	l.unread(append(l.header, text...))
	return l.readDocument(l.cut)
}

var lineNumber = regexp.MustCompile(`\bline (\d+)`)

// locate makes an error about the rest of a document fit the whole.
func (c cutItems) locate(err error) error {
	if err == nil || c.items == 0 {
		return err
	}
	text := lineNumber.ReplaceAllStringFunc(err.Error(), func(found string) string {
		line, _ := strconv.Atoi(lineNumber.FindStringSubmatch(found)[1])
		return fmt.Sprint("line ", line+c.lines)
	})
	return fmt.Errorf("after item %d: %s", c.items, text)
}

// checkRestOfList returns an error unless a document whose items have been read turns out to be a List. kubectl writes the kind last.
func checkRestOfList(value any) error {
	fields, _ := value.(map[string]any)
	switch {
	case !hasType(fields):
		return errors.New("the List has no apiVersion or no kind, so the file may be cut short")
	case !document.IsList(fields):
		return errNotList
	}
	return nil
}

// hasAnchor tells whether YAML defines an anchor, which later text may refer to. It is true of text that cannot be parsed.
func hasAnchor(text []byte) bool {
	if !bytes.ContainsRune(text, '&') {
		return false
	}
	var root yamltree.Node
	return yamltree.Unmarshal(text, &root) != nil || definesAnchor(&root)
}

func definesAnchor(node *yamltree.Node) bool {
	return node.Anchor != "" || slices.ContainsFunc(node.Content, definesAnchor)
}
