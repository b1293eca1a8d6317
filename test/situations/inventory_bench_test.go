package situations_test

import (
	"fmt"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	crcluster "sigs.k8s.io/controller-runtime/pkg/cluster"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// BenchmarkInventory gives the time that a set of ConfigMaps takes with Inventory, as a multiple of the time
// that it takes with the kind given to Finish: to create the children, for a settled pass, and to prune them all.
func BenchmarkInventory(b *testing.B) {
	for _, children := range []int{5, 500, 5000} {
		b.Run(fmt.Sprint("children=", children), func(b *testing.B) {
			for b.Loop() {
				plain, listed := timeALife(b, children, []client.Object{&corev1.ConfigMap{}}), timeALife(b, children, nil, drift.Inventory())
				for i, phase := range []string{"create", "settled", "prune"} {
					b.ReportMetric(float64(listed[i])/float64(plain[i]), phase+"-ratio")
					b.ReportMetric(float64(listed[i].Microseconds())/float64(children), phase+"-µs/child")
				}
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}

func timeALife(b *testing.B, count int, kinds []client.Object, opts ...drift.Option) (phases [3]time.Duration) {
	ctx := b.Context()
	manager, err := crcluster.New(cluster.Config)
	must(b, err)
	go func() { _ = manager.Start(ctx) }() // It ends with the benchmark, and a failure to start shows in the first pass.
	_, err = manager.GetCache().GetInformer(ctx, &corev1.ConfigMap{})
	must(b, err)
	manager.GetCache().WaitForCacheSync(ctx)
	tracker, err := drift.NewForManager(manager, owner, opts...)
	must(b, err)

	parent := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{GenerateName: "bench-", Namespace: "default"}}
	must(b, cluster.Admin.Create(ctx, parent))
	children := make([]client.Object, count)
	for i := range children {
		children[i] = &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint(parent.Name, "-", i), Namespace: "default"}, Data: map[string]string{"a": "b"}}
	}
	timed := func(passes int, wanted []client.Object, want drift.Action) time.Duration {
		start := time.Now()
		for range passes {
			set := tracker.For(parent)
			for _, child := range wanted {
				set.Ensure(ctx, child)
			}
			outcome, err := set.Finish(ctx, kinds...)
			if err != nil || !outcome.Settled || len(outcome.Results) != count || outcome.Results[count-1].Action != want {
				b.Fatalf("got %.300s, %v", fmt.Sprint(outcome.Results), err)
			}
		}
		return time.Since(start) / time.Duration(passes)
	}
	phases[0] = timed(1, children, drift.Created)
	testcluster.Eventually(b, patience, func() error {
		return manager.GetCache().Get(ctx, client.ObjectKeyFromObject(children[count-1]), &corev1.ConfigMap{})
	})
	timed(1, children, drift.Unchanged)
	phases[1] = timed(200_000/count, children, drift.Unchanged)
	phases[2] = timed(1, nil, drift.Pruned)
	return phases
}
