package situations_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"path"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	crcluster "sigs.k8s.io/controller-runtime/pkg/cluster"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// This file has what the tests of sets share: a pass of a set, a watch that lags, and the work of Kubernetes' controllers.

// members is the part of a Reconcile that ensures the children.
type members func(context.Context, *drift.Set)

// each ensures the children with no options.
func each(children ...*object) members {
	return func(ctx context.Context, set *drift.Set) {
		for _, child := range children {
			set.Ensure(ctx, child)
		}
	}
}

// inOrder ensures each child After the one before it.
func inOrder(first *object, rest ...*object) members {
	return func(ctx context.Context, set *drift.Set) {
		set.Ensure(ctx, first)
		previous := first
		for _, child := range rest {
			set.Ensure(ctx, child, drift.After(previous))
			previous = child
		}
	}
}

// setPass is one Reconcile with a set.
type setPass struct {
	drift.Outcome
	err error
	// requests are all that it sent, less events.
	requests []string
}

// resultOf returns the result about one child, which is zero if there is none.
func (p setPass) resultOf(child *object) drift.Result {
	for _, result := range p.Results {
		if result.Kind == child.GetKind() && result.Key == client.ObjectKeyFromObject(child) {
			return result
		}
	}
	return drift.Result{}
}

// finish makes one pass of a set, which may fail. It prunes the kinds of the examples.
func (s *scene) finish(parent client.Object, children members, examples ...*object) setPass {
	s.Helper()
	var kinds []client.Object
	for _, example := range examples {
		kind := &object{}
		kind.SetGroupVersionKind(example.GroupVersionKind())
		kinds = append(kinds, kind)
	}
	return s.finishKinds(parent, children, kinds...)
}

// finishKinds is finish with the kinds just as Finish gets them, which may be Go types.
func (s *scene) finishKinds(parent client.Object, children members, kinds ...client.Object) setPass {
	s.Helper()
	var p setPass
	p.requests = s.requestsOf(func() {
		ctx, set := s.reconcile(), s.tracker.For(parent)
		children(ctx, set)
		p.Outcome, p.err = set.Finish(ctx, kinds...)
	})
	s.Logf("Finish: settled %t, ready %t, %.600s, error %.420s", p.Settled, p.Ready, fmt.Sprint(p.Results), fmt.Sprint(p.err))
	if p.err != nil && p.Settled {
		s.Errorf("the outcome is settled despite an error")
	}
	return p
}

// finishes makes a pass of a set that must succeed.
func (s *scene) finishes(parent client.Object, children members, examples ...*object) setPass {
	s.Helper()
	p := s.finish(parent, children, examples...)
	if p.err != nil {
		s.Fatalf("Finish failed: %.500v", p.err)
	}
	return p
}

// stands tells whether obj exists and is not being deleted. A deleted claim or Namespace lingers, since no controller runs.
func (s *scene) stands(obj *object) bool {
	s.Helper()
	return s.exists(obj) && s.live(obj).GetDeletionTimestamp() == nil
}

func (s *scene) wantStanding(objects ...*object) {
	s.Helper()
	for _, obj := range objects {
		if !s.stands(obj) {
			s.Errorf("%s %s is missing or is being deleted", obj.GetKind(), obj.GetName())
		}
	}
}

// wantHeldBack checks that a pass has made a child wait for its creation.
func (s *scene) wantHeldBack(p setPass, child *object) {
	s.Helper()
	if result := p.resultOf(child); result.Action != drift.Waiting || s.exists(child) {
		s.Errorf("got %s, want it to wait and not to exist", result)
	}
}

// caughtUp waits until the operator's cache, if it has one, shows what the server has of these built-in objects, or that they are gone.
func (s *scene) caughtUp(objects ...*object) {
	s.Helper()
	if s.manager == nil {
		return
	}
	for _, obj := range objects {
		if s.exists(obj) {
			s.cached(obj)
			continue
		}
		testcluster.Eventually(s, patience, func() error {
			if err := s.manager.GetCache().Get(s.Context(), client.ObjectKeyFromObject(obj), s.typed(blank(obj))); err != nil {
				return client.IgnoreNotFound(err)
			}
			return fmt.Errorf("the cache still has %s", obj.GetName())
		})
	}
}

// watches can hold up the events that an operator's informers receive.
type watches struct {
	held sync.Map // by resource, a channel that is closed on release
}

// manageWithWatches is manage for a test that makes the cache lag.
func (s *scene) manageWithWatches(opts ...crcluster.Option) *watches {
	s.Helper()
	w := s.interceptWatches()
	s.manage(opts...)
	return w
}

// interceptWatches restarts the operator with a config whose watches can be held up.
func (s *scene) interceptWatches() *watches {
	s.Helper()
	w := &watches{}
	s.connect(testcluster.Intercept(s.config, func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
		response, err := next.RoundTrip(r)
		if err == nil && r.URL.Query().Has("watch") {
			response.Body = watchBody{response.Body, r, w}
		}
		return response, err
	}))
	return w
}

// hold keeps back the events of a resource, such as "configmaps", until release or the end of the test.
// The informer must have synced, since its first list may come through the watch too.
func (w *watches) hold(resource string) (release func()) {
	released := make(chan struct{})
	w.held.Store(resource, released)
	return func() {
		w.held.Delete(resource)
		close(released)
	}
}

type watchBody struct {
	io.ReadCloser
	request *http.Request
	watches *watches
}

// Read looks for a hold after it has read, because the informer is already waiting in Read when a hold begins.
func (b watchBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	if released, held := b.watches.held.Load(path.Base(b.request.URL.Path)); held {
		select {
		case <-released.(chan struct{}):
		case <-b.request.Context().Done():
		}
	}
	return n, err
}

const controllerManager = "kube-controller-manager"

// observe writes a workload's status as its controller would, about the present generation. The status is YAML with no braces.
func (s *scene) observe(workload *object, status string) {
	s.Helper()
	s.editStatus(workload, controllerManager, fmt.Sprintf(`{observedGeneration: %d, %s}`, s.live(workload).GetGeneration(), status))
}

// rolledOut reports that a Deployment's only pod is ready, and is of its present template.
func (s *scene) rolledOut(deployment *object) {
	s.Helper()
	s.observe(deployment, `replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1,
		conditions: [{type: Available, status: "True"}, {type: Progressing, status: "True", reason: NewReplicaSetAvailable}]`)
}

// rollingOut reports that a pod of a Deployment's earlier template serves, while one of its present template starts.
func (s *scene) rollingOut(deployment *object) {
	s.Helper()
	s.observe(deployment, `replicas: 2, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1,
		conditions: [{type: Available, status: "True"}, {type: Progressing, status: "True", reason: ReplicaSetUpdated}]`)
}

// deleteOrphaning does what kubectl delete --cascade=orphan does. The parent stays, with the finalizer "orphan".
func (s *scene) deleteOrphaning(parent *object) {
	s.Helper()
	must(s, s.cluster.Admin.Delete(s.Context(), blank(parent), client.PropagationPolicy(metav1.DeletePropagationOrphan)))
}

// pauseByLabel does what kubectl drift pause does.
func (s *scene) pauseByLabel(obj *object) {
	s.Helper()
	s.edit(obj, "kubectl-drift", fields{"/metadata/labels/" + owner + "~1paused": "incident"})
}

func (s *scene) claim() *object {
	return s.object(`{apiVersion: v1, kind: PersistentVolumeClaim, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}`)
}

// childNamespace returns a Namespace that does not exist yet.
func (s *scene) childNamespace() *object { return s.object(`{apiVersion: v1, kind: Namespace}`) }

// openCRD returns a definition of Thing whose spec and status may hold anything.
func (s *scene) openCRD() *object {
	const anything = `{type: object, x-kubernetes-preserve-unknown-fields: true}`
	return s.object(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: things.` + s.group() + `},
		spec: {group: ` + s.group() + `, scope: Namespaced, names: {plural: things, kind: Thing},
			versions: [{name: v1, served: true, storage: true, subresources: {status: {}},
				schema: {openAPIV3Schema: {type: object, properties: {spec: ` + anything + `, status: ` + anything + `}}}}]}}`)
}

// futureThing is thing for a kind that may not be served yet.
func (s *scene) futureThing(spec string) *object {
	s.Helper()
	return s.set(&object{Object: map[string]any{}}, fields{
		"/apiVersion": s.group() + "/v1", "/kind": "Thing", "/metadata": "{name: thing, namespace: " + s.namespace + "}", "/spec": spec,
	})
}

// awaitThings waits until the server takes a Thing.
func (s *scene) awaitThings() {
	s.Helper()
	testcluster.Eventually(s, patience, func() error { return s.dryCreate(s.futureThing(`{}`)) })
}

// defineOpen creates openCRD, waits until it is in force, and returns it.
func (s *scene) defineOpen() *object {
	s.Helper()
	crd := s.create(s.openCRD(), "installer")
	s.awaitThings()
	return crd
}
