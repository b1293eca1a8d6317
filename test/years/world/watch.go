package world

import (
	"context"
	"fmt"
	"sync"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	storagev1 "k8s.io/api/storage/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/test/years/operator"
)

// Kinds are those that a world follows, by resource.
var Kinds = map[string]schema.GroupVersionKind{
	"configmaps":               corev1.SchemeGroupVersion.WithKind("ConfigMap"),
	"controllerrevisions":      appsv1.SchemeGroupVersion.WithKind("ControllerRevision"),
	"databases":                operator.DatabaseKind,
	"deployments":              appsv1.SchemeGroupVersion.WithKind("Deployment"),
	"horizontalpodautoscalers": autoscalingv2.SchemeGroupVersion.WithKind("HorizontalPodAutoscaler"),
	"jobs":                     batchv1.SchemeGroupVersion.WithKind("Job"),
	"persistentvolumeclaims":   corev1.SchemeGroupVersion.WithKind("PersistentVolumeClaim"),
	"poddisruptionbudgets":     policyv1.SchemeGroupVersion.WithKind("PodDisruptionBudget"),
	"pods":                     corev1.SchemeGroupVersion.WithKind("Pod"),
	"replicasets":              appsv1.SchemeGroupVersion.WithKind("ReplicaSet"),
	"secrets":                  corev1.SchemeGroupVersion.WithKind("Secret"),
	"services":                 corev1.SchemeGroupVersion.WithKind("Service"),
	"statefulsets":             appsv1.SchemeGroupVersion.WithKind("StatefulSet"),
	"widgets":                  operator.ArchiveKind,
}

// Hub has one watch for each kind, and passes each event on to the world that has its namespace.
type Hub struct {
	cluster *testcluster.Cluster
	client  client.WithWatch
	// inboxes are by namespace.
	inboxes sync.Map
	// alive ends with the error of a watch that cannot go on.
	alive context.Context
	fail  context.CancelCauseFunc
}

// NewHub gives the cluster a StorageClass whose claims can grow, and watches it until the context ends.
func NewHub(ctx context.Context, cluster *testcluster.Cluster) (h *Hub, err error) {
	class := &storagev1.StorageClass{Provisioner: "lab.test/disks", AllowVolumeExpansion: new(true)}
	class.Name, class.Annotations = "disks", map[string]string{"storageclass.kubernetes.io/is-default-class": "true"}
	if err := cluster.Admin.Create(ctx, class); client.IgnoreAlreadyExists(err) != nil {
		return nil, err
	}
	h = &Hub{cluster: cluster}
	h.alive, h.fail = context.WithCancelCause(ctx)
	if h.client, err = client.NewWithWatch(cluster.Config, client.Options{Scheme: cluster.Scheme}); err != nil {
		return nil, err
	}
	for _, kind := range Kinds {
		list := h.emptyList(kind)
		if err := h.client.List(ctx, list, client.Limit(1)); err != nil {
			return nil, err
		}
		go func() { h.fail(fmt.Errorf("watch %s: %w", kind.Kind, h.follow(kind, list.GetResourceVersion()))) }()
	}
	return h, nil
}

func (h *Hub) emptyList(kind schema.GroupVersionKind) client.ObjectList {
	kind.Kind += "List"
	if typed, err := h.cluster.Scheme.New(kind); err == nil {
		return typed.(client.ObjectList)
	}
	list := &unstructured.UnstructuredList{}
	list.SetGroupVersionKind(kind)
	return list
}

// follow goes on where it was when the server ends a watch, so that no event is lost.
func (h *Hub) follow(kind schema.GroupVersionKind, version string) error {
	for {
		from := &client.ListOptions{Raw: &metav1.ListOptions{ResourceVersion: version, AllowWatchBookmarks: true}}
		events, err := h.client.Watch(h.alive, h.emptyList(kind), from)
		if err != nil {
			return err
		}
		for event := range events.ResultChan() {
			if event.Type == watch.Error {
				return apierrors.FromObject(event.Object)
			}
			obj := event.Object.(client.Object)
			obj.GetObjectKind().SetGroupVersionKind(kind)
			version = obj.GetResourceVersion()
			if to, isFollowed := h.inboxes.Load(obj.GetNamespace()); isFollowed {
				to.(*inbox).add(Event{Object: obj, IsGone: event.Type == watch.Deleted})
			}
		}
	}
}

// inbox has the events that a world has yet to take.
type inbox struct {
	lock   sync.Mutex
	events []Event
	// hasNews has room for one signal.
	hasNews chan struct{}
}

func (i *inbox) add(e Event) {
	i.lock.Lock()
	defer i.lock.Unlock()
	i.events = append(i.events, e)
	select {
	case i.hasNews <- struct{}{}:
	default:
	}
}

func (i *inbox) take() []Event {
	i.lock.Lock()
	defer i.lock.Unlock()
	taken := i.events
	i.events = nil
	return taken
}
