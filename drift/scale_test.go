package drift_test

import (
	"context"
	"fmt"
	"runtime"
	"sync/atomic"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/uuid"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"

	"github.com/hashdrift/hashdrift/drift"
)

// fleet stands for a cache in which every name has the same settled object, except those that are gone.
type fleet struct {
	client.Client
	live *appsv1.Deployment
	gone func(name string) bool
}

func newFleet(t testing.TB, desired *appsv1.Deployment) *fleet {
	f := &fleet{Client: fake.NewClientBuilder().WithReturnManagedFields().Build(), live: &appsv1.Deployment{}, gone: func(string) bool { return false }}
	_, err := newTracker(t, f.Client).Ensure(t.Context(), desired, drift.Into(f.live))
	must(t, err)
	// A server would give these. Without its protocol, the port is not the item that managedFields lists, and the live digest fails.
	f.live.UID = uuid.NewUUID()
	f.live.Spec.Template.Spec.Containers[0].Ports[0].Protocol = corev1.ProtocolTCP
	return f
}

func (f *fleet) Get(_ context.Context, key types.NamespacedName, obj client.Object, _ ...client.GetOption) error {
	if f.gone(key.Name) {
		return apierrors.NewNotFound(schema.GroupResource{}, key.Name)
	}
	if deployment, ok := obj.(*appsv1.Deployment); ok {
		*deployment = *f.live
		return nil
	}
	return f.Scheme().Convert(f.live, obj, nil)
}

func heap() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // which empties the pools
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestMemoryIsBounded(t *testing.T) {
	const objects = 20_000
	for _, test := range []struct {
		name    string
		deleted bool
		limit   int
	}{{"1 KiB for each object", false, objects << 10}, {"nothing for deleted ones", true, 512 << 10}} {
		desired := web("a")
		cache := newFleet(t, desired)
		cache.gone = func(name string) bool { return test.deleted && name != desired.Name }
		tracker, before := newTracker(t, cache), heap()
		for i := range objects {
			desired.Name = fmt.Sprint("a-child-with-a-name-of-the-usual-length-", i)
			if result, err := tracker.Ensure(t.Context(), desired); err != nil || result.Action != drift.Unchanged {
				t.Fatalf("got %s, %v", result, err)
			}
		}
		grown := heap() - before
		if t.Logf("%s: %d bytes per object", test.name, grown/objects); grown > test.limit {
			t.Errorf("%s: the heap grew by %d bytes, and the limit is %d", test.name, grown, test.limit)
		}
		runtime.KeepAlive(tracker)
	}
}

func TestDesiredChangedInPlaceIsSeen(t *testing.T) {
	desired := web("a")
	tracker := newTracker(t, newFleet(t, desired), drift.ReportOnly())
	if result, err := tracker.Ensure(t.Context(), desired); err != nil || result.Action != drift.Unchanged {
		t.Fatalf("got %s, %v", result, err)
	}
	desired.Spec.Template.Spec.Containers[0].Image = "b"
	if result, err := tracker.Ensure(t.Context(), desired); err != nil || result.Action != drift.Skipped {
		t.Errorf("got %s, %v", result, err)
	}
}

func BenchmarkCheck(b *testing.B) {
	for _, items := range []int{100, 1000, 10000} {
		env := make([]corev1.EnvVar, items)
		for i := range env {
			env[i] = corev1.EnvVar{Name: fmt.Sprint("VARIABLE_", i), Value: "value"}
		}
		live := newFleet(b, web("a", env...)).live
		for _, image := range []string{"a", "b"} {
			desired := web(image, env...)
			b.Run(fmt.Sprintf("inSync=%t/items=%d", image == "a", items), func(b *testing.B) {
				for b.Loop() {
					if report, err := drift.Check(desired, live, owner); err != nil || report.InSync() != (image == "a") {
						b.Fatal(report, err)
					}
				}
			})
		}
	}
}

// Run with -cpu 1,2: the time of an operation should halve.
func BenchmarkSettledInParallel(b *testing.B) {
	tracker := newTracker(b, newFleet(b, web("a")))
	var workers atomic.Int64
	b.ResetTimer()
	b.RunParallel(func(pb *testing.PB) {
		desired := web("a")
		desired.Name = fmt.Sprint("web-", workers.Add(1))
		for pb.Next() {
			if result, err := tracker.Ensure(context.Background(), desired); err != nil || result.Action != drift.Unchanged {
				b.Error(result, err)
			}
		}
	})
}
