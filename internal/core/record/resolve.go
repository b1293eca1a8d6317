package record

import (
	"encoding/json"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/object"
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

// Resolve returns the record's trees with real values, so that they can be compared like any
// object. Each digest becomes the value in the given objects that has it, or else a [Placeholder].
func (r *Record) Resolve(objects ...map[string]any) (sent, stored map[string]any) {
	d := dictionary{values: map[string]any{}, collapsed: map[string]bool{}}
	d.want(r.body.Sent)
	d.want(r.body.Stored)
	for _, tree := range objects {
		d.search(withoutSecrets(tree, r.GVK()))
	}
	if r.GVK().Group == rbacv1.GroupName {
		d.search([]any{rbacv1.VerbAll}) // A record has "*" as a digest, since that is also the mark of a Secret's value.
	}
	if kinds.TakesInjectedBundle(r.GVK()) {
		d.search(kinds.UsualPlaceholders)
	}
	sent = d.resolve(r.body.Sent).(map[string]any)
	if r.body.Stored == nil {
		return sent, sent
	}
	return sent, d.resolve(r.body.Stored).(map[string]any)
}

// HasCollapsed tells whether a resolved tree still lacks an object or a list.
func HasCollapsed(value any) bool {
	for _, part := range parts(value) {
		if HasCollapsed(part) {
			return true
		}
	}
	return value == any(Collapsed)
}

// dictionary finds the values that the digests in a record stand for.
type dictionary struct {
	// values has a key for each digest. Its value is nil until it is found, and missing counts those.
	values  map[string]any
	missing int
	// collapsed has the names of the collapsed fields. A list item has the empty name.
	collapsed map[string]bool
}

// want enters the digests beneath a value of the record.
func (d *dictionary) want(value any) {
	for step, part := range parts(value) {
		text, _ := part.(string)
		mark := markOf(text)
		if mark == subtreeMark {
			d.collapsed[step.Name] = true
		}
		if mark == textMark || mark == subtreeMark {
			d.values[text] = nil
		}
		d.want(part)
	}
	d.missing = len(d.values)
}

// search looks beneath a value until nothing is missing. A subtree takes long to digest, so it is tried only if a field
// of its name was collapsed.
func (d *dictionary) search(value any) {
	for step, part := range parts(value) {
		if d.missing == 0 {
			return
		}
		if text, ok := part.(string); ok {
			d.found(textMark+digest(text), part)
		} else if d.collapsed[step.Name] && object.IsContainer(part) {
			d.found(subtreeDigest(part), part)
		}
		d.search(part)
	}
}

func (d *dictionary) found(digest string, value any) {
	if known, isWanted := d.values[digest]; isWanted && known == nil {
		d.values[digest] = value
		d.missing--
	}
}

var placeholders = map[string]Placeholder{textMark: OtherText, secretMark: SecretValue, subtreeMark: Collapsed}

func (d *dictionary) resolve(value any) any {
	switch v := value.(type) {
	case string:
		if found := d.values[v]; found != nil {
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
