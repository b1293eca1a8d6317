package family

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/core/parentnote"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
)

// Name is what the parent annotation says. It has no uid: nothing deletes
// such a child with its parent, so a parent of the same name takes it over.
func (p *Parent) Name() string { return parentnote.NameOf(p.Object, p.GVK.GroupKind()) }

// Label is what the parent label says.
func (p *Parent) Label() string {
	if p.label == "" {
		p.label = labelFor(p.Name())
	}
	return p.label
}

// labelFor fits a parent's name into the 63 characters of a label.
func labelFor(name string) string {
	sum := sha256.Sum256([]byte(name))
	return hex.EncodeToString(sum[:16])
}

// Ties returns the values of [TieOf] that name this parent.
func (p *Parent) Ties() []string { return []string{refTie(p.ref), p.Label()} }

// Has tells whether an object is tied to this parent.
func (p *Parent) Has(obj metav1.Object) bool {
	tie := TieOf(obj, p.owner)
	return tie == refTie(p.ref) || (tie != "" && tie == p.Label())
}

// HasByLabel tells whether an object is tied to this parent by the label.
func (p *Parent) HasByLabel(obj metav1.Object) bool { return TieOf(obj, p.owner) == p.Label() }

// HasByReference tells whether an object is tied to this parent by an owner reference.
func (p *Parent) HasByReference(obj metav1.Object) bool { return TieOf(obj, p.owner) == refTie(p.ref) }

// Tied returns desired, for that namespace, with that tie to the parent. It does not change desired.
func (p *Parent) Tied(desired object.Object, namespace string, tie Tie) (object.Object, error) {
	tied, err := object.Editable(desired)
	if err != nil {
		return nil, err
	}
	tied.SetNamespace(namespace)
	switch tie {
	case ByLabel:
		tied.SetLabels(object.WithKey(tied.GetLabels(), annotate.ParentKey(p.owner), p.Label()))
		tied.SetAnnotations(object.WithKey(tied.GetAnnotations(), annotate.ParentKey(p.owner), p.Name()))
	case ByReference:
		err = p.addReference(tied)
	case Untied: // The caller may have set a reference of its own, as with controllerutil.
		if references := tied.GetOwnerReferences(); len(references) > 0 {
			tied.SetOwnerReferences(slices.DeleteFunc(references, func(ref metav1.OwnerReference) bool { return sameName(ref, p.ref) }))
		}
	}
	return tied, err
}

// Reference returns a controller reference that does not block the parent's deletion, if that namespace may have one.
func (p *Parent) Reference(namespace string) (_ metav1.OwnerReference, isLegal bool) {
	ref := p.ref
	ref.BlockOwnerDeletion = nil
	return ref, p.mayControl(namespace)
}

func (p *Parent) addReference(child object.Object) error {
	references, replaced := child.GetOwnerReferences(), false
	for i, ref := range references {
		switch {
		case isController(ref) && (ref.UID != p.ref.UID || !sameName(ref, p.ref)):
			return alreadyOwned(child, ref)
		case sameName(ref, p.ref) && !replaced:
			references[i], replaced = p.ref, true
		}
	}
	if !replaced {
		references = append(references, p.ref)
	}
	child.SetOwnerReferences(references)
	return nil
}

func isController(ref metav1.OwnerReference) bool { return ref.Controller != nil && *ref.Controller }

// sameName tells whether two references are to an object of the same group, kind and name.
func sameName(a, b metav1.OwnerReference) bool {
	group := func(ref metav1.OwnerReference) string {
		return schema.FromAPIVersionAndKind(ref.APIVersion, ref.Kind).Group
	}
	return a.Kind == b.Kind && a.Name == b.Name && group(a) == group(b)
}

// TieOf identifies obj's parent, by its controller reference or else by owner's label. It is empty if there is none.
func TieOf(obj metav1.Object, owner string) string {
	if ref := metav1.GetControllerOfNoCopy(obj); ref != nil {
		return refTie(*ref)
	}
	return obj.GetLabels()[annotate.ParentKey(owner)]
}

func refTie(ref metav1.OwnerReference) string {
	if ref.UID == "" { // as with the fake client
		return ref.Kind + "/" + ref.Name
	}
	return string(ref.UID)
}

// MayWrite returns an error if live belongs to another parent.
func (p *Parent) MayWrite(live object.Object, gvk schema.GroupVersionKind) error {
	if p.Has(live) {
		return nil
	}
	return ownedByAnother(live, &p.ref, gvk, p.owner)
}

// CheckParent returns an error if live belongs to another parent. If that is nil, desired may name one itself.
func CheckParent(parent *Parent, desired, live object.Object, gvk schema.GroupVersionKind, owner string) error {
	if parent != nil {
		return parent.MayWrite(live, gvk)
	}
	if want := TieOf(desired, owner); want == "" || want == TieOf(live, owner) {
		return nil
	}
	return ownedByAnother(live, metav1.GetControllerOfNoCopy(desired), gvk, owner)
}

// ownedByAnother returns an error if live, which is not tied as wanted, is tied to something else. The wanted reference may be nil.
func ownedByAnother(live object.Object, wanted *metav1.OwnerReference, gvk schema.GroupVersionKind, owner string) error {
	if ref := metav1.GetControllerOfNoCopy(live); ref != nil {
		parentWasRestored := wanted != nil && sameName(*wanted, *ref) // and so has a new uid
		if parentWasRestored && hasOurStamp(live, gvk, owner) {
			return nil
		}
		return alreadyOwned(live, *ref)
	}
	// The label may have been copied or edited. It counts only if it is the digest of the annotation.
	name, _ := object.Annotation(live, annotate.ParentKey(owner))
	if TieOf(live, owner) != labelFor(name) {
		return nil
	}
	return alreadyOwned(live, metav1.OwnerReference{Kind: "parent", Name: name})
}

// WroteTie tells whether our own apply entry owns what ties an object to its parent.
func WroteTie(o *stamp.Decoded) bool {
	if o.Applied == nil {
		return false
	}
	return OwnsReference(o.Applied, o.Object) || o.Applied.Set.Field("metadata").Field("labels").Field(annotate.ParentKey(o.Owner)) != nil
}

// OwnsReference tells whether an entry in an object's managedFields owns its controller reference.
func OwnsReference(e *ownership.Entry, obj metav1.Object) bool {
	controller := metav1.GetControllerOfNoCopy(obj)
	return controller != nil && e.Set.Field("metadata").Field("ownerReferences").Item(map[string]any{"uid": string(controller.UID)}) != nil
}

func hasOurStamp(live object.Object, gvk schema.GroupVersionKind, owner string) bool {
	o, err := stamp.Decode(live, gvk, owner)
	return err == nil && o.Stamped && !o.IsCopy()
}

// alreadyOwned has the object's name alone, as it may be a Secret.
func alreadyOwned(obj metav1.Object, by metav1.OwnerReference) error {
	return &controllerutil.AlreadyOwnedError{Object: &metav1.ObjectMeta{Namespace: obj.GetNamespace(), Name: obj.GetName()}, Owner: by}
}
