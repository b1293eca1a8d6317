package test_test

import (
	"testing"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
)

func TestMovingToAnotherAPIVersion(t *testing.T) {
	const (
		autoscaler = `{kind: HorizontalPodAutoscaler, apiVersion: autoscaling/v2, metadata: {name: h}, spec: {maxReplicas: 5, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}}}`
		target     = "/spec/metrics/0/resource/target/averageUtilization"
	)
	metric := func(name string, percent int64) any {
		resource := map[string]any{"name": name, "target": map[string]any{"type": "Utilization", "averageUtilization": percent}}
		return map[string]any{"type": "Resource", "resource": resource}
	}
	cpu := func(percent int64) pointer.Changes {
		return pointer.Changes{"/spec/metrics": []any{metric("cpu", percent)}}
	}
	v1 := pointer.Changes{"/apiVersion": "autoscaling/v1"}
	v1Tuned := pointer.Changes{"/apiVersion": "autoscaling/v1", "/spec/minReplicas": int64(2), "/spec/targetCPUUtilizationPercentage": int64(50)}
	tests := []struct {
		reason         string
		from, edit, to pointer.Changes
		want           string
	}{
		{"a dropped target returns to its default", v1Tuned, nil, nil, "80"},
		{"also on the way back", cpu(50), nil, v1, "80"},
		{"a target that is spelt anew stays", v1Tuned, nil, cpu(50), "50"},
		{"a new target lands", v1Tuned, nil, cpu(60), "60"},
		{"a metric that another manager added stays", v1Tuned, pointer.Changes{"/spec/metrics": []any{metric("memory", 70), metric("cpu", 50)}}, nil, "70"},
	}
	for _, test := range tests {
		t.Run(test.reason, func(t *testing.T) {
			s := newScene(t)
			s.ensure(drift.Created, s.object(autoscaler, test.from))
			s.edit(s.object(autoscaler, nil), "tuner", test.edit)
			desired := s.object(autoscaler, test.to)
			s.ensure(drift.Updated, desired)
			s.expect(s.object(autoscaler, nil), map[string]string{target: test.want, "/spec/minReplicas": "1"})
			s.restart()
			s.ensure(drift.Unchanged, desired)
		})
	}
}
