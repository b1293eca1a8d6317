package record

import (
	"encoding/json"

	"github.com/hashdrift/hashdrift/internal/model/kinds"
)

// Placeholder stands, in a resolved tree, for a value that the record does not give.
type Placeholder uint8

const (
	// OtherText is text that is found nowhere in the objects at hand, so it equals none of their values.
	OtherText Placeholder = iota + 1
	// SecretValue is a value of a Secret. It may equal anything.
	SecretValue
	// Collapsed is an object or a list of which only a digest was kept, and which was not found.
	Collapsed
)

// NotRecorded is how a value that the record does not keep is shown to people.
const NotRecorded = "(not recorded)"

// MarshalJSON spells the placeholder for people.
func (p Placeholder) MarshalJSON() ([]byte, error) {
	if p == SecretValue {
		return json.Marshal(kinds.Hidden)
	}
	return json.Marshal(NotRecorded)
}

// HasCollapsed tells whether the record has only a digest of some object or list.
func (r *Record) HasCollapsed() bool { return len(r.collapsedNames()) > 0 }

func (r *Record) collapsedNames() map[string]bool {
	names := map[string]bool{}
	noteCollapsed(r.body.Sent, names)
	noteCollapsed(r.body.Stored, names)
	return names
}

// Resolve returns the record's trees with real values, so that they can be compared like any
// object. Each digest becomes the value in the given objects that has it, or else a [Placeholder].
func (r *Record) Resolve(objects ...map[string]any) (sent, stored map[string]any) {
	known, collapsed := dictionary{}, r.collapsedNames()
	for _, object := range objects {
		known.add(withoutSecrets(object, r.GVK()), collapsed)
	}
	sent = known.resolve(r.body.Sent).(map[string]any)
	if r.body.Stored == nil {
		return sent, sent
	}
	return sent, known.resolve(r.body.Stored).(map[string]any)
}

// dictionary holds values by the strings that stand for them in a record.
type dictionary map[string]any

// add enters all the text beneath a value. A subtree takes long to digest, so it is entered only if a field of its name was collapsed.
func (d dictionary) add(value any, collapsed map[string]bool) {
	for step, child := range children(value) {
		if text, ok := child.(string); ok {
			d[textMark+digest(text)] = child
		}
		if collapsed[step.Name] && isContainer(child) {
			d[subtreeDigest(child)] = child
		}
		d.add(child, collapsed)
	}
}

var placeholders = map[string]Placeholder{textMark: OtherText, secretMark: SecretValue, subtreeMark: Collapsed}

func (d dictionary) resolve(value any) any {
	switch v := value.(type) {
	case string:
		if found, ok := d[v]; ok {
			return found
		}
		if placeholder, ok := placeholders[markOf(v)]; ok {
			return placeholder
		}
	case map[string]any:
		fields := make(map[string]any, len(v))
		for name, field := range v {
			fields[name] = d.resolve(field)
		}
		return fields
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = d.resolve(item)
		}
		return items
	}
	return value
}

// noteCollapsed adds the names of the collapsed fields beneath a value. A list item has the empty name.
func noteCollapsed(value any, names map[string]bool) {
	for step, child := range children(value) {
		if text, _ := child.(string); markOf(text) == subtreeMark {
			names[step.Name] = true
		}
		noteCollapsed(child, names)
	}
}
