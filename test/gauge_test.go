package test_test

import (
	"fmt"
	"testing"

	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
)

// gauged returns hashdrift_objects for one owner's ConfigMaps, by state.
func gauged(t *testing.T, owner string) map[string]float64 {
	families, err := metrics.Registry.Gather()
	must(t, err)
	values := map[string]float64{}
	for _, family := range families {
		for _, metric := range family.GetMetric() {
			labels := map[string]string{}
			for _, label := range metric.GetLabel() {
				labels[label.GetName()] = label.GetValue()
			}
			if family.GetName() == "hashdrift_objects" && labels["owner"] == owner && labels["kind"] == "ConfigMap" {
				values[labels["state"]] = metric.GetGauge().GetValue()
			}
		}
	}
	return values
}

func TestGaugeRisesAndFalls(t *testing.T) {
	s := newScene(t)
	s.manage(ctrl.Options{})
	before := gauged(t, owner)
	expect := func(why string, paused, backedOff, failing float64) {
		t.Helper()
		testcluster.Eventually(t, patience, func() error {
			now := gauged(t, owner)
			for state, want := range map[string]float64{"paused": paused, "backed_off": backedOff, "failing": failing} {
				if got, exported := now[state]; !exported || got-before[state] != want {
					return fmt.Errorf("%s: the gauge went from %v to %v, and %s should be up by %v", why, before, now, state, want)
				}
			}
			return nil
		})
	}
	edit := func(child client.Object, changes pointer.Changes) {
		s.edit(child, "rival", changes)
		s.cached(child)
	}
	parent, a, b := s.parent("parent"), s.configMap("a", "1"), s.configMap("b", "1")
	s.passWith("Created Created", parent, with(a), with(b))
	expect("all is well", 0, 0, 0)

	for range 2 {
		s.passWith("Failed Unchanged", parent, with(s.invalid("a")), with(b))
	}
	expect("an object counts once, however often it fails", 0, 0, 1)
	for _, actions := range []string{"Unchanged Repaired", "Unchanged Repaired", "Unchanged BackedOff"} {
		edit(b, pointer.Changes{"/data/key": "theirs"})
		s.passWith(actions, parent, with(a), with(b))
	}
	expect("the failure is over, and a fight has begun", 0, 1, 0)
	edit(b, pointer.Changes{pauseLabel: "why"})
	s.passWith("Unchanged Skipped", parent, with(a), with(b))
	expect("a person pauses the fight", 1, 0, 0)

	edit(parent, pointer.Changes{pauseLabel: "freeze"})
	s.passWith("Unchanged Skipped", s.live(parent), with(a), with(b))
	expect("the parent is paused", 2, 0, 0)
	s.passWith("Skipped Skipped", s.live(parent), with(b))
	edit(parent, pointer.Changes{pauseLabel: nil})
	s.passWith("Skipped Pruned", s.live(parent), with(b))
	expect("the pause ends, and one child is pruned", 1, 0, 0)

	// No Reconcile follows, and this operator has no predicate that would see the child go.
	must(t, cluster.Admin.Delete(s.ctx, b))
	expect("the paused child is deleted", 0, 0, 0)
	s.ensure(drift.Created, b)
	expect("it is created again", 0, 0, 0)
}
