package format_test

import (
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/test/format/situation"
)

// startCluster starts a real server with no controllers, which runs until the test ends.
func startCluster(t *testing.T, options testcluster.Options) *testcluster.Cluster {
	cluster, err := testcluster.Start(options)
	testcluster.Must(t, err)
	t.Cleanup(cluster.Stop)
	return cluster
}

// startControllers starts those that a replacement waits for. They do not start with the cluster,
// because they would act on a StatefulSet or a pod before the other has been loaded.
func startControllers(t *testing.T, cluster *testcluster.Cluster) {
	cmd := cluster.Command(testcluster.Binary("kube-controller-manager"), "--kubeconfig="+cluster.Kubeconfig,
		"--secure-port=0", "--leader-elect=false", "--controllers=statefulset,garbagecollector")
	testcluster.Must(t, cmd.Start())
	t.Cleanup(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
}

func newClient(t *testing.T, config *rest.Config) client.Client {
	c, err := client.New(config, client.Options{Scheme: situation.Scheme})
	testcluster.Must(t, err)
	return c
}

// current returns the server's object of the same kind and name as obj, or nil if there is none.
func current(t *testing.T, c client.Client, obj *unstructured.Unstructured) *unstructured.Unstructured {
	t.Helper()
	live := &unstructured.Unstructured{}
	live.SetGroupVersionKind(obj.GroupVersionKind())
	err := c.Get(t.Context(), client.ObjectKeyFromObject(obj), live)
	if apierrors.IsNotFound(err) {
		return nil
	}
	testcluster.Must(t, err)
	return live
}
