package drift_test

import (
	"context"
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"
	"sigs.k8s.io/controller-runtime/pkg/client/interceptor"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
)

// eachFake runs a test on the fake client, with and without managedFields.
func eachFake(t *testing.T, test func(t *testing.T, c client.Client, writes *int)) {
	for _, managedFields := range []bool{false, true} {
		t.Run(fmt.Sprint("managedFields=", managedFields), func(t *testing.T) {
			writes, scheme := 0, testcluster.NewScheme()
			must(t, testcluster.AddWidget(scheme))
			builder := fake.NewClientBuilder().WithScheme(scheme).WithInterceptorFuncs(interceptor.Funcs{
				Patch: func(ctx context.Context, c client.WithWatch, obj client.Object, patch client.Patch, opts ...client.PatchOption) error {
					writes++
					return c.Patch(ctx, obj, patch, opts...)
				},
			})
			if managedFields {
				builder.WithReturnManagedFields()
			}
			test(t, builder.Build(), &writes)
		})
	}
}

func TestFakeClient(t *testing.T) {
	secret := func(password string) *corev1.Secret {
		return &corev1.Secret{ObjectMeta: named("db"), StringData: map[string]string{"password": password}}
	}
	widget := func(size int) client.Object {
		return &testcluster.Widget{ObjectMeta: named("w"), Spec: testcluster.WidgetSpec{Size: size, Balancer: &testcluster.Balancer{}}}
	}
	untyped := func(size int) client.Object {
		return &unstructured.Unstructured{Object: map[string]any{
			"apiVersion": "x.io/v1", "kind": "X", "metadata": map[string]any{"namespace": "shop", "name": "x"}, "spec": map[string]any{"size": size},
		}}
	}
	tests := []struct {
		name          string
		first, second client.Object
		opts          []drift.Option
		at            string
		edit, want    any
	}{
		{"a field", web("web:1"), web("web:2"), nil, "$c/image", "other", "web:2"},
		{"a removal", web("web:1", corev1.EnvVar{Name: "A"}), web("web:1"), nil, "$c/name", "renamed", "app"},
		{"a Secret", secret("one"), secret("two"), nil, "/data/password", "eA==", "dHdv"},
		{"an exact path", settings("a"), settings("b"), []drift.Option{drift.Exact("data")}, "/data/stray", "x", nil},
		{"a watched path", web("web:1"), web("web:2"), []drift.Option{drift.Watch("spec.replicas")}, "/spec/replicas", int64(5), int64(2)},
		{"a typed custom resource", widget(1), widget(2), nil, "/spec/balancer/enabled", true, false},
		{"an unstructured one", untyped(1), untyped(2), nil, "/spec/size", int64(9), int64(2)},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			eachFake(t, func(t *testing.T, c client.Client, writes *int) {
				tracker, live := newTracker(t, c, test.opts...), &unstructured.Unstructured{}
				ensure := func(desired client.Object, want drift.Action) {
					t.Helper()
					if result, err := tracker.Ensure(t.Context(), desired, drift.Into(live)); err != nil || result.Action != want {
						t.Fatalf("got %s, %v, want %s", result, err, want)
					}
					*writes = 0
					for _, again := range []*drift.Tracker{tracker, newTracker(t, c, test.opts...)} {
						if result, err := again.Ensure(t.Context(), desired); err != nil || result.Action != drift.Unchanged || *writes > 0 {
							t.Fatalf("after %s: got %s, %v, with %d writes", want, result, err, *writes)
						}
					}
				}
				ensure(test.first, drift.Created)
				ensure(test.second, drift.Updated)
				pointer.Set(live.Object, test.at, test.edit)
				must(t, c.Update(t.Context(), live))
				ensure(test.second, drift.Repaired)
				if got := pointer.Get(live.Object, test.at); got != test.want || pointer.Get(live.Object, "$c/env") != nil || pointer.Get(live.Object, "$pod/containers/1") != nil {
					t.Errorf("%s is %v, want %v, in %v", test.at, got, test.want, live.Object["spec"])
				}
				must(t, c.Delete(t.Context(), live))
				ensure(test.second, drift.Created)
			})
		})
	}
}

func TestFakeClientPrunes(t *testing.T) {
	eachFake(t, func(t *testing.T, c client.Client, _ *int) {
		tracker, parent, other := newTracker(t, c), web("a"), web("b")
		other.Name = "other"
		theirs := settings("a")
		theirs.Name = "theirs"
		for child, parent := range map[client.Object]client.Object{settings("a"): parent, theirs: other} {
			_, err := tracker.Ensure(t.Context(), child, drift.ControlledBy(parent))
			must(t, err)
		}
		for _, want := range []string{"[Pruned ConfigMap shop/settings]", "[]"} {
			if results, err := tracker.Prune(t.Context(), parent, nil, &corev1.ConfigMap{}); err != nil || fmt.Sprint(results) != want {
				t.Errorf("got %v, %v, want %s", results, err, want)
			}
		}
	})
}
