package situations_test

import (
	"fmt"
	"testing"

	"github.com/hashdrift/hashdrift/drift"
)

// An object outlives the API version at which it was written.

// The record names the fields of the old version. What desired has dropped must go all the same, and what it spells anew must
// stay.
func TestMovingToAnotherAPIVersion(t *testing.T) {
	t.Parallel()
	const (
		autoscaler = `{kind: HorizontalPodAutoscaler, apiVersion: autoscaling/v2, metadata: {name: h}, spec: {maxReplicas: 5, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}}}`
		target     = "/spec/metrics/0/resource/target/averageUtilization"
	)
	metric := func(name string, percent int) string {
		return fmt.Sprintf(`{type: Resource, resource: {name: %s, target: {type: Utilization, averageUtilization: %d}}}`, name, percent)
	}
	cpu := func(percent int) fields { return fields{"/spec/metrics": "[" + metric("cpu", percent) + "]"} }
	v1 := fields{"/apiVersion": "autoscaling/v1"}
	v1Tuned := fields{"/apiVersion": "autoscaling/v1", "/spec/minReplicas": "2", "/spec/targetCPUUtilizationPercentage": "50"}
	tests := []struct {
		reason         string
		from, edit, to fields
		want           string
	}{
		{"a dropped target returns to its default", v1Tuned, nil, nil, "80"},
		{"also on the way back", cpu(50), nil, v1, "80"},
		{"a target that is spelt anew stays", v1Tuned, nil, cpu(50), "50"},
		{"a new target lands", v1Tuned, nil, cpu(60), "60"},
		{"a metric that another manager added stays", v1Tuned, fields{"/spec/metrics": "[" + metric("memory", 70) + ", " + metric("cpu", 50) + "]"}, nil, "70"},
	}
	for _, test := range tests {
		t.Run(test.reason, func(t *testing.T) {
			s := newScene(t)
			s.landsAs(drift.Created, s.set(s.object(autoscaler), test.from))
			s.edit(s.object(autoscaler), "tuner", test.edit)
			desired := s.set(s.object(autoscaler), test.to)
			s.landsAs(drift.Updated, desired)
			s.want(s.object(autoscaler), fields{target: test.want, "/spec/minReplicas": "1"})
			s.restart()
			s.landsAs(drift.Unchanged, desired)
		})
	}
}

// atVersion returns obj's name at another API version.
func atVersion(obj *object, version string) *object {
	other := blank(obj)
	other.SetAPIVersion(obj.GroupVersionKind().Group + "/" + version)
	return other
}

// The server cannot convert the other manager's entry any more, and so refuses every apply.
func TestEntryAtADroppedAPIVersion(t *testing.T) {
	const schema = `{size: {type: integer}}`
	s := newScene(t)
	s.define(schema, "v1alpha1")
	desired := s.thing(`{size: 1}`)
	s.lands(desired)
	s.edit(atVersion(desired, "v1alpha1"), "its-controller", fields{"/metadata/finalizers": `[lab.test/hold]`})
	s.define(schema)
	s.lands(s.set(desired, fields{"/spec/size": "2"}))
	s.want(desired, fields{"/spec/size": "2", "/metadata/finalizers": `[lab.test/hold]`})
	s.rests(desired)
}

// The entry that no longer converts is our own, and what it held must still go when desired drops it.
func TestOurEntryAtADroppedAPIVersion(t *testing.T) {
	const schema = `{size: {type: integer}, tier: {type: string}, note: {type: string}}`
	s := newScene(t)
	s.define(schema, "v1alpha1")
	desired := s.thing(`{size: 2}`)
	s.lands(s.set(atVersion(desired, "v1alpha1"), fields{"/spec": `{size: 1, tier: gold}`}))
	s.edit(desired, "another-team", fields{"/spec/note": "theirs"})
	s.define(schema)
	s.restart()
	s.lands(desired)
	s.want(desired, fields{"/spec": `{size: 2, note: theirs}`})
	s.rests(desired)
}
