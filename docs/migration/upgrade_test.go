package migration_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/go-logr/logr/funcr"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/hashdrift/hashdrift/drift"
	webv1 "github.com/hashdrift/hashdrift/examples/walkthrough/api/v1"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

var (
	cluster *testcluster.Cluster
	must    = testcluster.Must
)

func TestMain(m *testing.M) {
	testcluster.Main(m, &cluster, testcluster.Options{CRDs: "../../examples/walkthrough/config/crd", AddToScheme: webv1.AddToScheme})
}

// withOldChildren returns a Website whose children the old code has made.
func withOldChildren(t *testing.T, name string) *webv1.Website {
	site := &webv1.Website{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: name}, Spec: webv1.WebsiteSpec{Image: "web:1"}}
	must(t, cluster.Admin.Create(t.Context(), site))
	old := &OldReconciler{client.WithFieldOwner(cluster.Admin, "manager")}
	_, err := old.Reconcile(t.Context(), ctrl.Request{NamespacedName: client.ObjectKeyFromObject(site)})
	must(t, err)
	return site
}

func TestUpgradeRestartsNoPodAndKeepsTheCookie(t *testing.T) {
	key := client.ObjectKeyFromObject(withOldChildren(t, "blog"))
	read := func() (secret *corev1.Secret, web *appsv1.Deployment, service *corev1.Service) {
		secret, web, service = &corev1.Secret{}, &appsv1.Deployment{}, &corev1.Service{}
		must(t, errors.Join(cluster.Admin.Get(t.Context(), key, secret), cluster.Admin.Get(t.Context(), key, web), cluster.Admin.Get(t.Context(), key, service)))
		return secret, web, service
	}
	oldSecret, oldWeb, service := read()
	addedPort := `[{"op": "add", "path": "/spec/ports/-", "value": {"name": "debug", "port": 6060}}]`
	must(t, cluster.Admin.Patch(t.Context(), service, client.RawPatch(types.JSONPatchType, []byte(addedPort)), client.FieldOwner("kubectl-edit")))

	mgr, err := ctrl.NewManager(cluster.Config, ctrl.Options{
		Scheme: cluster.Scheme, Controller: testcluster.Controllers(), Metrics: metricsserver.Options{BindAddress: "0"},
	})
	must(t, err)
	must(t, (&Reconciler{Client: mgr.GetClient()}).SetupWithManager(mgr))
	defer testcluster.Run(t, mgr)()
	testcluster.Eventually(t, time.Minute, func() error {
		if _, _, service := read(); len(service.Spec.Ports) != 1 {
			return errors.New("the added port is still there")
		}
		return nil
	})
	secret, web, _ := read()
	if verdict, err := drift.Verify(web, "web.example.com"); err != nil || verdict.State != drift.Intact {
		t.Errorf("the Deployment is %s, %v", verdict, err)
	}
	if !reflect.DeepEqual(web.Spec, oldWeb.Spec) || !reflect.DeepEqual(secret.Data, oldSecret.Data) {
		t.Errorf("the spec went from %v to %v, or the cookie has changed", oldWeb.Spec, web.Spec)
	}
}

func TestChangeToAnIgnoredFieldIsLogged(t *testing.T) {
	site := withOldChildren(t, "shop")
	tracker, err := drift.New(cluster.Admin, "web.example.com", drift.Adopt("manager"))
	must(t, err)
	for _, isChanged := range []bool{false, true} {
		var logged string
		ctx := log.IntoContext(t.Context(), funcr.New(func(_, line string) { logged += line }, funcr.Options{}))
		desired := children(site)[1].(*appsv1.Deployment)
		if isChanged {
			desired.Spec.Selector.MatchLabels["tier"] = "front"
		}
		warnOfIgnoredChange(ctx, tracker.For(site), desired)
		if strings.Contains(logged, "The selector cannot change") != isChanged {
			t.Errorf("the selector has changed: %t, and the log is %s", isChanged, logged)
		}
	}
}
