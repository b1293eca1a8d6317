package histories

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/internal/testkit/testhistory"
)

// newSuite plays several histories at a time on one server.
// Its workers have fixed node ports, so only one suite may be busy.
func newSuite(ctx context.Context, cluster *testcluster.Cluster) (suite testhistory.Suite[history], err error) {
	err = cluster.Admin.Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: namespace}})
	if client.IgnoreAlreadyExists(err) != nil {
		return suite, err
	}
	workers := make([]*worker, 4)
	for id := range workers {
		if workers[id], err = newWorker(ctx, cluster, id); err != nil {
			return suite, err
		}
	}
	return testhistory.Suite[history]{
		Name:    "histories",
		Workers: len(workers),
		Play:    func(id int, h history) testhistory.Outcome { return workers[id].play(h) },
		// The last line is for testdata/regressions.yaml.
		Replay:          func(h history) string { return h.String() + "history: " + spell(h) },
		Simplifications: []func(history) (history, bool){history.withPlainCache, history.withoutOption},
	}, nil
}
