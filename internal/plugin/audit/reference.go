package audit

import (
	"cmp"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/hashdrift/hashdrift/internal/core/inventory"
)

// reference names an object and one of its owners.
type reference struct {
	inventory.Child
	owner string
}

func newReference(kind schema.GroupKind, namespace, name, owner string) reference {
	return reference{inventory.Child{GroupKind: kind, NamespacedName: types.NamespacedName{Namespace: namespace, Name: name}}, owner}
}

func referenceTo(obj *unstructured.Unstructured, owner string) reference {
	return newReference(obj.GroupVersionKind().GroupKind(), obj.GetNamespace(), obj.GetName(), owner)
}

func (f *Finding) reference() reference {
	return newReference(f.groupKind(), f.Namespace, f.Name, f.Owner)
}

func (r reference) compare(other reference) int {
	return cmp.Or(byString(r.GroupKind, other.GroupKind), byString(r.NamespacedName, other.NamespacedName), strings.Compare(r.owner, other.owner))
}
