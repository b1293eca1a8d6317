package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	goyaml "go.yaml.in/yaml/v2"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/plugin/audit"
)

// This file spells the values of a change, so that a long one does not bury the other changes.

// How much of a text is shown. Its old value is not recorded, so the rest would not show where the edit is.
const (
	mostTextLines = 10
	mostTextBytes = 800
)

// hunkLines spells the old and the live value of a change.
func hunkLines(change drift.Change) (old, live []string) {
	if audit.IsMove(change) {
		return []string{orderLine(change.Desired)}, []string{orderLine(change.Live)}
	}
	old, live = valueLines(change.Desired), valueLines(change.Live)
	isNotRecorded := func(line string) bool { return strings.Contains(line, drift.NotRecorded) }
	switch {
	case len(old) > 1 && slices.ContainsFunc(old, isNotRecorded):
		known := strings.ReplaceAll(fieldpath.Text(change.Desired), strconv.Quote(drift.NotRecorded), "?")
		old = []string{object.Shorten(known, mostTextBytes) + ", where ? is text " + drift.NotRecorded}
	case change.Desired == drift.NotRecorded && len(live) > 2*mostTextLines: // The record has one digest for all of it.
		live = append(live[:mostTextLines], fmt.Sprintf("(and %d more lines)", len(live)-mostTextLines))
	}
	return old, live
}

func orderLine(items any) string {
	list := fmt.Sprint(items)
	return object.Shorten(list[1:len(list)-1], mostTextBytes)
}

// valueLines spells a JSON value: one line of text in quotes, and anything else as YAML.
func valueLines(value any) []string {
	value = withShortTexts(value)
	text, isText := value.(string)
	switch {
	case value == nil:
		return nil
	case text == drift.NotRecorded, text == audit.Hidden:
		return []string{text}
	case isText && !strings.Contains(text, "\n"):
		return []string{strconv.Quote(text)}
	}
	encoded, _ := goyaml.Marshal(value) // it was decoded from JSON
	return strings.Split(strings.TrimSuffix(string(encoded), "\n"), "\n")
}

// withShortTexts cuts each long text inside a value. It drops no field, since any may be what matters.
func withShortTexts(value any) any {
	switch v := value.(type) {
	case map[string]any:
		for name, field := range v {
			v[name] = withShortTexts(field)
		}
	case []any:
		for i, item := range v {
			v[i] = withShortTexts(item)
		}
	case string:
		lines := strings.SplitAfterN(v, "\n", mostTextLines+1)
		start := strings.Join(lines[:min(len(lines), mostTextLines)], "")
		if start = strings.ToValidUTF8(start[:min(len(start), mostTextBytes)], ""); len(start) < len(v) {
			return fmt.Sprintf("%s(and %d more bytes)", start, len(v)-len(start))
		}
	}
	return value
}
