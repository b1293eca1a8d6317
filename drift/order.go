package drift

import (
	"fmt"
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/core/readiness"
	"github.com/hashdrift/hashdrift/internal/core/target"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/workload"
)

// reasonToWait is about the first of the children that still holds the target back. It is empty if none does.
func (s *Set) reasonToWait(after []client.Object, t *target.Target) (string, error) {
	for _, child := range after {
		i, err := s.indexOf(child)
		if err != nil {
			return "", named("After", err)
		}
		switch result := s.results[i]; {
		case result.hasFailed():
			return s.members[i].String() + " has failed", nil
		case result.Settled() && (result.Ready || bindsForPodsOf(t, result)):
		default:
			return s.members[i].String() + " is not ready", nil
		}
	}
	return "", nil
}

func (s *Set) indexOf(child client.Object) (int, error) {
	gvk, err := s.tracker.client.GroupVersionKindFor(child)
	if err != nil {
		return 0, err
	}
	// A cluster-scoped child may have been given a namespace, which its key lacks.
	for _, namespace := range []string{child.GetNamespace(), ""} {
		key := memory.Key{GroupKind: gvk.GroupKind(), NamespacedName: client.ObjectKey{Namespace: namespace, Name: child.GetName()}}
		if i, ok := s.latest[key]; ok {
			return i, nil
		}
	}
	return 0, fmt.Errorf("%s has not been ensured earlier in this set", object.Name(gvk.Kind, client.ObjectKeyFromObject(child)))
}

// bindsForPodsOf tells whether a child is an unbound claim that the target mounts. It may bind only once it has a pod.
func bindsForPodsOf(t *target.Target, child Result) bool {
	if *child.readiness != readiness.Unbound || child.Key.Namespace != t.Key.Namespace {
		return false
	}
	desired, err := t.Tree()
	if err != nil {
		return false // Judging the target reports the error.
	}
	obj := object.Wrap(desired)
	obj.SetName(t.Key.Name)
	w := workload.Of(obj, t.GVK)
	return w != nil && slices.Contains(w.Uses(), workload.Reference{Kind: workload.Claim, Name: child.Key.Name})
}
