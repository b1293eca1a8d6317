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

// Wait is a child's wait for others of its set: those of After, and its configs. The zero value is no wait.
type Wait struct {
	Reason string
	// IsForTurns is set if each child that it waits for only waits for its own turn.
	IsForTurns bool
}

func (w *Wait) add(m *Member, reason string) {
	w.IsForTurns = m.WaitsForItsTurn && (w.IsForTurns || w.Reason == "")
	w.Reason = cmp.Or(w.Reason, m.String()+reason)
}

// WaitFor is about the children of After that still hold the target back. Its reason names the first.
func (s *Set) WaitFor(after []client.Object, t *target.Target, sources *read.Sources) (wait Wait, err error) {
	for _, child := range after {
		m, err := s.find(child, sources)
		if err != nil {
			return wait, engine.OptionError("After", err)
		}
		if reason := m.whyNotBefore(t); reason != "" {
			wait.add(m, reason)
		}
	}
	return wait, nil
}

// WaitForConfig returns the reason for a workload's change to wait, if the config is a child that has failed or waits.
func (c *Call) WaitForConfig(key memory.Key) string {
	if !c.Set.IsHeldBack(key) {
		return ""
	}
	c.Wait.add(c.Set.member(key), isNotAsDesired)
	return c.Wait.Reason
}

const isNotAsDesired = " is not as desired yet"

func (m *Member) whyNotBefore(t *target.Target) string {
	switch {
	case m.Verdict.Status == readiness.Failed:
		return " has failed"
	case !m.isReady() && !bindsForPodsOf(t, m):
		return " is not ready"
	case !m.Settled:
		return isNotAsDesired
	}
	return ""
}

// RollsOn is told of each config that a workload of the set rolls on.
func (s *Set) RollsOn(config memory.Key) {
	if s != nil && !s.HasEnsured(config) {
		s.rolledOn = append(s.rolledOn, config)
	}
}

// CheckOrder returns an error for a config that was ensured only after a workload that rolls on it. The pods would
// restart on each edit to it, and again after the repair.
func (s *Set) CheckOrder() error {
	if i := slices.IndexFunc(s.rolledOn, s.HasEnsured); i >= 0 {
		name := s.member(s.rolledOn[i]).String()
		return fmt.Errorf("option RollOn: %s has to be ensured before the workload that rolls on it", name)
	}
	return nil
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
