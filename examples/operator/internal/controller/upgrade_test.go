package controller

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/watch"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/metrics"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/examples/operator/api/v1alpha1"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

var upgradedParents = flag.Int("parents", 200, "the number of parents in BenchmarkUpgrade")

const (
	places       = 5
	rollPatience = 30 * time.Second
	oldSidecar   = "proxy:1"
	newSidecar   = "proxy:2"
)

// BenchmarkUpgrade is the soak test of MaxRolling. A release with a new sidecar goes
// through a fleet, while the operator is killed at random and one workload never gets ready.
func BenchmarkUpgrade(b *testing.B) {
	parents := *upgradedParents
	if parents <= places {
		b.Fatalf("nothing would wait with only %d parents", parents)
	}
	u, limit := newUpgrade(b), patience*time.Duration(2+parents/20)
	for i := range parents {
		must(b, cluster.Admin.Create(b.Context(), u.app(fmt.Sprint("app-", i))))
	}
	seen := newRollouts()
	u.Watch(&appsv1.DeploymentList{}, func(event watch.Event) { seen.observe(event.Object.(*appsv1.Deployment)) })
	u.RunPodsIf(u.mayGetReady)
	u.startRelease(oldSidecar)
	u.awaitCount("complete Deployments", parents, limit, func() int { return seen.summary().complete[oldSidecar] })

	// No new pod gets ready yet, so the gauge has one right value.
	start := time.Now()
	u.startRelease(newSidecar)
	u.awaitCount("rollouts", places, rollPatience, func() int { return len(seen.summary().started) })
	u.awaitCount("workloads that wait, by the gauge", parents-places, rollPatience, u.waitingToRoll)
	broken := seen.summary().started[0]
	seen.expectToFail(broken)
	u.broken.Store(&broken)

	kills := 0
	for seen.summary().complete[newSidecar] < parents-1 {
		if time.Since(start) > limit {
			b.Fatalf("only %d of %d workloads have finished", seen.summary().complete[newSidecar], parents-1)
		}
		if u.killAtRandom() {
			kills++
			u.startRelease(newSidecar)
		}
	}
	u.awaitCount("workloads that wait, by the gauge", 0, patience, u.waitingToRoll)

	end := seen.summary()
	for _, fault := range end.faults {
		b.Error(fault)
	}
	if end.complete[newSidecar] != parents-1 {
		b.Errorf("%d workloads have finished, want all but %s", end.complete[newSidecar], broken)
	}
	if got := len(strings.Fields(u.Kubectl("get", "replicasets", "-o", "name"))); got != 2*parents {
		b.Errorf("there are %d ReplicaSets, want two for each parent", got)
	}
	b.ReportMetric(end.lastCompleteAt.Sub(start).Seconds(), "upgrade-s")
	b.ReportMetric(float64(kills), "kills")
	b.ReportMetric(float64(end.mostInPlaces), "most-rolling")
	b.ReportMetric(float64(end.mostWithBroken), "most-with-broken")
}

// upgrade is a site whose operator adds a sidecar to each Deployment.
type upgrade struct {
	*site
	// broken is the App whose new pods never get ready. Until it is chosen, no new pod does.
	broken atomic.Pointer[string]
	// writes tells whoever is listening that a write to a Deployment is about to be sent.
	writes chan struct{}
}

func newUpgrade(t testing.TB) *upgrade {
	u := &upgrade{site: newSite(t), writes: make(chan struct{})}
	u.Account = testcluster.Intercept(u.Account, func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
		if r.Method == http.MethodPatch && strings.Contains(r.URL.Path, "/deployments/") {
			select {
			case u.writes <- struct{}{}:
			default:
			}
		}
		return next.RoundTrip(r)
	})
	return u
}

// startRelease stops the operator, and starts one with that sidecar, a new manager and a new tracker.
func (u *upgrade) startRelease(sidecar string) {
	u.StartWith(func(mgr ctrl.Manager) error { return setUpRelease(mgr, sidecar) })
}

func setUpRelease(mgr ctrl.Manager, sidecar string) error {
	tracker, err := drift.NewForManager(mgr, Owner, drift.Inventory(), drift.MaxRolling(places, rollPatience))
	if err != nil {
		return err
	}
	ensure := func(ctx context.Context, req ctrl.Request) (ctrl.Result, error) {
		app := &v1alpha1.App{}
		if err := mgr.GetClient().Get(ctx, req.NamespacedName, app); err != nil {
			return ctrl.Result{}, err
		}
		config, secret, web := settings(app), credentials(app), deployment(app)
		pod := &web.Spec.Template.Spec
		pod.Containers = append(pod.Containers, corev1.Container{Name: "proxy", Image: sidecar})
		set := tracker.For(app)
		set.Ensure(ctx, config)
		set.Ensure(ctx, secret, drift.FromLive(keepPassword))
		set.Ensure(ctx, web, drift.RollOn(config, secret))
		outcome, err := set.Finish(ctx)
		return ctrl.Result{RequeueAfter: outcome.RequeueAfter}, err
	}
	return ctrl.NewControllerManagedBy(mgr).
		For(&v1alpha1.App{}).
		WatchesRawSource(tracker.Source(&v1alpha1.App{})).
		Complete(reconcile.Func(ensure))
}

// killAtRandom lets the operator run for a while, and then cancels its context around its next write to a Deployment.
// A waiting operator is mostly idle, so time alone would seldom hit a write. It returns false if no write came.
func (u *upgrade) killAtRandom() bool {
	time.Sleep(rand.N(8 * time.Second))
	select {
	case <-u.writes:
		time.Sleep(rand.N(20 * time.Millisecond))
		u.Stop()
		return true
	case <-time.After(5 * time.Second):
		return false
	}
}

// mayGetReady keeps a new pod pending for about a second, so that rollouts overlap and a kill finds some under way.
func (u *upgrade) mayGetReady(pod *corev1.Pod) bool {
	if sidecarOf(pod.Spec) == oldSidecar {
		return true
	}
	broken := u.broken.Load()
	if broken == nil || *broken == pod.Labels["app.kubernetes.io/name"] {
		return false
	}
	return time.Since(pod.CreationTimestamp.Time) > 1500*time.Millisecond
}

func sidecarOf(pod corev1.PodSpec) string { return pod.Containers[len(pod.Containers)-1].Image }

func (u *upgrade) awaitCount(what string, want int, limit time.Duration, count func() int) {
	u.Helper()
	testcluster.Eventually(u, limit, func() error {
		if u.Failed() {
			u.FailNow()
		}
		if got := count(); got != want {
			return fmt.Errorf("got %d %s, want %d", got, what, want)
		}
		return nil
	})
}

func (u *upgrade) waitingToRoll() (sum int) {
	families, err := metrics.Registry.Gather()
	must(u, err)
	for _, family := range families {
		for _, m := range family.GetMetric() {
			for _, label := range m.GetLabel() {
				if family.GetName() == "hashdrift_objects" && label.GetValue() == "waiting_to_roll" {
					sum += int(m.GetGauge().GetValue())
				}
			}
		}
	}
	return sum
}
