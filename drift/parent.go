package drift

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/object"
)

// lineage is a parent, as its children refer to it.
type lineage struct {
	ref metav1.OwnerReference
	// name is what the parent annotation holds, and label what the parent label does.
	// Neither has the uid: nothing deletes such a child with its parent, so a parent of the same name takes it over.
	name, label string
}

func (t *Tracker) lineageOf(parent client.Object) (lineage, error) {
	gvk, err := t.client.GroupVersionKindFor(parent)
	if err != nil {
		return lineage{}, fmt.Errorf("the parent: %w", err)
	}
	if parent.GetName() == "" {
		return lineage{}, fmt.Errorf("the parent %s has no name", gvk.Kind)
	}
	name := gvk.GroupKind().String() + "/" + parent.GetNamespace() + "/" + parent.GetName()
	return lineage{metav1.OwnerReference{Kind: gvk.Kind, Name: parent.GetName(), UID: parent.GetUID()}, name, labelFor(name)}, nil
}

// labelFor fits a parent's name into the 63 characters of a label.
func labelFor(name string) string {
	sum := sha256.Sum256([]byte(name))
	return hex.EncodeToString(sum[:16])
}

// tie returns a copy of desired that names its parent.
func (t *Tracker) tie(desired, parent client.Object, namespace string) (client.Object, error) {
	tied, err := object.Editable(desired)
	if err != nil {
		return nil, err
	}
	tied.SetNamespace(namespace)
	if parent.GetName() != "" && (parent.GetNamespace() == "" || parent.GetNamespace() == namespace) {
		if ref := metav1.GetControllerOfNoCopy(tied); ref != nil && ref.UID != parent.GetUID() {
			return nil, alreadyOwned(tied, *ref)
		}
		return tied, controllerutil.SetControllerReference(parent, tied, t.client.Scheme())
	}
	l, err := t.lineageOf(parent)
	if err != nil {
		return nil, err
	}
	with := func(others map[string]string, value string) map[string]string {
		all := map[string]string{}
		maps.Copy(all, others)
		all[annotate.ParentKey(t.owner)] = value
		return all
	}
	tied.SetLabels(with(tied.GetLabels(), l.label))
	tied.SetAnnotations(with(tied.GetAnnotations(), l.name))
	return tied, nil
}

// tieOf identifies obj's parent, by its controller reference or else by our label. It is empty if there is none.
func (t *Tracker) tieOf(obj metav1.Object) string {
	if ref := metav1.GetControllerOfNoCopy(obj); ref != nil {
		return refTie(*ref)
	}
	return obj.GetLabels()[annotate.ParentKey(t.owner)]
}

func refTie(ref metav1.OwnerReference) string {
	if ref.UID == "" { // as with the fake client
		return ref.Kind + "/" + ref.Name
	}
	return string(ref.UID)
}

// sameParent returns an error if desired names a parent and live has another.
func (t *Tracker) sameParent(desired, live client.Object) error {
	want, have := t.tieOf(desired), t.tieOf(live)
	if want == "" || have == "" || want == have {
		return nil
	}
	if ref := metav1.GetControllerOfNoCopy(live); ref != nil {
		return alreadyOwned(live, *ref)
	}
	// The label may have been copied or edited. It counts only if it is the digest of the annotation.
	name, _ := object.Annotation(live, annotate.ParentKey(t.owner))
	if have != labelFor(name) {
		return nil
	}
	return alreadyOwned(live, metav1.OwnerReference{Kind: "parent", Name: name})
}

// alreadyOwned holds the object's name alone, as it may be a Secret.
func alreadyOwned(obj metav1.Object, by metav1.OwnerReference) error {
	return &controllerutil.AlreadyOwnedError{Object: &metav1.ObjectMeta{Namespace: obj.GetNamespace(), Name: obj.GetName()}, Owner: by}
}

// ties returns the values of tieOf that name this parent.
func (l lineage) ties() []string { return []string{refTie(l.ref), l.label} }

func (l lineage) has(tie string) bool { return slices.Contains(l.ties(), tie) }
