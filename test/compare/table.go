package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"text/tabwriter"
)

// row names one line of the table of writes.
type row struct {
	operation             operation
	form, size, contender string
}

// sample is the cost of one turn, and the number of objects in it.
type sample struct {
	cost
	objects float64
}

// table holds a sample for each row and round.
type table struct {
	rows    []row
	samples map[row][]sample
}

func (t *table) add(r row, spent cost, objects int) {
	if t.samples == nil {
		t.samples = map[row][]sample{}
	}
	if t.samples[r] == nil {
		t.rows = append(t.rows, r)
	}
	t.samples[r] = append(t.samples[r], sample{spent, float64(objects)})
}

// print shows the figures for one object. CPU time and bytes are medians over the rounds. Requests are means, so that a rare one shows.
// A ratio is the median of the ratios within each round, and its range follows it.
func (t *table) print(out io.Writer) error {
	slices.SortStableFunc(t.rows, func(a, b row) int {
		return cmp.Compare(slices.Index(operations, a.operation), slices.Index(operations, b.operation))
	})
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(w, "operation\tform\tsize\tcontender\tCPU µs\tratio\trange\treads\tdry runs\twrites\tevents\tbytes\t")
	for _, r := range t.rows {
		baseline := r
		baseline.contender = contenders[0].name
		var cpu, ratios, allocated []float64
		var reads, dryRuns, writes, events, objects float64
		for round, s := range t.samples[r] {
			cpu = append(cpu, float64(s.cpu.Microseconds())/s.objects)
			ratios = append(ratios, float64(s.cpu)/float64(t.samples[baseline][round].cpu))
			allocated = append(allocated, float64(s.allocated)/s.objects)
			reads += float64(s.reads)
			dryRuns += float64(s.dryRuns)
			writes += float64(s.writes)
			events += float64(s.events)
			objects += s.objects
		}
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\t%.0f\t%.2f\t%.1f-%.1f\t%.3g\t%.3g\t%.3g\t%.3g\t%.0f\t\n", r.operation, r.form, r.size, r.contender,
			median(cpu), median(ratios), slices.Min(ratios), slices.Max(ratios),
			reads/objects, dryRuns/objects, writes/objects, events/objects, median(allocated))
	}
	return w.Flush()
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
