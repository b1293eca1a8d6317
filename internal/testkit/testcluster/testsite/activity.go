package testsite

import (
	"errors"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// Metric sums a counter or a gauge over its labels. The registry is the process's, so it also counts the sites that run in parallel.
func (s *Site) Metric(name string) (sum int) {
	families, err := metrics.Registry.Gather()
	must(s, err)
	for _, family := range families {
		for _, m := range family.GetMetric() {
			if family.GetName() == name {
				sum += int(m.GetCounter().GetValue() + m.GetGauge().GetValue())
			}
		}
	}
	return sum
}

// Reconciles counts those that have ended.
func (s *Site) Reconciles() int { return s.Metric("controller_runtime_reconcile_total") }

// Idle waits until the operator has run no reconcile for a second.
func (s *Site) Idle(patience time.Duration) {
	s.Helper()
	testcluster.Eventually(s, patience, func() error {
		before := s.Reconciles()
		if time.Sleep(time.Second); s.Reconciles() > before || s.Metric("controller_runtime_active_workers") > 0 {
			return errors.New("the operator is still busy")
		}
		return nil
	})
}

// ObjectCalls returns the requests since the last look, less discovery, lists, watches and events.
func (s *Site) ObjectCalls() []string {
	return slices.DeleteFunc(s.Traffic.Take(), func(request string) bool {
		_, rest, _ := strings.Cut(request, "/namespaces/")
		return strings.Contains(rest, "/events") || strings.Count(rest, "/") < 2 && len(testcluster.Writes([]string{request})) == 0
	})
}

// Watch follows every version of the namespace's objects of one kind on the server, until the test ends.
func (s *Site) Watch(list client.ObjectList, observe func(watch.Event)) {
	c, err := client.NewWithWatch(s.cluster.Config, client.Options{Scheme: s.cluster.Scheme})
	must(s, err)
	// With no version, the server waits for its watch cache to catch up, and may give up while no such object changes.
	fromCache := &client.ListOptions{Namespace: s.Namespace, Raw: &metav1.ListOptions{ResourceVersion: "0"}}
	events, err := c.Watch(s.Context(), list, fromCache)
	must(s, err)
	stopped := make(chan struct{})
	s.Cleanup(func() { <-stopped })
	go func() {
		defer close(stopped)
		for event := range events.ResultChan() {
			if event.Type != watch.Error {
				observe(event)
			} else if s.Context().Err() == nil {
				s.Errorf("the watch on %T has failed: %v", list, event.Object)
			}
		}
		if s.Context().Err() == nil {
			s.Errorf("the watch on %T has ended early", list)
		}
	}()
}
