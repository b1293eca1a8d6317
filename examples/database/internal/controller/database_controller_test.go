package controller

import (
	"slices"
	"strings"
	"testing"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/testsite"
)

// A test that counts reconciles, as restart and Idle do, must not be parallel.

// New servers need no migration. A deletion leaves only the data.
func TestFirstStartAndDeletion(t *testing.T) {
	t.Parallel()
	s := newSite(t)
	s.awaitConditions("Settled NotReady")
	s.want("orders orders-0 orders-1", "services", names)

	s.RunPods()
	s.awaitConditions("Settled Ready")
	s.want("orders-0 orders-1", serverPods, names)
	s.want("", "jobs", names)

	s.Kubectl("delete", "database/orders")
	s.Await("", "statefulsets,services,jobs,pods", names)
	s.want("data-orders-0 data-orders-1 orders-tls", "pvc,secrets", names)
}

// Finish is given no kind, so it is the inventory that finds the Services of the replicas that are gone.
func TestServicesFollowTheReplicas(t *testing.T) {
	t.Parallel()
	s := newReadySite(t)
	s.changeSpec(`"replicas": 3`)
	s.awaitConditions("Settled Ready")
	s.want("orders orders-0 orders-1 orders-2", "services", names)
	s.want("orders-2", "pods --selector=statefulset.kubernetes.io/pod-name="+s.Get("service/orders-2", "{.spec.selector.*}"), names)

	s.Stop()
	s.changeSpec(`"replicas": 1`)
	s.Start()
	s.awaitConditions("Settled Ready")
	s.want("orders orders-0", "services", names)
	s.Await("orders-0", serverPods, names)
	s.want("data-orders-0 data-orders-1 data-orders-2", "pvc", names)
}

const sizes = "{.items[*].spec.resources.requests.storage}"

// The StatefulSet is replaced around its pods, by an operator that may not look whether their class allows expansion.
func TestDisksGrow(t *testing.T) {
	t.Parallel()
	s := newReadySite(t)
	answer, _ := cluster.Kubectl(nil, "auth", "can-i", "get", "storageclasses", "--as=system:serviceaccount:default:database-operator")
	if strings.TrimSpace(answer) != "no" {
		t.Errorf("may the operator read StorageClasses? %q", answer)
	}
	s.Await("Bound Bound", "pvc", "{.items[*].status.phase}")
	pods := s.Get(serverPods, uids)

	s.changeSpec(`"storage": "2Gi"`)
	s.awaitConditions("Settled Ready")
	s.want("2Gi 2Gi", "pvc", sizes)
	s.want("2Gi", "statefulset/orders", "{.spec.volumeClaimTemplates[0].spec.resources.requests.storage}")
	s.Await("StatefulSet StatefulSet", serverPods, "{.items[*].metadata.ownerReferences[*].kind}")

	// The storage driver reports on the claim, which is no child.
	s.Kubectl("patch", "pvc/data-orders-1", "--subresource=status", "-p", `{"status": {"conditions": [{"type": "ControllerResizeError", "status": "True"}]}}`)
	s.awaitConditions("Settled Failed")
	s.Kubectl("patch", "pvc/data-orders-1", "--subresource=status", "-p", `{"status": {"conditions": null}}`)
	s.awaitConditions("Settled Ready")

	s.changeSpec(`"storage": "1Gi"`)
	s.awaitConditions("Failed Ready")
	s.want("2Gi 2Gi", "pvc", sizes)
	s.want(pods, serverPods, uids)
}

// A new version and its migration wait, also across a restart. Scaling and larger disks do not.
func TestRollIsHeldAndThenAllowed(t *testing.T) {
	s := newReadySite(t)
	pods := s.Get(serverPods, uids)
	s.changeSpec(`"holdRestarts": true, "version": "2.0", "replicas": 3`)
	s.Await("3", "statefulset/orders", "{.status.readyReplicas}")
	s.Await("Bound Bound Bound", "pvc", "{.items[*].status.phase}")
	s.changeSpec(`"replicas": 2`)
	s.Await(pods, serverPods, uids)
	s.changeSpec(`"storage": "2Gi"`)
	s.Await("2Gi 2Gi 2Gi", "pvc", sizes)

	s.want(pods, serverPods, uids)

	// The larger template needs a new StatefulSet, which waits for the roll. A new count does not.
	s.changeSpec(`"replicas": 1`)
	s.restart()
	s.Await(strings.Fields(pods)[0], serverPods, uids)
	s.awaitConditions("Waiting NotReady")
	s.wantMessage(whyNotSynced, "RollWhen does not let its pods restart now")
	s.want("", "jobs", names)
	s.want("orders orders-0 orders-1 orders-2", "services", names) // Nothing is pruned while a roll waits.

	s.changeSpec(`"holdRestarts": false`)
	s.endMigration("2-0", "Succeeded")
	s.Await("example.com/database:2.0", serverPods, images)
	s.awaitConditions("Settled Ready")
	s.want("orders orders-0", "services", names)
	s.want("2Gi", "statefulset/orders", "{.spec.volumeClaimTemplates[0].spec.resources.requests.storage}")
}

// The Secret is the user's, and has no tie to the Database. Only its data restarts the servers, and the hold applies to that too.
func TestRenewedCertificateRolls(t *testing.T) {
	s := newReadySite(t)
	pods := s.Get(serverPods, uids)
	s.Kubectl("label", "secret/orders-tls", "team=shop")
	s.Idle(testsite.Patience)
	s.want(pods, serverPods, uids)

	s.Kubectl("patch", "secret/orders-tls", "-p", `{"stringData": {"tls.crt": "second"}}`)
	pods = s.awaitNewServers(pods)

	s.changeSpec(`"holdRestarts": true`)
	s.awaitConditions("Settled Ready")
	s.Kubectl("patch", "secret/orders-tls", "-p", `{"stringData": {"tls.crt": "third"}}`)
	s.awaitConditions("Waiting Ready")
	s.want(pods, serverPods, uids)
	s.changeSpec(`"holdRestarts": false`)
	s.awaitNewServers(pods)
}

// The third version comes while the migration to the second is running, and the operator is restarted at each stage.
func TestMigrationRunsOnceAndBeforeItsVersion(t *testing.T) {
	s := newReadySite(t)
	jobs, pods := s.recordJobs(), s.Get(serverPods, uids)
	s.changeSpec(`"version": "2.0"`)
	s.Await("1", "job/orders-migrate-2-0", "{.status.active}")
	s.restart()

	s.changeSpec(`"version": "3.0"`)
	s.restart()
	s.awaitConditions("Waiting NotReady")
	s.wantMessage(whyNotSynced, "orders-migrate-2-0 has not finished")
	s.endMigration("2-0", "Succeeded")
	s.Await("1", "job/orders-migrate-3-0", "{.status.active}")
	s.restart()
	s.want(pods, serverPods, uids)

	s.endMigration("3-0", "Succeeded")
	s.awaitNewServers(pods)
	s.restart()
	s.want("example.com/database:3.0 example.com/database:3.0", serverPods, images)
	want := []string{"orders-migrate-2-0 was created", "orders-migrate-2-0 is complete", "orders-migrate-3-0 was created", "orders-migrate-3-0 is complete"}
	if got := jobs(); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// A migration that has failed is not run again until a person deletes its Job, and the servers stay as they are.
func TestFailedMigrationShows(t *testing.T) {
	s := newReadySite(t)
	pods := s.Get(serverPods, uids)
	s.changeSpec(`"version": "2.0"`)
	s.endMigration("2-0", "Failed")
	s.awaitConditions("Waiting Failed")
	s.wantMessage(whyNotReady, "orders-migrate-2-0")
	failed := s.Get("jobs", uids)
	s.restart()
	s.want(failed, "jobs", uids)
	s.want(pods, serverPods, uids)

	s.Kubectl("delete", "job/orders-migrate-2-0")
	s.endMigration("2-0", "Succeeded")
	s.awaitNewServers(pods)
}

// The new version has no ready server, and the window has shut. Going back needs neither the window nor a migration.
func TestRollbackPassesTheShutWindow(t *testing.T) {
	t.Parallel()
	s := newSite(t) // No pod gets ready.
	s.awaitConditions("Settled NotReady")
	s.changeSpec(`"version": "2.0"`)
	s.Await("Pending", "pods --selector=job-name", "{.items[*].status.phase}")
	s.Kubectl("patch", "pod", s.Get("pods --selector=job-name", names), "--subresource=status", "-p", `{"status": {"phase": "Succeeded"}}`)
	const image = "{.spec.template.spec.containers[0].image}"
	s.Await("example.com/database:2.0", "statefulset/orders", image)

	s.changeSpec(`"holdRestarts": true, "version": "1.0"`)
	s.Await("example.com/database:1.0", "statefulset/orders", image)
	s.Await("", "jobs", names)
}

// A restart costs the lists and watches that fill the cache, and a pass after that costs nothing at all.
func TestSettledDatabaseMakesNoCall(t *testing.T) {
	s := newReadySite(t)
	s.restart()
	writes := testcluster.Writes(s.Traffic.Peek())
	if calls := s.ObjectCalls(); len(writes)+len(calls) > 0 {
		t.Errorf("a restart cost the writes %q and the calls %q", writes, calls)
	}

	s.awaitReconcile(func() { s.Kubectl("annotate", "database/orders", "team=shop") })
	if requests := s.Traffic.Take(); len(requests) > 0 {
		t.Errorf("a pass cost %q", requests)
	}
}
