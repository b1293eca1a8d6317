package situations_test

import (
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	crcluster "sigs.k8s.io/controller-runtime/pkg/cluster"
	"sigs.k8s.io/yaml"

	"github.com/hashdrift/hashdrift/drift"
)

// BenchmarkWaitingRoll sets a pass for a roll that a gate holds back beside a settled one. Such a wait may last for a week.
func BenchmarkWaitingRoll(b *testing.B) {
	manager, err := crcluster.New(cluster.Config)
	must(b, err)
	go func() { _ = manager.Start(b.Context()) }() // It ends with the benchmark, and a failure to start shows in the first pass.
	manager.GetCache().WaitForCacheSync(b.Context())
	tracker, err := drift.NewForManager(manager, owner, gateShut)
	must(b, err)
	web := &appsv1.Deployment{}
	must(b, yaml.Unmarshal([]byte(`{metadata: {namespace: default, name: waiting}, spec: {`+podTemplate+`}}`), web))
	_, err = tracker.Ensure(b.Context(), web)
	must(b, err)
	for i, want := range []drift.Action{drift.Unchanged, drift.Waiting} {
		web.Spec.Template.Spec.Containers[0].Image = []string{"web:1", "web:2"}[i]
		b.Run(string(want), func(b *testing.B) {
			for b.Loop() {
				if result, err := tracker.Ensure(b.Context(), web); err != nil || result.Action != want {
					b.Fatal(result, err)
				}
			}
		})
	}
}
