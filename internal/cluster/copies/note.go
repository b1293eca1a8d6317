package copies

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/cluster/notes"
	"github.com/hashdrift/hashdrift/internal/cluster/read"
	"github.com/hashdrift/hashdrift/internal/core/family"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/core/parentnote"
	"github.com/hashdrift/hashdrift/internal/model/canon"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// An earlier stored format kept each replacement in a note on the parent. Whoever may edit the parent can forge one,
// so nothing is taken from it. It only says that an object must not be created afresh in silence.

// NoteKey returns the key of the parent's annotation.
func NoteKey(owner string) string { return owner + canon.ReplacementsSuffix }

// Note is that annotation. docs/reference/format.md specifies it. Each entry stays as it was written.
type Note struct {
	Parent  string            `json:"parent"`
	Entries []json.RawMessage `json:"replacements"`
}

// Entry is the part of an entry that is read.
type Entry struct {
	Group, Kind, Namespace, Name string
	InSecret, LendsPods          bool
	Orphans                      struct{ HasPods bool }
}

// Key returns that of the object which was being replaced.
func (e Entry) Key() memory.Key {
	kind := schema.GroupKind{Group: e.Group, Kind: e.Kind}
	return memory.Key{GroupKind: kind, NamespacedName: client.ObjectKey{Namespace: e.Namespace, Name: e.Name}}
}

// NoteOf returns the note in one copy of a parent, and its entries. Both are empty if it has none.
func NoteOf(stored metav1.Object, parent *family.Parent, owner string) (note Note, entries []Entry, err error) {
	text, ok := object.Annotation(stored, NoteKey(owner))
	if !ok {
		return note, nil, nil
	}
	note, err = parentnote.Decode[Note](text)
	const mostEntries = 1000
	if len(note.Entries) > mostEntries {
		note, err = Note{}, errors.New("it has too many entries")
	}
	entries = make([]Entry, len(note.Entries))
	for i, entry := range note.Entries {
		err = cmp.Or(err, json.Unmarshal(entry, &entries[i]))
	}
	switch {
	case err != nil:
		return Note{}, nil, fmt.Errorf("the parent's annotation %s is damaged: put it right, or remove it", NoteKey(owner))
	case note.Parent != parent.Name():
		return Note{}, nil, nil
	}
	return note, entries, nil
}

// RemoveEntry deletes the Secret that an entry stands for, and then the entry.
func RemoveEntry(ctx context.Context, sources *read.Sources, parent *family.Parent, e Entry) error {
	if secret := KeyFor(sources.Owner, e.Key()); e.InSecret && e.Namespace != "" {
		secret.GroupKind = secretKind.GroupKind()
		if err := At(sources, secret).Clear(ctx); err != nil {
			return err
		}
	}
	return notes.OnParent(ctx, sources, parent, NoteKey(sources.Owner), func(stored metav1.Object) (string, error) {
		note, entries, err := NoteOf(stored, parent, sources.Owner)
		rest := Note{Parent: note.Parent}
		for i, other := range entries {
			if other.Key() != e.Key() {
				rest.Entries = append(rest.Entries, note.Entries[i])
			}
		}
		if rest.Entries == nil {
			return "", err
		}
		return parentnote.Encode(rest)
	})
}
