package situations_test

import (
	"context"
	"errors"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/discovery"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// A child is ready only when it works, and one that is not says why.

func (s *scene) wantReady(p setPass, child *object) {
	s.Helper()
	if result := p.resultOf(child); !result.Ready {
		s.Errorf("%s is not ready", result)
	}
}

func (s *scene) wantNotReady(p setPass, child *object) {
	s.Helper()
	switch result := p.resultOf(child); {
	case result.Ready, p.Ready:
		s.Errorf("%s counts as ready", result)
	case result.Reason == "":
		s.Errorf("%s is not ready, and has no reason", result)
	}
}

// A database that its controller has yet to look at takes no connections.
func TestNewCustomResourceIsNotReady(t *testing.T) {
	s := newScene(t)
	s.defineOpen()
	s.manage()
	parent, database, web := s.parent(), s.thing(`{size: 1}`), s.deployment()
	p := s.finishes(parent, inOrder(database, web))
	s.wantNotReady(p, database)
	s.wantHeldBack(p, web)
}

// A certificate that was issued for one host is not ready for a second that has been added since.
func TestConditionOfAnEarlierGenerationIsNotReady(t *testing.T) {
	s := newScene(t)
	s.defineOpen()
	parent, certificate := s.parent(), s.thing(`{hosts: [a.lab.test]}`)
	s.finishes(parent, each(certificate))
	s.editStatus(certificate, "issuer", `{conditions: [{type: Ready, status: "True", observedGeneration: 1}]}`)
	s.wantReady(s.finishes(parent, each(certificate)), certificate)

	s.set(certificate, fields{"/spec/hosts/-": "b.lab.test"})
	s.wantNotReady(s.finishes(parent, each(certificate)), certificate)

	s.editStatus(certificate, "issuer", `{conditions: [{type: Ready, status: "True", observedGeneration: 2}]}`)
	s.wantReady(s.finishes(parent, each(certificate)), certificate)
}

// Some kinds keep observedGeneration as a string, which kstatus cannot read. Their conditions still tell.
func TestObservedGenerationAsAStringIsReady(t *testing.T) {
	s := newScene(t)
	s.defineOpen()
	parent, rollout := s.parent(), s.thing(`{replicas: 1}`)
	s.finishes(parent, each(rollout))
	s.editStatus(rollout, "canary", `{observedGeneration: "1", phase: Healthy, conditions: [{type: Ready, status: "True"}]}`)
	if p := s.finishes(parent, each(rollout)); !p.Ready {
		t.Errorf("the set is not ready: %v", p.Conditions())
	}
}

// kstatus calls every OnDelete StatefulSet current. Its pods are what counts, and their revision does not, since only a person replaces them.
func TestOnDeleteStatefulSetIsReadyWithItsPods(t *testing.T) {
	s := newScene(t)
	parent, web := s.parent(), s.deployment()
	database := s.set(s.workload("StatefulSet"), fields{"/spec/replicas": "3", "/spec/updateStrategy/type": "OnDelete"})
	p := s.finishes(parent, inOrder(database, web))
	s.wantNotReady(p, database)
	s.wantHeldBack(p, web)

	s.observe(database, `replicas: 3, readyReplicas: 3, availableReplicas: 3, currentReplicas: 3, currentRevision: old, updateRevision: new`)
	s.wantReady(s.finishes(parent, inOrder(database, web)), database)
	s.wantStanding(web)
}

// kstatus calls a Pod current once it has ended, even if it has failed.
func TestFailedPodIsNotReady(t *testing.T) {
	s := newScene(t)
	parent, pod, web := s.parent(), s.set(s.pod("db:1"), fields{"/spec/restartPolicy": "Never"}), s.deployment()
	s.finishes(parent, inOrder(pod, web))
	failed := s.set(s.live(pod), fields{"/status/phase": "Failed"})
	must(t, s.cluster.Admin.Status().Update(t.Context(), failed, client.FieldOwner("kubelet")))

	p := s.finish(parent, inOrder(pod, web))
	s.wantNotReady(p, pod)
	s.wantHeldBack(p, web)
}

// What comes after a migration must not start before the migration is complete.
func TestJobIsReadyOnceItIsComplete(t *testing.T) {
	const started = `startTime: "2027-01-01T00:00:00Z"`
	s := newScene(t)
	parent, migration, web := s.parent(), s.job(), s.deployment()
	s.finishes(parent, inOrder(migration, web))
	s.editStatus(migration, controllerManager, `{`+started+`, active: 1}`)
	p := s.finishes(parent, inOrder(migration, web))
	s.wantNotReady(p, migration)
	s.wantHeldBack(p, web)

	s.editStatus(migration, controllerManager, `{`+started+`, completionTime: "2027-01-01T00:01:00Z", succeeded: 1,
		conditions: `+s.conditionsOfACompleteJob()+`}`)
	s.wantReady(s.finishes(parent, inOrder(migration, web)), migration)
	s.wantStanding(web)
}

// conditionsOfACompleteJob depends on the server. Kubernetes 1.30 refuses SuccessCriteriaMet, and later releases require it.
func (s *scene) conditionsOfACompleteJob() string {
	kinds, err := discovery.NewDiscoveryClientForConfig(s.cluster.Config)
	must(s, err)
	version, err := kinds.ServerVersion()
	must(s, err)
	if version.Minor == "30" {
		return `[{type: Complete, status: "True"}]`
	}
	return `[{type: SuccessCriteriaMet, status: "True"}, {type: Complete, status: "True"}]`
}

// A claim of this class binds only for its first pod. If the Deployment waited for it, each would wait for the other.
func TestUnboundClaimDoesNotHoldBackItsPods(t *testing.T) {
	s := newScene(t)
	class := s.create(s.object(`{apiVersion: storage.k8s.io/v1, kind: StorageClass, provisioner: disk.lab.test, volumeBindingMode: WaitForFirstConsumer}`), "administrator")
	parent, claim := s.parent(), s.set(s.claim(), fields{"/spec/storageClassName": class.GetName()})
	web := s.set(s.deployment(), fields{"$pod/volumes": `[{name: data, persistentVolumeClaim: {claimName: ` + claim.GetName() + `}}]`})
	for range 3 {
		s.finishes(parent, inOrder(claim, web))
	}
	s.wantStanding(web)
}

// A kind that is not served is no error while its CRD is still to come in the same set.
func TestResourceWaitsForItsCRD(t *testing.T) {
	s := newScene(t)
	// The CRD waits for the controller, so the first pass cannot find the kind by luck.
	parent, controller, crd, thing := s.parent(), s.deployment(), s.openCRD(), s.futureThing(`{a: 1}`)
	children := inOrder(controller, crd, thing)
	if result := s.finishes(parent, children).resultOf(thing); result.Action != drift.Waiting {
		t.Errorf("got %s, want it to wait", result)
	}

	s.rolledOut(controller)
	s.finishes(parent, children)
	// Discovery shows a new kind a moment after the server serves it, and the outcome asks for another pass until then.
	testcluster.Eventually(t, patience, func() error {
		if p := s.finishes(parent, children); p.resultOf(thing).Action == drift.Waiting {
			return errors.New("the resource still waits")
		}
		return nil
	})
	s.wantStanding(thing)
}

// The manager still has the kind in its table, and an informer for it would never sync. Reconcile has no deadline, so its worker would wait for ever.
func TestUninstalledKindBlocksNothing(t *testing.T) {
	s := newScene(t)
	crd := s.defineOpen()
	s.manage()
	parent, thing := s.parent(), s.thing(`{a: b}`)
	_, err := s.manager.GetRESTMapper().RESTMapping(thing.GroupVersionKind().GroupKind(), "v1")
	must(t, err)

	must(t, s.cluster.Admin.Delete(t.Context(), crd))
	kinds, err := discovery.NewDiscoveryClientForConfig(s.cluster.Config)
	must(t, err)
	testcluster.Eventually(t, patience, func() error {
		if _, err := kinds.ServerResourcesForGroupVersion(thing.GetAPIVersion()); !apierrors.IsNotFound(err) {
			return errors.Join(errors.New("the kind is still served"), err)
		}
		return nil
	})

	p := s.finishes(parent, func(ctx context.Context, set *drift.Set) {
		limited, cancel := context.WithTimeout(ctx, 20*time.Second)
		defer cancel()
		set.Ensure(limited, thing, drift.IfServed())
		if limited.Err() != nil {
			t.Error("Ensure blocked until the test's own deadline")
		}
	})
	if !p.Ready {
		t.Error("an optional kind that the cluster lacks keeps the set from being ready")
	}
}

// A ServiceMonitor never gets a status, and nothing that comes after it should wait for one.
func TestKindWithNoStatusIsReadyAtOnce(t *testing.T) {
	t.Parallel()
	for name, start := range map[string]func(*scene){"no cache": func(*scene) {}, "a manager": func(s *scene) { s.manage() }} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			s.create(s.set(s.openCRD(), fields{"/spec/versions/0/subresources": "null"}), "installer")
			s.awaitThings()
			start(s)
			thing := s.thing(`{port: 80}`)
			s.wantReady(s.finishes(s.parent(), each(thing)), thing)
		})
	}
}

// No event comes when the 30 seconds are over.
func TestResourceWithNoStatusAsksForAnotherLook(t *testing.T) {
	s := newScene(t)
	s.defineOpen()
	p := s.finishes(s.parent(), func(ctx context.Context, set *drift.Set) { set.Ensure(ctx, s.thing(`{size: 1}`)) })
	if seconds := p.RequeueAfter.Seconds(); p.Ready || seconds <= 0 || seconds > 31 {
		t.Errorf("got %v", p.Results)
	}
}
