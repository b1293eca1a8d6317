package world

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// patience is how long the controllers get for the work that one step gives them. They need far less.
const patience = 2 * time.Minute

// World is for one goroutine.
type World struct {
	// Home has the databases, and Elsewhere is the namespace that they share a Secret with.
	Home, Elsewhere string
	// State is current as of the last call of Settle.
	State State
	// Client is the administrator's. Settle waits for its writes.
	Client client.Client
	Node   Node

	ctx   context.Context
	hub   *Hub
	inbox *inbox
	// latest has the resourceVersion of each kind's last event.
	latest map[schema.GroupVersionKind]uint64
	// unseen has the writes that State does not show yet.
	unseen []Write
}

// Event is one change on the server.
type Event struct {
	// Before is nil for a new object. Object is the last version of one that is gone.
	Before, Object client.Object
	IsGone         bool
}

// BeginsDeletion tells whether this is the first event to show that the object is being deleted or is gone.
func (e Event) BeginsDeletion() bool {
	wasStanding := e.Before != nil && !IsTerminating(e.Before)
	return wasStanding && (e.IsGone || IsTerminating(e.Object))
}

// NewWorld creates two empty namespaces.
func (h *Hub) NewWorld(ctx context.Context) *World {
	w := &World{
		State: State{}, ctx: ctx, hub: h,
		inbox: &inbox{hasNews: make(chan struct{}, 1)}, latest: map[schema.GroupVersionKind]uint64{},
	}
	for prefix, name := range map[string]*string{"home-": &w.Home, "elsewhere-": &w.Elsewhere} {
		namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{GenerateName: prefix}}
		Must(h.client.Create(ctx, namespace))
		*name = namespace.Name
		h.inboxes.Store(namespace.Name, w.inbox)
	}
	send := func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
		response, _, err := w.Send(r, next)
		return response, err
	}
	config := testcluster.Intercept(h.cluster.Config, send)
	var err error
	w.Client, err = client.New(config, client.Options{Scheme: h.cluster.Scheme, Mapper: h.client.RESTMapper()})
	Must(err)
	return w
}

// Close stops following the namespaces. Their objects stay, since they cost less than their deletion would.
func (w *World) Close() {
	w.hub.inboxes.Delete(w.Home)
	w.hub.inboxes.Delete(w.Elsewhere)
}

// Settle waits until State shows every write so far, and Kubernetes' controllers have no work left.
// It returns the changes since the last call, in the order in which the server made them.
func (w *World) Settle() (events []Event) {
	deadline := time.NewTimer(patience)
	defer deadline.Stop()
	for {
		for _, e := range w.inbox.take() {
			events = append(events, w.apply(e))
		}
		work := w.work()
		if work == "" {
			slices.SortStableFunc(events, inServersOrder)
			return events
		}
		select {
		case <-w.inbox.hasNews:
		case <-w.hub.alive.Done():
			panic(context.Cause(w.hub.alive))
		case <-deadline.C:
			panic(fmt.Sprintf("after %s, the history still waits for this: %s", patience, work))
		}
	}
}

func inServersOrder(a, b Event) int { return cmp.Compare(versionOf(a.Object), versionOf(b.Object)) }

func (w *World) apply(e Event) Event {
	e.Before = w.State.Like(e.Object)
	w.latest[e.Object.GetObjectKind().GroupVersionKind()] = versionOf(e.Object)
	if e.IsGone {
		delete(w.State, keyOf(e.Object))
	} else {
		w.State[keyOf(e.Object)] = e.Object
	}
	return e
}

func (w *World) work() string {
	w.unseen = slices.DeleteFunc(w.unseen, w.shows)
	if len(w.unseen) > 0 {
		return "the watch has yet to show a write to " + w.unseen[0].Name
	}
	return w.State.controllersWork()
}

// versionOf relies on the test cluster's single etcd, whose revisions order the writes of all kinds.
func versionOf(obj metav1.Object) uint64 {
	version, err := strconv.ParseUint(obj.GetResourceVersion(), 10, 64)
	Must(err)
	return version
}

// Change has a manager patch an object, if that still exists. The patch has only what the function changes.
func Change[T client.Object](w *World, manager string, obj T, change func(T)) {
	changed := obj.DeepCopyObject().(T)
	change(changed)
	Must(client.IgnoreNotFound(w.Client.Patch(w.ctx, changed, client.MergeFrom(obj), client.FieldOwner(manager))))
}

// Delete deletes an object, if it still exists. Its dependents go in the background unless an option says otherwise.
func (w *World) Delete(obj client.Object, opts ...client.DeleteOption) {
	opts = append([]client.DeleteOption{client.PropagationPolicy(metav1.DeletePropagationBackground)}, opts...)
	Must(client.IgnoreNotFound(w.Client.Delete(w.ctx, obj.DeepCopyObject().(client.Object), opts...)))
}
