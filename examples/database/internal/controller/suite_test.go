package controller

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/examples/database/api/v1alpha1"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/testsite"
)

// These are JSONPath templates.
const (
	names  = "{.items[*].metadata.name}"
	uids   = "{.items[*].metadata.uid}"
	images = "{.items[*].spec.containers[0].image}"

	conditions   = `{.status.conditions[?(@.type=="Synced")].reason} {.status.conditions[?(@.type=="Ready")].reason}`
	whyNotSynced = `{.status.conditions[?(@.type=="Synced")].message}`
	whyNotReady  = `{.status.conditions[?(@.type=="Ready")].message}`
)

// serverPods selects the pods that are no migration's.
const serverPods = "pods --selector=db.example.com/server-of=orders"

var (
	cluster *testcluster.Cluster
	must    = testcluster.Must
)

func TestMain(m *testing.M) {
	testcluster.Main(m, &cluster, testcluster.Options{Controllers: true, Jobs: true, OwnerRights: true, CRDs: "../../config/crd", AddToScheme: v1alpha1.AddToScheme})
}

// site is a namespace with the operator and the sample Database, orders.
type site struct{ *testsite.Site }

// newSite has no pod running yet.
func newSite(t *testing.T) site {
	must(t, client.IgnoreAlreadyExists(cluster.Admin.Create(t.Context(), &storagev1.StorageClass{
		ObjectMeta:  metav1.ObjectMeta{Name: "disks", Annotations: map[string]string{"storageclass.kubernetes.io/is-default-class": "true"}},
		Provisioner: "example.com/disk", AllowVolumeExpansion: new(true),
	})))
	s := site{testsite.New(t, cluster, testsite.Operator{
		RBAC: "../../config/rbac", ServiceAccount: "database-operator",
		Setup: func(mgr ctrl.Manager) error { return new(DatabaseReconciler).SetupWithManager(mgr) },
	})}
	s.Kubectl("create", "secret", "generic", "orders-tls", "--from-literal=tls.crt=first")
	s.Kubectl("apply", "-f", "../../config/samples/database.yaml")
	s.ProvideVolumes()
	s.Start()
	return s
}

// newReadySite has two servers that run.
func newReadySite(t *testing.T) site {
	s := newSite(t)
	s.RunPods()
	s.awaitConditions("Settled Ready")
	return s
}

func (s site) changeSpec(fields string) {
	s.Helper()
	s.Kubectl("patch", "database/orders", "--type=merge", "-p", `{"spec": {`+fields+`}}`)
}

// awaitConditions waits for these reasons of Synced and Ready, from a pass that has seen the latest spec.
func (s site) awaitConditions(reasons string) {
	s.Helper()
	generation := s.Get("database/orders", "{.metadata.generation}")
	s.Await(generation+" "+reasons, "database/orders", "{.status.conditions[0].observedGeneration} "+conditions)
}

// awaitReconcile does what should start a Reconcile, and returns once the operator has done all that it finds to do.
func (s site) awaitReconcile(cause func()) {
	s.Helper()
	before := s.Reconciles()
	cause()
	testcluster.Eventually(s, testsite.Patience, func() error {
		if s.Reconciles() == before {
			return errors.New("there has been no Reconcile")
		}
		return nil
	})
	s.Idle(testsite.Patience)
}

func (s site) restart() {
	s.Helper()
	s.Stop()
	s.awaitReconcile(s.Start)
}

// awaitNewServers waits until the Database is ready with none of the pods that have these uids, and returns the new ones.
func (s site) awaitNewServers(old string) string {
	s.Helper()
	testcluster.Eventually(s, testsite.Patience, func() error {
		for uid := range strings.FieldsSeq(s.Get(serverPods, uids)) {
			if strings.Contains(old, uid) {
				return fmt.Errorf("the pod %s still runs", uid)
			}
		}
		return nil
	})
	s.Await("Running Running", serverPods, "{.items[*].status.phase}")
	s.awaitConditions("Settled Ready")
	return s.Get(serverPods, uids)
}

// endMigration waits until the pod of a version's Job runs, and gives it its last phase as a kubelet would.
func (s site) endMigration(version, phase string) {
	s.Helper()
	pods := "pods --selector=job-name=orders-migrate-" + version
	s.Await("Running", pods, "{.items[*].status.phase}")
	s.Kubectl("patch", "pod", s.Get(pods, names), "--subresource=status", "-p", `{"status": {"phase": "`+phase+`"}}`)
}

// want checks at once what kubectl get prints.
func (s site) want(want, object, jsonpath string) {
	s.Helper()
	if got := s.Get(object, jsonpath); got != want {
		s.Errorf("%s %s is %q, want %q", object, jsonpath, got, want)
	}
}

// wantMessage checks that a condition's message has this part.
func (s site) wantMessage(jsonpath, part string) {
	s.Helper()
	if got := s.Get("database/orders", jsonpath); !strings.Contains(got, part) {
		s.Errorf("the message is %q, want %q in it", got, part)
	}
}
