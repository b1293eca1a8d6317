package sets

import (
	"cmp"
	"fmt"
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/cluster/read"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/core/readiness"
	"github.com/hashdrift/hashdrift/internal/core/target"
	"github.com/hashdrift/hashdrift/internal/engine"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/workload"
)

// ReasonToWait is about the first of the children of After that still holds the target back. It is empty if none does.
func (s *Set) ReasonToWait(after []client.Object, t *target.Target, sources *read.Sources) (string, error) {
	for _, child := range after {
		m, err := s.find(child, sources)
		switch {
		case err != nil:
			return "", engine.OptionError("After", err)
		case m.Verdict.Status == readiness.Failed:
			return m.String() + " has failed", nil
		case !m.Settled || !(m.isReady() || bindsForPodsOf(t, m)):
			return m.String() + " is not ready", nil
		}
	}
	return "", nil
}

func (s *Set) find(child client.Object, sources *read.Sources) (*Member, error) {
	gvk, err := sources.KindOf(child)
	if err != nil {
		return nil, err
	}
	key := memory.KeyOf(child, gvk)
	clusterScoped := key // Such a child may have been given a namespace, which its key lacks.
	clusterScoped.Namespace = ""
	if m := cmp.Or(s.member(key), s.member(clusterScoped)); m != nil {
		return m, nil
	}
	return nil, fmt.Errorf("%s has not been ensured earlier in this set", object.Name(gvk.Kind, key.NamespacedName))
}

// bindsForPodsOf tells whether a child is an unbound claim that the target mounts. It may bind only once it has a pod.
func bindsForPodsOf(t *target.Target, m *Member) bool {
	if *m.Verdict != readiness.Unbound || m.Key.Namespace != t.Key.Namespace {
		return false
	}
	desired, err := t.Tree()
	if err != nil {
		return false // Judging the target reports the error.
	}
	obj := object.Wrap(desired)
	obj.SetName(t.Key.Name)
	w := workload.Of(obj, t.GVK)
	return w != nil && slices.Contains(w.Uses(), workload.Reference{Kind: workload.Claim, Name: m.Key.Name})
}
