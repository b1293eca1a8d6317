// Package copies keeps the copy of an object while that is being replaced, so that its values outlive the process.
//
// The copy lies beside the object. That of a Secret is a Secret. Any other is a ControllerRevision, which Kubernetes'
// roles edit and admin cannot write. So whoever can forge a copy could have written the object itself.
package copies

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/cluster/read"
	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/family"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/core/parentnote"
	"github.com/hashdrift/hashdrift/internal/model/canon"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/workload"
)

const (
	namePrefix = "hashdrift-"
	dataKey    = "object.json.gz"
	// parentSuffix ends the key of the copy's annotation that names the parent.
	parentSuffix = "/copy-for"
)

var (
	secretKind   = corev1.SchemeGroupVersion.WithKind("Secret")
	revisionKind = appsv1.SchemeGroupVersion.WithKind("ControllerRevision")
)

// MarkKey returns the key of the annotation that an object has for as long as a copy of it may exist. Its value is the
// propagation of the deletion.
func MarkKey(owner string) string { return owner + canon.ReplacingSuffix }

// KeyFor returns the key of an object's copy.
func KeyFor(owner string, of memory.Key) memory.Key {
	sum := sha256.Sum256(fmt.Append(nil, owner, "/", of.GroupKind, "/", of.Name))
	key := memory.Key{GroupKind: revisionKind.GroupKind(), NamespacedName: of.NamespacedName}
	key.Name = fmt.Sprintf("%s%x", namePrefix, sum[:10])
	if of.GroupKind == secretKind.GroupKind() {
		key.GroupKind = of.GroupKind
	}
	return key
}

var copyName = regexp.MustCompile("^" + namePrefix + "[0-9a-f]{20}$")

// IsKey tells whether a key has the form of those of [KeyFor].
func IsKey(key memory.Key) bool {
	isOfTheKind := key.GroupKind == secretKind.GroupKind() || key.GroupKind == revisionKind.GroupKind()
	return isOfTheKind && key.Namespace != "" && copyName.MatchString(key.Name)
}

// Slot is where one copy is, if there is one.
type Slot struct{ api *server.Client }

// At returns the slot with a key from [KeyFor].
func At(sources *read.Sources, key memory.Key) Slot {
	return Slot{sources.Server(key.WithVersion("v1"), key.NamespacedName)}
}

func (s Slot) String() string { return object.Name(s.api.GVK.Kind, s.api.Key) }

// Copy is what a slot has.
type Copy struct {
	// Old is the object as it was deleted, with the mark.
	Old *unstructured.Unstructured
	// Parent is the parent's name as [family.Parent.Name] spells it. It is empty in a copy that a [Note] stands for.
	Parent string
	// stored is the Secret or the ControllerRevision.
	stored *unstructured.Unstructured
}

// Key returns that of the old object.
func (c *Copy) Key() memory.Key { return memory.KeyOf(c.Old, c.Old.GroupVersionKind()) }

// LeavesPods tells whether the old object was a workload that was deleted around its pods.
func (c *Copy) LeavesPods(owner string) bool {
	propagation, _ := object.Annotation(c.Old, MarkKey(owner))
	w := workload.Of(c.Old, c.Old.GroupVersionKind())
	return propagation == string(metav1.DeletePropagationOrphan) && w != nil && w.HasPods()
}

// GoesWithItsParent is false if the old object would have outlived its parent, or if the copy has been orphaned.
func (c *Copy) GoesWithItsParent(parent *family.Parent) bool {
	return parent.HasByLabel(c.Old) || parent.HasByReference(c.stored)
}

// get returns nil if the slot is empty, or has someone else's Secret.
func (s Slot) get(ctx context.Context) (*unstructured.Unstructured, error) {
	stored, err := s.api.Get(ctx)
	if stored == nil || (s.api.GVK == secretKind && stored.Object["type"] != s.secretType()) {
		return nil, err
	}
	return stored, nil
}

func (s Slot) secretType() string { return s.api.Owner + "/replacement" }

// Read returns nil if there is no copy. An operator that may not read the slot has stored none there.
func (s Slot) Read(ctx context.Context) (*Copy, error) {
	stored, err := s.get(ctx)
	if apierrors.IsForbidden(err) {
		return nil, nil
	} else if stored == nil {
		return nil, s.api.AboutAnother(err)
	}
	c := &Copy{Old: &unstructured.Unstructured{}, stored: stored}
	c.Parent, _ = object.Annotation(stored, s.api.Owner+parentSuffix)
	text, err := parentnote.Expand(object.Text(stored.Object, "data", dataKey))
	if err != nil || c.Old.UnmarshalJSON(text) != nil || !s.isFor(c.Old) { // The parser's error may quote a value.
		return nil, s.api.AboutAnother(errors.New("this copy is damaged: put it right, or delete it and lose its values"))
	}
	return c, nil
}

func (s Slot) isFor(old *unstructured.Unstructured) bool {
	key := KeyFor(s.api.Owner, memory.KeyOf(old, old.GroupVersionKind()))
	return key.NamespacedName == s.api.Key && key.Kind == s.api.GVK.Kind
}

// Store puts a copy of old into the slot, instead of any that is there. It fails unless it could be read again.
func (s Slot) Store(ctx context.Context, old *unstructured.Unstructured, parent *family.Parent) error {
	text, err := old.MarshalJSON()
	if err != nil {
		return err
	}
	// It has no labels, or a workload might adopt it as one of its own revisions. It goes with the parent if old would.
	stored := s.api.Named(map[string]any{"data": map[string]any{dataKey: parentnote.Compress(text)}})
	stored.SetAnnotations(map[string]string{s.api.Owner + parentSuffix: parent.Name()})
	if ref, isLegal := parent.Reference(s.api.Key.Namespace); isLegal && parent.HasByReference(old) {
		stored.SetOwnerReferences([]metav1.OwnerReference{ref})
	}
	if s.api.GVK == secretKind {
		stored.Object["type"] = s.secretType()
	} else {
		stored.Object["revision"] = int64(0)
	}
	earlier, err := s.get(ctx)
	if earlier != nil { // A revision's data cannot be changed.
		err = s.api.Delete(ctx, earlier, metav1.DeletePropagationBackground)
	}
	if err == nil {
		err = s.api.Create(ctx, stored, server.How{})
	}
	return s.api.AboutAnother(err)
}

// Clear deletes whatever copy the slot has.
func (s Slot) Clear(ctx context.Context) error {
	stored, err := s.get(ctx)
	if apierrors.IsForbidden(err) {
		return nil
	} else if stored == nil {
		return s.api.AboutAnother(err)
	}
	return s.Delete(ctx, &Copy{stored: stored})
}

// Delete deletes a copy, unless it has changed since it was read.
func (s Slot) Delete(ctx context.Context, c *Copy) error {
	return s.api.AboutAnother(client.IgnoreNotFound(s.api.Delete(ctx, c.stored, metav1.DeletePropagationBackground)))
}
