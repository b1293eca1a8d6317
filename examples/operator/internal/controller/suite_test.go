package controller

import (
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"

	"github.com/hashdrift/hashdrift/examples/operator/api/v1alpha1"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/testsite"
)

const patience = testsite.Patience

var (
	cluster *testcluster.Cluster
	must    = testcluster.Must
)

func TestMain(m *testing.M) {
	testcluster.Main(m, &cluster, testcluster.Options{Controllers: true, OwnerRights: true, CRDs: "../../config/crd", AddToScheme: v1alpha1.AddToScheme})
}

// site is a namespace with the operator.
type site struct{ *testsite.Site }

func newSite(t testing.TB) *site {
	return &site{testsite.New(t, cluster, testsite.Operator{
		RBAC: "../../config/rbac", ServiceAccount: "app-operator",
		Setup: func(mgr ctrl.Manager) error { return new(AppReconciler).SetupWithManager(mgr) },
	})}
}

func (s *site) app(name string) *v1alpha1.App {
	return &v1alpha1.App{ObjectMeta: metav1.ObjectMeta{Namespace: s.Namespace, Name: name}, Spec: v1alpha1.AppSpec{
		Image: "web:1", Replicas: new(int32(1)), Storage: resource.MustParse("1Gi"), Host: name + ".example.com", Settings: map[string]string{"MODE": "fast"},
	}}
}

// childCalls is ObjectCalls less the writes to the status of these Apps, which follows the readiness of their children.
func (s *site) childCalls(apps ...string) []string {
	return slices.DeleteFunc(s.ObjectCalls(), func(request string) bool {
		return slices.ContainsFunc(apps, func(app string) bool {
			return request == "PATCH /apis/apps.example.com/v1alpha1/namespaces/"+s.Namespace+"/apps/"+app+"/status"
		})
	})
}
