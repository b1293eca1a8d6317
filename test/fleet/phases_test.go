//go:build unix

package fleet

import (
	"errors"
	"fmt"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/examples/operator/api/v1alpha1"
)

// These are the states that a family goes through.
var (
	created      = state{generation: 1, image: "web:1", mode: "fast"}
	serving      = state{generation: 1, image: "web:1", mode: "fast", hasIngress: true, isReady: true}
	rolling      = state{generation: 2, image: "web:2", mode: "fast", hasIngress: true}
	rolledOut    = state{generation: 2, image: "web:2", mode: "fast", hasIngress: true, isReady: true}
	reconfigured = state{generation: 3, image: "web:2", mode: "safe", hasIngress: true}
)

// phases are what happens to a fleet, in this order.
var phases = []struct {
	name string
	play func(*fleet)
}{
	{"creation", func(f *fleet) {
		f.step(f.createApps, created)
		f.step(func() { f.patchStatus(&corev1.PersistentVolumeClaim{}, `{"phase": "Bound"}`) }, created)
		f.step(func() { f.reportPods(1, 3, 3, 3) }, serving)
	}},
	{"restart", func(f *fleet) {
		f.stop()
		f.step(f.start, serving)
	}},
	{"resync", func(f *fleet) { f.step(func() { f.ask("resync") }, serving) }},
	{"new image", func(f *fleet) { f.step(func() { f.patchApps(`{"image": "web:2"}`) }, rolling) }},
	{"rollout's status", func(f *fleet) {
		// Each update is a step of its own, since in a cluster they are too far apart for one pass to cover two.
		f.step(func() { f.reportPods(2, 4, 1, 3) }, rolling)
		f.step(func() { f.reportPods(2, 4, 2, 3) }, rolling)
		f.step(func() { f.reportPods(2, 4, 3, 3) }, rolling)
		f.step(func() { f.reportPods(2, 4, 3, 4) }, rolling)
		f.step(func() { f.reportPods(2, 3, 3, 3) }, rolledOut)
	}},
	{"new config", func(f *fleet) { f.step(func() { f.patchApps(`{"settings": {"mode": "safe"}}`) }, reconfigured) }},
}

// play starts the operator, takes the fleet through all phases, and returns the cost of each.
func (f *fleet) play() map[string]*cost {
	begin := func() *cost { return &cost{requests: map[string]int{}, passes: map[string]int{}} }
	f.spent = begin()
	f.start()
	f.ask("rest")
	costs := map[string]*cost{}
	for _, phase := range phases {
		f.spent = begin()
		phase.play(f)
		costs[phase.name] = f.spent
	}
	f.spent = begin()
	return costs
}

// named gives an object the name of the i-th parent, which its children share.
func (f *fleet) named(obj client.Object, i int) client.Object {
	obj.SetNamespace(f.Namespace)
	obj.SetName(fmt.Sprint("app-", i))
	return obj
}

func (f *fleet) createApps() {
	routes := strings.Repeat("location /static { root /data; expires 1h; }\n", 24)
	for i := range f.parents {
		must(f, cluster.Admin.Create(f.Context(), f.named(&v1alpha1.App{Spec: v1alpha1.AppSpec{
			Image: "web:1", Replicas: new(int32(3)), Storage: resource.MustParse("1Gi"),
			Host: fmt.Sprintf("app-%d.example.com", i), Settings: map[string]string{"mode": "fast", "routes": routes},
		}}, i)))
	}
}

func (f *fleet) patchApps(spec string) {
	patch := client.RawPatch(types.MergePatchType, []byte(`{"spec": `+spec+`}`))
	for i := range f.parents {
		must(f, cluster.Admin.Patch(f.Context(), f.named(&v1alpha1.App{}, i), patch))
	}
}

func (f *fleet) patchStatus(kind client.Object, status string) {
	patch := client.RawPatch(types.MergePatchType, []byte(`{"status": `+status+`}`))
	for i := range f.parents {
		child := f.named(kind.DeepCopyObject().(client.Object), i)
		must(f, cluster.Admin.Status().Patch(f.Context(), child, patch, client.FieldOwner("controllers")))
	}
}

// reportPods writes the status of every Deployment, as its controller does in a rollout.
func (f *fleet) reportPods(generation, pods, updated, available int) {
	progress := "NewReplicaSetAvailable"
	if pods > 3 {
		progress = "ReplicaSetUpdated"
	}
	f.patchStatus(&appsv1.Deployment{}, fmt.Sprintf(`{"observedGeneration": %d, "replicas": %d, "updatedReplicas": %d,
		"availableReplicas": %d, "readyReplicas": %[4]d, "conditions": [{"type": "Available", "status": "True"},
		{"type": "Progressing", "status": "True", "reason": %q}]}`, generation, pods, updated, available, progress))
}

// state is how a family looks on the server.
type state struct {
	// generation is the Deployment's. It shows a roll that is missing, and one too many, as for a new password.
	generation  int64
	image, mode string
	// hasIngress tells whether the Ingress exists, and isReady what the parent's status says.
	hasIngress, isReady bool
}

// check returns an error unless every family is in that state.
func (f *fleet) check(want state) error {
	// A restart and a resync change no state, so only their passes show that they have happened.
	if want == serving && len(f.spent.passes) < f.parents {
		return fmt.Errorf("%s has reconciled only %d of %d parents", f.Way, len(f.spent.passes), f.parents)
	}
	for i := range f.parents {
		if got, err := f.stateOf(i); err != nil || got != want {
			return errors.Join(fmt.Errorf("%s has left app-%d at %+v, want %+v", f.Way, i, got, want), err)
		}
	}
	return nil
}

func (f *fleet) stateOf(i int) (state, error) {
	get := func(obj client.Object) error {
		return cluster.Admin.Get(f.Context(), client.ObjectKeyFromObject(f.named(obj, i)), obj)
	}
	app, web, config := &v1alpha1.App{}, &appsv1.Deployment{}, &corev1.ConfigMap{}
	if err := errors.Join(get(app), get(web), get(config), get(&corev1.Secret{}), get(&corev1.Service{})); err != nil {
		return state{}, err
	}
	ready := meta.FindStatusCondition(app.Status.Conditions, "Ready")
	if ready == nil || ready.ObservedGeneration != app.Generation {
		return state{}, errors.New("its status is out of date")
	}
	err := get(&networkingv1.Ingress{})
	return state{
		generation: web.Generation, image: web.Spec.Template.Spec.Containers[0].Image, mode: config.Data["mode"],
		hasIngress: err == nil, isReady: ready.Status == metav1.ConditionTrue,
	}, client.IgnoreNotFound(err)
}
