package years

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"time"

	authorizationv1 "k8s.io/api/authorization/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/envtest"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/internal/testkit/testhistory"
	"github.com/hashdrift/hashdrift/test/years/operator"
	"github.com/hashdrift/hashdrift/test/years/world"
)

// clusterOptions give the one control plane that all histories share.
var clusterOptions = testcluster.Options{
	Controllers: true, Jobs: true, OwnerRights: true,
	CRDs: "operator/config/crd", AddToScheme: operator.AddToScheme,
	// With all histories at work, fairness would only cost time and answer some requests with a 429.
	ServerFlags: map[string]string{"enable-priority-and-fairness": "false"},
}

// settings say how the histories are played.
type settings struct {
	workers int
	// waits has the end of a history wait for the operator's long timers. Otherwise a restart stands in for them.
	waits bool
	// trace gets every step, request and event. It may be nil.
	trace io.Writer
}

// stage is what all games share.
type stage struct {
	settings
	cluster *testcluster.Cluster
	hub     *world.Hub
	// accountConfig has the rights in operator/config/rbac.yaml.
	accountConfig *rest.Config
}

func newSuite(ctx context.Context, cluster *testcluster.Cluster, with settings) (testhistory.Suite[history], error) {
	s := &stage{settings: with, cluster: cluster}
	suite := testhistory.Suite[history]{
		Name:    "histories of years",
		Workers: with.workers,
		Play:    func(_ int, h history) testhistory.Outcome { return s.play(ctx, h) },
		Replay:  func(h history) string { return fmt.Sprintf("make years REPLAY='%s'", cmp.Or(h.String(), "day")) },
	}
	var err error
	if s.accountConfig, err = grantRights(ctx, cluster); err == nil {
		s.hub, err = world.NewHub(ctx, cluster)
	}
	return suite, err
}

func grantRights(ctx context.Context, cluster *testcluster.Cluster) (*rest.Config, error) {
	const name = "shards-operator"
	if _, err := cluster.Kubectl(nil, "apply", "--server-side", "-f", "operator/config/rbac.yaml"); err != nil {
		return nil, err
	}
	user, err := cluster.Env.AddUser(envtest.User{Name: name}, &rest.Config{QPS: -1, WarningHandler: rest.NoWarnings{}})
	if err != nil {
		return nil, err
	}
	// The server's authorizer learns of the role through a watch.
	isInForce := func(ctx context.Context) (bool, error) {
		review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
			User:               name,
			ResourceAttributes: &authorizationv1.ResourceAttributes{Verb: "get", Resource: "secrets"},
		}}
		err := cluster.Admin.Create(ctx, review)
		return review.Status.Allowed, err
	}
	return user.Config(), wait.PollUntilContextTimeout(ctx, 50*time.Millisecond, time.Minute, true, isInForce)
}
