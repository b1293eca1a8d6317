//go:build linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/test/conformance"
)

// BenchmarkAudit reports the plugin's time as a multiple of kubectl get -o json, and the peak memory of both.
// It then audits the same objects from a dump, in JSON and in YAML.
func BenchmarkAudit(b *testing.B) {
	objects, err := conformance.Load(conformance.OwnManifests(), "/storefront")
	must(b, err)
	const types = "deployments,services,configmaps,ingresses,horizontalpodautoscalers,poddisruptionbudgets"
	tracker, err := drift.New(cluster.Admin, owner)
	must(b, err)
	for _, count := range []int{1000, 10000} {
		namespace := fmt.Sprint("fleet-", count)
		kubectl(b, "create", "namespace", namespace)
		var writers errgroup.Group
		writers.SetLimit(8)
		for i := range count {
			obj := objects[i%len(objects)].DeepCopy()
			obj.SetNamespace(namespace)
			obj.SetName(fmt.Sprint("storefront-", i))
			if obj.GetKind() == "Deployment" {
				obj.Object["spec"].(map[string]any)["paused"] = true // so that no controller competes for the cores
			}
			writers.Go(func() error {
				_, err := tracker.Ensure(b.Context(), obj)
				return err
			})
		}
		must(b, writers.Wait())
		b.Run(fmt.Sprint("objects=", count), func(b *testing.B) {
			var ours, theirs usage
			for range 3 {
				theirs.add(b, cluster.Command(testcluster.Binary("kubectl"), "get", types, "-n", namespace, "-o", "json"))
				ours.add(b, command(b, "audit", types, "-n", namespace))
			}
			if o := run(b, "", "audit", types, "-n", namespace); !strings.Contains(o.out, fmt.Sprint(count, " intact")) {
				b.Fatalf("the audit ends with %s", o.out[max(0, len(o.out)-200):])
			}
			b.ReportMetric(ours.time.Seconds()/theirs.time.Seconds(), "x-kubectl")
			b.ReportMetric(ours.time.Seconds()/3, "s")
			b.ReportMetric(ours.peak, "MiB")
			b.ReportMetric(theirs.peak, "kubectl-MiB")
		})
		for _, format := range []string{"json", "yaml"} {
			b.Run(fmt.Sprintf("objects=%d/dump=%s", count, format), func(b *testing.B) {
				dump := kubectl(b, "get", types, "-n", namespace, "-o", format, "--show-managed-fields")
				var ours usage
				var out strings.Builder
				cmd := command(b, "audit", "-f", "-", "--findings")
				cmd.Stdin, cmd.Stdout = strings.NewReader(dump), &out
				if ours.add(b, cmd); !strings.Contains(out.String(), fmt.Sprint(count, " intact")) {
					b.Fatalf("the audit says %.500s", &out)
				}
				b.ReportMetric(float64(len(dump))/(1<<20), "dump-MiB")
				b.ReportMetric(ours.time.Seconds(), "s")
				b.ReportMetric(ours.peak, "MiB")
			})
		}
	}
}

type usage struct {
	time time.Duration
	peak float64
}

// add runs a command. Linux counts in a child's rusage the memory of the process that forked it, so the peak is read from /proc.
func (u *usage) add(b *testing.B, cmd *exec.Cmd) {
	start := time.Now()
	must(b, cmd.Start())
	done := make(chan error)
	go func() { done <- cmd.Wait() }()
	for {
		select {
		case err := <-done:
			must(b, err)
			u.time += time.Since(start)
			return
		case <-time.After(10 * time.Millisecond):
			status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid)) // it may just have ended
			var kib float64
			if _, rest, ok := strings.Cut(string(status), "VmHWM:"); ok {
				_, _ = fmt.Sscan(rest, &kib)
			}
			u.peak = max(u.peak, kib/1024)
		}
	}
}
