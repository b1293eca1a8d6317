package drift

import (
	"fmt"
	"reflect"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
)

// commonKind returns the kind of two objects, with no scheme to ask.
func commonKind(desired, live client.Object, owner string) (gvk schema.GroupVersionKind, err error) {
	if err := annotate.ValidateOwner(owner); err != nil {
		return gvk, err
	}
	sameType := reflect.TypeOf(desired) == reflect.TypeOf(live) && !object.IsUnstructured(live)
	wanted, err := object.Kind(desired)
	if err == nil && sameType {
		return wanted, nil
	}
	stored, liveErr := liveKind(live, owner)
	switch {
	case sameType:
		return stored, liveErr
	case liveErr != nil:
		return gvk, fmt.Errorf("live: %w", liveErr)
	case err != nil && (object.IsUnstructured(desired) || reflect.TypeOf(desired).Elem().Name() != stored.Kind):
		return gvk, fmt.Errorf("desired: %w", err)
	case err == nil && wanted != stored:
		return gvk, fmt.Errorf("desired is a %s %s, but live is a %s %s", wanted.GroupVersion(), wanted.Kind, stored.GroupVersion(), stored.Kind)
	}
	return stored, nil
}

// liveKind is object.Kind, also for a typed custom resource as a client returns it, with
// no apiVersion and kind: a scheme names a kind after its Go type, and our entry has the version.
func liveKind(live client.Object, owner string) (schema.GroupVersionKind, error) {
	gvk, err := object.Kind(live)
	if err == nil || object.IsUnstructured(live) {
		return gvk, err
	}
	if notes, _ := ownership.Applied(live, owner); notes != nil {
		return schema.FromAPIVersionAndKind(notes.APIVersion, reflect.TypeOf(live).Elem().Name()), nil
	}
	return gvk, err
}
