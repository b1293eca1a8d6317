//go:build unix

package controller

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/examples/operator/api/v1alpha1"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// BenchmarkSettledSet compares the CPU time of a settled set with that of CreateOrUpdate, over the same six
// children and from one manager's cache. The set also reads readiness, keeps an inventory and a source, and prunes, which its peer does not.
// Each side has an App of its own, and building the desired objects is left out on both.
//
// "plain" has no options. "rolling" has the example's FromLive, RollOn and After, and there the peer keeps the password and a checksum.
// "stripped" has a cache without managedFields. That is the peer's best case, since it compares those byte by byte.
func BenchmarkSettledSet(b *testing.B) {
	stripped := cache.Options{DefaultTransform: cache.TransformStripManagedFields()}
	for _, variant := range []struct {
		name    string
		rolls   bool
		caching cache.Options
	}{
		{name: "plain"},
		{name: "rolling", rolls: true},
		{name: "plain-stripped", caching: stripped},
		{name: "rolling-stripped", rolls: true, caching: stripped},
	} {
		b.Run(variant.name, func(b *testing.B) {
			s, rolls := newSite(b), variant.rolls
			mgr := s.NewManager(variant.caching)
			s.Run(mgr)
			tracker, err := drift.NewForManager(mgr, Owner, drift.Inventory())
			must(b, err)
			mgr.GetCache().WaitForCacheSync(b.Context())
			queue := workqueue.NewTypedRateLimitingQueue(workqueue.DefaultTypedControllerRateLimiter[reconcile.Request]())
			b.Cleanup(queue.ShutDown)
			must(b, tracker.Source(&v1alpha1.App{}).Start(b.Context(), queue))
			family := func(name string) children {
				app := s.app(name)
				app.Spec.Replicas = new(int32(0)) // which is ready with no kubelet
				must(b, cluster.Admin.Create(b.Context(), app))
				return childrenOf(app)
			}
			ours := family("ours")
			sides := []func(context.Context) error{
				func(ctx context.Context) error { return ours.reconcile(ctx, tracker, rolls) },
				peer{mgr.GetClient(), family("peer"), rolls}.reconcile,
			}
			for range 2 { // The controllers write to the new children for a moment.
				testcluster.Eventually(b, patience, func() error { return errors.Join(sides[0](b.Context()), sides[1](b.Context())) })
				time.Sleep(time.Second)
			}
			s.Traffic.Take()

			// The sides take turns, so that noise hits both alike.
			var spent [2]time.Duration
			const turn = 2000
			for b.Loop() {
				for i, side := range sides {
					spent[i] += cpuTime(b, turn, side)
				}
			}
			if requests := slices.DeleteFunc(s.Traffic.Take(), func(r string) bool { return strings.HasPrefix(r, "WATCH ") }); len(requests) > 0 {
				b.Errorf("the settled children cost %q", requests)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(spent[0])/float64(b.N*turn), "set-cpu-ns")
			b.ReportMetric(float64(spent[1])/float64(b.N*turn), "peer-cpu-ns")
			b.ReportMetric(float64(spent[0])/float64(spent[1]), "set/peer")
		})
	}
}

// reconcile returns an error unless every child was settled.
func (c children) reconcile(ctx context.Context, tracker *drift.Tracker, rolls bool) error {
	var forSecret, forWeb, forIngress []drift.Option
	if rolls {
		forSecret, forWeb, forIngress = []drift.Option{drift.FromLive(keepPassword)}, []drift.Option{drift.RollOn(c.config, c.secret)}, []drift.Option{drift.After(c.web)}
	}
	set := tracker.For(c.app)
	set.Ensure(ctx, c.config)
	set.Ensure(ctx, c.secret, forSecret...)
	set.Ensure(ctx, c.claim)
	set.Ensure(ctx, c.web, forWeb...)
	set.Ensure(ctx, c.service)
	set.Ensure(ctx, c.ingress, forIngress...)
	outcome, err := set.Finish(ctx)
	for _, result := range outcome.Results {
		if err == nil && result.Action != drift.Unchanged {
			return fmt.Errorf("got %s", result)
		}
	}
	return err
}

// cpuTime returns what the process spends on that many passes, with the collection of their garbage.
func cpuTime(b *testing.B, passes int, pass func(context.Context) error) time.Duration {
	used := func() time.Duration {
		var usage syscall.Rusage
		must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	start := used()
	for range passes {
		if err := pass(b.Context()); err != nil {
			b.Fatal(err)
		}
	}
	return used() - start
}
