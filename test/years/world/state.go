// Package world is the part of a cluster that one history plays in: two namespaces, Kubernetes' real controllers, and
// stand-ins for the kubelet and the storage driver. It follows the server by watches, and can tell when the
// controllers have done all that they will. So a history needs no fixed waits, and plays the same way each time.
//
// An error of the server ends a history with a panic.
package world

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// State is what the server has. Its objects have their kind set, and must not be changed.
// No two objects of one kind have the same name, even in different namespaces.
type State map[key]client.Object

type key struct {
	goType reflect.Type
	name   string
}

func keyOf(obj client.Object) key { return key{reflect.TypeOf(obj), obj.GetName()} }

// IsSame tells whether two objects have the same type and name.
func IsSame(a, b client.Object) bool { return keyOf(a) == keyOf(b) }

// Get returns the object of that type and name, or nil.
func Get[T client.Object](s State, name string) T {
	obj, _ := s[key{reflect.TypeFor[T](), name}].(T)
	return obj
}

// All returns the objects of one type in the order of their names.
func All[T client.Object](s State) (all []T) {
	for _, obj := range s {
		if typed, ok := obj.(T); ok {
			all = append(all, typed)
		}
	}
	slices.SortFunc(all, func(a, b T) int {
		return cmp.Or(cmp.Compare(a.GetName(), b.GetName()), cmp.Compare(KindOf(a), KindOf(b)))
	})
	return all
}

// Owned returns those of them that name the owner in a reference.
func Owned[T client.Object](s State, owner client.Object) []T {
	return slices.DeleteFunc(All[T](s), func(obj T) bool { return !IsOwnedBy(obj, owner.GetUID()) })
}

// Like returns the object with the type and the name of obj, or nil.
func (s State) Like(obj client.Object) client.Object { return s[keyOf(obj)] }

// WithUID returns the object that has this uid, or nil.
func (s State) WithUID(uid types.UID) client.Object {
	for _, obj := range s {
		if obj.GetUID() == uid {
			return obj
		}
	}
	return nil
}

// Snapshot returns a state that later changes do not reach.
func (s State) Snapshot() State { return maps.Clone(s) }

// KindOf returns the kind of a stored object.
func KindOf(obj client.Object) string { return obj.GetObjectKind().GroupVersionKind().Kind }

// NameOf returns the kind and the name of a stored object, for a message.
func NameOf(obj client.Object) string { return KindOf(obj) + " " + obj.GetName() }

// IsOwnedBy tells whether the object has an owner reference with this uid.
func IsOwnedBy(obj client.Object, uid types.UID) bool {
	return slices.ContainsFunc(obj.GetOwnerReferences(), func(r metav1.OwnerReference) bool { return r.UID == uid })
}

// IsTerminating tells whether the object's deletion has begun.
func IsTerminating(obj client.Object) bool { return obj.GetDeletionTimestamp() != nil }

// Must ends the history on an error.
func Must(err error) {
	if err != nil {
		panic(err)
	}
}
