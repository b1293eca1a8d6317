// Package family ties a child to its parent: by a controller reference where that is legal, and otherwise by a label.
package family

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/object"
	"github.com/hashdrift/hashdrift/internal/pause"
	"github.com/hashdrift/hashdrift/internal/stamp"
)

// Parent is a parent, as its children refer to it.
type Parent struct {
	Object object.Object
	GVK    schema.GroupVersionKind
	owner  string
	ref    metav1.OwnerReference
}

// NewParent returns an error if obj cannot be a parent.
func NewParent(obj object.Object, gvk schema.GroupVersionKind, owner string) (*Parent, error) {
	if obj.GetName() == "" {
		return nil, fmt.Errorf("the parent %s has no name", gvk.Kind)
	}
	return &Parent{Object: obj, GVK: gvk, owner: owner, ref: *metav1.NewControllerRef(obj, gvk)}, nil
}

// name is what the parent annotation holds. It has no uid: nothing deletes
// such a child with its parent, so a parent of the same name takes it over.
func (p *Parent) name() string {
	return p.GVK.GroupKind().String() + "/" + p.Object.GetNamespace() + "/" + p.Object.GetName()
}

// Label is what the parent label holds.
func (p *Parent) Label() string { return labelFor(p.name()) }

// labelFor fits a parent's name into the 63 characters of a label.
func labelFor(name string) string {
	sum := sha256.Sum256([]byte(name))
	return hex.EncodeToString(sum[:16])
}

// Ties returns the values of [TieOf] that name this parent.
func (p *Parent) Ties() []string { return []string{refTie(p.ref), p.Label()} }

// Pause says why the parent is paused, or is empty if it is not.
func (p *Parent) Pause() string {
	if paused := pause.Describe(p.Object, p.owner); paused != "" {
		return "the parent is " + paused
	}
	return ""
}

// MayControl tells whether a child in that namespace may have an owner reference to the parent.
func (p *Parent) MayControl(namespace string) bool {
	return p.Object.GetNamespace() == "" || p.Object.GetNamespace() == namespace
}

// Tie returns a copy of desired, for that namespace, that names the parent.
func (p *Parent) Tie(desired object.Object, namespace string) (object.Object, error) {
	tied, err := object.Editable(desired)
	if err != nil {
		return nil, err
	}
	tied.SetNamespace(namespace)
	if !p.MayControl(namespace) {
		tied.SetLabels(object.WithKey(tied.GetLabels(), annotate.ParentKey(p.owner), p.Label()))
		tied.SetAnnotations(object.WithKey(tied.GetAnnotations(), annotate.ParentKey(p.owner), p.name()))
		return tied, nil
	}
	references, replaced := tied.GetOwnerReferences(), false
	for i, ref := range references {
		isController := ref.Controller != nil && *ref.Controller
		switch {
		case isController && (ref.UID != p.ref.UID || !sameName(ref, p.ref)):
			return nil, alreadyOwned(tied, ref)
		case sameName(ref, p.ref) && !replaced:
			references[i], replaced = p.ref, true
		}
	}
	if !replaced {
		references = append(references, p.ref)
	}
	tied.SetOwnerReferences(references)
	return tied, nil
}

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

// SameParent returns an error if desired names a parent and live has another.
func SameParent(desired, live object.Object, gvk schema.GroupVersionKind, owner string) error {
	want, have := TieOf(desired, owner), TieOf(live, owner)
	if want == "" || have == "" || want == have {
		return nil
	}
	if ref := metav1.GetControllerOfNoCopy(live); ref != nil {
		if wanted := metav1.GetControllerOfNoCopy(desired); wanted != nil && sameName(*wanted, *ref) && hasOurStamp(live, gvk, owner) {
			return nil // the parent was restored, and has a new uid
		}
		return alreadyOwned(live, *ref)
	}
	// The label may have been copied or edited. It counts only if it is the digest of the annotation.
	name, _ := object.Annotation(live, annotate.ParentKey(owner))
	if have != labelFor(name) {
		return nil
	}
	return alreadyOwned(live, metav1.OwnerReference{Kind: "parent", Name: name})
}

func hasOurStamp(live object.Object, gvk schema.GroupVersionKind, owner string) bool {
	o, err := stamp.Open(live, gvk, owner)
	return err == nil && o.Stamped && !o.IsCopy()
}

// alreadyOwned holds the object's name alone, as it may be a Secret.
func alreadyOwned(obj metav1.Object, by metav1.OwnerReference) error {
	return &controllerutil.AlreadyOwnedError{Object: &metav1.ObjectMeta{Namespace: obj.GetNamespace(), Name: obj.GetName()}, Owner: by}
}
