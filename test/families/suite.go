package families

import (
	"cmp"
	"context"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/internal/testkit/testhistory"
)

// newSuite creates the namespaces that all games share.
func newSuite(ctx context.Context, cluster *testcluster.Cluster) (suite testhistory.Suite[history], err error) {
	for _, name := range []string{home, elsewhere} {
		err := cluster.Admin.Create(ctx, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: name}})
		if client.IgnoreAlreadyExists(err) != nil {
			return suite, err
		}
	}
	return testhistory.Suite[history]{
		Name:    "family histories",
		Workers: 4,
		Play:    func(_ int, h history) testhistory.Outcome { return play(ctx, cluster, h) },
		Replay: func(h history) string {
			return fmt.Sprintf("make families REPLAY='%s'", cmp.Or(h.String(), "reconcile"))
		},
	}, nil
}
