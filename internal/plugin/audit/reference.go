package audit

import (
	"cmp"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/hashdrift/hashdrift/internal/core/memory"
)

// reference names an object and one of its owners.
type reference struct {
	memory.Key
	owner string
}

func newReference(kind schema.GroupKind, namespace, name, owner string) reference {
	return reference{memory.Key{GroupKind: kind, NamespacedName: types.NamespacedName{Namespace: namespace, Name: name}}, owner}
}

func keyOf(obj *unstructured.Unstructured) memory.Key {
	return memory.KeyOf(obj, obj.GroupVersionKind())
}

func referenceTo(obj *unstructured.Unstructured, owner string) reference {
	return reference{keyOf(obj), owner}
}

func (f *Finding) reference() reference {
	return newReference(f.groupKind(), f.Namespace, f.Name, f.Owner)
}

func (r reference) compare(other reference) int {
	return cmp.Or(r.Compare(other.Key), strings.Compare(r.owner, other.owner))
}
