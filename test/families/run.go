package families

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// playAll plays the histories, several at a time.
func playAll(ctx context.Context, cluster *testcluster.Cluster, histories []history) *report {
	verdicts := make([]verdict, len(histories))
	inParallel(len(histories), func(i int) { verdicts[i] = play(ctx, cluster, histories[i]) })
	return newReport(histories, verdicts)
}

// shrinkAll shortens the example of each fault.
func shrinkAll(ctx context.Context, cluster *testcluster.Cluster, groups []*group) {
	inParallel(len(groups), func(i int) {
		g := groups[i]
		g.example = shrink(g.example, func(h history) bool { return slices.Contains(play(ctx, cluster, h).faults, g.fault) })
	})
}

// inParallel runs the jobs from 0 to n-1, and waits for them.
func inParallel(n int, job func(i int)) {
	var jobs errgroup.Group
	jobs.SetLimit(4)
	for i := range n {
		jobs.Go(func() error {
			job(i)
			return nil
		})
	}
	_ = jobs.Wait() // No job returns an error.
}
