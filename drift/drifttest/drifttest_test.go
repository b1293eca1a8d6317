package drifttest_test

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"

	"github.com/hashdrift/hashdrift/drift/drifttest"
)

// recorder stands for the testing.T of an operator's test.
type recorder struct {
	testing.TB
	failures []string
}

func (r *recorder) Helper()                  {}
func (r *recorder) Context() context.Context { return context.Background() }
func (r *recorder) Errorf(format string, args ...any) {
	r.failures = append(r.failures, fmt.Sprintf(format, args...))
}

func configMap(value func() string) func() []client.Object {
	return func() []client.Object {
		return []client.Object{&corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "shop", Name: "peers"}, Data: map[string]string{"peers": value()}}}
	}
}

func TestSettles(t *testing.T) {
	peers := map[string]bool{"a": true, "b": true, "c": true, "d": true, "e": true}
	for name, test := range map[string]struct {
		value   func() string
		settles bool
	}{
		"sorted":      {func() string { return fmt.Sprint(slices.Sorted(maps.Keys(peers))) }, true},
		"map order":   {func() string { return fmt.Sprint(slices.Collect(maps.Keys(peers))) }, false},
		"a timestamp": {func() string { return time.Now().Format(time.RFC3339) }, false},
	} {
		r := &recorder{}
		drifttest.Settles(r, fake.NewClientBuilder().Build(), configMap(test.value))
		if (r.failures == nil) != test.settles || !test.settles && !strings.Contains(r.failures[0], "data.peers") {
			t.Errorf("%s: got %q", name, r.failures)
		}
	}
}

func ExampleSettles() {
	t, builds := &recorder{}, 0
	drifttest.Settles(t, fake.NewClientBuilder().Build(), configMap(func() string {
		builds++
		return fmt.Sprint("build ", builds)
	}))
	fmt.Println(t.failures[0])
	// Output: drifttest: not at rest in round 2: Updated ConfigMap shop/peers: data.peers: "build 1" -> "build 2"
}
