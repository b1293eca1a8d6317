package recreate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/internal/cluster/copies"
	"github.com/hashdrift/hashdrift/internal/cluster/notes"
	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/cluster/write"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/family"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/engine"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

func (l *Layer) slot(o *engine.Object) copies.Slot {
	return copies.At(l.Sources, copies.KeyFor(o.Owner, o.Key))
}

// canStore is false where the copy stays in memory: with no parent to own it, or no namespace to put it in.
func (l *Layer) canStore(o *engine.Object) bool {
	return l.Parent != nil && l.Parent.CanBeConfirmed() && o.Key.Namespace != ""
}

func (l *Layer) copyIsListed(o *engine.Object) bool {
	return l.Inventory != nil && l.Inventory.Lists(copies.KeyFor(o.Owner, o.Key))
}

// entryOf returns the object's entry in the parent's note, or nil.
func (l *Layer) entryOf(o *engine.Object) (*copies.Entry, error) {
	if l.Parent == nil {
		return nil, nil
	}
	_, entries, err := copies.NoteOf(l.Parent.Latest(), l.Parent, o.Owner)
	if i := slices.IndexFunc(entries, func(e copies.Entry) bool { return e.Key() == o.Key }); i >= 0 {
		return &entries[i], nil
	}
	return nil, err
}

// keepCopy returns the old object, once it is safe to delete.
func (l *Layer) keepCopy(ctx context.Context, o *engine.Object, p plan.Plan) (*unstructured.Unstructured, error) {
	old := p.Live.Object.(*unstructured.Unstructured).DeepCopy() // Only a whole copy leads to a refusal.
	if !l.canStore(o) {
		return old, nil
	}
	what, err := l.whatToKeep(ctx, o, p)
	if what == "" || err != nil {
		return old, err
	}
	key, propagation := copies.KeyFor(o.Owner, o.Key), string(l.Propagation)
	old.SetAnnotations(object.WithKey(old.GetAnnotations(), copies.MarkKey(o.Owner), propagation))
	if l.leavesPodsThatRoll(old) {
		mark := map[string]any{"annotations": map[string]any{copies.MarkKey(o.Owner): propagation}}
		if spares, err := notes.SparesPods(ctx, o.Server(), old, mark); !spares {
			return nil, cmp.Or(err, errors.New("it is not recreated until its next roll, as the server would refuse "+
				"an annotation on it, or a webhook would change its pod template with one"))
		}
	}
	if l.Inventory != nil {
		err = l.Inventory.Add(ctx, key, "v1", !l.Parent.HasByReference(old))
	}
	if err == nil {
		_, err = notes.Set(ctx, o.Server(), old, copies.MarkKey(o.Owner), propagation)
	}
	if err == nil {
		err = l.slot(o).Store(ctx, old, l.Parent)
	}
	if apierrors.IsForbidden(err) && server.LacksRights(err) {
		err = fmt.Errorf("%w; it takes the verbs get, create and delete on %ss", err, key.Kind)
	}
	if err != nil {
		return nil, fmt.Errorf("it is not recreated, as no copy could be stored to keep %s: %w", what, err)
	}
	return old, nil
}

// whatToKeep names what the successor needs of the old object. If that is nothing, the operator needs no further right.
func (l *Layer) whatToKeep(ctx context.Context, o *engine.Object, p plan.Plan) (string, error) {
	_, isMarked := object.Annotation(p.Live.Object, copies.MarkKey(o.Owner))
	switch entry, _ := l.entryOf(o); {
	case l.leavesPodsThatRoll(p.Live.Object.(*unstructured.Unstructured)):
		return "its pods as they are", nil
	case l.HasFromLive:
		return "what FromLive takes from it", nil
	case isMarked, entry != nil: // An earlier attempt must not stand for this one.
		return "its values", nil
	}
	fields, err := o.Writer().WithoutDefaults(ctx, p, p.CarriedOver())
	return object.Enumerate(diff.Paths(diff.Changes(fields)), 3), err
}

// predecessor returns the object that a missing one is to replace, or nil if there was none.
func (l *Layer) predecessor(ctx context.Context, o *engine.Object) (old *unstructured.Unstructured, err error) {
	if last := l.Memory.Load(o.Key); last != nil && o.AwaitsSuccessor() {
		old = last.Old
	}
	entry, damage := l.entryOf(o)
	if l.Paths != nil && l.canStore(o) {
		stored, err := l.slot(o).Read(ctx)
		if err != nil {
			return nil, err
		}
		// Only a note stands for a copy with no mark. Whoever may write that can write the Secrets beside it anyway.
		isOfANote := entry != nil && o.Key.Namespace == l.Parent.Key().Namespace
		if stored != nil && (stored.Parent != "" || isOfANote) {
			old = stored.Old
		}
	}
	switch {
	case old != nil && family.CheckParent(l.Parent, o.Target().Object, old, o.GVK, o.Owner) == nil:
		return l.withoutFormerParent(old), nil
	case entry != nil:
		return nil, fmt.Errorf("the parent's annotation %s says that an earlier release was replacing it, and may be "+
			"forged: create it by hand with the values that it had, or remove that annotation to have it created afresh",
			copies.NoteKey(o.Owner))
	case l.Paths == nil && l.copyIsListed(o):
		return nil, fmt.Errorf("it was being replaced: give the call its Recreate or GrowClaims back, "+
			"or delete %s to have it created afresh", l.slot(o))
	case l.Paths != nil:
		return nil, damage
	}
	return nil, nil
}

// withoutFormerParent drops the reference to a parent that has been restored since. The garbage collector would delete
// a successor that had it, and one whose change waits keeps the old object's references.
func (l *Layer) withoutFormerParent(old *unstructured.Unstructured) *unstructured.Unstructured {
	ref := metav1.GetControllerOf(old)
	if ref == nil || l.Parent == nil || ref.UID == l.Parent.Object.GetUID() {
		return old
	}
	old = old.DeepCopy()
	old.SetOwnerReferences(slices.DeleteFunc(old.GetOwnerReferences(), func(r metav1.OwnerReference) bool { return r.UID == ref.UID }))
	return old
}

// clearAway removes the copy and then the mark of a settled object, and its entry in the parent's note.
func (l *Layer) clearAway(ctx context.Context, o *engine.Object, r *engine.Result) error {
	_, isMarked := object.Annotation(o.Live(), copies.MarkKey(o.Owner))
	var entry *copies.Entry
	if l.Paths != nil {
		entry, _ = l.entryOf(o) // A creation reports any damage.
	}
	last := l.Memory.Load(o.Key)
	isRemembered := last != nil && last.Old != nil
	if !isMarked && !isRemembered && entry == nil {
		return nil
	}
	if mayWrite, err := o.MayWriteBeside(ctx, r); !mayWrite {
		return err
	}
	// A cache may still show the old object, of which the copy is all that is left.
	live, err := o.Server().Fresh(ctx, func(v string) bool { return object.IsOlder(v, o.Live().GetResourceVersion()) })
	if live == nil || live.GetDeletionTimestamp() != nil {
		return err
	}
	if isRemembered { // The deletion has failed, and is no longer needed.
		l.Memory.Store(o.Key, l.Source, nil)
	}
	if _, isMarked := object.Annotation(live, copies.MarkKey(o.Owner)); isMarked {
		if err := l.unmark(ctx, o, live); err != nil {
			return err
		}
	}
	if entry == nil {
		return nil
	}
	if entry.LendsPods {
		o.Warn("PodsHaveTwoOwners", "until they are replaced, its pods may have the parent as an owner too, and outlive it")
	}
	return copies.RemoveEntry(ctx, l.Sources, l.Parent, *entry)
}

func (l *Layer) unmark(ctx context.Context, o *engine.Object, live *unstructured.Unstructured) error {
	if write.AwaitsHandBack(live) { // The replacement was cut short just after the creation.
		if err := l.handBack(ctx, o, live); err != nil {
			return err
		}
	}
	if err := l.slot(o).Clear(ctx); err != nil {
		return err
	}
	stored, err := notes.Set(ctx, o.Server(), live, copies.MarkKey(o.Owner), "")
	if isAsJudged := live.GetResourceVersion() == o.Live().GetResourceVersion(); err == nil && isAsJudged {
		err = o.Stored(stored)
	}
	return err
}

func (l *Layer) handBack(ctx context.Context, o *engine.Object, live *unstructured.Unstructured) error {
	stored, err := l.slot(o).Read(ctx)
	if stored == nil || stored.Old.GetUID() == live.GetUID() {
		return err
	}
	p, err := planOver(o.Target(), stored.Old)
	if err == nil {
		_, err = o.Writer().HandBack(ctx, p, write.Written{Stored: live})
	}
	return err
}
