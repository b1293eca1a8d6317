//go:build unix

package fleet

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
	"text/tabwriter"
	"time"
)

var (
	parents = flag.Int("parents", 150, "the number of parents in BenchmarkFleet")
	rounds  = flag.Int("rounds", 3, "how often BenchmarkFleet plays each way")
	strip   = flag.Bool("strip", false, "keep managedFields out of the operators' caches in BenchmarkFleet")

	ways = []string{createOrUpdate, alwaysApply, hashdrift}
)

// run is one way's fleet in one round.
type run struct {
	costs        map[string]*cost
	heap, stored float64
}

// round has a run for each way.
type round map[string]run

// BenchmarkFleet prints what each phase costs for one parent. It fails only if an operator does not do its job.
// The server's CPU time is net of its idling, and includes the benchmark's own writes, which are the same for each way.
func BenchmarkFleet(b *testing.B) {
	if *parents < 1 || *rounds < 1 {
		b.Fatal("there must be at least one parent and one round")
	}
	playRun(b, 1, hashdrift) // A new server has work of its own to finish, for which the first way should not pay.
	idle := idleLoad()
	var played []round
	for turn := range *rounds {
		r := round{}
		for i := range ways {
			way := ways[(turn+i)%len(ways)]
			r[way] = playRun(b, *parents, way)
			for _, c := range r[way].costs {
				c.serverCPU = max(0, c.serverCPU-time.Duration(idle*float64(c.elapsed)))
			}
		}
		played = append(played, r)
	}
	must(b, printTables(played))
	b.ReportMetric(0, "ns/op")
}

func playRun(b *testing.B, parents int, way string) run {
	f := newFleet(b, parents, operatorOptions{Way: way, Strip: *strip})
	costs := f.play()
	defer f.stop()
	return run{costs: costs, heap: float64(f.ask("heap").Heap), stored: float64(f.storedSize())}
}

func printTables(played []round) error {
	w := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "Parents: %d. Rounds: %d. Each figure is the rounds' median, for one parent.\n", *parents, *rounds)
	fmt.Fprintf(w, "A ratio is to %s in the same round. The cache's lists and watches are not counted.\n\n", ways[0])
	fmt.Fprintln(w, "phase\tway\trequests\toperator CPU ms\tratio\tserver CPU ms\tratio\trequests by kind")
	for _, phase := range phases {
		for _, way := range ways {
			fmt.Fprintf(w, "%s\t%s\t%s\n", phase.name, way, strings.Join(cells(played, phase.name, way), "\t"))
		}
	}
	fmt.Fprintln(w, "\nat the end\tthe operator's whole heap\tone family as stored")
	for _, way := range ways {
		heap := median(played, func(r round) float64 { return r[way].heap })
		stored := median(played, func(r round) float64 { return r[way].stored })
		fmt.Fprintf(w, "%s\t%.1f MiB\t%.1f KiB\n", way, heap/(1<<20), stored/(1<<10))
	}
	return w.Flush()
}

// cells returns the figures of one line of the table.
func cells(played []round, phase, way string) []string {
	each := func(figure func(*cost) float64) float64 {
		return median(played, func(r round) float64 { return figure(r[way].costs[phase]) }) / float64(*parents)
	}
	// cpu gives a time and its ratio. It leaves the ratio out if the baseline is no more than the clock's noise.
	cpu := func(of func(*cost) time.Duration, noise time.Duration) string {
		ms := each(func(c *cost) float64 { return of(c).Seconds() * 1000 })
		baseline := func(r round) time.Duration { return of(r[createOrUpdate].costs[phase]) }
		if slices.ContainsFunc(played, func(r round) bool { return baseline(r) <= noise }) {
			return fmt.Sprintf("%.2f\t-", ms)
		}
		ratio := median(played, func(r round) float64 { return float64(of(r[way].costs[phase])) / float64(baseline(r)) })
		return fmt.Sprintf("%.2f\t%.2f", ms, ratio)
	}
	var kinds []string
	for _, kind := range slices.Sorted(maps.Keys(played[0][way].costs[phase].requests)) {
		if n := each(func(c *cost) float64 { return float64(c.requests[kind]) }); n >= 0.05 {
			kinds = append(kinds, fmt.Sprintf("%.2g %s", n, kind))
		}
	}
	return []string{
		fmt.Sprintf("%.1f", each(func(c *cost) float64 { return float64(total(c.requests)) })),
		cpu(func(c *cost) time.Duration { return c.operatorCPU }, 0),
		cpu(func(c *cost) time.Duration { return c.serverCPU }, 100*time.Millisecond),
		strings.Join(kinds, ", "),
	}
}

func median(played []round, figure func(round) float64) float64 {
	var values []float64
	for _, r := range played {
		values = append(values, figure(r))
	}
	slices.Sort(values)
	return (values[(len(values)-1)/2] + values[len(values)/2]) / 2
}
