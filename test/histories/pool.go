package histories

import (
	"context"
	"sync"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// pool plays several histories at a time on one server. Its workers have fixed node ports, so only one pool may be busy.
type pool []*worker

const poolSize = 4

func newPool(ctx context.Context, cluster *testcluster.Cluster) (pool, error) {
	err := cluster.Admin.Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace}})
	if client.IgnoreAlreadyExists(err) != nil {
		return nil, err
	}
	p := make(pool, poolSize)
	for id := range p {
		if p[id], err = newWorker(ctx, cluster, id); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// playAll returns the outcome of each history.
func (p pool) playAll(histories []history) []outcome {
	outcomes := make([]outcome, len(histories))
	p.each(len(histories), func(w *worker, i int) { outcomes[i] = w.play(histories[i]) })
	return outcomes
}

// shrinkAll shrinks the example of each group.
func (p pool) shrinkAll(groups []*group) {
	p.each(len(groups), func(w *worker, i int) {
		groups[i].example = shrink(groups[i].example, func(h history) []finding { return w.play(h).findings })
	})
}

// each runs the jobs from 0 to n-1, and waits for them.
func (p pool) each(n int, job func(w *worker, i int)) {
	jobs := make(chan int)
	var running sync.WaitGroup
	for _, w := range p {
		running.Go(func() {
			for i := range jobs {
				job(w, i)
			}
		})
	}
	for i := range n {
		jobs <- i
	}
	close(jobs)
	running.Wait()
}
