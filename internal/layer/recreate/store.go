package recreate

import (
	"context"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/internal/cluster/notes"
	"github.com/hashdrift/hashdrift/internal/cluster/read"
	"github.com/hashdrift/hashdrift/internal/core/family"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// Store keeps what the successor of an object needs, in a note on its parent.
//
// The note is written first and removed last, so whatever else is stored for the replacement can be found after a crash.
type Store struct {
	Sources *read.Sources
	Parent  *family.Parent
	GVK     schema.GroupVersionKind
	Key     memory.Key
}

// Note returns the child's note, or nil if it has none.
func (c Store) Note() (*Note, error) {
	all, err := Notes(c.Parent, NotesKey(c.Sources.Owner))
	if i := slices.IndexFunc(all, func(n Note) bool { return n.Key() == c.Key }); i >= 0 {
		return &all[i], nil
	}
	return nil, err
}

func (c Store) setNote(ctx context.Context, note *Note) error {
	key := NotesKey(c.Sources.Owner)
	return notes.OnParent(ctx, c.Sources, c.Parent, key, func(stored metav1.Object) (string, error) {
		return withNote(stored, c.Parent, key, c.Key, note)
	})
}

// Begin stores what the successor needs of the old object: its excerpt, and the whole of it if that is asked for. It comes before the deletion.
func (c Store) Begin(ctx context.Context, r *Replacement, whole, lendsPods bool) error {
	note := &Note{
		Group: c.Key.Group, Kind: c.Key.Kind, Namespace: c.Key.Namespace, Name: c.Key.Name, UID: r.Old.GetUID(),
		Orphans: r.Orphans, Template: r.Template, LendsPods: lendsPods, Excerpt: Excerpt(r.Old.Object, c.GVK), InSecret: whole,
	}
	if earlier, err := c.Note(); err != nil {
		return err
	} else if earlier != nil { // What was stored under that still has to be cleared away.
		note.LendsPods, note.InSecret = note.LendsPods || earlier.LendsPods, note.InSecret || earlier.InSecret
	}
	if note.InSecret && c.Key.Namespace == "" {
		return errNoNamespace
	}
	if err := c.setNote(ctx, note); err != nil || !note.InSecret {
		return err
	}
	return c.storeInSecret(ctx, r.Old)
}

// Recall returns what [Store.Begin] has stored under a note. If the Secret is gone, that is the excerpt, or nil if there is none.
func (c Store) Recall(ctx context.Context, note *Note) (*Replacement, error) {
	r := &Replacement{Orphans: note.Orphans, Template: note.Template}
	if note.InSecret {
		old, err := c.readFromSecret(ctx)
		if err != nil {
			return nil, err
		}
		if old != nil && old.GetUID() == note.UID {
			r.Old = old
			return r, nil
		}
		r.Template = "" // The successor may lack a part of the pods' template.
	}
	excerpt := Excerpt(note.Excerpt, c.GVK)
	if note.Excerpt == nil || excerpt == nil {
		return nil, nil
	}
	r.Old, r.IsExcerpt = object.Wrap(excerpt), true
	return r, nil
}

// End removes the note, and all that was stored under it. Live is the server's copy of the child, or nil if that is gone
// for good. It returns false, and keeps the note, while some pods have no other owner than the parent.
func (c Store) End(ctx context.Context, note *Note, live *unstructured.Unstructured) (hasEnded bool, err error) {
	if note.InSecret {
		if err := c.deleteSecret(ctx); err != nil {
			return false, err
		}
	}
	if note.LendsPods && live != nil {
		if allAreBack, err := c.returnPods(ctx, live); !allAreBack {
			return false, err
		}
	}
	err = c.setNote(ctx, nil)
	return err == nil, err
}
