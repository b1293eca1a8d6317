package diff

import (
	"encoding/json"
	"fmt"
	"strconv"
	"time"

	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
)

// Change is one field in which two objects differ. It is public as drift.Change.
type Change struct {
	// Path is in dotted form, and can be given to an option.
	Path string `json:"path"`
	// Desired and Live are JSON values, or nil where there is none. Those of a Secret are "(hidden)".
	Desired any `json:"desired,omitempty"`
	Live    any `json:"live,omitempty"`
	// Manager is the field manager that wrote the live value, and Time is when it last
	// wrote to the object. They are zero if the value is our own, or the field was deleted.
	Manager string    `json:"manager,omitempty"`
	Time    time.Time `json:"time,omitzero"`
}

// String describes the change on one line, from the live value to the desired one.
func (c Change) String() string {
	return fmt.Sprintf("%s: %s -> %s%s", c.Path, Spell(c.Live), Spell(c.Desired), setBy(c))
}

// Spell gives a JSON value on one short line, with no control character.
func Spell(value any) string {
	const longest = 80
	text, ok := value.(string)
	switch {
	case value == nil:
		return "(absent)"
	case text == kinds.Hidden:
		return text
	case !ok:
		encoded, _ := json.Marshal(value) // it was decoded from JSON
		text = string(encoded)
	}
	if runes := []rune(text); len(runes) > longest {
		text = string(runes[:longest]) + "..."
	}
	if ok {
		return strconv.Quote(text)
	}
	return object.Escape(text)
}

// WithoutValues describes a change for a log or an event, which more people may read than may read the object.
func WithoutValues(c Change) string { return c.Path + setBy(c) }

func setBy(c Change) string {
	if c.Manager == "" {
		return ""
	}
	return " (set by " + object.Escape(c.Manager) + ")"
}

// Changes describes each of the fields.
func Changes(fields []*Field) (changes []Change) {
	for _, f := range fields {
		changes = append(changes, f.ChangeFrom(f.Desired))
	}
	return changes
}

// ChangeFrom describes how live differs from a value that we want, or wrote, at f.
func (f *Field) ChangeFrom(ours any) Change {
	path := f.Path()
	change := Change{Path: path.String()}
	if f.Reordered() {
		change.Desired, change.Live = steps(f.paired()), steps(InLiveOrder(f.paired()))
		return change
	}
	shown := func(value any) any {
		if value != nil && kinds.IsSecret(f.input.GVK) && !kinds.Showable(path) {
			return kinds.Hidden
		}
		return detach(value)
	}
	change.Desired = shown(ours)
	if f.HasLiveValue() {
		change.Live = shown(f.Live)
	}
	if by := f.changedBy(); by != nil {
		change.Manager, change.Time = by.Manager, by.Time
	}
	return change
}

// changedBy returns the entry of the manager that changed f, or nil if managedFields does not show one.
func (f *Field) changedBy() *ownership.Entry {
	if f.Live == nil && !f.InAtomic {
		return nil // A deletion leaves no manager, unless it rewrote an atomic value.
	}
	if f.StillOurs() {
		return nil // A manager that merely agrees with us did not make the change.
	}
	return f.LastManager()
}

func steps(items []*Field) (texts []any) {
	for _, item := range items {
		texts = append(texts, fieldpath.Path{item.Step}.String())
	}
	return texts
}

// detach copies a value that may belong to a cache, and spells out its placeholders.
func detach(value any) (copied any) {
	text, _ := json.Marshal(value) // it has been hashed, so it is JSON
	_ = utiljson.Unmarshal(text, &copied)
	return copied
}

// LatestManager returns the manager behind the latest of the changes, if any has one.
func LatestManager(changes []Change) string {
	var latest Change
	for _, change := range changes {
		if change.Manager != "" && !change.Time.Before(latest.Time) {
			latest = change
		}
	}
	return latest.Manager
}

// Paths returns the path of each change.
func Paths(changes []Change) (paths []string) {
	for _, change := range changes {
		paths = append(paths, change.Path)
	}
	return paths
}

// Listed spells the first few changes after a colon. It is empty if there are none.
func Listed(changes []Change, spell func(Change) string) string {
	if len(changes) == 0 {
		return ""
	}
	texts := make([]string, len(changes))
	for i, change := range changes {
		texts[i] = spell(change)
	}
	return ": " + object.Enumerate(texts, 5)
}
