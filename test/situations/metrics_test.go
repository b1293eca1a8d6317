package situations_test

import (
	"fmt"
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// Metrics belong to the process, so a test that compares them uses newSerialScene, and has no parallel parent.

// counters returns hashdrift's metrics, by name and label values. All tests add to them, so one that compares them must be
// serial.
func counters(t *testing.T) map[string]float64 {
	families, err := metrics.Registry.Gather()
	must(t, err)
	values := map[string]float64{}
	for _, family := range families {
		for _, metric := range family.GetMetric() {
			name := family.GetName()
			for _, label := range metric.GetLabel() {
				name += " " + label.GetValue()
			}
			values[strings.ReplaceAll(name, " "+owner, "")] = metric.GetCounter().GetValue()
		}
	}
	return values
}

// gauged returns hashdrift_objects for the owner's objects of one kind, by state.
func gauged(t *testing.T, kind string) map[string]float64 {
	families, err := metrics.Registry.Gather()
	must(t, err)
	values := map[string]float64{}
	for _, family := range families {
		for _, metric := range family.GetMetric() {
			labels := map[string]string{}
			for _, label := range metric.GetLabel() {
				labels[label.GetName()] = label.GetValue()
			}
			if family.GetName() == "hashdrift_objects" && labels["owner"] == owner && labels["kind"] == kind {
				values[labels["state"]] = metric.GetGauge().GetValue()
			}
		}
	}
	return values
}

// An alert on the gauge has to end when its cause does. The test is serial, because the gauge belongs to the process.
func TestGaugeRisesAndFalls(t *testing.T) {
	s := newSerialScene(t)
	s.manage(allNamespaces)
	before := gauged(t, "ConfigMap")
	expect := func(why string, paused, backedOff, failing float64) {
		t.Helper()
		testcluster.Eventually(t, patience, func() error {
			now := gauged(t, "ConfigMap")
			for state, want := range map[string]float64{"paused": paused, "backed_off": backedOff, "failing": failing} {
				if got, exported := now[state]; !exported || got-before[state] != want {
					return fmt.Errorf("%s: the gauge went from %v to %v, and %s should be up by %v", why, before, now, state, want)
				}
			}
			return nil
		})
	}
	edit := func(child client.Object, changes fields) {
		s.edit(blank(child), "rival", changes)
		s.cached(child)
	}
	parent, a, b := s.typedParent("parent"), s.typedConfigMap("a", "1"), s.typedConfigMap("b", "1")
	s.finishesAs("Created Created", parent, with(a), with(b))
	expect("all is well", 0, 0, 0)

	for range 2 {
		s.finishesAs("Failed Unchanged", parent, with(s.invalidConfigMap("a")), with(b))
	}
	expect("an object counts once, however often it fails", 0, 0, 1)
	for _, actions := range []string{"Unchanged Repaired", "Unchanged Repaired", "Unchanged BackedOff"} {
		edit(b, fields{"/data/key": "theirs"})
		s.finishesAs(actions, parent, with(a), with(b))
	}
	expect("the failure is over, and a fight has begun", 0, 1, 0)
	edit(b, fields{pauseLabelAt: "why"})
	s.finishesAs("Unchanged Skipped", parent, with(a), with(b))
	expect("a person pauses the fight", 1, 0, 0)

	edit(parent, fields{pauseLabelAt: "freeze"})
	s.finishesAs("Unchanged Skipped", s.live(parent), with(a), with(b))
	expect("the parent is paused", 2, 0, 0)
	s.finishesAs("Skipped Skipped", s.live(parent), with(b))
	edit(parent, fields{pauseLabelAt: "null"})
	s.finishesAs("Skipped Pruned", s.live(parent), with(b))
	expect("the pause ends, and one child is pruned", 1, 0, 0)

	// No Reconcile follows, and this operator has no predicate that would see the child go.
	must(t, s.cluster.Admin.Delete(s.Context(), b))
	expect("the paused child is deleted", 0, 0, 0)
	s.landsAs(drift.Created, b)
	expect("it is created again", 0, 0, 0)
}
